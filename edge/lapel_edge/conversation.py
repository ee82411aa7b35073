"""A dialogue with the wearer: questions, follow-ups, and orders to remember, correct or forget.

Orders are recognised here, by rules, from the wearer's own words. No model can give one.
"""

import re
from collections.abc import Callable
from datetime import datetime

from lapel_edge import asking, forgetting, skills
from lapel_edge.asking import Reply
from lapel_edge.device import Device
from lapel_edge.forgetting import Described
from lapel_edge.intake import notes
from lapel_shared.memory import Memory
from lapel_shared.placeholders import without_ids
from lapel_shared.terminal import count
from lapel_shared.text.passages import shorten

_POLITE = r"^\W*(?:(?:hey |ok |okay )?lapel\W+)?(?:(?:please|can you|could you|请|帮我)\W*)*"
_REMEMBER = re.compile(
    rf"{_POLITE}(?:(?:remember|note|make a note|don['’]t forget)\b(?: that\b| this\b)?"
    r"(?! (?:when|where|what|who|how)\b.*\?)|记住|记一下)[\s:,，：]*(?P<note>.+)",
    re.IGNORECASE | re.DOTALL,
)
_CORRECT = re.compile(
    r"^\W*(?:no\W+(?=it\b|that\b|they\b|he\b|she\b|actually\b)|(?=actually\b)|不对|其实)[^?？]+$",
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


class Conversation:
    def __init__(self, device: Device, *, offline: bool = False, spoken: bool = False) -> None:
        """When `spoken`, a statement is dictation, and is remembered."""
        self._spoken = spoken
        self._device = device
        self._offline = offline
        self._dialogue: list[str] = []  # questions and answers in turn, guarded
        self._last: tuple[Memory, ...] = ()  # what "that" means
        self._to_forget: Described | None = None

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
        to_forget, self._to_forget = self._to_forget, None
        if to_forget and _YES.fullmatch(text):
            gone = forgetting.forget_described(self._device, to_forget)
            self._dialogue, self._last = [], ()
            return Reply(f"Forgot {count(len(gone), 'memory', 'memories')}.")
        if to_forget and _NO.fullmatch(text):
            return Reply("Nothing was forgotten.")
        if done := skills.obey(self._device, text, now or self._device.now()):
            self._last = done.sources
            return Reply(self._device.vault.fill(done.text), done.sources)
        if order := _REMEMBER.match(text):
            return self._noted(notes.remember(self._device, order["note"], now), "Remembered.")
        if order := _FORGET.match(text):
            return self._offer_to_forget(order["what"], now or self._device.now())
        if _CORRECT.match(text) and self._dialogue:
            correction = notes.correct(self._device, text, self._dialogue[-2], self._last, now)
            return self._noted(correction, "Corrected.")
        if _CORRECT.match(text) or (self._spoken and not _QUESTION.search(text)):
            return self._noted(notes.remember(self._device, text, now), "Remembered.")
        reply = asking.ask(
            self._device,
            text,
            now=now,
            reveal=reveal,
            offline=self._offline,
            dialogue=self._dialogue,
            on_text=on_text,
        )
        self._dialogue = [*self._dialogue[-10:], *reply.guarded_turns]
        self._last = reply.sources
        return reply

    def _noted(self, note: Memory, told: str) -> Reply:
        self._last = (note,)
        return Reply(told, self._last)

    def _offer_to_forget(self, what: str, now: datetime) -> Reply:
        device = self._device
        if _THAT.fullmatch(what):
            # With their sources, or the same answer would be found there again.
            ids = (each for memory in self._last for each in (*memory.sources, memory.id))
            described = Described(device.store.get_many(ids))
        else:
            described = forgetting.described_by(device, what, now)
        if not described.sources and not described.window:
            return Reply("I found nothing like that to forget.")
        self._to_forget = described
        shown = [memory for memory in described.sources if memory.text][:_PREVIEWED]
        shown = [] if self._spoken and described.window else shown  # it is regretted: don't say it
        quotes = "".join(f" “{shorten(without_ids(memory.text), 80)}”" for memory in shown)
        many = count(len(described.sources), "memory", "memories")
        return Reply(f"Forget {many} for good?{quotes} Say yes to confirm.", tuple(shown))
