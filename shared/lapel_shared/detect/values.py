"""Reads the value that a cue promised, or decides that ordinary words stand there."""

import re
from enum import IntEnum
from typing import NamedTuple

from lapel_shared import language
from lapel_shared.detect import spoken
from lapel_shared.detect.context import FUNCTION_WORDS, HAN, HIDDEN
from lapel_shared.detect.cues import Shape

_SECRETS = language.Patterns("secrets")


class Link(IntEnum):
    """How firmly a sentence ties a value to its cue. The looser, the odder the value must look."""

    DISTANT = 0  # "the password I picked last week is …"
    ADJACENT = 1  # "password …"
    STATED = 2  # "the password is …"
    ASSIGNED = 3  # "password: …"


class Value(NamedTuple):
    start: int
    end: int
    text: str


_STAND_IN = re.compile(
    r"\$[{(]|\$[A-Z_]+$|\{\{|<.*>$|%\(|[*•x.#_-]+$|(?:os|self|process|settings|config|env)\.\w"
    r"|[\w.]+[(\[](?:['\"]|\w*[)\]]$)|https?://|(?i:your[_-])|[~.]?/\w+/|\d+-[a-z]+$"
)
_QUOTED = re.compile(
    r"\"([^\"\n]{1,200})\"|'([^'\n]{1,200})'(?!\w)|`([^`\n]{1,200})`"
    r"|[“‘「«]([^”'」»\n]{1,200})[”'」»]|\*\*([^*\n]{1,200})\*\*"
)
_TOKEN = re.compile(rf"[^\s{HAN}{HIDDEN}，。；！？、\u3040-\u30ff\uac00-\ud7af]{{1,4096}}")
_WORDS = re.compile(r"[^\W_][\w'@#$%&*+-]{0,40}(?:[ \t][^\W_][\w'@#$%&*+-]{0,40}){0,24}")
_SEED_WORDS = re.compile(r"(?:(?:\d\d?[.)] ?)?[a-z]{3,8}+(?>,? ?\n|,? {1,4}|,|\b)){12,24}")
_CODE = re.compile(r"[#*]?[A-Za-z0-9]{1,16}(?:[-#*][A-Za-z0-9]{1,12}){0,5}[#*]?(?![A-Za-z0-9_])")
_GROUPS = re.compile(
    r"(?:[A-Z]{1,4}[ -]?|[a-z]{1,2})?\d[\dA-Z]*(?:[ .-]\d[\dA-Z]*)*(?:[ -][A-Z]\b)?"
)
_DATE = re.compile(r"\d\d?([./-])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d|\d+\.\d\d")
_SPELLED = re.compile(r"(?:(?:capital )?[A-Za-z0-9][ -]){3,40}[A-Za-z0-9]\b")


def read(shape: Shape, text: str, at: int, link: Link) -> Value | None:
    """The value of this shape that starts at `text[at]`, if one does."""
    if quoted := _QUOTED.match(text, at):
        at, end = quoted.span(quoted.lastindex or 0)
        if shape in ("password", "phrase"):
            inner = text[at:end]
            plausible = link >= Link.ADJACENT or looks_made_up(inner)
            real = HIDDEN not in inner and not _STAND_IN.match(inner)
            return Value(at, end, inner) if plausible and real and inner.strip() else None
    match shape:
        case "password":
            return _password(text, at, link)
        case "phrase":
            return _phrase(text, at, link) or _password(text, at, link)
        case "digits":
            return _digits(text, at, 3 if link != Link.DISTANT else 4, 12)
        case "code":
            return _digits(text, at, 3 if link != Link.DISTANT else 4, 16) or _code(text, at, 4)
        case "token":
            return _token(text, at, link)
        case "number":
            return _number(text, at) or _digits(text, at, 6, 30)
        case "reference":
            return _number(text, at) or _code(text, at, 5, letters_will_do=link >= Link.STATED)


def looks_made_up(token: str) -> bool:
    """Whether no dictionary would hold it: it has a digit, a symbol or an inner capital."""
    return len(token) >= 4 and bool(re.search(r"\d|[@#$%^&*+=_~]|\w!\w|[a-z][A-Z]", token))


def is_stand_in(token: str) -> bool:
    """What a form or a program puts where a value would be."""
    return not token.isalnum() and _STAND_IN.match(token) is not None


def is_ordinary(word: str) -> bool:
    word = word.lower()
    return word in language.words("secrets.ORDINARY") or bool(
        _SECRETS.ORDINARY_FORM.fullmatch(word) or _SECRETS.FOREIGN_PREDICATES.fullmatch(word)
    )


def _bare_token(text: str, at: int) -> str:
    match = _TOKEN.match(text, at)
    token = match[0].partition("</")[0].rstrip(".,;:?\"'`”") if match else ""
    return token if "(" in token or "[" in token else token.rstrip(")]}.,")


def _password(text: str, at: int, link: Link) -> Value | None:
    token = _bare_token(text, at)
    end = at + len(token)
    if not token and link >= Link.STATED:
        return _unspaced(text, at)
    if is_stand_in(token):
        return None
    said = _digits(text, at, 4, 30)
    if said and said.end >= end and not re.match(r" [a-z]\b", text[said.end : said.end + 3]):
        return said
    if link >= Link.STATED and (spelled := _SPELLED.match(text, at)):
        letters = re.sub(r"capital (\w)", lambda letter: letter[1].upper(), spelled[0])
        return Value(at, spelled.end(), re.sub("[ -]", "", letters))
    if looks_made_up(token):
        quantity = _DATE.fullmatch(token) or (token.isdigit() and _SECRETS.MEASURE.match(text, end))
        return None if quantity or re.fullmatch(r"[$£€][\d.,]+", token) else Value(at, end, token)
    return _plain_words(text, at, token, link) if link >= Link.STATED else None


