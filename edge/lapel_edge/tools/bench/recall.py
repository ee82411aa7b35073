"""How much of a question's evidence search puts among its first hits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean

from lapel_edge.device import Device
from lapel_edge.dialogue import asking
from lapel_edge.tools.bench.datasets import (
    TUNING_CONVERSATIONS,
    Corpus,
    Question,
    device_with,
    locomo,
    memdaily,
    take_notes,
)
from lapel_edge.tools.bench.peers import Mem0, PlainFts5
from lapel_shared.store.vectors import VectorIndex
from lapel_shared.system.progress import Progress

Table = dict[str, dict[str, float]]
"""A row for each method, and in it a figure for each group of questions."""

_LOCOMO_DEPTH = 10
_MEMDAILY_DEPTHS = (1, 5)


class _Tally:
    def __init__(self, groups: Iterable[str]) -> None:
        self._groups = list(groups)
        self._shares: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def mark(self, method: str, question: Question, refs: Iterable[str], *groups: str) -> None:
        share = len(question.evidence.intersection(refs)) / len(question.evidence)
        for group in groups:
            self._shares[method][group].append(share)

    def table(self) -> Table:
        first = next(iter(self._shares.values()), {})
        groups = [group for group in self._groups if first.get(group)]
        means = {
            method: {group: round(fmean(shares[group]), 3) for group in groups}
            for method, shares in self._shares.items()
        }
        return means | {"questions": {group: len(first[group]) for group in groups}}


def locomo_recall(data: Path, folder: Path, progress: Progress, *, with_mem0: bool) -> Table:
    """Recall among the first ten distinct turns, by half and by category."""
    conversations = locomo(data)
    tally = _Tally(["all", "tuning", "held out", "1", "2", "3", "4"])
    with progress("LoCoMo", sum(len(each.questions) for each in conversations)) as advance:
        for number, corpus in enumerate(conversations):
            half = "tuning" if number < TUNING_CONVERSATIONS else "held out"
            texts = [f"{line.speaker}: {line.text}" for line in corpus.lines]
            peers: dict[str, PlainFts5 | Mem0] = {"FTS5": PlainFts5(texts)}
            if with_mem0:
                peers["mem0"] = Mem0(texts, folder)
            with device_with(corpus, folder) as device:
                for question in corpus.questions:
                    groups = ("all", half, question.category)
                    tally.mark("Lapel", question, _refs(device, question, _LOCOMO_DEPTH), *groups)
                    for name, peer in peers.items():
                        found = peer.search(question.text, _LOCOMO_DEPTH)
                        tally.mark(name, question, (corpus.lines[n].ref for n in found), *groups)
                    advance(1)
    return tally.table()


def memdaily_recall(data: Path, folder: Path, progress: Progress) -> Table:
    """Each user's notes are hidden among all those of the set's other part.

    Those of the same part would not do: every user there has a different "my boss".
    """
    parts = {part: memdaily(data, part) for part in ("events", "roles")}
    tally = _Tally(f"{part} @{depth}" for part in parts for depth in _MEMDAILY_DEPTHS)
    with progress("MemDaily", sum(map(len, parts.values()))) as advance:
        for (part, users), others in zip(parts.items(), reversed(parts.values()), strict=True):
            noise = Corpus(f"memdaily-{part}", [], [n for user in others for n in user.notes], [])
            with device_with(noise, folder) as device:
                for user in users:
                    _mark_user(device, user, noise, tally)
                    advance(1)
    return tally.table()


def _mark_user(device: Device, user: Corpus, noise: Corpus, tally: _Tally) -> None:
    notes = noise.notes + user.notes
    plain = PlainFts5([note.text for note in notes])
    # One transaction, rolled back, so that the next user finds only the noise.
    device.db.execute("BEGIN")
    try:
        take_notes(device, user.notes)
        for question in user.questions:
            most = max(_MEMDAILY_DEPTHS)
            found = {
                "Lapel": _refs(device, question, most),
                "FTS5": [notes[n].ref for n in plain.search(question.text, most)],
            }
            for method, refs in found.items():
                for depth in _MEMDAILY_DEPTHS:
                    tally.mark(method, question, refs[:depth], f"{question.category} @{depth}")
    finally:
        device.db.rollback()
        device.store.vectors = VectorIndex(device.db)


def _refs(device: Device, question: Question, depth: int) -> Sequence[str]:
    hits = asking.search(device, question.text, limit=depth, now=question.asked)
    return list(dict.fromkeys(ref for hit in hits for ref in hit.memory.refs))[:depth]
