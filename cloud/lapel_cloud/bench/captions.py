"""How often an object's name finds a photo of it, with local captions and no language model."""

import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from lapel_cloud.cloud import Cloud
from lapel_cloud.providers.captions import load_captioner
from lapel_cloud.service.identity import make_invite
from lapel_cloud.service.node import Ports, serving
from lapel_cloud.settings import SETTINGS_FILE
from lapel_shared.errors import LapelError
from lapel_shared.progress import Progress

_PHOTOS_PER_SYNC = 10
_SETTINGS = '[model]\nprovider = "none"\n[captions]\nenabled = true\n'


def bench_captions(data: Path, progress: Progress) -> dict[str, int]:
    """`data` holds photos in `objects/`, and what each shows in `labels/objects.json`."""
    labels = json.loads((data / "labels" / "objects.json").read_bytes())
    holders = defaultdict(set)
    for photo in labels:
        for labelled in photo["objects"]:
            holders[labelled["label"]].add(photo["file"])

    photos = [str((data / "objects" / photo["file"]).resolve()) for photo in labels]
    with _paired_device() as device, progress("Captioning", len(labels)) as advance:
        for start in range(0, len(photos), _PHOTOS_PER_SYNC):
            some = photos[start : start + _PHOTOS_PER_SYNC]
            device.run("add", *some)
            device.run("sync", "--wait")
            advance(len(some))
        memories = {memory["id"]: memory for memory in device.run("export")}
        searches = device.run("search", "-", "-n", "20", lines=holders)
        questions = [f"Where did I last see the {name}?" for name in holders]
        answers = device.run("ask", "-", "--offline", lines=questions)

    found = [_photos(search["hits"]) for search in searches]
    cited = [_photos(memories[each] for each in answer["sources"]) for answer in answers]

    def right(rankings: list[list[str]], depth: int) -> int:
        pairs = zip(rankings, holders.values(), strict=True)
        return sum(not holding.isdisjoint(ranking[:depth]) for ranking, holding in pairs)

    scenes = [memory for memory in memories.values() if memory.get("event_type") == "scene"]
    return {
        "photos": len(labels),
        "captioned": len(_photos(scenes)),
        "names": len(holders),
        "found_first": right(found, 1),
        "found_in_three": right(found, 3),
        "answered": sum(answer["answer"] is not None for answer in answers),
        "answered_right": right(cited, 1),
    }


def _photos(memories: Iterable[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(ref for memory in memories for ref in memory["refs"]))


class _Device:
    """The `lapel` command, in a process of its own: the cloud never imports the device's code."""

    def __init__(self, home: Path) -> None:
        self._environment = os.environ | {"LAPEL_HOME": str(home)}

    def run(self, *arguments: str, lines: Iterable[str] = ()) -> list[Any]:
        done = subprocess.run(
            [sys.executable, "-m", "lapel_edge", "--json", *arguments],
            input="".join(f"{line}\n" for line in lines).encode(),
            env=self._environment,
            capture_output=True,
        )
        if done.returncode:
            complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise LapelError(f"`lapel {arguments[0]}` failed. {complaint}")
        return [json.loads(line) for line in done.stdout.splitlines()]


@contextmanager
def _paired_device() -> Iterator[_Device]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "cloud")
        home.mkdir()
        (home / SETTINGS_FILE).write_text(_SETTINGS)
        with closing(Cloud(home)) as cloud:
            load_captioner(cloud.settings)  # to report a missing extra before any work
            with serving(cloud, "127.0.0.1", Ports(0, 0)):
                device = _Device(Path(folder, "device"))
                device.run("pair", str(make_invite(cloud, "bench")))
                yield device
