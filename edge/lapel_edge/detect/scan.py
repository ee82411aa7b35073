"""Runs every detector over a text and settles their disagreements."""

import re
from collections.abc import Iterable
from dataclasses import replace

from lapel_edge.detect import addresses, announced, checksums, emails, implied, keys, phones
from lapel_edge.detect.context import plain
from lapel_edge.detect.finding import Finding

_RECALLED = 300  # Characters of the earlier turns that still bear on this one.
_NEIGHBOURS = 4  # A label is made of nearby words, so only nearby values can get into it.


def find_secrets(text: str, *, previous: str = "", region: str | None = None) -> list[Finding]:
    """The secrets in `text`, in order and without overlaps.

    `previous` is what was said just before, which may have asked for one. `region` ("GB") is
    where the wearer lives: it adds that country's way of writing phone numbers.
    """
    text, previous = plain(text), plain(previous[-_RECALLED:])
    # The most certain come first, and win where two claim the same characters.
    found = [
        *keys.find(text),
        *checksums.find(text),
        *announced.find(text, previous),
        *implied.find(text),
        *emails.find(text, previous),
        *phones.find(text, previous, region),
        *addresses.find(text),
    ]
    return with_safe_labels(_without_overlaps(found, len(text))) if found else []


def _without_overlaps(found: Iterable[Finding], length: int) -> list[Finding]:
    taken = bytearray(length)
    kept = []
    for finding in found:
        if 1 not in taken[finding.start : finding.end]:
            taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
            kept.append(finding)
    return sorted(kept, key=lambda finding: finding.start)


def with_safe_labels(findings: list[Finding]) -> list[Finding]:
    """Fall back on the bare kind wherever a label picked up a value, or a word of one."""
    safe = []
    for index, finding in enumerate(findings):
        near = findings[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1]
        if any(_reveals(finding.label, other) for other in near):
            finding = replace(finding, label=finding.kind.replace("_", " "))
        if any(_reveals(finding.owner, other) for other in near):
            finding = replace(finding, owner="")
        safe.append(finding)
    return safe


def _reveals(words: str, finding: Finding) -> bool:
    words, value = words.lower(), finding.value.lower()
    if value in words and (len(value) > 2 or value in words.split()):
        return True
    parts = {part for part in value.split() if len(part) > 2}
    return finding.sensitivity == "high" and not parts.isdisjoint(re.findall(r"\w+", words))
