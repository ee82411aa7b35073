"""People pause inside a long number. The guard can only know it for a secret if it is whole."""

import re
from collections.abc import Iterable, Iterator

from lapel_edge.senses.voice.hearing import Utterance
from lapel_shared import language

_DIGIT = rf"(?:\d|{language.either('speech.DIGIT')})"
_STOPS = ".,。，… "
_ENDS_IN_DIGIT = re.compile(rf"(?i){_DIGIT}[{_STOPS}]*$")
_STARTS_WITH_DIGIT = re.compile(rf"(?i){_DIGIT}[{_STOPS}-]*(?:{_DIGIT}|$)|\d")
_LONGEST_PAUSE_SECONDS = 6
_MOST_CHARACTERS = 2000


def may_go_on(text: str) -> bool:
    """Whether the text ends in what may be the first part of a number."""
    return len(text) < _MOST_CHARACTERS and bool(_ENDS_IN_DIGIT.search(text))


def with_whole_numbers(utterances: Iterable[Utterance]) -> Iterator[Utterance]:
    """Joins those that a pause split between digits. One that may go on waits for the next."""
    held = None
    for said in utterances:
        if held:
            soon = said.start - held.end <= _LONGEST_PAUSE_SECONDS
            if soon and _STARTS_WITH_DIGIT.match(said.text):
                said = Utterance(held.start, said.end, f"{held.text.rstrip(_STOPS)} {said.text}")
            else:
                yield held
        held = said if may_go_on(said.text) else None
        if not held:
            yield said
    if held:
        yield held
