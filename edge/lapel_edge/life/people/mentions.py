"""The memories that name a person, or that they spoke."""

import re

from lapel_shared.errors import BadInput
from lapel_shared.memory import Episodic, Memory
from lapel_shared.store import Store
from lapel_shared.text.terms import fold

# Names that are also everyday words count only with their capital.
_ALSO_WORDS = frozenset(
    [
        "art",
        "bill",
        "bob",
        "chase",
        "dawn",
        "don",
        "drew",
        "faith",
        "frank",
        "grace",
        "grant",
        "hope",
        "iris",
        "jack",
        "joy",
        "june",
        "lily",
        "mark",
        "max",
        "may",
        "pat",
        "ray",
        "rich",
        "rob",
        "rose",
        "sue",
        "summer",
        "will",
    ]
)


def mentions(store: Store, name: str) -> list[Memory]:
    """Oldest first, history included. "Mara Lind" finds "Mara" too, but not "Mara Okafor"."""
    first, *others = name.split() or [""]
    if len(first) < 2:
        raise BadInput("Give a name of two letters or more.")
    found = store.passages.memories_naming(first)
    return [each for each in store.get_many(found) if names(_words_of(each), first, others)]


def names(text: str, first: str, others: list[str]) -> bool:
    for word in re.finditer(r"[^\W\d_]+", text):
        if not first.isascii() and fold(first) in fold(word[0]) and not first[0].isupper():
            return True  # a script that puts no spaces around a name
        if fold(word[0]) != fold(first) or (fold(first) in _ALSO_WORDS and word[0].islower()):
            continue
        surname = re.match(r" ([A-ZÀ-Þ][\w'’-]+)", text[word.end() :])
        if not (others and surname) or fold(surname[1]).startswith(tuple(map(fold, others))):
            return True
    return False


def _words_of(memory: Memory) -> str:
    place = memory.body.place if isinstance(memory.body, Episodic) else ""
    return f"{memory.speaker}\n{place}\n{memory.text}"
