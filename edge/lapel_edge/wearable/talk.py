"""What the button means, and the spoken conversation."""

import queue
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from lapel_edge.asking import Reply
from lapel_edge.conversation import Conversation
from lapel_edge.device import Device
from lapel_edge.meetings import skill as meetings
from lapel_edge.places.geometry import without_links
from lapel_edge.voice.hearing import Transcriber
from lapel_edge.voice.sound import Samples
from lapel_edge.voice.speaking import Speaker
from lapel_edge.wearable import pause
from lapel_edge.wearable.board import Board
from lapel_edge.wearable.button import Gesture
from lapel_edge.wearable.ear import Ear
from lapel_edge.wearable.eye import Eye
from lapel_edge.wearable.workbench import Workbench
from lapel_shared.errors import LapelError
from lapel_shared.placeholders import entry_ids

_CONFIRM_SECONDS = 8
_MICROPHONE_SECONDS = 3  # for the recording to arrive once the button is let go


class Talk:
    def __init__(
        self,
        board: Board,
        workbench: Workbench,
        transcriber: Transcriber,
        eye: Eye | None,
        ear: Ear,
    ) -> None:
        self._board = board
        self._workbench = workbench
        self._transcriber = transcriber
        self._eye = eye
        self._ear = ear
        self._speaker = Speaker(board.settings.voice)
        self._turns: queue.SimpleQueue[Callable[[Device, Conversation], None]] = queue.SimpleQueue()
        self._confirmations: queue.SimpleQueue[Gesture] | None = None

    def on_gesture(self, gesture: Gesture) -> None:
        """Called on the button's thread. Nothing here waits for an answer in progress."""
        confirmations = self._confirmations
        if confirmations:
            confirmations.put(gesture)
        if gesture == "press" and self._eye and not confirmations:
            self._eye.capture_this_moment()
        elif gesture == "double press":
            with self._board.open_device() as device:
                was_paused = pause.is_paused(device, self._board.now())
                (pause.resume if was_paused else pause.pause)(device)
            self.announce("Recording." if was_paused else "Paused.")
        elif gesture == "triple press":
            with self._board.open_device() as device:
                self.announce(meetings.toggle(device, self._board.now()).text)
        elif gesture == "hold":
            self._speaker.stop()
            self._turns.put(partial(self._take_turn, self._ear.hold()))
        elif gesture == "let go":
            self._ear.held.clear()

    def announce(self, text: str) -> Future[bool]:
        """Says it in its turn. The result is whether it could be spoken."""
        spoken: Future[bool] = Future()
        self._turns.put(lambda *_: spoken.set_result(self._speak(text)))
        return spoken

    def run(self, device: Device) -> None:
        conversation = Conversation(device, spoken=True)
        while not (self._board.stopping.is_set() and self._turns.empty()):
            with suppress(queue.Empty):
                self._turns.get(timeout=0.2)(device, conversation)

    def _take_turn(
        self, recording: Future[Samples], device: Device, conversation: Conversation
    ) -> None:
        try:
            with self._workbench.using(self._transcriber, urgent=True):
                # While the wearer is still speaking.
                self._transcriber.load()
                conversation.warm_up()
                while self._ear.held.is_set() and not recording.done():
                    if self._board.stopping.wait(0.01):
                        break
                samples = recording.result(_MICROPHONE_SECONDS)
                with self._board.busy("voice"):
                    said = " ".join(each.text for each in self._transcriber.transcribe(samples))
                    reply = conversation.say(said, now=self._board.now()) if said else None
        except TimeoutError:
            self._speak("The microphone is not working.")
        except LapelError as error:
            self._board.report("voice", str(error))
            self._speak("That did not work. Run lapel doctor.")
        else:
            self._board.report("voice", None)
            self._answer(device, reply or Reply("I heard nothing."))

    def _answer(self, device: Device, reply: Reply) -> None:
        guarded = reply.guarded_turns[-1] if reply.guarded_turns else ""
        if not any(map(device.vault.is_high, entry_ids(guarded))):
            offline = " I answered without the cloud." if reply.notice else ""
            self._speak((reply.answer or "I don't know.") + offline)
        elif not device.vault.seal.is_unlocked:
            self._speak("That is a secret. Unlock the vault first.")
        elif self._is_confirmed() and device.vault.seal.is_unlocked:
            self._speak(device.vault.fill(guarded, reveal=True))

    def _is_confirmed(self) -> bool:
        self._confirmations = queue.SimpleQueue()
        try:
            self._speak("That is a secret. Press the button to hear it.")
            return self._confirmations.get(timeout=_CONFIRM_SECONDS) == "press"
        except queue.Empty:
            return False
        finally:
            self._confirmations = None

    def _speak(self, text: str) -> bool:
        """A missing speaker is reported, and stops nothing else: dictation needs none."""
        if self._board.stopping.is_set():
            return False
        self._ear.speaking.set()
        try:
            self._speaker.say(without_links(text))
        except LapelError as error:
            self._board.report("speaker", str(error))
            return False
        finally:
            self._ear.speaking.clear()
        self._board.report("speaker", None)
        return True
