"""A dialogue with the wearer: questions, and orders to remember, correct, forget or sell.

Orders are recognised here, by rules, from the wearer's own words. No model can give one.
"""

import re
import time
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from lapel_edge.device import Device
from lapel_edge.dialogue import asking, skills
from lapel_edge.dialogue.asking import Reply
from lapel_edge.dialogue.handlers import market
from lapel_edge.intake import notes
from lapel_edge.manage import forgetting
from lapel_edge.manage.forgetting import Described
from lapel_shared.errors import LapelError, NotFound
from lapel_shared.language.stop_words import key_terms
from lapel_shared.memory import Memory
from lapel_shared.text.display import count
from lapel_shared.text.passages import shorten
from lapel_shared.text.placeholders import without_ids

_POLITE = (
    r"^\W*(?:(?:hey |ok |okay )?lapel\W+)?(?:(?:actually|please|can you|could you|请|帮我)\W*)*"
)
_REMEMBER = re.compile(
    rf"{_POLITE}(?:(?:remember|note|make a note|don['’]t forget)\b(?: that\b| this\b|(?!.*\?))"
    r"|记住|记一下)[\s:,，：]*(?P<note>.+?)\??$",
    re.IGNORECASE | re.DOTALL,
)
_SECOND_THOUGHT = re.compile(r"^\W*(?:(?:no|actually|不对|其实)\b\W*|不对|其实)+", re.IGNORECASE)
_GIVES_A_VALUE = re.compile(
    r"(?:it|that|they|he|she)(?:['’](?:s|re)| is| are| was| were) "
    r"(?!fine\b|ok|right\b|all\b|enough\b|good\b|great\b|it\b)|[是在]",
    re.IGNORECASE,
)
_FORGET = re.compile(rf"{_POLITE}(?:forget\b|忘[记掉])\W*(?P<what>.*?)\W*$", re.IGNORECASE)
_QUESTION = re.compile(
    rf"[?？]|{_POLITE}(?:wh(?:at|en|ere|o|ose|om|ich|y)|how|d(?:id|o|oes)|is|are|was|were|ha(?:s|ve)"
    r"|can|will|tell me|list|give me)\b|什么|哪|谁|多少|怎么|吗",
    re.IGNORECASE,
)
_THAT = re.compile(r"(?:about )?(?:that|this|it|what I just said|这个|那个)?", re.IGNORECASE)
_YES = re.compile(r"\W*(?:y|yes|yeah|yep|ok|okay|do it|go ahead|confirm|是的?|好的?|对)\W*", re.I)
_NO = re.compile(r"\W*(?:n|no|nope|cancel|stop|不|不要|取消)\W*", re.IGNORECASE)
_PREVIEWED = 3
_TURNS_KEPT = 4
_LAPSES_AFTER_SECONDS = 300


class _Pending(NamedTuple):
    """What a yes would do. Any other words cancel it."""

    do: Callable[[], str]  # returns what to say
    declined: str


