import textwrap

import pytest
from gpiozero import Device as Pins
from gpiozero.pins.mock import MockFactory

from lapel_cloud.identity import make_invite
from lapel_edge.device.run_lock import sole_agent
from lapel_edge.senses.cameras.replay import Replay
from lapel_shared.detect import find_secrets
from lapel_shared.detect.barcodes import read_barcode
from tests.support.invites import UNUSABLE, photograph
from tests.support.world import texts

WRAPPED = "\n".join(textwrap.wrap(str(UNUSABLE), 36, break_on_hyphens=False))


@pytest.fixture
def in_view(tmp_path, device, monkeypatch):
    """A folder whose pictures the device's camera sees."""
    (folder := tmp_path / "view").mkdir()
    settings = f'[button]\nkind = "gpio"\n[camera]\nkind = "replay"\nsource = "{folder}"\n'
    (device.home / "settings.toml").write_text(settings)
    monkeypatch.setattr(Pins, "pin_factory", MockFactory())
    return folder


def test_pairing_from_a_picture(lapel, cloud, tmp_path):
    photo = photograph(tmp_path / "invite.jpg", "https://example.com", make_invite(cloud, "ada"))
    assert lapel("pair", "--scan", photo)["user"] == "ada"
    assert not any(lapel("status")["memories"].values())


def test_pairing_with_the_camera_lights_the_led(lapel, cloud, in_view, monkeypatch):
    photograph(in_view / "1.jpg", "WIFI:S:Luna;T:WPA;P:espresso99;;")
    photograph(in_view / "2.jpg", make_invite(cloud, "ada"))
    led, capture, lit = Pins.pin_factory.pin(27), Replay.capture, []
    monkeypatch.setattr(Replay, "capture", lambda self, **_: lit.append(led.state) or capture(self))
    assert lapel("pair", "--scan")["user"] == "ada"
    assert lit == [True, True]
    assert not any(lapel("status")["memories"].values())


def test_a_camera_that_sees_none_or_is_in_use(lapel, device, in_view):
    photograph(in_view / "1.jpg", "hello")
    assert "The camera saw no invite" in lapel.run("pair", "--scan").stderr
    with sole_agent(device.home):
        assert "`lapel run` has the camera" in lapel.run("pair", "--scan").stderr


def test_pictures_that_cannot_pair(lapel, tmp_path):
    other = UNUSABLE.model_copy(update={"user": "eve"})
    (cut := tmp_path / "cut.png").write_bytes(photograph(cut, UNUSABLE).read_bytes()[:2000])
    for picture, reason in [
        (photograph(tmp_path / "menu.png", "https://example.com"), "No invite's QR code"),
        (photograph(tmp_path / "two.png", UNUSABLE, other), "Several invites"),
        (cut, "not a whole picture"),
        (tmp_path / "missing.png", "No such file"),
    ]:
        assert reason in lapel.fails("pair", "--scan", picture)
    assert lapel.run("pair").exit_code == 2


@pytest.mark.parametrize("written", [str(UNUSABLE), WRAPPED, WRAPPED.replace("lapel1", "Iapell")])
def test_an_invite_is_a_high_secret(written):
    (found,) = find_secrets(f"Pair with {written}\nThanks a lot")
    assert (found.value, found.sensitivity, found.label) == (written, "high", "Lapel invite")
    assert [each.value for each in read_barcode(written).findings] == [written]


def test_an_invite_that_is_merely_seen_or_noted_is_filed_and_unspent(
    lapel, device, cloud, tmp_path
):
    invite = str(make_invite(cloud, "ada"))
    lapel("add", photograph(tmp_path / "seen.jpg", invite))
    lapel("remember", f"For later: {invite}")
    assert [each["value"] for each in lapel("list", "vault", "--reveal")] == [invite] * 2
    assert invite[-20:] not in str(texts(device.store)) and not lapel("status")["cloud"]
    assert lapel("pair", invite)["user"] == "ada"
