"""Finds the language folders, and joins what they hold."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

_HOME = Path(__file__).parents[1]


@dataclass(frozen=True)
class Language:
    code: str  # the name of its folder

    @property
    def folder(self) -> Path:
        return _HOME / self.code

    def part(self, name: str) -> ModuleType:
        """One of its modules, loaded on first use. English stands in for any not yet written."""
        return _load(self.code, name)

    def get(self, name: str) -> Any:
        """What it has under a name such as "speech.SIGNS", or failing that what English has."""
        part, _, attribute = name.partition(".")
        return {**vars(DEFAULT.part(part)), **vars(self.part(part))}[attribute]

    def say(self, reply: str, /, *given: object, **named: object) -> str:
        """One of its `replies`: a template to fill, or a function where grammar needs one."""
        wording = self.get(f"replies.{reply}")
        return str((wording if callable(wording) else wording.format)(*given, **named))


DEFAULT = Language("en")
_OTHERS = sorted({path.parent.name for path in _HOME.glob("*/words.py")} - {DEFAULT.code})
ALL = (DEFAULT, *map(Language, _OTHERS))


def of(text: str) -> Language:
    """The language that a text is mostly in."""
    return next((each for each in ALL[1:] if each.part("words").recognises(text)), DEFAULT)


@cache
def every(name: str) -> tuple[Any, ...]:
    """What the languages have under a name such as "dates.DATES". Some may have no need of it."""
    part, _, attribute = name.partition(".")
    modules = dict.fromkeys(each.part(part) for each in ALL)
    if not (found := tuple(vars(m)[attribute] for m in modules if attribute in vars(m))):
        raise LookupError(f"No language has {name}.")
    return found


def either(name: str) -> str:
    """The languages' regular expressions as alternatives. An empty one is left out."""
    return "|".join(filter(None, every(name)))


@cache
def pattern(name: str, flags: int = re.IGNORECASE) -> re.Pattern[str]:
    return re.compile(either(name), flags)


@dataclass(frozen=True)
class Patterns:
    """A part's patterns as attributes, each compiled on first use."""

    part: str

    def __getattr__(self, name: str) -> re.Pattern[str]:
        if not name.isupper():
            raise AttributeError(name)
        return pattern(f"{self.part}.{name}")


@cache
def words(name: str) -> frozenset[str]:
    """The languages' word lists as one. Each is a set, or a string with spaces between."""
    return frozenset().union(*(x.split() if isinstance(x, str) else x for x in every(name)))


@cache
def table(name: str) -> dict[Any, Any]:
    return {key: value for each in every(name) for key, value in each.items()}


@cache
def keyed(name: str) -> dict[Any, str]:
    """Tables of regular expressions as one, with each key's as alternatives, English last."""
    tables = every(name)[::-1]
    return {key: "|".join(each[key] for each in tables if key in each) for key in table(name)}


@cache
def _load(code: str, part: str) -> ModuleType:
    own = f"lapel_shared.language.{code}.{part}"
    return import_module(own if find_spec(own) else f"lapel_shared.language.{DEFAULT.code}.{part}")
