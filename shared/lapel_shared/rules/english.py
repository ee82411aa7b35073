"""Claims in English statements: finds each clause's subject and makes the clause stand alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lapel_shared.rules import english_words as words
from lapel_shared.rules.claims import WEARER, Claim, Subject, named, slug
from lapel_shared.rules.english_relations import ADVERB, listed_objects, read_predicate
from lapel_shared.rules.text import capitalised

_WORD = r"[A-ZÀ-Þ][\w-]*(?:'[A-Z]\w+)?"
_NAME = rf"(?:(?:Dr|Mr|Mrs|Ms|Prof)\.? )?{_WORD}(?: (?!I\b){_WORD}){{0,2}}"
_ROLE_WORDS = words.ROLES | {word for word, same in words.SYNONYMS.items() if same in words.ROLES}
_ROLE = (
    r"(?P<role>(?:(?:new|best|old|older|younger|little|big|eldest|youngest|good|ex)[ -])?"
    rf"(?:{'|'.join(sorted(_ROLE_WORDS))}|GP))(?![\w-])"
)
_OWNER = rf"(?P<owner>[Mm]y|[Oo]ur|{_NAME}'s)"
_VERBS = r"(?:live|work|like|love|hate|play|speak|have|has|am|is|do|does|moved|drive|teach|enjoy)s?"

_UNSURE = re.compile(
    r"\b(?:if|unless|suppose|supposing|imagine|pretend|wish|wishes|hope|hopefully|maybe|perhaps"
    r"|probably|whether|said|says|say|told|claims?|thinks?|thought|dreamt|dreamed|wonder|kidding"
    r"|joking|not true)\b|\?|[\"“]\w[^\"”]* (?:am|is|are|live|work|like|love)\b|\{\w+\}",
    re.I,
)
_UNREAL = re.compile(r"\b(?:would|could|might|should|will|you|your|yours|when I was)\b|'(?:d|ll)\b")
_FILLER = re.compile(
    r"^(?:(?:oh|well|yeah|yes|yep|no|so|and|but|also|plus|actually|anyway|btw|by the way|ok|okay"
    r"|um|uh|hi|hello|hey|now|these days|fyi|honestly|personally|please|remember that|remember"
    r"|note that|note|update|correction|last (?:week|month)|yesterday|today)\b[,:!]? )+",
    re.I,
)
_CLAUSE_BREAK = re.compile(
    rf"; | [-–—] |—|,? but |(?:,? and|,? so|,) (?=(?:now )?(?:(?:I|[Mm]y \w+(?: \w+)?|s?he|{_WORD}) "
    rf"(?:{ADVERB} )?{_VERBS}|I)\b)|(?:,? and|,) (?=(?:{ADVERB} )?{_VERBS} )"
)
_CONTRACTIONS = (
    (r"\b[Ii]'?m\b", "I am"), (r"\bi\b(?!\.e)", "I"), (r"'ve\b", " have"), (r"\bcan't", "cannot"),
    (r"\b(do|does|is|are|was|have|has|did)n'?t\b", r"\1 not"), (r"\b([Ww]e)'re\b", r"\1 are"),
    (r"\b([Ss]?[Hh]e|name|birthday)'s\b", r"\1 is"), (r" +", " "),
)  # fmt: skip
_SUBJECT = re.compile(
    rf"(?:(?P<self>I|[Ww]e)|(?P<pronoun>[Ss]?[Hh]e)|{_OWNER} {_ROLE}(?:,? (?P<called>{_NAME}),?)?"
    rf"|(?P<name>{_NAME})) (?P<predicate>[a-z].*)"
)
_ROLE_NAMED = (
    re.compile(rf"(?P<name>{_NAME}) is (?:now )?{_OWNER} {_ROLE}(?: now)?$"),
    re.compile(
        rf"{_OWNER} {_ROLE}(?: is (?:now |called |named )?|'s name is )(?P<name>{_NAME})(?: now)?$"
    ),
)
_ATTRIBUTE = re.compile(
    rf"{_OWNER} (?:{_ROLE}'s )?(?:new |current )?(?P<what>(?:[\w-]+ ){{0,3}}?[\w-]+) "
    r"(?P<verb>is|are|was) (?:now )?(?P<value>.+)"
)
_DEFINITION = re.compile(
    rf"(?P<article>(?:An?|The) )?(?P<term>(?(article)[\w-]+|{_WORD})(?: [\w-]+){{0,3}}?)(?: \([^()]*\))? "
    r"(?:(?:is|are) (?:an?|the) (?=\S+ \S)|(?P<defines>means|stands for|refers to|is defined as) ).+"
)
_PLACE = r"(?:parked |kept )?(?:in|on|at|under|behind|inside|next to) (?:the|my|\w+ \d|[A-Z\d])"


@dataclass
class Reader:
    """Reads the sentences of one source in order, remembering whom "she" stands for."""

    speaker: Subject | None
    year: int
    written: bool  # definitions are trusted in writing; in talk, "X is a Y" is mostly opinion
    _last: tuple[Subject, str] | None = None  # the latest subject, and the words for it

    def claims(self, sentence: str) -> Iterator[Claim]:
        sentence = sentence.replace("’", "'")
        if len(sentence) > 400 or _UNSURE.search(sentence):
            self._last = None
            return
        for short, full in _CONTRACTIONS:
            sentence = re.sub(short, full, sentence)
        for n, piece in enumerate(_CLAUSE_BREAK.split(sentence.rstrip(".!… "))):
            clause = _FILLER.sub("", piece).strip(" ,")
            if n and self._last and re.match(rf"(?:{ADVERB} )?{_VERBS} ", clause):
                found = list(self._predicated(*self._last, clause))
            elif _UNREAL.search(clause):
                found, self._last = [], None
            else:
                found = list(self._clause(clause))
            for claim in found:
                if text := self._standalone(claim.sentence):
                    yield replace(claim, sentence=text)

    def _clause(self, clause: str) -> Iterator[Claim]:
        previous, self._last = self._last, None
        if own := re.fullmatch(rf"(?:I am|(?:[Jj]ust )?[Cc]all me|I go by) ({_NAME})", clause):
            yield from self._own_name(clause, own[1])
            return
        for pattern in _ROLE_NAMED:
            if (match := pattern.match(clause)) and _is_name(match["name"]):
                yield from self._role(match, match["name"], clause)
                self._last = named(match["name"]), match["name"]
                return
        if (match := _SUBJECT.fullmatch(clause)) and (who := self._subject(match, previous)):
            self._last = who
            if match["called"]:
                holder = f"{match['called']} is {_possessive(match['owner'])} {match['role']}"
                yield from self._role(match, match["called"], holder)
            if found := list(self._predicated(*who, match["predicate"])):
                yield from found
                return
        if match := _ATTRIBUTE.fullmatch(clause):
            yield from self._attribute(match)
        elif self.written and (match := _DEFINITION.fullmatch(clause)):
            yield from _definition(match)

    def _subject(
        self, match: re.Match[str], previous: tuple[Subject, str] | None
    ) -> tuple[Subject, str] | None:
        if match["self"]:
            shared = re.match(r"(?:have |just )*(?:live|moved) ", match["predicate"])
            alone = match["self"] == "I"
            return (self.speaker, "I") if self.speaker and (alone or shared) else None
        if match["pronoun"]:
            return previous if previous and previous[1] != "I" else None
        if name := match["called"] or match["name"]:
            return (named(name), name) if _is_name(name) else None
        owner = self._owner(match["owner"])
        return owner and (_relative(owner, match["role"]), f"{match['owner']} {match['role']}")

    def _owner(self, word: str) -> Subject | None:
        if word.lower() in ("my", "our"):
            return self.speaker
        return named(word[:-2]) if _is_name(word[:-2]) else None

    def _predicated(self, subject: Subject, label: str, predicate: str) -> Iterator[Claim]:
        if _UNREAL.search(predicate) or (
            label != "I"
            and re.match(r"(?!do|has)\w+[^sd] ", predicate)
            and not re.match(rf"{ADVERB}|grew|went|became|can|quit|gave", predicate)
        ):
            return  # a verb that does not agree with it shows that the "name" was none
        for each in listed_objects(predicate):
            for reading in read_predicate(each, self.year):
                lasting = reading.lasting and (subject == WEARER or reading.topic == "Health")
                sentence = f"{label} {each}"
                yield Claim(subject, sentence, reading.topic, reading.key, lasting, reading.denied)

    def _own_name(self, clause: str, name: str) -> Iterator[Claim]:
        if self.speaker != WEARER or not _is_name(name) or name.isupper():
            return
        if not clause.startswith("I am"):
            yield Claim(WEARER, f"I like to be called {name}", "Identity", "nickname", True)
        elif re.search(r"(?:ish|ese|[ci]an|rman|ench|utch|eek|wiss|lim|olic|ist|indu)$", name):
            yield Claim(WEARER, clause, "Identity", f"is/{slug(name)}", True)  # "I am Irish"
        else:
            yield Claim(WEARER, f"My name is {name}", "Identity", "name", True)

    def _role(self, match: re.Match[str], name: str, sentence: str) -> Iterator[Claim]:
        if not (owner := self._owner(match["owner"])):
            return
        role = _canonical(match["role"].removeprefix("new "))
        key = role if role in words.SOLE_ROLES else f"{role}/{slug(name)}"
        family = role.split("-")[-1] in words.FAMILY or role in words.FAMILY
        # Filed under the one named, but in the owner's slot: a new dentist replaces the old.
        holder = replace(owner, name=name)
        lasting = family or role in ("boss", "manager")
        yield Claim(holder, sentence, "Family" if family else "Relationships", key, lasting)

    def _attribute(self, match: re.Match[str]) -> Iterator[Claim]:
        if not (owner := self._owner(match["owner"])):
            return
        if match["role"]:
            owner = _relative(owner, match["role"])
        what, value = _canonical(match["what"]), match["value"]
        head = what.split("-")[-1]
        specific = re.search(r"[A-Z]\w|\d|\[vault:", " ".join(value.split()[:4]))
        if re.match(r"(?:that|this|it|to|when|how|what|because|so|going|\w+ing \w+ )\b", value):
            if not what.startswith(("favourite", "hobb")) or "ing" not in value.split()[0]:
                return
        if what.startswith("favourite-") and head not in ("part", "one", "thing"):
            topic, key, lasting = "Interests", what, True
        elif head in ("hobby", "hobbies"):
            topic, key, lasting = "Interests", f"likes/{slug(value)}", True
        elif re.match(_PLACE, value) and head not in _DATED and head not in words.ROLES:
            topic, key, lasting = "Belongings", f"{what}/place", False
            key = "home" if what == "home" else key
        elif head in words.SOLE_THINGS and (specific or what == "name"):
            topic, key, lasting = _TOPICS.get(what, "Details"), what, what in _TOPICS
        elif specific and re.match(r"[A-Z\d\[]", value):
            topic, key, lasting = "Details", "", False
        else:
            return
        denied = bool(re.match(r"not\b|no longer", value))
        if (
            match["verb"] == "was"
            or value.startswith("not ")
            or re.match("old|last|first|prev", what)
        ):
            key = key if what == "first-name" else ""
        yield Claim(owner, match[0], topic, key, lasting and bool(key), denied)

    def _standalone(self, clause: str) -> str:
        """The clause as a sentence. The wearer stays "I"; any other speaker is named."""
        if self.speaker != WEARER and re.search(r"\b(?:I|[Mm]y|me|[Oo]ur|myself)\b", clause):
            if not self.speaker:
                return ""
            clause = _third_person(clause, self.speaker.name)
        return f"{capitalised(clause)}."


_DATED = ("birthday", "anniversary", "deadline", "appointment", "flight", "meeting", "exam")
_TOPICS = {
    "name": "Identity", "nickname": "Identity", "age": "Identity", "birthday": "Identity",
    "job": "Work", "job-title": "Work", "employer": "Work", "home": "Home", "hometown": "Home",
    "blood-type": "Health",
}  # fmt: skip


def _definition(match: re.Match[str]) -> Iterator[Claim]:
    term = match["term"]
    if not words.NOT_NAMES.isdisjoint(term.lower().replace(" of ", " ").split()):
        return
    if term.lower() in words.EMPTY_OBJECTS or re.search(
        r"\b(?:following|above|below)\b|:$", match[0]
    ):
        return
    if match["article"] == "The " and not (match["defines"] or re.search("[A-Z]", term)):
        return  # "the result is a mess" leans on what came before
    yield Claim(named(capitalised(term), "Things"), match[0], "Definition")


def _is_name(name: str) -> bool:
    parts = name.lower().split()
    gerund = len(parts[0]) > 5 and parts[0].endswith(("ing", "tely", "ally"))
    return not gerund and words.NOT_NAMES.isdisjoint(parts[1:] if parts[0] == "will" else parts)


def _canonical(noun: str) -> str:
    return "-".join(words.SYNONYMS.get(word, word) for word in slug(noun).split("-"))


def _possessive(owner: str) -> str:
    return owner.lower() if owner in ("My", "Our") else owner


def _relative(owner: Subject, role: str) -> Subject:
    """Someone known only by what they are to the owner: "my sister"."""
    kind = _canonical(role)
    return Subject(
        f"My {role}" if owner == WEARER else f"{owner.name}'s {role}",
        f"{owner.key}/{kind}",
        unique=kind.split("-")[-1] not in words.COMMON_ROLES,
        close=owner == WEARER and kind in words.FAMILY,
    )


def _third_person(clause: str, name: str) -> str:
    def agree(match: re.Match[str]) -> str:
        verb = match["verb"]
        if verb in (irregular := {"am": "is", "have": "has", "do": "does", "go": "goes"}):
            verb = irregular[verb]
        elif re.fullmatch(
            r"(?!need|feed)\w+ed|was|had|did|can|cannot|got|grew|went|became|took|quit|gave|met|saw|made|bought|found",
            verb,
        ):
            pass
        else:
            verb = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(ch|sh|ss)$", r"\1e", verb)) + "s"
        return f"{name} {match['adverbs']}{verb}"

    clause = re.sub(rf"\bI (?P<adverbs>(?:{ADVERB} )*)(?P<verb>\w+)", agree, clause)
    clause = re.sub(r"\b(?:[Mm]y|[Oo]ur)\b", lambda _: f"{name}'s", clause)
    return re.sub(r"\b(?:I|me|myself)\b", lambda _: name, clause)
