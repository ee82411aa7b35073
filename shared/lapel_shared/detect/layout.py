"""What a page does to talk: it heads turns with times and names, and breaks values over lines."""

import re
from collections import deque
from collections.abc import Iterator

from lapel_shared import language
from lapel_shared.detect import cues

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,6})?(?: ?[AaPp]\.?[Mm]\.?|Z|[+-]\d\d:?\d\d)?(?!\w)"
_DAY = r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4}|(?:\d\d? )?[A-Z][a-z]{2,8},?(?: \d\d?,)? \d{4})"
_STAMP = rf"[\[(]?(?:{_DAY}(?:,? |T| at ))?{_CLOCK}(?: --?> {_CLOCK})?[\])]?"
_NAME = r"[^\W\d][\w.'-]{0,24}(?: (?:[A-ZÀ-Þ][\w.'-]{0,24}|\d\d?)){0,3}"
_HEADING = re.compile(
    rf"^(?:\d{{1,5}}\r?\n(?=.*-->))?[ \u200e>*]{{0,4}}(?:"
    rf"{_STAMP}(?: -)?[ \t]{{0,4}}(?:(?P<after>{_NAME}):(?!\S)|<[^>\n]{{1,30}}>)?"
    rf"|(?P<before>{_NAME})\**(?:[ \t]{{1,4}}|, | [—-] )(?:(?:Today|Yesterday) at )?{_STAMP}"
    r"(?::|[ \t\r]*$))",
    re.MULTILINE,
)
_SPEAKER = re.compile(rf"[ \t>*-]*(?:(?P<name>{_NAME})\**[:：]\**|<[^>\n]{{1,30}}>|\[{_NAME}\]:?) ")
_SAID = language.either("words.SPOKEN_DIGIT")
_HYPHEN_BREAK = re.compile(r"(?<=\w[-@])[ \t]?\r?\n[ \t]{0,8}(?=\w)")
_NUMBER_BREAK = re.compile(
    r"[a-z] (?:\d{2,5} ){0,3}\d{2,5}(\r?\n)(?=\d{2,6}(?: \d{2,6})*(?:[.,](?:\s|$)|[ \r]*\Z))"
    rf"|(?:{_SAID})(\r?\n)(?={_SAID})"
)
_TURNS_RECALLED = 2


def unwrapped(text: str) -> tuple[str, list[int]]:
    """With broken values made whole, and for each character the place that it came from."""
    breaks = [(match.span(), "") for match in _HYPHEN_BREAK.finditer(text)]
    for match in _NUMBER_BREAK.finditer(text):
        line = text[max(0, match.start() - 30) : match.start()].rpartition("\n")[2]
        if len(line.split()) > 2:  # prose, not a column of figures
            breaks.append((match.span(match.lastindex or 0), " "))
    if not breaks:
        return text, []
    places: list[int] = []
    pieces, done = [], 0
    for (start, end), joint in sorted(breaks):
        pieces += [text[done:start], joint]
        places += range(done, start + len(joint))
        done = end
    return "".join(pieces) + text[done:], [*places, *range(done, len(text))]


def without_headings(text: str) -> str:
    """With spaces for each turn's time and the name beside it. Every offset stays the same."""

    def blank(heading: re.Match[str]) -> str:
        if _is_label(heading["before"]):
            return heading[0]
        kept = heading.start("after") if _is_label(heading["after"]) else heading.end()
        return " " * (kept - heading.start()) + text[kept : heading.end()]

    return _HEADING.sub(blank, text) if ":" in text else text


def replies(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line that follows a question: where its words start, the words, and what came before."""
    earlier: deque[str] = deque(maxlen=_TURNS_RECALLED)
    for line in re.finditer(r"\S.*", text):
        speaker = _SPEAKER.match(line[0])
        skipped = speaker.end() if speaker and not _is_label(speaker["name"]) else 0
        words = line[0][skipped:].rstrip()
        if any(language.pattern("secrets.ASKED").search(each.rstrip(":：")) for each in earlier):
            yield line.start() + skipped, words, "\n".join(earlier)
        earlier.append(words)


def _is_label(name: str | None) -> bool:
    return bool(name and any(cues.find(name)))
