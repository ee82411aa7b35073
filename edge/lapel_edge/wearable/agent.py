"""The agent: it starts each part on a thread, restarts any that fails, and reports how all are."""

import os
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime
from functools import partial
from typing import Any

from lapel_edge.backup.nightly import keep_backed_up
from lapel_edge.cameras import Camera, make_camera
from lapel_edge.device import Device
from lapel_edge.intake.recorder import index_new_memories
from lapel_edge.mqtt import Bridge
from lapel_edge.places import gpsd
from lapel_edge.power import read_power
from lapel_edge.tallies import tally
from lapel_edge.upkeep import keep_up
from lapel_edge.voice.hearing import Transcriber
from lapel_edge.wearable import button
from lapel_edge.wearable.alarm import ring
from lapel_edge.wearable.board import Board
from lapel_edge.wearable.courier import carry, run_errands
from lapel_edge.wearable.ear import Ear
from lapel_edge.wearable.eye import Eye
from lapel_edge.wearable.pause import recording_state
from lapel_edge.wearable.presence import sole_agent, tell_systemd
from lapel_edge.wearable.remote import Remote
from lapel_edge.wearable.talk import Talk
from lapel_edge.wearable.timekeeping import Timekeeper
from lapel_edge.wearable.unread import Unread
from lapel_edge.wearable.workbench import Workbench, keep_heap_small
from lapel_shared.errors import LapelError

Part = Callable[[Device], None]

_TICK_SECONDS = 0.5
_REPORT_SECONDS = 30  # unless something changes: each report is a write to the card
_RETRY_SECONDS = (0.5, 60.0)  # first and longest
_UPKEEP_SECONDS = 300
_STOP_SECONDS = 15
_SMALL_WINDOW_SECONDS = 15
_SMALL_BOARD_BYTES = 1 << 30


