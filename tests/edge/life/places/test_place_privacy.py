import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path

import grpc
import numpy as np
import pytest

from lapel_edge.device import Device
from lapel_edge.dialogue import asking
from lapel_edge.dialogue.conversation import Conversation
from lapel_edge.intake.notes import remember
from lapel_edge.life import pause
from lapel_edge.life.places import privacy, track
from lapel_edge.manage import forgetting
from lapel_edge.senses.voice.speaking import TextToSpeech
from lapel_edge.sync.exchange import sync
from lapel_edge.wearable import gpsd
from lapel_edge.wearable.remote import Remote
from lapel_edge.wearable.run_state import RunState
from lapel_shared.errors import LapelError
from lapel_shared.models.pool import ModelPool
from tests.support.programs import need
from tests.support.tracks import CAFE, HOME, OFFICE, minute, nmea, point, stay
from tests.support.waiting import eventually
from tests.support.wearing import configure, running
from tests.support.world import in_cloud

WAY_BACK = "How do I get back to the car?"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def receiver(folder, port, where):
    """A real gpsd, on loopback, fed by gpsfake."""
    log = folder / "receiver.nmea"
    log.write_text("".join(nmea(minute(second / 60), where) for second in range(600)))
    environment = {**os.environ, "GPSD_HOME": str(Path(need("gpsd")).parent), "TMPDIR": "/tmp"}
    command = [need("gpsfake"), "-q", "-c", "0.05", "-P", str(port), log]
    with subprocess.Popen(command, env=environment, start_new_session=True) as fake:
        try:
            yield
        finally:
            with suppress(ProcessLookupError):
                os.killpg(fake.pid, signal.SIGKILL)


class Camera:
    name, is_screen, is_open = "fake", False, False

    def open(self):
        self.is_open = True

    def capture(self, *, deliberate=False):
        return np.zeros((48, 64, 3), np.uint8)

    def rest(self):
        pass

    def close(self):
        self.is_open = False


def test_capture_pauses_in_a_private_place_until_a_fix_elsewhere(device, lapel, tmp_path, port):
    stay(device, HOME, 0, 10)
    lapel("places", "private", lapel("places")[0]["id"])
    configure(
        device.home, camera='kind = "none"\nseconds = 0.05', places=f'gpsd = "127.0.0.1:{port}"'
    )
    camera = Camera()

    def agent():
        return lapel("status")["agent"] or {"state": "", "problems": []}

    with running(camera=lambda: camera):
        eventually(lambda: camera.is_open)
        with receiver(tmp_path, port, HOME):
            eventually(lambda: agent()["state"] == pause.IN_PRIVATE and not camera.is_open)
            assert gpsd.has_fix(f"127.0.0.1:{port}")
        eventually(lambda: "gpsd does not answer" in str(agent()["problems"]))
        assert "private place" in lapel.run("status").stdout
        assert not camera.is_open
        with receiver(tmp_path, port, OFFICE):
            eventually(lambda: camera.is_open)
    assert next(track.since(device.db, device.now().timestamp() - 600)).point.metres_to(HOME) < 1


def test_an_absent_gpsd_is_named(port):
    with pytest.raises(LapelError, match=r"places\.gpsd"):
        gpsd.has_fix(f"127.0.0.1:{port}")


def test_the_pause_outlasts_drift_forgetting_and_a_restart(device):
    stay(device, HOME, 0, 10)
    Conversation(device).say("This place is private", now=minute(10))
    privacy.arrive(device.db, point(north=110))
    forgetting.forget_described(device, forgetting.Described([], (minute(0), minute(11))))
    pause.pause(device)
    pause.resume(device)
    with Device() as again:
        assert pause.recording_state(again, minute(0) + timedelta(days=3)) == pause.IN_PRIVATE
    pause.resume(device)
    assert pause.recording_state(device, minute(20)) == "recording"


class Wiretap(
    grpc.UnaryUnaryClientInterceptor,
    grpc.UnaryStreamClientInterceptor,
    grpc.StreamUnaryClientInterceptor,
):
    def __init__(self):
        self.sent = []

    def intercept_unary_unary(self, proceed, details, request):
        self.sent.append(request)
        return proceed(details, request)

    intercept_unary_stream = intercept_unary_unary

    def intercept_stream_unary(self, proceed, details, requests):
        requests = list(requests)
        self.sent += requests
        return proceed(details, iter(requests))


def park_and_walk(device):
    stay(device, CAFE, 0, 10)
    remember(device, "I parked on level 3", minute(2))
    stay(device, OFFICE, 20, 40)


def test_only_names_reach_the_cloud(gemini, paired, cloud, lapel, monkeypatch):
    tap, plain = Wiretap(), grpc.secure_channel
    monkeypatch.setattr(grpc, "secure_channel", lambda *a: grpc.intercept_channel(plain(*a), tap))
    park_and_walk(paired)
    sync(paired, wait=True)
    lapel("places", "name", lapel("places")[1]["id"], "Zebrawood")
    talk = Conversation(paired)
    way = talk.say(WAY_BACK, now=minute(40))
    assert CAFE.link in way.answer
    asking.ask(paired, "Is it covered?", dialogue=way.guarded_turns)
    talk.say(f"Is {CAFE.link} covered?", now=minute(40))
    sync(paired, wait=True)
    assert any("600 metres" in str(getattr(each, "dialogue", "")) for each in tap.sent)
    wire = b"".join(each.SerializeToString() for each in tap.sent)
    assert b"Zebrawood" in wire
    assert any(each.get("place") == "Zebrawood" for each in in_cloud(cloud))
    for coordinate in (b"geo:", b"38.73", b"9.13"):
        assert coordinate not in wire


def test_the_link_is_neither_published_nor_spoken(device, monkeypatch):
    park_and_walk(device)
    remote = Remote(RunState(device, small=False), None, ModelPool(small=False))
    published = remote.ask(WAY_BACK)["answer"]
    configure(device.home)
    spoken = []
    monkeypatch.setattr(TextToSpeech, "say", lambda _, text: spoken.append(text))
    with running() as agent:
        agent.voice_loop._answer(device, Conversation(device).say(WAY_BACK))
    for text in (published, *spoken):
        assert "600 metres east" in text
        assert "geo:" not in text
        assert "38.7" not in text
    assert spoken
