"""A cloud of the benchmark's own, and devices paired with it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from lapel_cloud.cloud import Cloud
from lapel_cloud.identity import make_invite
from lapel_cloud.service.node import Ports, serving
from lapel_cloud.settings import Settings
from lapel_shared.errors import LapelError


class DeviceProcess:
    """The `lapel` command, in a process of its own: the cloud never imports the device's code."""

    def __init__(self, cloud: Cloud, user: str) -> None:
        self.home = cloud.home.parent / user
        self.run("pair", str(make_invite(cloud, user)))

    def run(self, *arguments: str, lines: Iterable[str] = ()) -> list[Any]:
        done = subprocess.run(
            [sys.executable, "-m", "lapel_edge", "--json", *arguments],
            input="".join(f"{line}\n" for line in lines).encode(),
            env=os.environ | {"LAPEL_HOME": str(self.home), "TZ": "UTC"},
            capture_output=True,
        )
        if done.returncode:
            complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise LapelError(f"`lapel {arguments[0]}` failed. {complaint}")
        return [json.loads(line) for line in done.stdout.splitlines()]


@contextmanager
def bench_cloud(folder: Path, settings: Settings, *, work: bool = True) -> Iterator[Cloud]:
    with (
        closing(Cloud(folder / "cloud", settings, embedded=True)) as cloud,
        serving(cloud, "127.0.0.1", Ports(0, 0), work=work),
    ):
        yield cloud