class Conversation:
    def __init__(self, device: Device, *, offline: bool = False, spoken: bool = False) -> None:
        """When `spoken`, a statement is dictation, and is remembered."""
        self._spoken = spoken
        self._device = device
        self._offline = offline
        self._replies: list[Reply] = []  # to the latest questions
        self._last_said_at = 0.0
        self._last: tuple[Memory, ...] = ()  # what "that" means
        self._pending: _Pending | None = None

    def warm_up(self) -> None:
        """Load what an answer needs, so that the next one does not wait for it."""
        asking.ask(self._device, "Where are the keys?", offline=True)

    def say(
        self,
        text: str,
        *,
        reveal: bool = False,
        now: datetime | None = None,
        on_text: Callable[[str], None] = lambda _: None,
    ) -> Reply:
        device = self._device
        self._let_the_stale_go()
        pending, self._pending = self._pending, None
        if pending and _YES.fullmatch(text):
            return Reply(pending.do())
        if pending and _NO.fullmatch(text):
            return Reply(pending.declined)
        if request := market.request_in(text):
            return self._offer_to_list(request, now or device.now())
        if done := skills.obey(device, text, now or device.now()):
            self._last = done.sources
            return Reply(device.vault.fill(done.text), done.sources)
        if order := _REMEMBER.match(text):
            return self._remember(order["note"], now)
        if order := _FORGET.match(text):
            return self._offer_to_forget(order["what"], now or device.now())
        if self._corrects(text):
            correction = notes.correct(device, text, self._last_question, self._last, now)
            return self._noted(correction, "Corrected.")
        if self._spoken and not _QUESTION.search(text):
            return self._remember(text, now)
        reply = asking.ask(
            device,
            text,
            now=now,
            reveal=reveal,
            offline=self._offline,
            dialogue=self._dialogue(),
            on_text=on_text,
        )
        if self._spoken and not reply.answer and text.rstrip().endswith("."):
            return self._remember(text, now)  # "Will is coming on Friday." only opens like one
        self._replies = [*self._replies[-_TURNS_KEPT:], reply]
        self._last = reply.sources
        return reply

    @property
    def _last_question(self) -> str:
        return self._replies[-1].guarded_turns[0] if self._replies else ""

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

    def _corrects(self, text: str) -> bool:
        """A second thought corrects only if it gives a value, or speaks of what was asked."""
        opening = _SECOND_THOUGHT.match(text)
        if not (opening and self._last_question) or _QUESTION.search(rest := text[opening.end() :]):
            return False
        on_topic = set(key_terms(rest)) & set(key_terms(self._last_question))
        return bool(_GIVES_A_VALUE.match(rest) or on_topic)

    def _remember(self, text: str, now: datetime | None) -> Reply:
        note = notes.remember(self._device, text, now, previous=self._last_question)
        return self._noted(note, "Remembered.")

    def _noted(self, note: Memory, told: str) -> Reply:
        self._last = (note,)
        return Reply(told, self._last)

    def _offer_to_forget(self, what: str, now: datetime) -> Reply:
        device = self._device
        if _THAT.fullmatch(what):
            if self._last and all(memory.pack for memory in self._last):
                return Reply("That is from a pack. Remove it whole with `lapel pack remove`.")
            # With their sources, or the same answer would be found there again.
            ids = (each for memory in self._last for each in (*memory.sources, memory.id))
            described = Described(device.store.get_many(ids))
        else:
            described = forgetting.described_by(device, what, now)
        if not described.sources and not described.window:
            return Reply("I found nothing like that to forget.")

        def forget() -> str:
            gone = forgetting.forget_described(device, described)
            return f"Forgot {count(len(gone), 'memory', 'memories')}."

        self._pending = _Pending(forget, "Nothing was forgotten.")
        shown = [memory for memory in described.sources if memory.text][:_PREVIEWED]
        shown = [] if self._spoken and described.window else shown  # it is regretted: don't say it
        quotes = "".join(f" “{shorten(without_ids(memory.text), 80)}”" for memory in shown)
        many = count(len(described.sources), "memory", "memories")
        return Reply(f"Forget {many} for good?{quotes} Say yes to confirm.", tuple(shown))

    def _offer_to_list(self, request: market.Request, now: datetime) -> Reply:
        """A failure is an answer too, or one who spoke would not hear why."""
        from lapel_edge.dialogue.handlers import listing

        try:
            draft = listing.prepare(self._device, request, now)
        except NotFound:
            return Reply("I found nothing like that to list for sale.")
        except LapelError as error:
            return Reply(f"Nothing was listed. {error}")

        def publish() -> str:
            try:
                return listing.publish(self._device, draft)
            except LapelError as error:
                return f"That did not work. {error}"

        self._pending = _Pending(publish, "Nothing was listed.")
        return Reply(listing.question(draft), tuple(draft.memories))
