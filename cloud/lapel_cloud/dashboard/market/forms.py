"""Reading what was typed. Other people will see it, so it may hold no secret."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time, tzinfo
from typing import Annotated

from fastapi import Depends, Request

from lapel_shared.detect import find_secrets
from lapel_shared.errors import BadInput
from lapel_shared.packs.cleansing import printable
from lapel_shared.packs.contents import NAME_CHARACTERS, PARAGRAPHS_CHARACTERS
from lapel_shared.system.files import tidied

_MOST_NAMES = 200
_PLAUSIBLE_YEARS = range(1800, 3000)


async def _typed(request: Request) -> Mapping[str, str]:
    form = await request.form()
    return defaultdict(str, {key: text for key, text in form.items() if isinstance(text, str)})


Typed = Annotated[Mapping[str, str], Depends(_typed)]
"""A field that was not sent is empty."""


def paragraphs(typed: Typed, field: str, most: int = PARAGRAPHS_CHARACTERS) -> str:
    text = _checked(typed[field], field, most)
    if found := find_secrets(text):
        raise BadInput(
            f"The {field} holds a secret ({found[0].kind.replace('_', ' ')}), which the cloud "
            "must not keep or show to others. Take it out."
        )
    return text


def heading(typed: Typed, field: str) -> str:
    if not (text := " ".join(paragraphs(typed, field, NAME_CHARACTERS).split())):
        raise BadInput(f"Give it a {field}.")
    return text


def name(text: str) -> str:
    """Of a user or a community. It is not searched for secrets: a user's may be an address."""
    if not (found := _checked(text, "name", NAME_CHARACTERS).replace("\n", " ")):
        raise BadInput("A name is missing.")
    return found


def names(text: str) -> tuple[str, ...]:
    found = tuple(name(part) for part in re.split("[,\n]", text) if part.strip())
    if not 0 < len(found) <= _MOST_NAMES:
        raise BadInput(f"Name 1 to {_MOST_NAMES} people, with commas between them.")
    return found


def day_of(text: str) -> date | None:
    if not text.strip():
        return None
    with suppress(ValueError):
        if (day := date.fromisoformat(text.strip())).year in _PLAUSIBLE_YEARS:
            return day
    raise BadInput("Write a date like 2030-12-31.")


def expiry(text: str, zone: tzinfo | None) -> datetime | None:
    """The end of that day, where the user is."""
    day = day_of(text)
    return datetime.combine(day, time(23, 59, 59), zone) if day else None


def _checked(text: str, field: str, most: int) -> str:
    text = printable(tidied(text)).strip()
    if len(text) > most:
        raise BadInput(f"The {field} is too long: it may have {most:,} characters.")
    if "[vault:" in text:
        raise BadInput(f"The {field} holds a [vault:…] placeholder. Take it out.")
    return text
