"""The whole agent in its small-board profile, through a day that is replayed as fast as it can."""

import itertools
import multiprocessing
import statistics
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from lapel_edge.device import Device
from lapel_edge.intake.notes import remember
from lapel_edge.senses.cameras import Camera
from lapel_edge.senses.vision.frames import Pixels
from lapel_edge.senses.voice import sound_card
from lapel_edge.wearable.agent import Agent
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.system.progress import Progress

_SAMPLE = timedelta(seconds=1.5)
_FRAME_SIZE = (1536, 864)  # what a small board asks of its camera
_NOTE, _QUESTION = "I left the spare keys in the blue bowl", "Where did I leave the spare keys?"
_SETTINGS = """
small_board = true
[camera]
seconds = 0.001
[button]
kind = "none"
[voice]
microphone = "file:{folder}/question.wav"
speaker = "file:{folder}/answer.raw"
"""


class _Day(Camera):
    """A camera whose every frame moves the clock on by 1.5 s."""

    name, is_screen = "replay", False

    def __init__(self, folder: Path) -> None:
        self._jpegs = itertools.cycle(sorted(folder.glob("*.jpg")))
        self.start = self.time = datetime.now(UTC)
        self._noise = np.random.default_rng(0)
        self.going = threading.Event()

    def capture(self, *, deliberate: bool = False) -> Pixels | None:
        if not self.going.wait(0.1):
            return None
        self.time += _SAMPLE
        image = cv2.imread(str(next(self._jpegs)))
        assert image is not None
        # Or each lap of the footage would be known for a repeat, and nothing would be read.
        image[:8, :8] = self._noise.integers(0, 256, (8, 8, 3))
        return image

    def open(self) -> None: ...

    def rest(self) -> None: ...

    def close(self) -> None: ...


def bench_device(data: Path, hours: int, progress: Progress) -> dict[str, Any]:
    """After each hour the camera waits, and a question is asked aloud."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        # In another process, so that preparing the footage adds nothing to this one's memory.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other:
            other.submit(_write_footage, data, home).result()
        day = _Day(home)
        (home / "settings.toml").write_text(_SETTINGS.format(folder=home))
        voice = sound_card.start(
            ["espeak-ng", "-w", str(home / "question.wav"), _QUESTION], "espeak-ng"
        )
        voice.communicate()
        with Device(home) as device:
            remember(device, _NOTE)
            agent = Agent(device, camera=lambda: day, now=lambda: day.time)
            stopwatch = _Stopwatch(agent)
            thread = threading.Thread(target=agent.run)
            thread.start()
            try:
                peaks = []
                with progress("Hours", hours) as advance:
                    for hour in range(1, hours + 1):
                        day.going.set()
                        while day.time < day.start + timedelta(hours=hour):
                            time.sleep(0.05)
                        day.going.clear()
                        stopwatch.ask()
                        peaks.append(_take_peak_megabytes())
                        advance(1)
            finally:
                agent.state.stopping.set()
                thread.join()
    return {
        **agent.state.snapshot()[0],
        "peak_mb": max(peaks),
        "peak_mb_by_hour": peaks,
        "transcription_seconds": round(statistics.median(stopwatch.transcriptions), 2),
        "answer_over_transcription": round(statistics.median(stopwatch.ratios), 2),
        "answers_right": stopwatch.right,
    }


class _Stopwatch:
    """Times the agent's own transcriber, and the wait from letting go to the first sound."""

    def __init__(self, agent: Agent) -> None:
        self._voice_loop = agent.voice_loop
        self._sounded = threading.Event()
        self._heard_at = 0.0
        self.transcriptions: list[float] = []
        self.ratios: list[float] = []
        self.right = 0
        voice_loop: Any = agent.voice_loop
        transcribe, say, play = (
            voice_loop._transcriber.transcribe,
            voice_loop._speaker.say,
            voice_loop._speaker._play,
        )

        def transcribing(samples: Any) -> Any:
            began = time.monotonic()
            heard = transcribe(samples)
            self.transcriptions.append(time.monotonic() - began)
            return heard

        def saying(text: str) -> None:
            self.right += "blue bowl" in text
            say(text)

        def playing(*sound: Any) -> None:
            self._heard_at = time.monotonic()
            self._sounded.set()
            play(*sound)

        voice_loop._transcriber.transcribe = transcribing
        voice_loop._speaker.say, voice_loop._speaker._play = saying, playing

    def ask(self) -> None:
        self._sounded.clear()
        self._voice_loop.on_gesture("hold")
        time.sleep(3)  # as long as the question takes to say
        self._voice_loop.on_gesture("let go")
        let_go = time.monotonic()
        if not self._sounded.wait(120) or not self.transcriptions:
            raise LapelError("The agent did not answer. Run `lapel doctor`.")
        self.ratios.append((self._heard_at - let_go) / self.transcriptions[-1])


def _write_footage(data: Path, folder: Path) -> None:
    """Head-worn footage, with photographs of signs among it so that there is text to read."""
    from lapel_edge.senses.vision.media import Video

    clips, signs = sorted(data.glob("video/glasses_*")), sorted(data.glob("signs/*.jpg"))
    if not clips or not signs:
        raise BadInput(f"{data} has no video/glasses_* clips or no signs. Name the data folder.")
    photos, names = itertools.cycle(signs), itertools.count()
    for number, frame in enumerate(frame for clip in clips for frame in Video(clip, UTC)):
        held = [] if number % 10 else [cv2.imread(str(next(photos)))] * 3
        for image in (frame.image, *held):
            assert image is not None
            cv2.imwrite(str(folder / f"{next(names):05}.jpg"), cv2.resize(image, _FRAME_SIZE))


def _take_peak_megabytes() -> int:
    """The most that this process has held since the last call. Linux only."""
    status = Path("/proc/self/status").read_text()
    Path("/proc/self/clear_refs").write_text("5")
    return round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)
