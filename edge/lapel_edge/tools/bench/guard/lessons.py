"""Sentences with their secrets marked, made by filling the templates of `lessons.txt`."""

import random
import re
import string
from pathlib import Path
from typing import NamedTuple

import yaml
from mnemonic import Mnemonic

from lapel_shared.language.en.words import NUMBERS

_HERE = Path(__file__).parent
_NAMES = {n: word for word, n in reversed(NUMBERS.items())}
_KINDS = {
    "CODE": "code", "CVV": "code", "THOUSANDS": "code", "DIAL": "code", "ID": "id_number",
    "ACCOUNT": "account_number", "MEMBER": "membership_number", "PHONE": "phone", "EMAIL": "email",
    "ADDRESS": "address",
}  # fmt: skip
_MARKED = re.compile(r"«(?:([a-z_]+)\|)?([^»]*)»")


class Lesson(NamedTuple):
    previous: str
    text: str
    secrets: list[tuple[int, int, str]]  # spans of the text, each with its kind


def templates() -> list[str]:
    return _lines("lessons.txt")


def fresh() -> list[Lesson]:
    return [_lesson(line) for line in _lines("fresh.txt")]


def _lines(name: str) -> list[str]:
    lines = (_HERE / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("# ")]


def _lesson(marked: str) -> Lesson:
    previous, _, rest = marked.rpartition(" >> ")
    secrets = []
    while match := _MARKED.search(rest):
        secrets.append((match.start(), match.start() + len(match[2]), match[1] or ""))
        rest = rest[: match.start()] + match[2] + rest[match.end() :]
    return Lesson(previous, rest, secrets)


