"""What a dictionary says of a word. It takes a moment to load, so it is asked last."""

import re
from functools import lru_cache

from lapel_shared.language.en import names, words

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
    from lemminflect import getAllLemmas

    listed = word in names.NAMES or word in names.ALSO_WORDS
    return listed or word.title() in getAllLemmas(word.title(), "PROPN").get("NOUN", ())


@lru_cache(maxsize=5000)
def classes(word: str) -> frozenset[str]:
    """Those of NOUN, VERB, ADJ and ADV that it can be."""
    from lemminflect import getAllLemmas

    return frozenset(getAllLemmas(word))
