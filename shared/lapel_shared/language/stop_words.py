"""The words that say too little to search for."""

from lapel_shared.language.base import languages
from lapel_shared.text.terms import stem, words

STOP_WORDS = languages.words("words.STOP_WORDS")


def key_terms(text: str) -> list[str]:
    """The distinct terms worth searching for: all of them if there are only stop words."""
    every = words(text)
    telling = [word for word in every if word not in STOP_WORDS]
    return list(dict.fromkeys(stem(word) for word in telling or every))
