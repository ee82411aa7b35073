"""Moving to the vault a value that the guard missed."""

from collections.abc import Sequence
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_edge.device.vault.captions import vault_entry
from lapel_edge.intake.recorder import index_new_memories
from lapel_edge.intake.scrubbing import scrub, strike_out
from lapel_edge.journal import writes
from lapel_edge.life.upkeep import keep_up
from lapel_edge.manage import privacy
from lapel_edge.sync import archive
from lapel_shared import language
from lapel_shared.detect import Finding, candidates, spoken
from lapel_shared.detect.context import plain
from lapel_shared.detect.scan import with_safe_labels
from lapel_shared.edits.scrubbing import Strike
from lapel_shared.edits.spellings import Spellings
from lapel_shared.errors import BadInput
from lapel_shared.memory import Memory, Sensitivity
from lapel_shared.system.files import storable
from lapel_shared.system.ids import new_id
from lapel_shared.text.placeholders import PLACEHOLDER

_CONTACT_DETAILS = ("email", "address")
_CONTEXT = 80  # characters, from which the entry is named
_SHORT = 600  # characters; in a longer text, a lone number is no sign of what was meant


class NotThere(BadInput):
    """The named words are in none of the memories."""


class Mended(NamedTuple):
    memories: list[Memory]  # as they now are
    entry: Memory | None = None  # none if the guard had it already, or if it is unclear
    changed: int = 0
    unclear: bool = False  # so they are private until the words are named


def make_secret(device: Device, memories: Sequence[Memory], words: str = "") -> Mended:
    """Without `words`, the secret is the one span that looks like a value, if there is just one."""
    store, words = device.store, storable(words)
    origins = privacy.origins(device, memories)
    meant = list(archive.whole(device, origins))
    if words:
        # A model's wording, or a corrected one, can hold words that its sources lack.
        drawn = [each for each in memories if each.sources and each.type != "vault"]
        found = [(m, span) for m in (*meant, *drawn) for span in _named(m.text, words)][:1]
        if not found:
            raise NotThere("Those words are not in that memory. Give them as they stand there.")
    else:
        found = [(m, c) for m in meant for c in _shaped(m.text)]
        if not found and all(PLACEHOLDER.search(each.text) for each in meant):
            return Mended(meant)
        if len({span.value for _, span in found}) != 1 or len(found[0][0].text) > _SHORT:
            return Mended(privacy.hold(device, meant), unclear=True)
    with device.db.writing():
        entry, changed = _file(device, *found[0], told_in=[each.id for each in meant])
        privacy.end_hold(device, meant)
    keep_up(device)
    index_new_memories(device)
    return Mended(store.get_many(each.id for each in meant), store.get(entry.id), len(changed))


def holding(device: Device, words: str) -> list[Memory]:
    """The memories in which these words stand, newest first."""
    found = Strike(_as_value(words), "", "wearer").candidates(device.store)
    held = [each for each in found if each.type != "vault" and _named(each.text, words)]
    return sorted(held, key=lambda each: (each.is_source, each.time), reverse=True)


def _as_value(words: str) -> str:
    return spoken.to_number(words) if spoken.NUMBER.fullmatch(words) else words


def _shaped(text: str) -> list[candidates.Candidate]:
    return [each for each in candidates.find(plain(text)) if each.shape != "words"]


def _named(text: str, words: str) -> list[candidates.Candidate]:
    spans = [*Spellings(words).spans(text)] or [*Spellings(_as_value(words)).spans(text)]
    shapes = {each[:2]: each for each in _shaped(text)} if spans else {}
    return [
        shapes.get(span) or candidates.Candidate(*span, "words", text[slice(*span)])
        for span in spans
    ]


def _file(
    device: Device, memory: Memory, span: candidates.Candidate, told_in: list[str]
) -> tuple[Memory, set[str]]:
    finding, written = _finding(memory.text, span), memory.text[span.start : span.end]
    # It is the wearer who calls it a secret, whoever said it.
    entry = vault_entry(new_id(), finding, memory, None).model_copy(update={"provenance": "wearer"})
    strike = Strike.of(entry, written)
    for holder in strike.candidates(device.store):
        if strike.is_cleared_in(holder):  # the later word wins
            rest = tuple(each for each in holder.cleared if not any(strike.spellings.spans(each)))
            writes.change(device, [holder.edited(cleared=rest)])
    device.vault.set_cleared(memory.text, span.start, span.end, cleared=False)
    writes.apply_local(device, [entry])
    device.vault.keep(entry.id, finding.kind, finding.sensitivity, finding.value)
    changed = [*scrub(device, entry, finding.value, written), *strike_out(device, strike, told_in)]
    return entry, {each.id for each in changed if each.id != entry.id}


def _finding(text: str, span: candidates.Candidate) -> Finding:
    start, end, shape, value = span
    sensitivity: Sensitivity = "medium" if shape in _CONTACT_DETAILS else "high"
    kind = shape if sensitivity == "medium" else "password"
    if kind == "password" and not any(map(str.isalpha, value)):
        kind = "code"
    text = plain(text)
    around = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    label, owner = language.DEFAULT.get("secrets.name_for")(*around, kind)
    return with_safe_labels([Finding(start, end, kind, value, sensitivity, label, owner)], text)[0]
