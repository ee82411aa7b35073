"""Carrying a corrected name to the other places where it stands."""

import re
from collections.abc import Callable
from datetime import datetime
from difflib import SequenceMatcher

from lapel_shared.memory import Semantic
from lapel_shared.rules.derivation import read_as_note
from lapel_shared.text.placeholders import PLACEHOLDER
from lapel_shared.text.terms import UNSPACED

_LETTER = rf"[^\W{UNSPACED}]"
_TOKEN = re.compile(rf"{_LETTER}+|.", re.DOTALL)


def renamed_throughout(before: Semantic, after: Semantic, time: datetime) -> Semantic:
    """A name corrected in the heading or the summary is corrected in all that was left alone."""
    name = after.name
    if name == before.name and name in before.summary and not _whole(name).search(after.summary):
        facts = (each.body for each in read_as_note(after.summary, time))
        read = [each.name for each in facts if isinstance(each, Semantic)]
        name = read[0] if read else swapping(before.summary, after.summary)(name)
    if not name or not before.name or name == before.name:
        return after

    def renamed(text: str) -> str:
        return text if name in text and before.name in name else _swapped(text, {before.name: name})

    changes: dict[str, object] = {"name": name}
    for field in ("summary", "details"):
        if getattr(after, field) == getattr(before, field):
            changes[field] = renamed(getattr(after, field))
    if after.path == before.path:
        changes["path"] = tuple(map(renamed, after.path))
    return after.model_copy(update=changes)


def swapping(before: str, after: str) -> Callable[[str], str]:
    """Replaces in any text the words that gave way to others between these two."""
    old, new = (_TOKEN.findall(PLACEHOLDER.sub("", text)) for text in (before, after))
    pairs = (
        ("".join(old[a:b]).strip(), "".join(new[c:d]).strip())
        for change, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes()
        if change == "replace"
    )
    swaps = {was: now for was, now in pairs if was.isprintable() and re.search(r"\w", was)}
    return lambda text: _swapped(text, swaps)


def _swapped(text: str, swaps: dict[str, str]) -> str:
    return _whole(*swaps).sub(lambda match: swaps[match[0]], text) if swaps else text


def _whole(*phrases: str) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    # Where words have no spaces between them, a name may touch anything.
    return re.compile(rf"(?<!{_LETTER})(?:{either})(?!{_LETTER})")
