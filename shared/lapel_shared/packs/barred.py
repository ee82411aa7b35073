"""The memories that no pack may hold."""

import re
from collections.abc import Callable

from lapel_shared import language
from lapel_shared.memory import Core, Memory, Semantic
from lapel_shared.rules import derive_memories
from lapel_shared.store import Store
from lapel_shared.text.terms import words


def is_personal(memory: Memory) -> bool:
    """Whether it is a vault entry, a core line, or a fact about the wearer."""
    if isinstance(body := memory.body, Semantic):
        subjects = (body.name, *body.path[:2], memory.slot.partition("/")[0])
        return any(
            map(language.pattern("names.THE_WEARER").fullmatch, subjects)
        ) or body.summary.startswith("The wearer")
    return memory.type in ("core", "vault")


def is_barred(store: Store, memory: Memory) -> bool:
    """Whether it is private, personal, from another's pack, or says what a `human` line says.

    The cloud holds no core lines, so they are worked out again from the wearer's notes.
    """
    if memory.pack or memory.private or is_personal(memory):
        return True
    if memory.type == "episodic":
        return bool(_human_slots(memory))
    if not isinstance(memory.body, Semantic):
        return False
    if not memory.slot:  # a model's fact, which may call the wearer by name
        is_of_a_person = memory.body.path[:1] == ("People",)
        return is_of_a_person and any(map(_human_slots, store.get_many(memory.sources)))
    twin = store.select(type="core", slot=memory.slot).ids(1)
    return bool(twin) or any(memory.slot in _human_slots(s) for s in store.get_many(memory.sources))


def without_human_lines(store: Store) -> Callable[[str], str]:
    """Puts `[private]` for each sentence that repeats a `human` line, as a document's may."""
    bodies = (memory.body for memory in store.memories(["core"], history=True))
    lines = {b.line.strip(" .。") for b in bodies if isinstance(b, Core) and b.block == "human"}
    # A word or two, such as "Vegetarian", would be there by chance.
    telling = "|".join(re.escape(line) for line in lines if len(words(line)) > 2) or "(?!)"
    said = re.compile(rf"(?<![a-z\d])(?:{telling})(?=[.,;!。，；！]|\s*$)", re.I | re.MULTILINE)
    return lambda text: said.sub("[private]", text)


def _human_slots(source: Memory) -> set[str]:
    derived = derive_memories(source) if source.provenance == "wearer" else []
    return {m.slot for m in derived if isinstance(m.body, Core) and m.body.block == "human"}
