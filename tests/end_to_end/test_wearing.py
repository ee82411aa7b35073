"""`lapel run` itself, with a replayed camera, mock pins and real speech in both directions."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory

from lapel_edge.device import Device
from lapel_edge.device.passphrase import Passphrase
from lapel_edge.device.run_lock import is_running
from lapel_edge.intake.notes import remember
from lapel_edge.senses.voice.hearing import Transcriber
from lapel_edge.senses.voice.speaking import TextToSpeech
from lapel_edge.tools.demo.local_cloud import LocalCloud
from lapel_edge.tools.demo.scenes import photograph, sign
from lapel_edge.wearable import sync_loop
from tests.support.desktop import desktop
from tests.support.sounds import quiet, spoken, write_sound
from tests.support.waiting import eventually
from tests.support.wearing import configure
from tests.support.world import texts


class Wearer:
    def __init__(self, folder, monkeypatch):
        self.folder, self.heard = folder, []
        pins = MockFactory()
        monkeypatch.setattr(gpiozero.Device, "pin_factory", pins)
        self.button, self.led = pins.pin(17), pins.pin(27)
        say = TextToSpeech.say
        monkeypatch.setattr(
            TextToSpeech, "say", lambda s, text: say(s, text) or self.heard.append(text)
        )

    def put_on(self, camera='kind = "none"', voice=""):
        voice += (
            f'\nmicrophone = "file:{self.folder}/in.wav"\nspeaker = "file:{self.folder}/out.wav"'
        )
        voice += '\nlanguage = "en"'
        configure(self.folder / "device", camera=camera, button='kind = "gpio"', voice=voice)
        with Device() as device:
            Transcriber(device.settings.voice).load()  # a first download is no part of the test

    def press(self):
        self.button.drive_low()
        self.button.drive_high()

    def say(self, words):
        write_sound(self.folder / "in.wav", quiet(0.3), spoken(words), quiet(0.3))
        before = len(self.heard)
        self.button.drive_low()
        time.sleep(1.5)
        assert self.led.state
        self.button.drive_high()
        return eventually(lambda: self.heard[before:])[0]


@pytest.fixture
def wearer(tmp_path, monkeypatch):
    return Wearer(tmp_path, monkeypatch)


@pytest.fixture
def during_run(lapel):
    """The command takes the main thread, as it does for a user, and is stopped by a signal."""

    def drive(script):
        try:
            with Device() as device:
                eventually(lambda: is_running(device.home) and device.db.get_state("agent"))
                script(device)
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    def during_run(script):
        before = signal.signal(signal.SIGTERM, signal.SIG_IGN)
        with ThreadPoolExecutor() as pool:
            driven = pool.submit(drive, script)
            result = lapel.run("run")
        signal.signal(signal.SIGTERM, before)
        assert result.exit_code == 0, result.output
        driven.result()

    return during_run


def test_a_spoken_question_is_answered_aloud_with_the_cloud_up_and_down(
    wearer, during_run, gemini, lapel, tmp_path, monkeypatch
):
    (tmp_path / "walk").mkdir()
    for number in range(3):
        board = sign(["The train to London", "leaves from platform 9"])
        photograph(board, seed=number).save(tmp_path / "walk" / f"{number}.jpg")
    wearer.put_on(camera=f'kind = "replay"\nsource = "{tmp_path}/walk"\nseconds = 0.05')
    monkeypatch.setattr(sync_loop, "BATCH_SECONDS", 0.5)
    gemini.always["search"] = {"topic": "", "searches": []}
    gemini.always["chat"] = lambda call: f"SOURCES: {call.label('platform 9')}\nIt is platform 9."
    question = "Where does the train to London leave from?"

    with LocalCloud(tmp_path / "cloud") as cloud:
        lapel("pair", cloud.invite("ada"))

        def script(device):
            eventually(lambda: "platform 9" in str(texts(device.store)))
            eventually(lambda: not wearer.led.state)  # the replay has ended
            assert wearer.say(question) == "It is platform 9."
            cloud.stop()
            answer = wearer.say(question)
            assert "platform 9" in answer.lower()
            assert "without the cloud" in answer

        during_run(script)
    assert (tmp_path / "out.wav").stat().st_size > 100_000
    assert not wearer.led.state


def test_dictation_and_a_secret_that_needs_an_unlock_and_a_press(wearer, during_run):
    wearer.put_on()
    with Device(passphrase=Passphrase("open sesame")) as device:
        remember(device, "My email password is tulip992")

    def script(device):
        assert wearer.say("I left the car near the station.") == "Remembered."
        assert "station" in str(texts(device.store, "episodic"))
        question = "What is my email password?"
        assert "Unlock" in wearer.say(question)
        device.passphrase.given = "open sesame"
        device.vault.unlock(60)
        assert "Press the button" in wearer.say(question)
        assert "tulip" not in str(wearer.heard)
        wearer.press()
        eventually(lambda: "tulip992" in wearer.heard[-1])
        device.vault.seal.lock()

    during_run(script)


def test_ambient_listening_never_takes_a_voice_for_the_wearers(wearer, during_run, tmp_path):
    write_sound(tmp_path / "in.wav", quiet(0.5), spoken("I live in London."), quiet(2))
    wearer.put_on(voice="ambient = true")

    def script(device):
        line = eventually(lambda: next(device.store.memories(["episodic"]), None))
        assert "London" in line.text
        assert (line.provenance, wearer.led.state) == ("overheard", True)
        assert texts(device.store, "core") == []

    during_run(script)


def test_a_meeting_is_heard_with_ambient_listening_off(wearer, during_run, tmp_path):
    said = spoken("We decided to use the larger battery.")
    write_sound(tmp_path / "in.wav", quiet(0.5), said, quiet(2))
    wearer.put_on()

    def script(device):
        for announced in ("Meeting started.", "Meeting ended"):
            for _ in range(3):
                wearer.press()
                time.sleep(0.08)
            eventually(lambda words=announced: words in str(wearer.heard))
            eventually(lambda: texts(device.store, "episodic"))
        assert "battery" in eventually(lambda: texts(device.store, "resource"))[0]
        eventually(lambda: not wearer.led.state)

    during_run(script)


def test_one_changed_line_on_the_screen_is_kept_and_found(during_run, lapel, tmp_path, monkeypatch):
    page = "[server]\nhost = example\nport = 8080\ntimeout = {}\nworkers = 4\nlog_level = info"
    configure(tmp_path / "device", camera='kind = "screen"\nseconds = 0.1')
    with desktop(monkeypatch) as screen:
        editor = screen.window("server.conf")
        screen.write(editor, page.format(30))

        def script(device):
            eventually(lambda: "timeout = 30" in str(texts(device.store)))
            screen.write(editor, page.format(90))
            eventually(lambda: "timeout = 90" in str(texts(device.store)))

        during_run(script)
    answer = lapel("ask", "Which setting did I change?")["answer"]
    assert "timeout" in answer
    assert "90" in answer
    assert "port" not in answer
