"""Secrets that no pattern announces: each span that could be one is put to a classifier."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lapel_shared import language
from lapel_shared.detect import candidates
from lapel_shared.detect.candidates import Candidate
from lapel_shared.detect.context import has_han
from lapel_shared.detect.evidence import Evidence, gather
from lapel_shared.detect.finding import Finding

if TYPE_CHECKING:
    from lapel_shared.memory import Sensitivity

_CONTACT_DETAILS = ("phone", "email", "address")


def find(text: str, previous: str, sure: Sequence[Finding]) -> Iterator[Finding]:
    taken = bytearray(len(text))
    for finding in sure:
        taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
    kinds: dict[Evidence, str] = {}
    for candidate, evidence in cases(text, previous):
        if 1 in taken[candidate.start : candidate.end]:
            continue
        if evidence not in kinds:
            from lapel_shared.detect.classifier import shipped

            kinds[evidence] = shipped().kind_of(evidence)
        if kind := kinds[evidence]:
            yield _finding(candidate, evidence, kind)


def cases(text: str, previous: str = "") -> Iterator[tuple[Candidate, Evidence]]:
    """Each candidate in `text` that has words around it which the embedder can read."""
    shift = len(previous) + 1 if previous else 0
    whole = f"{previous}\n{text}" if previous else text
    for each in candidates.find(whole, shift):
        evidence = gather(whole, each)
        around = evidence.left + evidence.right
        if re.search("[A-Za-z]{2}", around) and not has_han(around + each.value):
            yield each._replace(start=each.start - shift, end=each.end - shift), evidence


def _finding(candidate: Candidate, evidence: Evidence, kind: str) -> Finding:
    if candidate.shape in _CONTACT_DETAILS:
        kind = candidate.shape
    elif kind in ("email", "address") or (kind == "phone" and not candidate.value[-1].isdigit()):
        kind = "password"
    if kind == "password" and language.pattern("secrets.WIFI").search(evidence.masked):
        kind = "wifi_password"
    label, owner = language.DEFAULT.get("secrets.name_for")(evidence.left, evidence.right, kind)
    sensitivity: Sensitivity = "medium" if kind in _CONTACT_DETAILS else "high"
    return Finding(*candidate[:2], kind, candidate.value, sensitivity, label, owner)
