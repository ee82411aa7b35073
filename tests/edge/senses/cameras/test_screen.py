from datetime import timedelta

import pytest

from lapel_edge.dialogue.asking import ask
from lapel_edge.intake.frames import FrameIntake
from lapel_edge.manage.forgetting import forget
from lapel_edge.senses.cameras import CameraError, make_camera
from lapel_edge.senses.cameras.windows import BarredWindows
from lapel_edge.senses.vision.frames import Frame
from lapel_edge.senses.vision.gate import Gate
from lapel_edge.settings import CameraSettings
from tests.support.desktop import desktop

FILE = """settings.toml - Editor     {clock}
[server]
workers = 4
timeout = {timeout}
log_level = "info"
owner = "ada@example.org"
[cache]
enabled = true
max_entries = 5000
"""


@pytest.fixture
def desk(monkeypatch):
    with desktop(monkeypatch) as made:
        yield made


@pytest.fixture
def screen(desk):
    camera = make_camera(CameraSettings(kind="screen"))
    camera.open()
    yield camera
    camera.close()


@pytest.mark.parametrize(
    ("title", "kind"),
    [("Bank — private browsing", "Firefox"), ("Vault", "KeePassXC"), ("无痕", "X")],
)
def test_a_barred_window_and_its_menu_are_blacked_out(desk, screen, title, kind):
    desk.window("Notes")
    desk.window("", (600, 400, 50, 50), popup=True)
    assert screen.capture().min() == 255
    desk.window(title, (-20, 100, 320, 200), kind=kind)
    image = screen.capture()
    assert not image[100:300, :300].any()
    assert not image[400:450, 600:650].any()
    assert (image == 0).all(axis=2).sum() == 300 * 200 + 50 * 50


def test_a_screen_with_nothing_else_is_withheld(desk, screen):
    desk.window("Bitwarden")
    assert screen.capture() is None


def test_a_window_that_appears_during_the_capture_withholds_it(desk, screen, monkeypatch):
    desk.window("Notes")
    areas = BarredWindows.areas

    def then_appear(self):
        found = areas(self)
        desk.window("Bitwarden", (0, 0, 99, 99))
        return found

    monkeypatch.setattr(BarredWindows, "areas", then_appear)
    assert screen.capture() is None


def test_where_windows_cannot_be_listed_it_fails_closed(desk, monkeypatch):
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    camera = make_camera(CameraSettings(kind="screen"))
    with pytest.raises(CameraError, match="never_capture"):
        camera.open()
    with pytest.raises(CameraError):
        camera.capture()
    camera = make_camera(CameraSettings(kind="screen", never_capture=()))
    camera.open()
    assert camera.capture().shape == (600, 800, 3)
    camera.close()


@pytest.mark.parametrize("words", [(), ("Bitwarden",)])
def test_a_desktop_that_ends_is_reported(desk, words):
    camera = make_camera(CameraSettings(kind="screen", never_capture=words))
    camera.open()
    camera.capture()
    desk.server.terminate()
    desk.server.wait()
    with pytest.raises(CameraError):
        camera.capture()
    camera.close()


def test_a_changed_line_is_kept_found_and_forgotten(desk, screen, device):
    editor, gate, sights = desk.window("settings.toml"), Gate(screen=True), FrameIntake(device)
    start = device.now() - timedelta(hours=1)

    def show(minute, timeout, clock):
        desk.write(editor, FILE.format(timeout=timeout, clock=clock))
        frame = Frame(screen.capture(), "screen", start + timedelta(minutes=minute))
        [verdict] = gate.offer(frame)
        assert verdict.reason is None
        assert sights.take(frame, novelty=verdict.novelty, screen=True) is None

    show(0, 30, "09:00")
    show(2, 30, "09:02")
    assert ask(device, "which setting did I change?").answer is None
    show(5, 90, "09:02")
    reply = ask(device, "which setting did I change?")
    assert "timeout" in reply.answer
    assert "from 30 to 90" in reply.answer
    assert "workers" not in reply.answer
    assert device.outbox.may_lend(reply.sources[0].id, hold_seconds=0)
    assert not device.outbox.may_lend(reply.sources[0].id, hold_seconds=600)
    assert "was 30" in ask(device, "what was it before?", dialogue=reply.guarded_turns).answer

    show(8, 30, "09:02")  # the very pixels of an earlier frame
    undone = ask(device, "what did I set the timeout to?")
    assert "from 90 to 30" in undone.answer

    forget(device, [undone.sources[1]])  # the one frame that showed 90
    assert not any(each.sources for each in device.store.memories(["episodic"], history=True))