class Writer:
    """Fills templates, the same way for the same seed."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._fillers = yaml.safe_load((_HERE / "fillers.yaml").read_text(encoding="utf-8"))
        self._words = Mnemonic("english").wordlist

    def lesson(self, template: str) -> Lesson:
        """As it might be typed or dictated: with or without capitals, stops and small talk."""
        chance = self._random.random
        template = re.sub(r"\(([^()]*)\)", lambda each: f" {self._one_of(each[1])}", template)
        if chance() < 0.25:
            template = "{opener} " + template
        if chance() < 0.2:
            template += self._one_of(" |, ") + "{closer}"
        said = re.sub(r"\{(\w+)\}", self._marked, template)
        said = re.sub(r" (?=[,.:?]|'s|'ll)", "", " ".join(said.split()))
        if (style := chance()) < 0.2:
            said = re.sub("«[^»]*»|[^«]+", _as_dictated, said)
        elif style < 0.7:
            said = said[0].upper() + said[1:] + self._one_of(".|.|.||!") * (said[-1] != ".")
        return _lesson(said)

    def salted(self, turn: Lesson) -> Lesson:
        """Ordinary talk with a harmless span for one of its words, to widen what is no secret."""
        words = turn.text.split() or [""]
        spans = "{n}|{n}|{amount}|{brand}|{model}|{compound}|{compound}|{topic}"
        words[self._random.randrange(len(words))] = self._form(spans)
        return Lesson(turn.previous, " ".join(words), [])

    def _marked(self, slot: re.Match[str]) -> str:
        value = self._fill(slot[1])
        return f"«{_KINDS.get(slot[1], 'password')}|{value}»" if slot[1].isupper() else value

    def _one_of(self, choices: str) -> str:
        return self._random.choice(choices.split("|"))

    def _form(self, forms: str) -> str:
        def drawn(part: re.Match[str]) -> str:
            if part[1]:
                return self._fill(part[1])
            return self._random.choice(string.digits if part[0] == "9" else string.ascii_uppercase)

        return re.sub(r"\{(\w+)\}|9|Z(?![a-z])", drawn, self._one_of(forms))

    def _fill(self, slot: str) -> str:
        if slot in self._fillers:
            value = self._form(self._fillers[slot])
            return self._aloud(value, 0.3, singly=1) if slot.isupper() else value
        number = self._random.randint
        match slot:
            case "CODE":
                forms = "9999|" * 14 + "999999|999999|99999|999|99-99-99|9999#|*9999|9 9 9 9"
                forms += "|9-9-9-9|99 99|Z9999|Z9999Z|{year4}|999 999"
                return self._aloud(self._form(forms), 0.3)
            case "CVV":
                return self._aloud(self._form("999"), 0.3)
            case "THOUSANDS":
                return _in_thousands(number(1000, 9999))
            case "shout":
                return self._fill("word").upper()
            case "PW":
                return self._form("{MIXED}|{MIXED}|{MIXED}|{JOINED}|{WORDS}|{WORDS}")
            case "MIXED":
                return self._form(
                    "{word}99|{Word}9999|{word}{Word}99|{Word}{sign}99|{Word}99{sign}|{leet}|{leet}9"
                    "|{Word}{Word}9{sign}|{word}_{word}9|{jumble}|{jumble}|{word}{year4}|99{word}s"
                    "|{Word}-{Word}-99|{word}9{word}|{Word}{year4}!|{word}{word}9|{Word}{Word}{Word}"
                )
            case "JOINED":
                return self._form("{word}{word}|{word}{word}{word}|{word}-{word}-{word}")
            case "WORDS":
                return self._form(
                    "{noun}|{noun}|{noun}|{word} {noun}|{word} {word} {noun}|{word}{word}|{pet}"
                    "|{word} {word} {word} {noun}|{word} {noun} 99|{noun} seven|{noun} forty two"
                )
            case "ANSWER":
                return self._form("{surname}|{pet}|{pet}|{city}|{noun}|{Word}|{word} {noun}")
            case "SEED":
                return " ".join(self._random.sample(self._words, number(4, 9)))
            case "SPELLED":
                return self._form("|capital ") + self._form(
                    "{letters}|{letters} nine|{letters} 9 9"
                )
            case "EMAIL":
                return self._form("{name}|{name} dot {surname}|{word}|info").lower() + self._form(
                    " at {host}"
                )
            case "ADDRESS":
                highest = self._random.choice([30, 99, 2000])
                house = self._aloud(str(number(1, highest)), 0.3, singly=0)
                return self._form("|||flat 9, ") + house + self._form(" {street} {road}")
            case "word":
                return self._random.choice(self._words)
            case "Word":
                return self._fill("word").title()
            case "noun":
                return self._form(self._fillers["nouns"])
            case "letters":
                return self._one_of(" | |-").join(self._fill("word") + "er")
            case "sign":
                return self._one_of("!|!|#|@|$|*|&")
            case "leet":
                return self._form("{Word}o{word}").translate(str.maketrans("oeia", "031@"))
            case "jumble":
                signs = string.ascii_letters + string.digits * 2
                return "".join(self._random.choices(signs, k=number(6, 12))) + self._form("9Z")
            case "n":
                return self._aloud(str(number(100, self._random.choice([999, 9999, 9999, 30000]))))
            case "n3":
                return self._aloud(str(number(100, 999)))
            case "amount":
                step = self._random.choice([1, 1, 5, 10, 50, 100])
                return self._aloud(str(number(100, 9999) // step * step), 0.4, singly=0)
            case "year4":
                return str(number(1950, 2030))
            case "year":
                return self._aloud(self._fill("year4"), singly=0)
            case "time":
                clock = f"{number(1, 23):0{number(1, 2)}}{self._one_of('15|30|45|20|50|10')}"
                return self._aloud(clock, 0.6, singly=0)
        raise KeyError(slot)

    def _aloud(self, figures: str, often: float = 0.2, singly: float = 0.6) -> str:
        """Sometimes in words: digit by digit, or in pairs."""
        digits = re.sub(r"\D", "", figures)
        if self._random.random() > often or re.search("[A-Za-z#*]", figures):
            return figures
        if self._random.random() < singly or len(digits) > 6:
            return " ".join(_NAMES[int(digit)] for digit in digits).replace(
                "zero", self._one_of("zero|oh")
            )
        if len(digits) == 4 and digits[0] != "0" and self._random.random() < 0.2:
            return _in_thousands(int(digits))
        return " ".join(map(_pair, re.findall(r"\d\d?(?=(?:\d\d)*$)", digits)))


def _pair(digits: str) -> str:
    number = int(digits)
    if len(digits) == 2 and number < 10:
        return f"oh {_NAMES[number]}" if number else "hundred"
    return _NAMES.get(number) or f"{_NAMES[number // 10 * 10]} {_NAMES[number % 10]}"


def _in_thousands(number: int) -> str:
    parts = (number // 1000, " thousand"), (number // 100 % 10, " hundred"), (number % 100, "")
    return " ".join(_pair(str(count)) + unit for count, unit in parts if count)


def _as_dictated(part: re.Match[str]) -> str:
    return part[0] if part[0].startswith("«") else re.sub("[,.:]", "", part[0].lower())
