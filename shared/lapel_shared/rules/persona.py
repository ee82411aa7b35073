"""Standing instructions to the assistant: "keep your answers short"."""

import re
from collections.abc import Iterator

from lapel_shared import language
from lapel_shared.language.base.claims import slug
from lapel_shared.text.prose import capitalised

_ADDRESS = re.compile(f"^(?:{language.either('notes.ADDRESS')})+", re.I)


def instructions(sentence: str) -> Iterator[tuple[str, str]]:
    """The slot and the line, if the sentence tells the assistant how to behave."""
    order = language.pattern("notes.CLOSING").sub("", _ADDRESS.sub("", sentence).rstrip(".!。！ "))
    if (
        len(order) < 200
        and not order.endswith(("?", "？"))
        and language.pattern("notes.INSTRUCTION").match(order)
    ):
        aspects = (
            name
            for name, cue in language.keyed("notes.ASPECTS").items()
            if re.search(cue, order, re.I)
        )
        stop = "." if order[-1].isascii() else "。"
        yield f"assistant/{next(aspects, slug(order))}", capitalised(order) + stop
