"""One real day from a clip-on camera: its events' boundaries, and what it costs to keep."""

import itertools
import json
import tempfile
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from lapel_edge.device import Device
from lapel_edge.intake.files import add_files
from lapel_edge.life.day.events import GAP, events_between
from lapel_edge.senses.vision.media import load_photo
from lapel_shared.errors import LapelError
from lapel_shared.system.progress import Progress

_TOLERANCE = 120
_FIXED_CUT = 30 * 60


def bench_lifelog(data: Path, progress: Progress) -> list[dict[str, Any]]:
    labels, paths = data / "labels" / "lifelog_events.json", sorted(data.glob("lifelog/*.jpg"))
    if not labels.exists() or not paths:
        raise LapelError(f"{data} has no labelled lifelog. Name the benchmark data's folder.")
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        Device(home).close()
        empty = _size(home)
        with Device(home) as device:
            add_files(device, [data / "lifelog"], ambient=True, progress=progress)
            sources = [each for each in device.store.memories(["episodic"]) if each.is_source]
            events = events_between(device, sources[0].time, sources[-1].time + timedelta(days=1))
            times, likeness = _histograms(paths, device)
        grown = _size(home) - empty

    labelled = json.loads(labels.read_bytes())
    kept = {Path(ref).stem for source in sources for ref in source.refs}
    time_of = {path.stem: time for path, time in zip(paths, times, strict=True)}
    truth = [time_of[first] for first, _ in labelled[1:]]

    def scored(method: str, cuts: Sequence[float]) -> dict[str, Any]:
        f1 = round(boundary_f1(cuts, truth), 2)
        return {"measure": f"Boundary F1, {method}", "f1": f1, "cuts": len(cuts), "of": len(truth)}

    def best_histogram(apart: float) -> list[float]:
        """The baseline is given whichever threshold suits this very day best."""
        tried = (_below(level, times, likeness, apart) for level in sorted(set(likeness)))
        return max(tried, key=lambda cuts: boundary_f1(cuts, truth))

    fixed = np.arange(times[0] + _FIXED_CUT, times[-1], _FIXED_CUT)
    worn = [cut for cut in fixed if np.abs(np.array(times) - cut).min() <= GAP.total_seconds()]
    covered = sum(any(first <= name <= last for name in kept) for first, last in labelled)
    return [
        {"measure": "Events that keep a frame", "count": covered, "of": len(labelled)},
        {"measure": "Frames kept", "count": len(kept), "of": len(paths)},
        scored("Lapel", [event.start.timestamp() for event in events[1:]]),
        scored("every 30 minutes worn", worn),
        scored("histogram at its best threshold", best_histogram(0)),
        scored("the same, with cuts 5 minutes apart", best_histogram(300)),
        {"measure": "Store growth a frame offered", "bytes": round(grown / len(paths))},
    ]


def boundary_f1(cuts: Sequence[float], truth: Sequence[float]) -> float:
    """Each true boundary can be claimed by one cut. Both are in order."""
    left = list(truth)
    for cut in cuts:
        if near := [boundary for boundary in left if abs(boundary - cut) <= _TOLERANCE]:
            left.remove(near[0])
    return 2 * (len(truth) - len(left)) / (len(cuts) + len(truth))


def _histograms(paths: Sequence[Path], device: Device) -> tuple[list[float], list[float]]:
    """Each frame's time, and how its HSV histogram correlates with the one before."""
    times, counts = [], []
    for path in paths:
        frame = load_photo(path, device.zone)
        hsv = cv2.cvtColor(frame.image, cv2.COLOR_BGR2HSV)
        counts.append(cv2.calcHist([hsv], [0, 1, 2], None, [8, 8, 8], [0, 180, 0, 256, 0, 256]))
        times.append(frame.time.timestamp())
    pairs = itertools.pairwise(each.ravel() for each in counts)
    return times, [cv2.compareHist(one, other, cv2.HISTCMP_CORREL) for one, other in pairs]


def _below(
    level: float, times: Sequence[float], likeness: Sequence[float], apart: float
) -> list[float]:
    cuts: list[float] = []
    for time, alike in zip(times[1:], likeness, strict=True):
        if alike <= level and (not cuts or time - cuts[-1] >= apart):
            cuts.append(time)
    return cuts


def _size(home: Path) -> int:
    return sum(path.stat().st_size for path in home.rglob("*") if path.is_file())
