"""What the device counts, and what it reports."""

from datetime import timedelta

import numpy as np

from lapel_edge.device.run_lock import sole_agent
from lapel_edge.intake.files import add_files
from lapel_edge.journal.counters import bytes_captured, frames_by_day, tally
from lapel_edge.life import pause
from lapel_edge.life.places import privacy
from lapel_edge.sync.reporting import device_report
from lapel_edge.tools.demo.scenes import sign
from lapel_proto.v1.sync_pb2 import DeviceReport
from tests.support.waiting import eventually
from tests.support.wearing import configure, running


class DarkCamera:
    name, is_screen = "dark", False

    def __init__(self):
        self.shots = 0

    def capture(self, *, deliberate=False):
        self.shots += 1
        return np.zeros((80, 100, 3), np.uint8)

    open = close = rest = lambda _: None


def test_files_are_weighed_once_however_often_they_are_added(device, tmp_path):
    files = [tmp_path / "sign.png", tmp_path / "plan.md"]
    sign(["Gate 12"]).save(files[0])
    files[1].write_text("# Plan\n\nRow to the island.")
    for _ in range(2):
        add_files(device, [*files, tmp_path / "missing.jpg"])
    assert bytes_captured(device) == sum(each.stat().st_size for each in files)
    assert list(frames_by_day(device).values()) == [{"frames_seen": 2, "frames_kept": 1}]


def test_the_agent_counts_each_frame_once_across_restarts(device):
    configure(device.home, camera='kind = "none"\nseconds = 0.02')
    camera = DarkCamera()
    for enough in (3, 30):
        with running(camera=lambda: camera):
            eventually(lambda enough=enough: camera.shots >= enough)
    report = device_report(device)
    assert sum(day.frames_seen for day in report.days) == camera.shots
    assert report.captured_bytes == 1000 * camera.shots


def test_only_thirty_days_are_kept(device, monkeypatch):
    start = device.now()
    for days in range(40):
        monkeypatch.setattr(device, "now", lambda days=days: start + timedelta(days))
        tally(device, {"frames_seen": days + 1})
    assert [day.frames_seen for day in device_report(device).days] == list(range(11, 41))
    assert len(device.db.get_state("frames_by_day")) == 30


def test_a_private_place_cannot_be_told_from_a_pause(device, monkeypatch):
    assert device_report(device).state == DeviceReport.NOT_RUNNING
    with sole_agent(device.home):
        assert device_report(device).state == DeviceReport.RECORDING
        monkeypatch.setattr(privacy, "is_inside", lambda _: True)
        in_private = device_report(device).state
        pause.pause(device)
        assert in_private == device_report(device).state == DeviceReport.PAUSED
