"""Real processes, killed with SIGKILL at the worst moments."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from lapel_edge.device import Device
from lapel_edge.tools.demo import local_cloud
from lapel_edge.tools.demo.local_cloud import LocalCloud
from tests.support.fake_gemini import route, semantic
from tests.support.world import in_cloud, texts

_DYING = """
import os, pkgutil, runpy, signal, sys
package, owner, method, calls = (sys.argv.pop(1) for _ in range(4))
owner, left = pkgutil.resolve_name(owner), iter(range(int(calls) - 1, -1, -1))
real = getattr(owner, method)
def dying(*arguments, **options):
    result = real(*arguments, **options)
    return result if next(left) else os.kill(os.getpid(), signal.SIGKILL)
setattr(owner, method, dying)
runpy.run_module(package, run_name="__main__")
"""
OUTBOX = "lapel_edge.device.outbox:Outbox"


def dying(package, owner, method, calls=1):
    """A command that is killed as that call of a method returns, with its transaction open."""
    return [sys.executable, "-c", _DYING, package, owner, method, str(calls)]


def die(command, *arguments):
    done = subprocess.run([*command, *map(str, arguments)], capture_output=True, timeout=120)
    assert done.returncode == -signal.SIGKILL, done.stderr


def test_a_device_killed_while_adding_keeps_whole_files_and_finishes_later(lapel, tmp_path):
    folder = tmp_path / "papers"
    folder.mkdir()
    for animal in ("heron", "otter", "stoat", "vole"):
        (folder / f"{animal}.txt").write_text(f"The {animal} lives by the river.")
    die(dying("lapel_edge", OUTBOX, "add", calls=3), "add", folder)
    with Device() as device:
        assert device.db.column("PRAGMA integrity_check") == ["ok"]
        assert len(texts(device.store, "resource")) == device.outbox.pending() == 2
    lapel("add", folder)
    assert len(lapel("list", "resource")) == lapel("status")["pending"] == 4


@pytest.mark.parametrize("method", ["mark", "finish"])
def test_a_device_killed_while_syncing_sends_everything_once(paired, cloud, lapel, method):
    lapel("remember", "The lake was calm")
    die(dying("lapel_edge", OUTBOX, method), "sync", "--wait")
    assert paired.outbox.pending() == 1
    assert lapel("sync", "--wait")["pending"] == 0
    assert [each["text"] for each in in_cloud(cloud)] == ["The lake was calm"]
    assert texts(paired.store) == ["The lake was calm"]


def test_a_cloud_killed_in_a_push_and_then_in_a_batch_applies_it_once(
    gemini, lapel, tmp_path, monkeypatch
):
    asked, released = threading.Event(), threading.Event()

    def hold(_call):
        asked.set()
        released.wait(60)
        return route()

    gemini.script("meta", hold, route("semantic"))
    gemini.script("semantic", lambda call: semantic("Likes calm lakes", [call.label("lake")]))
    cloud = LocalCloud(tmp_path / "cloud")
    with monkeypatch.context() as patch:
        command = dying("lapel_cloud", "lapel_cloud.ledger.inbox:Inbox", "add")
        patch.setattr(local_cloud, "_COMMAND", command)
        cloud.start()
    try:
        lapel("pair", cloud.invite("ada"))
        lapel("remember", "The lake was calm")
        assert "Cannot reach the cloud" in lapel.fails("sync")
        assert cloud.process.wait(60) == -signal.SIGKILL

        cloud.start()
        assert lapel("sync")["pending"] == 1
        assert asked.wait(60)
        os.kill(cloud.process.pid, signal.SIGKILL)
        cloud.process.wait()
        released.set()

        cloud.start()
        assert lapel("sync", "--wait")["pending"] == 0
        held = sorted(each["text"] for each in cloud.export("ada"))
        assert held == ["Likes calm lakes", "The lake was calm"]
        assert [each["text"] for each in lapel("list", "semantic")] == ["Likes calm lakes"]
    finally:
        released.set()
        cloud.stop()
