"""A pack's persona, which knows that pack and nothing of the wearer."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from lapel_edge.device import Device
from lapel_edge.sharing.packs import index, library
from lapel_edge.sharing.packs.records import Installed
from lapel_shared.answer import Answer, packs
from lapel_shared.answer.follow_ups import asked_in
from lapel_shared.answer.question import Question
from lapel_shared.errors import BadInput
from lapel_shared.recall.context import Item, gather_context

_CONTEXT_TOKENS = 3000


@dataclass(frozen=True)
class Persona:
    device: Device
    pack: Installed

    @classmethod
    def of(cls, device: Device, name: str) -> Self:
        held = library.find(device, name)
        if not held.persona:
            raise BadInput(
                f"“{held.title}” has no persona. Ask without one: it is still consulted."
            )
        return cls(device, held)

    @property
    def label(self) -> str:
        """The fixed words come first, so that no name can qualify them."""
        return f"AI persona “{self.pack.persona}”"

    @property
    def manner(self) -> str:
        persona = library.read(self.device, self.pack).contents.persona
        return persona.manner if persona else ""

    def answer(self, question: str, now: datetime) -> Answer | None:
        """By the rules, which could not tell "I" from "you" in a question that has both."""
        if _is_about_the_wearer(asked_in(question, now)):
            return None
        own = self._in_own_words(question, now)
        return index.consult(
            self.device,
            lambda store: packs.answer_as_persona(store, own, self.device.judges()),
            self.pack.id,
        )

    def recalled(self, question: str, now: datetime) -> tuple[Item, ...]:
        """What a model would need, to answer in its place."""
        asked = asked_in(question, now)
        if _is_about_the_wearer(asked) and not packs.speaks_to_persona(asked):
            return ()
        topic = self._in_own_words(question, now).text
        found = index.consult(
            self.device,
            lambda store: gather_context(store, topic, now=now, tokens=_CONTEXT_TOKENS),
            self.pack.id,
        )
        return found.items if found else ()

    def _in_own_words(self, question: str, now: datetime) -> Question:
        return packs.in_own_words(question, [self.pack.persona, self.pack.author], now)


def _is_about_the_wearer(question: Question) -> bool:
    """What "you" did yesterday is the persona's own affair."""
    only_you = packs.speaks_to_persona(question) and not packs.speaks_of_asker(question)
    return packs.is_about_own_life(question) and not only_you
