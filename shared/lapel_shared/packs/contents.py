"""What a pack may say. There is no field for an id, a position, a secret or a core line."""

import re
from datetime import date
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, StringConstraints

from lapel_shared.memory import Id, Record
from lapel_shared.text.display import plain

MOST_MEMORIES, MOST_STEPS, MOST_FOLDERS = 2000, 1000, 10
NAME_CHARACTERS, LINE_CHARACTERS, PARAGRAPHS_CHARACTERS = 100, 300, 5000
_PLACEHOLDER_OPENING = re.compile(r"\[vault:")


def _harmless(text: str) -> str:
    # The reader's device would fill a placeholder in from the reader's own vault.
    if plain(text) != text or _PLACEHOLDER_OPENING.search(text):
        raise ValueError("it holds a control character or a vault placeholder")
    return text


def _day(given: object) -> object:
    """Pydantic alone would also take a count of seconds."""
    spelt = isinstance(given, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", given)
    return date.fromisoformat(spelt[0]) if spelt else given


Day = Annotated[date, Field(ge=date(1800, 1, 1), le=date(2999, 12, 31)), BeforeValidator(_day)]
Text = Annotated[str, AfterValidator(_harmless)]
Line = Annotated[
    str,
    StringConstraints(max_length=LINE_CHARACTERS, pattern=r"^[^\n]*$"),
    AfterValidator(_harmless),
]
Name = Annotated[
    str,
    StringConstraints(max_length=NAME_CHARACTERS, pattern=r"^\S(?:[^\n]*\S)?$"),
    AfterValidator(_harmless),
]
Paragraphs = Annotated[
    str, StringConstraints(max_length=PARAGRAPHS_CHARACTERS), AfterValidator(_harmless)
]
PublicKey = Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]


class _Part(Record):
    model_config = ConfigDict(extra="forbid", strict=True)


class Procedure(_Part):
    type: Literal["procedural"] = "procedural"
    entry_type: Literal["workflow", "guide", "script", "routine"]
    goal: Text
    steps: Annotated[tuple[Text, ...], Field(min_length=1, max_length=MOST_STEPS)]


class Fact(_Part):
    type: Literal["semantic"] = "semantic"
    name: Line
    summary: Text
    details: Text = ""
    path: Annotated[tuple[Line, ...], Field(max_length=MOST_FOLDERS)] = ()


class Document(_Part):
    type: Literal["resource"] = "resource"
    title: Line
    summary: Text = ""
    resource_type: Line
    content: Text


class Episode(_Part):
    type: Literal["episodic"] = "episodic"
    summary: Text
    details: Text = ""
    speaker: Line = ""  # empty for the author
    day: Day


Item = Annotated[Procedure | Fact | Document | Episode, Field(discriminator="type")]


class Author(_Part):
    name: Name  # as they give it: only the key is proved
    key: PublicKey  # Ed25519


class Persona(_Part):
    name: Name
    manner: Paragraphs  # who it is, and how it speaks


class Contents(_Part):
    title: Name
    description: Paragraphs = ""
    author: Author
    series: Id  # with the author's key, what all versions of one pack share
    version: Annotated[int, Field(ge=1, le=1_000_000)] = 1
    created: Day
    persona: Persona | None = None
    memories: Annotated[tuple[Item, ...], Field(min_length=1, max_length=MOST_MEMORIES)]
