"""Runs every detector over a text and settles their disagreements."""

import re
from collections.abc import Iterable
from dataclasses import replace

from lapel_shared.detect import (
    addresses,
    announced,
    checksums,
    emails,
    implied,
    judged,
    keys,
    layout,
    phones,
    recovery,
)
from lapel_shared.detect.context import FUNCTION_WORDS, plain
from lapel_shared.detect.finding import Finding

_RECALLED = 300  # Characters of the earlier turns that still bear on this one.
_NEIGHBOURS = 4  # A label is made of nearby words, so only nearby values can get into it.


def find_secrets(
    text: str, *, previous: str = "", region: str | None = None, judge: bool = True
) -> list[Finding]:
    """The secrets in `text`, in order and without overlaps.

    `previous` is what was said just before, which may have asked for one. `region` ("GB") is
    where the wearer lives: it adds that country's way of writing phone numbers. Without `judge`,
    only the patterns are tried.
    """
    text, previous = plain(text), layout.without_headings(plain(previous[-_RECALLED:]))
    text, places = layout.unwrapped(text) if "\n" in text else (text, [])
    talk = layout.without_headings(text)
    # The most certain come first, and win where two claim the same characters.
    found = [
        *keys.find(text),
        *checksums.find(text),
        *recovery.find(text),
        *announced.find(talk, previous),
        *implied.find(talk),
        *emails.find(text, previous),
        *phones.find(text, previous, region),
        *addresses.find(text),
    ]
    found = _without_overlaps(found, text)
    if judge:
        found = _joined(found, list(judged.find(talk, previous, found)), text)
    return [
        replace(each, start=places[each.start], end=places[each.end - 1] + 1) if places else each
        for each in with_safe_labels(found, text)
    ]


def blank_secrets(text: str, *, previous: str = "") -> str:
    """With `[email]` and the like in place of each, where there is no vault to keep them."""
    for found in reversed(find_secrets(text, previous=previous)):
        text = f"{text[: found.start]}[{found.kind.replace('_', ' ')}]{text[found.end :]}"
    return text


def _joined(sure: list[Finding], likely: list[Finding], text: str) -> list[Finding]:
    """A likely finding that starts with a sure one is the same value, read to its end."""
    starts = {each.start: each for each in likely}
    for at, each in enumerate(sure):
        if (whole := starts.get(each.start)) and whole.end > each.end:
            free = at + 1 == len(sure) or sure[at + 1].start >= whole.end
            sure[at] = replace(each, end=whole.end, value=whole.value) if free else each
    return _without_overlaps([*sure, *likely], text)


def _without_overlaps(found: Iterable[Finding], text: str) -> list[Finding]:
    taken = bytearray(len(text))
    kept = []
    for finding in found:
        if 1 not in taken[finding.start : finding.end]:
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            kept.append(finding)
    return sorted(kept, key=lambda finding: finding.start)


def with_safe_labels(findings: list[Finding], text: str) -> list[Finding]:
    """Cut from each label whatever it picked up of a value, as written or as understood."""
    safe = []
    for index, finding in enumerate(findings):
        near = findings[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1]
        words = finding.label.split()
        while words and any(_reveals(" ".join(words), other, text) for other in near):
            del words[0]
        named = words and words[0] not in FUNCTION_WORDS
        label = " ".join(words) if named else finding.kind.replace("_", " ")
        exposed = any(_reveals(finding.owner, other, text) for other in near)
        safe.append(replace(finding, label=label, owner="" if exposed else finding.owner))
    return safe


def _reveals(words: str, finding: Finding, text: str) -> bool:
    words, value = words.lower(), finding.value.lower()
    if value in words and (len(value) > 2 or value in words.split()):
        return True
    if finding.sensitivity != "high" and finding.kind != "phone":
        return False  # A name or a town may well be in a label and in an address.
    written = text[finding.start : finding.end].lower().split()
    return any(len(word) > 2 and word in written for word in re.findall(r"\w+", words))
