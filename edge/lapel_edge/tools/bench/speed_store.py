"""Large stores for timing search, made by repeating LoCoMo's sessions on later and later days."""

import itertools
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from lapel_edge.device import Device
from lapel_edge.tools.bench.datasets import Corpus
from lapel_shared.memory import Episodic, Memory
from lapel_shared.store.caching_index import CachingIndex
from lapel_shared.system.progress import Progress

FIRST_DAY = datetime(2022, 1, 1, tzinfo=UTC)
_BETWEEN_SESSIONS = timedelta(hours=4)
_PER_COMMIT = 2000


def device_of_size(
    size: int, conversations: Sequence[Corpus], folder: Path, progress: Progress
) -> Device:
    """Reuses, or finishes, the store that an earlier run left in the folder."""
    device = Device(folder / f"speed-{size}")
    held = device.store.counts()["episodic"]
    missing = itertools.islice(repeated(conversations), held, size)
    with progress(f"Storing {size:,} memories", size - held) as advance:
        while batch := list(itertools.islice(missing, _PER_COMMIT)):
            device.store.apply(batch)
            CachingIndex(device.db).catch_up()
            advance(len(batch))
    CachingIndex(device.db).catch_up()
    return device


def repeated(conversations: Sequence[Corpus]) -> Iterator[Memory]:
    time = FIRST_DAY
    for number, corpus in enumerate(itertools.cycle(conversations)):
        session = None
        for position, line in enumerate(corpus.lines):
            if line.time != session:
                session, time = line.time, time + _BETWEEN_SESSIONS
            yield Memory(
                body=Episodic(event_type="speech", summary=line.text, actor=line.speaker),
                time=time,
                provenance="overheard",
                refs=(line.ref,),
                thread=f"conversation-{number}",
                position=position,
            )
