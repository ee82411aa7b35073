"""What can be drawn from a source with no language model: facts, core lines and procedures."""

from lapel_shared.rules.derivation import derive_memories
from lapel_shared.rules.summary import summarise

__all__ = ["derive_memories", "summarise"]
