"""A wallet's recovery phrase: twelve or more words in a row from the BIP 39 list."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from mnemonic import Mnemonic

from lapel_shared import language
from lapel_shared.detect.context import FUNCTION_WORDS, before
from lapel_shared.detect.finding import Finding

_LENGTHS = (24, 21, 18, 15, 12)
_WORD = re.compile(r"[^\W\d_]+")
_BETWEEN = re.compile(r"[\s,;|.)\d-]{1,12}")


def find(text: str) -> Iterator[Finding]:
    for run in _runs(text, _words().__contains__):
        words = [word[0].lower() for word in run]
        if len(set(words)) > len(words) // 2 or _list().check(" ".join(words)):
            yield _finding(run[slice(*_phrase_in(words))])
    # Some words may be misheard, or from another wallet's list, so this needs a cue.
    cue = language.pattern("secrets.RECOVERY")
    for run in _runs(text, _could_be_listed) if cue.search(text) else ():
        listed = sum(word[0].lower() in _words() for word in run)
        if listed * 3 >= len(run) * 2 and cue.search(before(text, run[0].end())):
            yield _finding(run)


def _could_be_listed(word: str) -> bool:
    return word in _words() or (3 <= len(word) <= 8 and word not in FUNCTION_WORDS)


def _finding(run: list[re.Match[str]]) -> Finding:
    span, phrase = (run[0].start(), run[-1].end()), " ".join(word[0].lower() for word in run)
    return Finding(*span, "recovery_phrase", phrase, "high", "recovery phrase")


def _runs(text: str, belongs: Callable[[str], bool]) -> Iterator[list[re.Match[str]]]:
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(text):
        listed = belongs(word[0].lower())
        if run and not (listed and _BETWEEN.fullmatch(text, run[-1].end(), word.start())):
            if len(run) >= _LENGTHS[-1]:
                yield run
            run = []
        if listed:
            run.append(word)
    if len(run) >= _LENGTHS[-1]:
        yield run


def _phrase_in(words: list[str]) -> tuple[int, int]:
    """The checksum tells the phrase from a word beside it. If it can't, all of them are taken."""
    size = next(size for size in _LENGTHS if size <= len(words))
    starts = range(len(words) - size + 1) if len(words) - size < 3 else ()
    sound = [at for at in starts if _list().check(" ".join(words[at : at + size]))]
    return (sound[0], sound[0] + size) if len(sound) == 1 else (0, len(words))


@cache
def _list() -> Mnemonic:
    return Mnemonic("english")


@cache
def _words() -> frozenset[str]:
    return frozenset(_list().wordlist)
