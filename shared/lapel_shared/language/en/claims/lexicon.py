"""What a dictionary says of a word. It takes a moment to load, so it is asked last."""

import gzip
import re
from functools import cache
from itertools import chain
from pathlib import Path

from lapel_shared.language.en import names, words

_A_LEMMA = "lemma"
_NUMBERS = {*words.NUMBERS, "hundred", "thousand", "million"}
# The dictionary holds only nouns, verbs, adjectives and adverbs.
_CLOSED = words.STOP_WORDS | words.NOT_NAMES | words.EMPTY_OBJECTS | words.PREPOSITIONS | _NUMBERS


def is_unknown(word: str) -> bool:
    """Whether it is no ordinary word, and so most likely names a person, a place or a make."""
    word = word.lower()
    return word.isalpha() and len(word) > 2 and word not in _CLOSED and not classes(word)


def is_name(word: str) -> bool:
    return word.lower() in names.NAMES or is_unknown(word)


def is_only_a_name(word: str) -> bool:
    return is_unknown(word) and is_proper(word)


def is_drug(word: str) -> bool:
    """ "Engine" and "Colin" end as the names of medicines do, and are none."""
    if word in words.EVERYDAY_DRUGS:
        return True
    return bool(re.fullmatch(words.DRUG, word)) and not (classes(word) or is_proper(word))


def is_proper(word: str) -> bool:
    """Whether it is known as a name, though it may be a word as well."""
    listed = word in names.NAMES or word in names.ALSO_WORDS
    return listed or {"NOUN", _A_LEMMA} <= _dictionary().get(word.capitalize(), frozenset())


def classes(word: str) -> frozenset[str]:
    """Those of NOUN, VERB, ADJ and ADV that it can be."""
    return _dictionary().get(word.lower(), frozenset()) - {_A_LEMMA}


def is_inflected(word: str) -> bool:
    return _A_LEMMA not in _dictionary().get(word.lower(), {_A_LEMMA})


@cache
def _dictionary() -> dict[str, frozenset[str]]:
    """LemmInflect's tables, less their lemmas. Its own look-up holds 38 MB, which a board lacks."""
    from importlib.metadata import distribution

    tables = Path(str(distribution("lemminflect").locate_file("lemminflect/resources")))
    found: dict[str, frozenset[str]] = {}
    shared: dict[frozenset[str], frozenset[str]] = {}
    with (
        gzip.open(tables / "lemma_lu.csv.gz", "rt", encoding="utf-8") as listed,
        (tables / "lemma_overrides.csv").open(encoding="utf-8") as added,
    ):
        for line in chain(listed, added):
            if line.strip() and not line.startswith("#"):
                word, kind, lemmas = line.strip().split(",")
                own = [_A_LEMMA] if word in lemmas.split("/") else []
                kinds = found.get(word, frozenset()).union([kind.upper(), *own])
                found[word] = shared.setdefault(kinds, kinds)
    return found
