"""A dialogue with the wearer. It alone runs orders, and no model's reply can give one."""

import time
from collections.abc import Callable
from datetime import datetime

from lapel_edge.device import Device
from lapel_edge.dialogue import asking, likeness, router
from lapel_edge.dialogue.asking import Reply
from lapel_edge.dialogue.handlers import notes
from lapel_edge.dialogue.turn import Offer, Turn
from lapel_shared.answer import Answer
from lapel_shared.language.intents import Utterance
from lapel_shared.memory import Memory

_TURNS_KEPT = 4
_LAPSES_AFTER_SECONDS = 300


class Conversation:
    def __init__(self, device: Device, *, offline: bool = False, spoken: bool = False) -> None:
        """When `spoken`, a statement is dictation, and is remembered."""
        self._spoken = spoken
        self._device = device
        self._offline = offline
        self._replies: list[Reply] = []  # to the latest questions
        self._last_said_at = 0.0
        self._last: tuple[Memory, ...] = ()  # what "that" means
        self._pending: Offer | None = None

    def warm_up(self) -> None:
        """Load what an answer needs, so that the next one does not wait for it."""
        asking.ask(self._device, "Where are the keys?", offline=True)
        likeness.nearest_order(Utterance("Keys"), self._device.store.vectors.encoder)

    def say(
        self,
        text: str,
        *,
        reveal: bool = False,
        now: datetime | None = None,
        on_text: Callable[[str], None] = lambda _: None,
    ) -> Reply:
        device, said = self._device, Utterance(text)
        self._let_the_stale_go()
        pending, self._pending = self._pending, None
        if pending and said.is_only("yes"):
            return Reply(pending.do())
        if pending and said.is_only("no"):
            return Reply(pending.declined)
        asked = self._replies[-1].guarded_turns[0] if self._replies else ""
        turn = Turn(device, now or device.now(), self._last, asked, self._spoken)
        if done := router.obey(turn, said) or notes.correct(turn, said):
            return self._told(done)
        if self._spoken and not (said.is_question or router.is_about_recording(said)):
            return self._told(notes.keep(turn, text))
        reply = asking.ask(
            device,
            said,
            now=now,
            reveal=reveal,
            offline=self._offline,
            dialogue=self._dialogue(),
            on_text=on_text,
        )
        if self._spoken and not reply.answer and text.rstrip().endswith("."):
            return self._told(notes.keep(turn, text))  # "Will is coming." only opens like one
        self._replies = [*self._replies[-_TURNS_KEPT:], reply]
        self._last = reply.sources
        return reply

    def _told(self, done: Answer | Offer) -> Reply:
        if isinstance(done, Offer):
            self._pending = done
            return Reply(done.text, done.sources)
        self._last = done.sources
        return Reply(self._device.vault.fill(done.text), done.sources)

    def _dialogue(self) -> list[str]:
        """The device's own answers are left out: they can quote what the cloud may not have."""
        return [
            turn
            for reply in self._replies
            for turn in (reply.guarded_turns[0], reply.guarded_turns[1] * (reply.by == "cloud"))
        ]

    def _let_the_stale_go(self) -> None:
        store = self._device.store
        if time.monotonic() - self._last_said_at > _LAPSES_AFTER_SECONDS:
            self._replies, self._last, self._pending = [], (), None
        if any(store.tombstone(each.id) for reply in self._replies for each in reply.sources):
            self._replies, self._last = [], ()
        self._last_said_at = time.monotonic()
