"""How long search takes as the store grows, and what one `lapel ask` costs from cold."""

import itertools
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from lapel_edge.dialogue import asking
from lapel_edge.tools.bench.datasets import Corpus, locomo
from lapel_edge.tools.bench.peers import FlatScan, Mem0, PlainFts5
from lapel_edge.tools.bench.recall import Table
from lapel_edge.tools.bench.speed_store import device_of_size, repeated
from lapel_shared.errors import LapelError
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.system.progress import Progress

_HITS = 10
_COLD_RUNS = 5
# A child's own high-water mark: what the kernel reports to a parent includes the parent's size.
_ASK = """
import atexit, sys
from pathlib import Path
from lapel_edge.cli import main
status = Path("/proc/self/status")
atexit.register(lambda: status.exists() and print(status.read_text(), file=sys.stderr))
main()
"""


def search_speed(
    data: Path, folder: Path, progress: Progress, *, size: int, queries: int, with_mem0: bool
) -> Table:
    """Milliseconds a search. The methods take turns at each question, so noise falls on all."""
    conversations = locomo(data)
    every = [question.text for corpus in conversations for question in corpus.questions]
    questions = every[:: max(1, len(every) // queries)][:queries]
    with ExitStack() as stack:
        methods: dict[str, Callable[[str], object]] = {}
        for count in (size // 10, size // 5, size):
            device = stack.enter_context(device_of_size(count, conversations, folder, progress))
            now = datetime.fromtimestamp(
                device.db.value("SELECT max(time) FROM passages"), device.zone
            )
            methods[f"Lapel, {count:,}"] = partial(asking.search, device, limit=_HITS, now=now)
        texts = _texts(conversations, size)
        plain, flat = PlainFts5(texts), FlatScan(texts)

        def both(question: str, dropped: frozenset[str]) -> list[int]:
            return plain.search(question, _HITS, dropped) + flat.search(question, _HITS)

        for label, dropped in (("every word", frozenset[str]()), ("no stop words", STOP_WORDS)):
            methods[f"FTS5 ({label}) + FAISS, {size:,}"] = partial(both, dropped=dropped)
        if with_mem0:
            mem0 = Mem0(texts[: size // 5], folder)
            methods[f"mem0, {size // 5:,}"] = partial(mem0.search, limit=_HITS)
        return _timed(methods, questions, progress)


def cold_start(data: Path, folder: Path, progress: Progress, *, size: int) -> Table:
    """`lapel ask` in a new process, on an empty store and a large one, by turns."""
    conversations = locomo(data)
    homes = {}
    for count in (0, size):
        with device_of_size(count, conversations, folder, progress) as device:
            homes[f"{count:,} memories"] = device.home
    runs = defaultdict(list)
    for question in conversations[0].questions[:_COLD_RUNS]:
        for name, home in homes.items():
            runs[name].append(_ask_from_cold(home, question.text))
    return {
        name: {
            "seconds": round(median(wall for wall, _, _ in each), 2),
            "CPU seconds": round(median(cpu for _, cpu, _ in each), 2),
            "peak MB": max(peak for _, _, peak in each),
        }
        for name, each in runs.items()
    }


def _texts(conversations: Sequence[Corpus], size: int) -> list[str]:
    memories = itertools.islice(repeated(conversations), size)
    return [f"{memory.speaker}: {memory.text}" for memory in memories]


def _timed(
    methods: dict[str, Callable[[str], object]], questions: Sequence[str], progress: Progress
) -> Table:
    for method in methods.values():
        method("warming up")
    taken = defaultdict(list)
    with progress("Searching", len(questions)) as advance:
        for question in questions:
            for name, method in methods.items():
                wall, cpu = time.perf_counter(), time.thread_time()
                method(question)
                taken[name].append((time.perf_counter() - wall, time.thread_time() - cpu))
            advance(1)
    columns = ("median", "CPU median", "p95", "CPU p95")
    return {
        name: dict(
            zip(
                columns,
                (1000 * np.percentile(times, [50, 95], axis=0)).round(1).ravel().tolist(),
                strict=True,
            )
        )
        for name, times in taken.items()
    }


def _ask_from_cold(home: Path, question: str) -> tuple[float, float, int]:
    """Seconds, CPU seconds and peak megabytes, which read 0 anywhere but on Linux."""
    wall, cpu = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run(
        [sys.executable, "-c", _ASK, "ask", question],
        env=os.environ | {"LAPEL_HOME": str(home)},
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise LapelError(f"`lapel ask` failed on {home}. Delete that folder and run this again.")
    kilobytes = done.stderr.partition("VmHWM:")[2].split()[:1] or ["0"]
    return time.perf_counter() - wall, sum(os.times()[2:4]) - cpu, int(kilobytes[0]) // 1024
