"""Turns one source into the memories that the rules find in it."""

from lapel_shared.memory import Memory, derive
from lapel_shared.rules.procedures import listed_procedures, told_procedure


def derive_memories(source: Memory) -> list[Memory]:
    found = [*listed_procedures(source.text), told_procedure(source.text)]
    return [derive(body, [source], maker="rules", key=body.text) for body in found if body]