class Agent:
    def __init__(
        self,
        device: Device,
        *,
        camera: Callable[[], Camera | None] | None = None,
        now: Callable[[], datetime] | None = None,
    ) -> None:
        """`camera` and `now` let a benchmark replay a day faster than it passed."""
        settings, self._device = device.settings, device
        small = _is_small_board() if settings.small_board is None else settings.small_board
        if small:
            keep_heap_small()
        board = self.board = Board(device, small, now)
        voice = settings.voice
        if small and "window_seconds" not in voice.model_fields_set:
            voice = voice.model_copy(update={"window_seconds": _SMALL_WINDOW_SECONDS})
        workbench, transcriber = Workbench(small), Transcriber(voice)
        camera = camera or partial(make_camera, settings.camera, small=small)
        self._unread = Unread(board, workbench)
        self._eye = Eye(board, self._unread, camera) if camera() else None  # type: ignore[arg-type]
        ear = Ear(board, workbench, transcriber)
        self.talk = Talk(board, workbench, transcriber, self._eye, ear)
        self._parts: dict[str, Part] = {
            **({"camera": self._eye.run} if self._eye else {}),
            "saving": self._unread.save_deliberate,
            "reading": self._unread.read,
            "microphone": ear.run,
            "transcribing": ear.take_down,
            **({"position": partial(gpsd.follow, board)} if settings.places.gpsd else {}),
            "voice": self.talk.run,
            "clock": self._keep_time,
            "upkeep": self._keep_up,
            **({"backup": partial(keep_backed_up, board)} if settings.backup.folder else {}),
            "cloud": partial(carry, board),
            "market": partial(run_errands, board),
        }

    def run(self, on_ready: Callable[[], None] = lambda: None) -> None:
        """Until `board.stopping` is set."""
        board, device = self.board, self._device
        with ExitStack() as stack:
            stack.enter_context(sole_agent(device.home))
            controls = {"gpio": button.pins, "keyboard": button.keyboard}
            if attach := controls.get(button.button_kind(board.settings.button)):
                stack.enter_context(attach(board, self.talk.on_gesture))
            bridge = self._connect(stack)
            publish = partial(bridge.publish_event, "reminder") if bridge else lambda _: None
            self._parts["reminders"] = partial(ring, board, self.talk.announce, publish)
            threads = [
                threading.Thread(target=self._keep_running, args=part, name=part[0], daemon=True)
                for part in self._parts.items()
            ]
            stack.callback(self._stop, threads)
            for thread in threads:
                thread.start()
            tell_systemd("READY=1")
            on_ready()
            self._oversee(bridge)

    def _connect(self, stack: ExitStack) -> Bridge | None:
        """A fault in the broker's settings is reported, and capture goes on."""
        name, remote = self._device.digest(b"mqtt")[:4].hex(), Remote(self.board, self._eye)
        try:
            return stack.enter_context(Bridge(self.board.settings.mqtt, remote, name))
        except LapelError as error:
            self.board.report("mqtt", str(error))
            return None

    def _oversee(self, bridge: Bridge | None) -> None:
        board, reported, due = self.board, None, 0.0
        while True:
            if not board.stalled():  # a hung thread cannot be killed, so systemd restarts us all
                tell_systemd("WATCHDOG=1")
            if bridge:
                board.report("mqtt", bridge.problem)
            news = (recording_state(self._device, board.now()), board.snapshot()[1])
            if news != reported or time.monotonic() >= due:
                reported, due = news, time.monotonic() + _REPORT_SECONDS
                board.power = read_power(board.settings.power)
                status = self._report()
                if bridge:
                    bridge.publish_status(status)
            if board.stopping.wait(_TICK_SECONDS):
                return

    def _report(self) -> dict[str, Any]:
        board, device = self.board, self._device
        counts, problems = board.snapshot()
        state = recording_state(device, board.now())
        status = {
            "state": "stalled" if state == "recording" and "camera" in problems else state,
            "paused": state.startswith("paused"),
            "battery": board.power.battery,
            "celsius": board.power.celsius,
            "pending": device.outbox.pending(),
            **{name: counts.get(name, 0) for name in ("frames_seen", "frames_kept", "frames_shed")},
            "problems": [f"{part.capitalize()}: {problem}" for part, problem in problems.items()],
        }
        try:
            with device.db.writing():
                device.db.note("agent", status)
                tally(device, Counter(counts) - Counter(device.db.recall("counts", {})))
                device.db.note("counts", counts)
            board.report("store", None)
        except LapelError as error:
            board.report("store", str(error))
        return status

    def _keep_running(self, name: str, part: Part) -> None:
        board, (wait, longest) = self.board, _RETRY_SECONDS
        while not board.stopping.is_set():
            began = time.monotonic()
            try:
                with board.open_device() as device:
                    return part(device)
            except Exception as error:  # one part's fault must not stop the others
                # The message of an error that is not ours could quote a memory.
                known = isinstance(error, LapelError)
                board.report(name, str(error) if known else f"It failed ({type(error).__name__}).")
            wait = _RETRY_SECONDS[0] if time.monotonic() - began > longest else wait
            board.stopping.wait(wait)
            wait = min(2 * wait, longest)
        return None

    def _keep_time(self, device: Device) -> None:
        keeper = Timekeeper(device)
        while not self.board.stopping.wait(_TICK_SECONDS):
            keeper.check()

    def _keep_up(self, device: Device) -> None:
        while not self.board.stopping.wait(_UPKEEP_SECONDS):
            keep_up(device)
            index_new_memories(device)
            self.board.report("upkeep", None)

    def _stop(self, threads: list[threading.Thread]) -> None:
        tell_systemd("STOPPING=1")
        self.board.stopping.set()
        deadline = time.monotonic() + _STOP_SECONDS
        for thread in threads:
            thread.join(max(deadline - time.monotonic(), 0))
        self._unread.save_deliberate(self._device)
        self._unread.shed_the_rest()
        self._report()


def _is_small_board() -> bool:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < _SMALL_BOARD_BYTES
