"""Secrets that no pattern announces: each span that could be one is put to a classifier."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lapel_shared import language
from lapel_shared.detect import candidates, cues
from lapel_shared.detect.candidates import Candidate
from lapel_shared.detect.context import has_han
from lapel_shared.detect.evidence import MASK, Evidence, gather
from lapel_shared.detect.finding import Finding

if TYPE_CHECKING:
    from lapel_shared.memory import Sensitivity

_CONTACT_DETAILS = ("phone", "email", "address")
_LEVELS: "dict[str, Sensitivity]" = {
    "membership_number": "low",
    **dict.fromkeys(_CONTACT_DETAILS, "medium"),
}
_SAME_NOTICE = 120  # characters
_READ_IN_PART = ("address", "spelled")  # a pattern may have stopped short of the end


def find(text: str, previous: str, sure: Sequence[Finding]) -> Iterator[Finding]:
    taken = bytearray(len(text))
    for finding in sure:
        taken[finding.start : finding.end] = b"\1" * (finding.end - finding.start)
    kinds: dict[Evidence, str] = {}
    for candidate, evidence in cases(text, previous):
        claimed = taken[candidate.start : candidate.end]
        if 1 in claimed and (0 not in claimed or candidate.shape not in _READ_IN_PART):
            continue
        if _names_the_account(text, candidate, sure) or _is_in_a_date(text, candidate):
            continue
        if evidence not in kinds:
            from lapel_shared.detect.classifier import shipped

            kinds[evidence] = shipped().kind_of(evidence)
        if kind := kinds[evidence]:
            yield _finding(candidate, evidence, kind)


def cases(text: str, previous: str = "") -> Iterator[tuple[Candidate, Evidence]]:
    """The candidates in `text` that the classifier is asked about."""
    shift = len(previous) + 1 if previous else 0
    whole = f"{previous}\n{text}" if previous else text
    for each in candidates.find(whole, shift):
        evidence = gather(whole, each)
        if _is_worth_judging(each, evidence):
            yield each._replace(start=each.start - shift, end=each.end - shift), evidence


def _names_the_account(text: str, candidate: Candidate, sure: Sequence[Finding]) -> bool:
    """Beside a password, a network's or a user's name would be given out in its place."""
    before = text[max(0, candidate.start - 30) : candidate.start]
    near = (each for each in sure if abs(each.start - candidate.start) < _SAME_NOTICE)
    is_labelled = language.pattern("secrets.ACCOUNT_LABEL").search(before)
    return bool(is_labelled) and any(each.kind.endswith("password") for each in near)


def _is_in_a_date(text: str, candidate: Candidate) -> bool:
    """As in an entry's own caption: "My PIN, from a note made on 9 May 2026 at 07:03"."""
    near = max(0, candidate.start - 40), candidate.end + 40
    dates = language.pattern("secrets.FULL_DATE").finditer(text, *near)
    is_a_part = (d for d in dates if d.span() != (candidate.start, candidate.end))
    return any(d.start() <= candidate.start and candidate.end <= d.end() for d in is_a_part)


def _is_worth_judging(candidate: Candidate, evidence: Evidence) -> bool:
    around = evidence.masked.replace(MASK, " ")
    is_english = re.search("[A-Za-z]{2}", around) and language.of(around) is language.DEFAULT
    if not is_english or has_han(candidate.value):
        return False  # the embedder reads English
    if candidate.shape in candidates.PLAIN:
        return language.pattern("secrets.TOPIC").search(around) is not None
    # In a wide table, a cell is a secret by its heading, which the patterns read.
    return around.strip("|").count(" | ") < 2 or any(not cue.loose for cue, *_ in cues.find(around))


def _finding(candidate: Candidate, evidence: Evidence, kind: str) -> Finding:
    if candidate.shape in _CONTACT_DETAILS:
        kind = candidate.shape
    elif kind in ("email", "address") or (
        kind in _LEVELS and not re.search(r"\d$", candidate.value)
    ):
        kind = "password"
    if kind == "password" and language.pattern("secrets.WIFI").search(evidence.masked):
        kind = "wifi_password"
    label, owner = language.DEFAULT.get("secrets.name_for")(evidence.left, evidence.right, kind)
    return Finding(*candidate[:2], kind, candidate.value, _LEVELS.get(kind, "high"), label, owner)