def _unspaced(text: str, at: int) -> Value | None:
    if said := _digits(text, at, 4, 30):
        return said
    if repeated := _SECRETS.REPEATED.match(text, at):
        count, digit = (spoken.to_digits(part) for part in repeated.groups() if part)
        return Value(at, repeated.end(), digit * int(count))
    words = _SECRETS.UNSPACED_WORDS.match(text, at)
    return (
        Value(at, words.end(), words[0]) if words and not _SECRETS.REMARK.search(words[0]) else None
    )


def _plain_words(text: str, at: int, token: str, link: Link) -> Value | None:
    """A password of real words runs to the end of its clause, and says nothing about itself."""
    run = _WORDS.match(text, at)
    if not token or not run or text.startswith(":", at + len(token)):
        return None
    clause = _SECRETS.AFTERTHOUGHT.split(run[0])[0]
    words = clause.split()
    if len(words) == 1:
        word = token.rstrip("!")
        excused = (
            link == Link.ASSIGNED
            and word.lower() not in language.words("secrets.ORDINARY")
            and len(word) > 7
        )
        if len(word) < 3 or word.isdigit() or (is_ordinary(word) and not excused):
            return None
        return Value(at, at + len(token), token)
    if words[0].isdigit() or len(words) > 8:
        return None
    fills_line = text[run.end() : run.end() + 1] in ("", "\r", "\n") and clause == run[0]
    if link == Link.ASSIGNED and fills_line and len(words) < 5 and not _SECRETS.RULE.search(clause):
        return Value(at, run.end(), clause)
    if any(word.lower() in FUNCTION_WORDS for word in words) or text.startswith(":", run.end()):
        alone = link == Link.ASSIGNED and not is_ordinary(token) and token.islower()
        return Value(at, at + len(token), token) if alone else None
    if is_ordinary(words[0]) and (len(words) < 4 and not spoken.to_digits(clause)):
        return None
    if _SECRETS.FOREIGN_PREDICATES.fullmatch(words[0]) or any(
        _SECRETS.MEASURE.match(word) for word in words[1:]
    ):
        return None
    return Value(at, at + len(clause), clause)


def _phrase(text: str, at: int, link: Link) -> Value | None:
    if link == Link.DISTANT:
        return None
    seed = _SEED_WORDS.match(text, at)
    words = re.findall("[a-z]+", seed[0]) if seed else []
    if seed and sum(word in FUNCTION_WORDS for word in words) <= len(words) // 4:
        return Value(at, at + len(seed[0].rstrip(", \n")), " ".join(words))
    run = _WORDS.match(text, at)
    words = run[0].split() if run else []
    if not run or len(words) < 4 or link < Link.STATED:
        return None
    is_remark = link == Link.STATED and is_ordinary(words[0])
    return None if is_remark else Value(at, run.end(), run[0])


def _digits(text: str, at: int, fewest: int, most: int) -> Value | None:
    match = spoken.DIGITS.match(text, at) or language.pattern("words.PAIRS").match(text, at)
    if not match:
        return None
    # "4821, 3 tries left": a whole number in figures is not continued after a comma.
    whole = re.match(r"(?:\d{4,}-)*\d{4,}(?=, |、| \d\d?\b| [a-z])", match[0])
    said = whole[0] if whole else match[0]
    end = at + len(said)
    digits = spoken.to_digits(said)
    if _SECRETS.MEASURE.match(text, end) or _DATE.fullmatch(said):
        return None
    if re.match(r"[A-Za-z_#*]|-\w", text[end : end + 2]) or not fewest <= len(digits) <= most:
        return None
    return Value(at, end, said if re.fullmatch(r"\d\d?(?:-\d\d)+", said) else digits)


def _code(text: str, at: int, shortest: int, *, letters_will_do: bool = False) -> Value | None:
    match = _CODE.match(text, at)
    if not match or len(match[0]) < shortest or _SECRETS.MEASURE.match(text, match.end()):
        return None
    code = match[0]
    if _DATE.fullmatch(code) or re.fullmatch(r"\d+(?:-[a-z]+|st|nd|rd|th|s|[ap]m)", code):
        return None
    capitals = letters_will_do and code.isupper() and not is_ordinary(code)
    return Value(at, match.end(), code) if capitals or re.search(r"\d", code) else None


def _token(text: str, at: int, link: Link) -> Value | None:
    """A key is long and irregular, unlike a name such as `primary_user_id_2`."""
    token = _bare_token(text, at)
    if len(token) < (8 if link >= Link.STATED else 16) or _STAND_IN.match(token):
        return None
    if not re.fullmatch(r"[\w+/=.~!@#$%^&*:-]+", token) or _DATE.match(token):
        return None
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", token)
    jumbled = len(runs) >= 4 and sum(map(len, runs)) / len(runs) < 3.6
    coded = len(token) >= 12 and len(re.findall(r"\d", token)) >= 3
    return Value(at, at + len(token), token) if jumbled or coded else None


def _number(text: str, at: int) -> Value | None:
    match = _GROUPS.match(text[at : at + 48])
    if not match or sum(map(str.isdigit, match[0])) < 6 or _DATE.fullmatch(match[0]):
        return None
    end = at + match.end()
    if _SECRETS.MEASURE.match(text, end) or re.match(r"[a-z@]", text[end : end + 1]):
        return None
    return Value(at, end, match[0])
