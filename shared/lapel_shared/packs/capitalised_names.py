"""Finding personal names in text that has capitals, with no list of who exists."""

import json
import re
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from lapel_shared.embedding.encoder import DEFAULT_MODEL, TOKENIZER_FILE, Vectors, shared_encoder
from lapel_shared.language.en import names
from lapel_shared.language.en.names import ALSO_WORDS, NAMES, NAMESAKES, OTHERS, PARTICLES
from lapel_shared.language.en.words import ACTIONS, MONTHS
from lapel_shared.models import hub, registry
from lapel_shared.text.terms import UNSPACED, fold

LETTER = rf"[^\W\d_{UNSPACED}]"

_WORD = re.compile(rf"(?<![A-Za-z\d])(?:[OD]['’])?{LETTER}+(?:-(?=[A-Z]){LETTER}+)*(?![a-z\d])")
_CAPITALISED = re.compile(r"(?:Ma?c|[OD]['’])?[A-Z][^A-Z]+(?:-[A-Z][^A-Z]+)*")
_OPENING = re.compile(r"(?:^|[.!?:\n\"“(\[*#>|-]|\d\))\s*$")
_HOME_FOLDER = re.compile(r"[/\\](?:home|Users)[/\\]([^\W\d_]{3,})")
_REACH = 30
_RIDGE = 0.5
# The likeness that a word needs: with a sign of a person; if the model hardly knows it, where to
# miss a name costs more than to hide a product; with no sign; and with a sign of a thing.
_CUED, _RARE, _PLAIN, _DOUBTED = -0.35, -0.15, 0.0, 0.35


def names_in(text: str) -> Iterator[str]:
    yield from _HOME_FOLDER.findall(text)
    lower_case = set(re.findall(r"(?<![\w/.@])[a-z]+\b", text))
    for run in _runs(text):
        while run and not _opens_a_name(text, run, lower_case):
            del run[0]
        if run:
            yield text[run[0].start() : run[-1].end()]


@lru_cache(maxsize=20_000)
def likeness(word: str) -> float:
    """About 1 for a personal name and -1 for any other word, as the search model sees them."""
    if (word := fold(word)) in NAMES or word in names.NEVER:
        return 1 if word in NAMES else -1
    return float(_described([word])[0] @ _weights())


def is_everyday(word: str) -> bool:
    return fold(word) in ALSO_WORDS or (fold(word) in _common_words() and likeness(word) < _PLAIN)


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Capitalised words side by side, with any initials or "van" between them."""
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(text):
        if not _CAPITALISED.fullmatch(_shape(word[0])) or fold(word[0]) in names.NEVER:
            continue
        if run and not _joins(text[run[-1].end() : word.start()]):
            yield run
            run = []
        run.append(word)
    yield run


def _shape(word: str) -> str:
    return "".join("A" if each.isupper() and not each.isascii() else each for each in word)


def _joins(gap: str) -> bool:
    between = gap.split(" ")
    return not (between[0] or between[-1]) and all(
        each in PARTICLES or re.fullmatch(r"[A-HJ-Z]\.?|I\.", each) for each in between[1:-1]
    )


def _opens_a_name(text: str, run: list[re.Match[str]], lower_case: set[str]) -> bool:
    start, end, first = run[0].start(), run[-1].end(), fold(run[0][0])
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    if names.INTRODUCED.search(before):
        return True
    if fold(run[-1][0]) in NAMESAKES or is_namesake(after) or len(run) > 4:
        return False
    is_rare = first not in _common_words()
    opening = bool(_OPENING.search(before))
    doubted = names.THING_BEFORE.search(before) and not after.startswith(("'s", "’s"))
    if names.PERSON_BEFORE.search(before) or (
        names.PERSON_AFTER.match(after) and first not in ACTIONS
    ):
        return first in ALSO_WORDS or is_rare or likeness(first) > (_PLAIN if opening else _CUED)
    if first in ALSO_WORDS or first in ACTIONS:
        surnamed = len(run) == 2 and likeness(run[1][0]) > _PLAIN and first not in ACTIONS
        return surnamed or (first in ALSO_WORDS and not (opening or doubted or _is_date(run[0])))
    if doubted or first in lower_case or (len(run) == 1 and opening and not is_rare):
        return likeness(first) > _DOUBTED
    return likeness(first) > (_RARE if is_rare and not opening else _PLAIN)


def _is_date(word: re.Match[str]) -> bool:
    around = word.string[max(word.start() - 6, 0) : word.end() + 2]
    return word[0] in MONTHS and bool(re.search(r"\d|\b(?:last|next|this|since|until|of) ", around))


def is_namesake(after: str) -> bool:
    """Whether the words that follow a name make it the name of a method or a place."""
    following = re.match(r"[ -](\w+)", after)
    return bool(following and following[1].lower() in NAMESAKES)


def _described(words: list[str]) -> Vectors:
    vectors = shared_encoder(DEFAULT_MODEL).encode(words)
    return np.hstack([vectors, np.ones((len(words), 1), np.float32)])


@cache
def _common_words() -> frozenset[str]:
    path = hub.fetch(registry.EMBEDDER) / TOKENIZER_FILE
    return frozenset(json.loads(path.read_bytes())["model"]["vocab"])


@cache
def _weights() -> Vectors:
    """A ridge regression, fitted to the examples when it is first needed."""
    examples = _described([*sorted(NAMES), *sorted(OTHERS)])
    labels = np.repeat([1, -1], [len(NAMES), len(OTHERS)])
    penalty = _RIDGE * np.eye(examples.shape[1])
    return np.linalg.solve(examples.T @ examples + penalty, examples.T @ labels).astype(np.float32)
