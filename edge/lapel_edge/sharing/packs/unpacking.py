"""A pack's items as memories. Code sets every field that says whose they are."""

from collections.abc import Iterator
from datetime import UTC, datetime, time

from lapel_shared import language
from lapel_shared.memory import (
    WEARER,
    Body,
    Episodic,
    FromPack,
    Memory,
    Procedural,
    Resource,
    Semantic,
)
from lapel_shared.packs.contents import Document, Episode, Fact, Item, Procedure
from lapel_shared.packs.file import Pack
from lapel_shared.system.ids import derived_id

_MEANS_THE_WEARER = {WEARER, *language.words("life.ME_OR_YOU")}


def memories_of(pack: Pack) -> Iterator[Memory]:
    """Ids follow from the pack's, so a rebuilt index keeps them and no author can choose one."""
    contents = pack.contents
    origin = FromPack(id=pack.id, title=contents.title, author=_name(contents.author.name))
    for number, item in enumerate(contents.memories):
        day = item.day if isinstance(item, Episode) else contents.created
        yield Memory(
            id=derived_id("pack", origin.id, str(number)),
            body=_body(item, origin.author),
            time=datetime.combine(day, time(12), UTC),
            provenance="imported",
            pack=origin,
        )


def _body(item: Item, author: str) -> Body:
    match item:
        case Procedure():
            return Procedural(**item.model_dump())
        case Fact():
            return Semantic(**item.model_dump())
        case Document():
            return Resource(**item.model_dump())
        case Episode():
            return Episodic(
                event_type="speech" if item.speaker.strip() else "note",
                summary=item.summary,
                details=item.details,
                actor=_name(item.speaker.strip()) or author,
            )


def _name(given: str) -> str:
    return f"“{given}”" if given.casefold() in _MEANS_THE_WEARER else given
