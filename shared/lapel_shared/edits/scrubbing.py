"""Striking a secret out of memories that were stored before it was known to be one."""

import re

from lapel_shared.memory import Memory, VaultEntry, may_replace
from lapel_shared.store import Store
from lapel_shared.store.passages import EVERYTHING
from lapel_shared.text.placeholders import PLACEHOLDER, placeholder

_MOST_COPIES = 10_000


def holders(store: Store, value: str) -> list[Memory]:
    found = store.passages.fetch(store.passages.containing(value, _MOST_COPIES, EVERYTHING))
    ids = [passage.memory for passage in found]
    # A transcript copies its lines, but is not indexed by them.
    copies = [each.id for each in store.derived_from(ids) if each.type == "resource"]
    return store.get_many([*ids, *copies])


def scrubbed(memory: Memory, entry: Memory, value: str) -> Memory:
    """The memory with the vault entry's placeholder wherever the value stood as a whole word."""
    # Or a sign could have any word struck out of the wearer's notes.
    if not isinstance(entry.body, VaultEntry) or not may_replace(
        entry.provenance, memory.provenance
    ):
        return memory
    stand_in = placeholder(entry.body.entry_type, entry.id)
    whole = rf"(?<![A-Za-z0-9])(?<!\d[.,:])(?i:{re.escape(value)})(?![A-Za-z0-9]|[.,:]\d)"
    pattern = re.compile(f"{PLACEHOLDER.pattern}|{whole}")
    clean = memory.rewritten(
        lambda text: pattern.sub(lambda match: match[0] if match["id"] else stand_in, text)
    )
    # The rules name a slot with the words of its fact.
    return clean if clean == memory else clean.model_copy(update={"slot": ""})
