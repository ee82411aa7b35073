"""What a question asks for, about whom, and when."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from lapel_shared.answer import words
from lapel_shared.answer.words import HAN, HAN_ROLE
from lapel_shared.language.base.tense import Direction, direction_of
from lapel_shared.language.stop_words import STOP_WORDS
from lapel_shared.language.when import Span, find_spans
from lapel_shared.text.placeholders import PLACEHOLDER
from lapel_shared.text.terms import UNSPACED, fold, stem

Kind = Literal[
    "steps", "amount", "duration", "age", "count", "date", "place", "person", "colour", "reason",
    "whether", "thing",
]  # fmt: skip

_OPENS = r"(?:^|^(?:and|so|but|about|since|from|at|in|to|with|for|by|until) |, )"
_KINDS: dict[Kind, str] = {
    "steps": r"\bhow (?:(?:do|can|should) (?:i|you|we)|to)\b|\b(?:steps|recipe|instructions) "
    r"(?:for|to)\b|^what.* (?:steps|recipe|routine|procedure)\W*$"
    r"|怎么(?!样|了)|如何|怎样|步骤|做法",
    "duration": r"\bhow (?:long(?! ago)|much time|many (?:minutes|hours|days|weeks|months|years))\b"
    r"|多久|多长时间|持续|时长|几(?:年|天|个月|个?小时|分钟)",
    "amount": r"\bhow much\b|\bwhat(?:'s| is| was) (?:the|my) (?:total|price|cost|bill)\b"
    r"|\bwhat did .*\b(?:pay|cost|spend)\b|多少钱|花了多少|价格",
    "age": r"\bhow old\b|多大(?!规模)|几岁|多少岁|年[龄纪]",
    "count": r"\bhow (?:many|tall|far|heavy|high)\b|几[个只本次位件张口辆]|多少[个人次]|多高",
    "date": rf"{_OPENS}(?:when|how long ago|(?:what|which) (?:time|day|date|month|year))\b"
    r"|什么时候|什么时间|哪一?[天年]|几[月号点]|何时|(?:星期|周)几|时间是",
    "place": rf"{_OPENS}where\b|在哪(?![个些家])|哪[里儿]|[去到放]哪|什么地方|地点是",
    "person": rf"{_OPENS}whom?\b|^what(?:'s| is| was) .*\b(?:name|called)\b|谁|叫什么|名字",
    "colour": r"\b(?:what|which) colou?r\b|^what(?:'s| is| was) .*\bcolou?r\b|颜色",
    "reason": rf"{_OPENS}why\b|为什么",
    "whether": r"^(?:is|are|am|was|were|do|does|did|has|have|can|will|would)\b|吗|是不是|有没有",
}
_POLITE = re.compile(
    r"^(?:(?:hey|ok|okay|lapel|please|(?:can|could) you|do you (?:know|remember)|tell me(?: about)?"
    r"|remind me(?: of)?|give me)\b[, ]*|请问|那么?(?![个家天本]))+",
    re.I,
)
_FOCUS = re.compile(
    r"\b(?:what|which|how many) (?:(?:kinds?|types?|sorts?) of )?"
    r"(?P<focus>(?:(?!(?:is|are|was|were|do|does|did|has|have|had)\b)[\w-]+ ){1,3}?)"
    r"(?P<verb>is|are|was|were|do|does|did|has|have|had|will|should|can)\b",
    re.I,
)
_HAN_FRAMING = re.compile(
    r"什么时[候间]|什么地方|[为叫]?什么|多少[钱岁]?|多长时间|多[久大高]|怎么样?|如何|怎样|是不是|有没有"
    r"|哪[里儿些个天家年]?|几[月号点岁个只本次位件张]?|名字|颜色|年龄|时间|步骤|做法|现在|目前|今年|最近|上次"
    r"|来着|到底|究竟|平时|一般|年纪|持续|时长|地方|地点|[干做]?[点些](?=什么)|[哦啦嘛]"
    r"|最后|一共|总共|一下|知道|记得|告诉|请问|[我你他她它]们?|[这那][个家]?|[的了是在吗呢吧啊呀把谁去有过对和要都]"
)
_TRADE = re.compile(
    r"^what do(?:es)? (i|he|she|(?:my )?\w+) do(?: for (?:a living|work))?(?=\W*$)"
    r"|是?[做干](?:什么|哪一?行)(?:工作|职[业位]|(?=的))",
    re.I,
)
_PRONOUN = re.compile(r"\b(?:he|she|him|his|her|they|them|their)\b|[他她]们?", re.I)
_POINTER = re.compile(r"\b(?:it|its|there|that(?=\W*$| one| was))\b|它|那[是里儿]", re.I)
_DETERMINERS = frozenset(["my", "our", "the", "a", "an", "his", "her", "their"])


@dataclass(frozen=True)
class Term:
    word: str
    forms: frozenset[str]  # any of these in a memory matches it
    weight: float = 1.0
    required: bool = False


@dataclass(frozen=True)
class Question:
    text: str
    now: datetime
    kind: Kind
    terms: tuple[Term, ...]  # what it is about, apart from `names`
    names: tuple[str, ...]
    focus: str  # "books" in "which books have I read?"
    span: Span | None
    tense: Direction | None
    chinese: bool

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.I))

    @property
    def personal(self) -> bool:
        return self.says(r"\b(?:i|my)\b|我")

    @property
    def stems(self) -> frozenset[str]:
        """Everything it mentions, which therefore cannot be its answer."""
        return words.term_set(self.text).union(*(term.forms for term in self.terms))


def analyse(text: str, now: datetime, previous: Sequence[str] = ()) -> Question:
    text = _POLITE.sub("", " ".join(words.plain(text).split())).replace("啥", "什么")
    text = _TRADE.sub(
        lambda match: f"What is {_whose(match[1])} occupation" if match[1] else "的职业是什么", text
    )
    if previous:
        text = _completed(text, analyse(previous[-1], now, previous[-4:-1]))
    kind = _kind(text)
    tense = direction_of(text)
    if tense != "future" and re.search(r"\bnext\b|下次", text):
        tense = "future"
    spans = find_spans(text, now, prefer=tense)
    span = max(spans, key=lambda each: bool(re.search(r"\d{4}", each.text)), default=None)
    rest = PLACEHOLDER.sub(
        lambda match: match["id"], text.replace(span.text, ",") if span else text
    )
    opening, _, after = rest.partition(" ")
    names = words.names_in(rest if "'s" in opening else after)
    names = [name for name in names if name.lower() not in STOP_WORDS | {"pin", "who", "where"}]
    focus = match["focus"].strip() if (match := _FOCUS.search(rest)) else ""
    terms = [*_english_terms(rest, names, focus, kind), *_chinese_terms(rest)]
    unique = tuple({term.word: term for term in terms}.values())
    return Question(
        text, now, kind, unique, tuple(names), focus, span, tense, bool(HAN.search(text))
    )


def _whose(person: str) -> str:
    return {"i": "my", "he": "his", "she": "her"}.get(person.lower(), f"{person}'s")


def _kind(text: str) -> Kind:
    return next((kind for kind, cue in _KINDS.items() if re.search(cue, text, re.I)), "thing")


def _english_terms(text: str, names: list[str], focus: str, kind: Kind) -> Iterator[Term]:
    named, focused = words.term_set(" ".join(names)), words.term_set(focus)
    before = ""
    for token in re.findall(rf"[^\W_{UNSPACED}]+(?:'\w+)?", fold(text)):
        word = token.partition("'")[0]
        term, owned = stem(word), before in ("my", "our") or before.endswith("'s")
        noun, before = owned or before in _DETERMINERS, token
        if word in STOP_WORDS or token.endswith("n't") or term in named:
            continue
        if term in words.FRAMING or (kind, word) in (("age", "old"), ("amount", "price")):
            before = "the" if noun else token
        elif (kind == "colour" and word in ("colour", "color")) or (
            kind == "steps" and term in ("step", "recip", "instruct", "procedur")
        ):
            continue
        elif term in focused and kind != "count":
            yield Term(word, words.alike(term), 0.4)
        elif term in words.LIGHT:
            yield Term(word, words.alike(term), 0.3)
        else:
            yield Term(word, words.alike(term), 1.5 if noun else 1, owned and term in words.PEOPLE)


def _chinese_terms(text: str) -> Iterator[Term]:
    """With no word breaks, a character counts where it stands beside the same neighbour."""
    bare = _HAN_FRAMING.sub(lambda match: " " * len(match[0]), text)
    for run in re.finditer(f"[{UNSPACED}]+", bare):
        chunk = run[0]
        subject = text[: run.start()] in ("", "我的", "我把") and len(chunk) > 1
        roles = {match.start() + 1 for match in re.finditer(HAN_ROLE, chunk)}
        for at, character in enumerate(chunk):
            pairs = {chunk[max(at - 1, 0) : at + 1], chunk[at : at + 2], character}
            required = at in roles or (subject and at == 0)
            forms = {pair for pair in pairs if len(pair) == 2} or {character}
            if at in roles:
                forms = {chunk[at - 1 : at + 1]}
            elif character in "看买吃喝放停住花做借见养说":  # verbs that are words by themselves
                forms.add(character)
            for group in words.HAN_ALIKE:
                if not pairs.isdisjoint(group):
                    forms.update(group)
            yield Term(character, frozenset(forms), 0.3 if character in "放花做说" else 1, required)


def _completed(text: str, earlier: Question) -> str:
    """A follow-up, with the subject that it leaves to the question before it."""
    text = re.sub(r"^(?:and|so|what about|how about|and what about)\b[, ]*", "…", text, flags=re.I)
    elliptical, text = text.startswith("…") or text.rstrip("？?").endswith("呢"), text.lstrip("…")
    own = analyse(text, earlier.now)
    topic = (
        _HAN_FRAMING.sub(" ", earlier.text).strip("？? ")
        if earlier.chinese
        else " ".join([*earlier.names, *(term.word for term in earlier.terms)])
    )
    role = re.search(rf"\bmy \w+|{HAN_ROLE}|^[^我的]{{2,3}}?(?=[的住在是喜])", earlier.text)
    person = earlier.names[0] if earlier.names else role[0] if role else ""
    if own.names:
        if elliptical and earlier.names and not own.terms and own.kind == "thing":
            return earlier.text.replace(earlier.names[0], own.names[0])  # "and Tom's?"
        return text
    if _PRONOUN.search(text) and not re.search(r"\bmy \w+ .*\b(?:his|her|their)\b", text):
        if not person:  # whoever was on "the card I saw yesterday"
            thing = re.search(r"\b(?:on|of|from) the .*", earlier.text)
            return f"{_PRONOUN.sub('the', text).rstrip('?')} {thing[0] if thing else topic}"
        owner = re.sub(r"(?i)\b(?:his|her|their)(?= \w)", lambda _: f"{person}'s", text, count=1)
        return owner if owner != text else _PRONOUN.sub(lambda _: person, text, count=1)
    if _POINTER.search(text) or not (own.terms or own.span):
        mine = " I" if earlier.says(r"\bi\b") and not own.personal else ""
        return f"{_POINTER.sub('', text).rstrip('?？ ')}{mine} {topic}?"
    if elliptical and own.kind == "thing" and not own.says(r"^(?:what|which)\b"):
        if own.span and not own.terms:
            then = earlier.span.text if earlier.span else ""
            return f"{earlier.text.replace(then, '').rstrip('?？')} {text}"
        if earlier.kind == "place":
            return f"Where is {text}"
        return f"{person}'s {text}" if earlier.names and not own.personal else text
    return text
