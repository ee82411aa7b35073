"""How long the dashboard's pages take for a short life and a long one, served side by side."""

import itertools
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lapel_cloud.cloud import Cloud
from lapel_cloud.service.node import Ports, serving
from lapel_cloud.settings import Settings
from lapel_cloud.userdata.catalogue import Catalogue
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.memory import Body, Episodic, Memory, Procedural, Resource, Semantic, derive
from lapel_shared.store.caching_index import CachingIndex
from lapel_shared.system.progress import Progress

_FIRST_DAY = datetime(2022, 1, 1, 9, tzinfo=UTC)
_LINES, _FACTS, _OF_EACH_OTHER_KIND = 80, 11, 3  # make a day of 100, which fills every page
_PER_DAY = _LINES + _FACTS + 3 * _OF_EACH_OTHER_KIND
_ROUNDS = 40

Line = tuple[str, str]  # who, and what


def bench_pages(
    data: Path, folder: Path, sizes: Sequence[int], progress: Progress
) -> dict[str, dict[int, float]]:
    """Each page's median milliseconds, by size. Requests alternate between the sizes."""
    lines, questions = _locomo(data)
    taken: dict[str, dict[int, list[float]]] = {}
    with closing(Cloud(folder, Settings(consolidate_at=None), embedded=True)) as cloud:
        visits = {size: _prepare(cloud, size, lines, progress) for size in sizes}
        with (
            serving(cloud, "127.0.0.1", Ports(0, 0), work=False) as ports,
            closing(HTTPConnection("127.0.0.1", ports.http)) as browser,
        ):
            for question in questions[:: len(questions) // (_ROUNDS + 1) or 1][: _ROUNDS + 1]:
                for size, (token, memory) in visits.items():
                    for name, path in _pages(memory, question).items():
                        times = taken.setdefault(name, {}).setdefault(size, [])
                        times.append(_fetch(browser, path, token))
    return {
        name: {size: round(statistics.median(times[1:]), 1) for size, times in by_size.items()}
        for name, by_size in taken.items()
    }


def _pages(memory: str, question: str) -> dict[str, str]:
    named = {"timeline": "/", "memory": f"/memory/{memory}"}
    others = ("facts", "procedures", "documents", "meetings", "chat", "sync", "privacy")
    searches = {"search": f"/search?q={quote(question)}", "filter": "/search?type=semantic"}
    return named | {name: f"/{name}" for name in others} | searches


def _fetch(browser: HTTPConnection, path: str, token: str) -> float:
    began = time.perf_counter()
    browser.request("GET", path, headers={"Cookie": f"lapel-dashboard-session={token}"})
    response = browser.getresponse()
    response.read()
    if response.status != 200:
        raise LapelError(f"{path} gave the status {response.status}.")
    return 1000 * (time.perf_counter() - began)


def _prepare(cloud: Cloud, size: int, lines: Sequence[Line], progress: Progress) -> tuple[str, str]:
    """A session's token and a memory's id. Days that an earlier run stored are kept."""
    ledger = cloud.ledger
    ledger.accounts.invite(str(size))
    user = ledger.accounts.find(str(size))
    with ledger.open(user) as user_ledger:
        days = range(user_ledger.log.head() // _PER_DAY, max(size // _PER_DAY, 1))
    with progress(f"Storing {size:,} memories", len(days)) as advance:
        for day in days:
            with ledger.open(user, writing=True) as user_ledger:
                user_ledger.write(_day(day, lines), "")
            advance(1)
    with cloud.replicas.open(user, embedded=False) as store:
        CachingIndex(store.db).catch_up()
        (memory,) = Catalogue(store).memories(["semantic"], 0, 1)
    return ledger.sign_ins.redeem(ledger.sign_ins.new_code(user)) or "", memory.id


def _day(day: int, lines: Sequence[Line]) -> Iterator[Memory]:
    heard = [
        Memory(
            body=Episodic(event_type="speech", summary=text, actor=speaker),
            time=_FIRST_DAY + timedelta(days=day, minutes=number),
            provenance="overheard",
            thread=f"day-{day}",
            position=number,
        )
        for number in range(_LINES)
        for speaker, text in [lines[(day * _LINES + number) % len(lines)]]
    ]
    yield from heard
    sources = iter(heard)
    for source in itertools.islice(sources, _FACTS):
        path = ("People", f"{source.speaker} {day}", "Life")
        fact = Semantic(name=source.speaker, summary=source.text, path=path)
        yield derive(fact, [source], maker="rules", key="")
    for source in itertools.islice(sources, _OF_EACH_OTHER_KIND):
        bodies: list[Body] = [
            Procedural(entry_type="guide", goal=source.speaker, steps=(source.text,)),
            Resource(title=source.speaker, resource_type="text", content=source.text),
            Episodic(event_type="meeting", summary=source.text),
        ]
        yield from (derive(body, [source], maker="rules", key="") for body in bodies)


def _locomo(data: Path) -> tuple[list[Line], list[str]]:
    path = data / "conversations" / "locomo10.json"
    if not path.exists():
        raise BadInput(f"{path} is missing. Name the folder that holds the public data.")
    samples: list[dict[str, Any]] = json.loads(path.read_bytes())
    parts = (part for sample in samples for part in sample["conversation"].values())
    turns = (turn for part in parts if isinstance(part, list) for turn in part)
    questions = [asked["question"] for sample in samples for asked in sample["qa"]]
    return [(turn["speaker"], turn["text"]) for turn in turns], questions
