"""Claims in English statements: finds each clause's subject and makes the clause stand alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lapel_shared.language.base import roles
from lapel_shared.language.base.claims import WEARER, Claim, Subject, named, slug
from lapel_shared.language.en import names, words
from lapel_shared.language.en.claims import lexicon
from lapel_shared.language.en.claims.dictation import as_written
from lapel_shared.language.en.claims.grammar import ADVERB, is_singular, spelled_out, third_person
from lapel_shared.language.en.claims.relations import read_habit, read_predicate, split_predicate
from lapel_shared.language.en.claims.things import A_DATE, read_thing
from lapel_shared.text.prose import capitalised

_WORD = r"[A-ZÀ-Þ][\w-]*(?:'[A-Z]\w+)?"
_NAME = rf"(?:(?:Dr|Doctor|Mr|Mrs|Ms|Prof)\.? )?{_WORD}(?: (?!I\b){_WORD}){{0,2}}"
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
_ASKING = re.compile(r"(?:do|does|did|is|are|am|who|where|what|why|how) ", re.I)  # unpunctuated
_UNREAL = re.compile(r"\b(?:would|could|might|should|will|you|your|yours|when I was)\b|'(?:d|ll)\b")
_FILLER = re.compile(
    r"^(?:(?:oh|well|yeah|yes|yep|no|so|and|but|also|plus|actually|anyway|btw|by the way|ok|okay"
    r"|um|uh|hi|hello|hey|now|these days|fyi|honestly|personally|please|remember that|remember"
    r"|note that|note to self|note|update|correction|last (?:week|month)|yesterday|today)"
    r"\b[,:!]? )+",
    re.I,
)
_CLAUSE_BREAK = re.compile(
    rf"; | [-–—] |—|,? but |(?:,? and|,? so|,) (?=(?:now )?"
    rf"(?:(?:I|[Mm]y \w+(?: \w+)?|s?he|{_WORD}) "
    rf"(?:{ADVERB} )?{_VERBS}|I)\b)|(?:,? and|,) (?=(?:{ADVERB} )?{_VERBS} )"
)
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
_INTRODUCED = re.compile(  # not "I gave my son Lego"
    rf"(?<!gave )(?<!give )(?<!bought )(?<!got )(?<!teach )(?<!taught )(?<!showed )"
    rf"\b{_OWNER} {_ROLE},? (?P<name>{_NAME})"
)
_ATTRIBUTE = re.compile(
    rf"{_OWNER} (?:{_ROLE}'s )?(?:new |current )?(?P<what>(?:[\w-]+ ){{0,3}}?[\w-]+) "
    r"(?P<verb>is|are|was) (?:now )?(?P<value>.+)"
)
_DEFINITION = re.compile(
    rf"(?P<article>(?:An?|The) )?(?P<term>(?(article)[\w-]+|{_WORD})(?: [\w-]+){{0,3}}?)"
    r"(?: \([^()]*\))? "
    r"(?:(?:is|are) (?:an?|the) (?=\S+ \S)"
    r"|(?P<defines>means|stands for|refers to|is defined as) ).+"
)
_ABOUT_A_THING = re.compile(
    rf"The \w+(?: \w+)? of (?P<of>{_NAME}) is (?:the )?[A-Z\d].*|(?P<name>{_NAME}) (?:is|was) "
    r"(?:founded|built|invented|written|located|headquartered|made|owned) (?:in|by|of|on|at) .+"
)
_CALLED = re.compile(
    r"(?P<who>(?!I |[Ii]t |[Tt]h(?:is|at|ere) |[Ss]?[Hh]e )(?:(?! is )[\w' -]){3,60}) is "
    rf"(?P<called>called |named )?(?P<name>{_NAME})(?: and .*)?"
)
_UNSAID_SUBJECT = re.compile(
    r"(?:moved|switch(?:ed|ing)|changed|rais(?:ed|ing)|stopped|started|quit|sold|gave|got|picked"
    r"|returned|lent|borrowed|put|left|hid|hung|stored|parked|taking)(?= )",
    re.I,
)
_PRESCRIBED = re.compile(
    rf".+ (?:took|taken|put|started) (?P<patient>me|[A-Z]\w+) "
    rf"(?P<change>(?:off|on) {words.DRUG}\b.*)"
    rf"|(?:Dr|(?:My |The )?(?i:doctor|GP))\b.* stopped (?:my|the) (?P<stopped>{words.DRUG}\b.*)"
)
_PEOPLE = _ROLE_WORDS | words.OCCUPATIONS | {"man", "woman", "guy", "lady", "owner"}
_ON_A_DAY = re.compile(rf"on the [\w-]+ of (?:{'|'.join(words.MONTHS)})")
_PLACE = r"(?:parked |kept )?(?:in|on|at|under|behind|inside|next to) (?:the|my|\w+ \d|[A-Z\d])"


@dataclass
class Reader:
    """Reads the sentences of one source in order, remembering whom "she" stands for."""

    speaker: Subject | None
    year: int
    written: bool  # definitions are trusted in writing; in talk, "X is a Y" is mostly opinion
    _last: tuple[Subject, str] | None = None  # the latest subject, and the words for it

    def reads(self, sentence: str) -> bool:
        return True  # whatever no other language reads

    def claims(self, sentence: str) -> Iterator[Claim]:
        sentence = sentence.replace("’", "'")
        if len(sentence) > 400 or _UNSURE.search(sentence) or _ASKING.match(sentence):
            self._last = None
            return
        sentence = spelled_out(as_written(sentence) if self.speaker else sentence)
        for n, piece in enumerate(_CLAUSE_BREAK.split(sentence.rstrip(".!… "))):
            clause = _FILLER.sub("", piece).strip(" ,")
            if n and self._last and re.match(rf"(?:{ADVERB} )?{_VERBS} ", clause):
                found = list(self._predicated(*self._last, clause))
            elif _UNREAL.search(clause):
                found, self._last = [], None
            else:
                found = list(self._clause(self._with_subject(clause) if not n else clause))
            for claim in found:
                if text := self._standalone(claim.sentence):
                    yield replace(claim, sentence=text)

    def _with_subject(self, clause: str) -> str:
        """A note leaves out its "I", and a doctor's order is a fact about the patient."""
        if self.speaker == WEARER and (verb := _UNSAID_SUBJECT.match(clause)):
            return f"I {'am ' * verb[0].endswith('ing')}{clause[0].lower()}{clause[1:]}"
        if order := _PRESCRIBED.fullmatch(clause):
            patient = "I am" if order["patient"] in ("me", None) else f"{order['patient']} is"
            change = order["change"] or f"off {order['stopped']}"
            return f"{patient} {change}" if lexicon.is_drug(change.split()[1]) else clause
        return clause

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
        for match in _INTRODUCED.finditer(clause):
            if _is_name(name := match["name"]):
                holder = f"{name} is {_possessive(match['owner'])} {match['role']}"
                yield from self._role(match, name, holder)
        if (match := _SUBJECT.fullmatch(clause)) and (who := self._subject(match, previous)):
            self._last = who
            if found := list(self._predicated(*who, match["predicate"])):
                yield from found
                return
        match = _ATTRIBUTE.fullmatch(clause)
        found = list(self._attribute(match)) if match else []
        if found and found[0].relation:
            yield from found
        elif claim := self._called(clause) or self._thing(clause):
            yield claim
        elif match:
            yield from found
        elif self.written and (match := _DEFINITION.fullmatch(clause)):
            yield from _definition(match)
        elif (match := _ABOUT_A_THING.fullmatch(clause)) and _is_name(match["of"] or match["name"]):
            yield Claim(named(match["of"] or match["name"], "Things"), clause, "Details")

    def _called(self, clause: str) -> Claim | None:
        """Someone known by what they do: "the window cleaner is called Darren"."""
        match = _CALLED.fullmatch(clause) if self.speaker == WEARER else None
        if not match or not _is_name(name := match["name"]):
            return None
        role = _canonical(match["who"].removeprefix("The ").removeprefix("the "))
        if role in roles.SOLE_ROLES - roles.FAMILY:
            claim = Claim(replace(WEARER, name=name), clause, "Relationships", role)
        elif not _PEOPLE.isdisjoint(role.split("-")) or (match["called"] and _is_a_person(name)):
            claim = Claim(named(name), clause, "Relationships")
        else:
            return None
        self._last = named(name), name
        return claim

    def _thing(self, clause: str) -> Claim | None:
        """In the wearer's notes "the trailer" is theirs. In another's talk only "my trailer" is."""
        if not self.speaker or _ABOUT_A_THING.fullmatch(clause) or not (told := read_thing(clause)):
            return None
        is_owned = told.owner.lower() not in ("", "the")
        owner = self._owner(told.owner) if is_owned else WEARER if self.speaker == WEARER else None
        what = _canonical(told.what)
        parts = what.split("-")
        if not owner or not _NO_THING.isdisjoint((parts[-1], parts[-1].removesuffix("s"))):
            return None
        is_bare = not told.owner and not told.gone
        is_no_thing = parts[0] in words.NOT_NAMES or what in names.ALSO_WORDS  # "Bill"
        if is_bare and (is_no_thing or _is_a_person(told.what)):
            return None
        subject = replace(owner, name=capitalised(told.what), branch="Things", close=False)
        topic = "Belongings" if told.aspect == "place" or told.gone else "Details"
        key = "/".join(filter(None, [what, told.aspect]))
        ends = told.what if told.changed else ""
        return Claim(subject, clause, topic, key, denied=told.gone, ends=ends)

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
        if owner is None:
            return None
        return _relative(owner, match["role"]), f"{match['owner']} {match['role']}"

    def _owner(self, word: str) -> Subject | None:
        if word.lower() in ("my", "our"):
            return self.speaker
        return named(word[:-2]) if _is_name(word[:-2]) else None

    def _predicated(self, subject: Subject, label: str, predicate: str) -> Iterator[Claim]:
        # A verb that disagrees shows that the "name" was none: "Dogs love walks".
        if _UNREAL.search(predicate) or (label != "I" and not is_singular(predicate)):
            return
        for each in split_predicate(predicate):
            readings = read_predicate(each, self.year)
            if not readings and self.speaker == WEARER and label != "I":
                habit = read_habit(each)
                readings = habit if habit and _is_a_person(label) else []
            for reading in readings:
                lasting = reading.lasting and (subject == WEARER or reading.topic == "Health")
                sentence = f"{label} {each}"
                topic, key = reading.topic, reading.key
                yield Claim(subject, sentence, topic, key, lasting, reading.denied, reading.ends)

    def _own_name(self, clause: str, name: str) -> Iterator[Claim]:
        if self.speaker != WEARER or not _is_name(name) or name.isupper():
            return
        if not clause.startswith("I am"):
            yield Claim(WEARER, f"I like to be called {name}", "Identity", "nickname", True)
        elif name.lower() in words.PEOPLES:
            yield Claim(WEARER, clause, "Identity", f"is/{slug(name)}", True)
        else:
            yield Claim(WEARER, f"My name is {name}", "Identity", "name", True)

    def _role(self, match: re.Match[str], name: str, sentence: str) -> Iterator[Claim]:
        if not (owner := self._owner(match["owner"])):
            return
        role = _canonical(match["role"].removeprefix("new "))
        key = role if role in roles.SOLE_ROLES else f"{role}/{slug(name)}"
        family = role.split("-")[-1] in roles.FAMILY or role in roles.FAMILY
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
        what = re.sub(r"(?<!phone)(?<!car)-number$", "", what)  # a locker is known by its number
        specific = re.search(r"[A-Z]\w|\d|\[vault:", " ".join(value.split()[:4]))
        if re.match(r"(?:that|this|it|to|when|how|what|because|so|going to)\b", value):
            return
        if what.startswith("favourite-") and head not in ("part", "one", "thing"):
            topic, key, lasting = "Interests", what, True
        elif head in ("hobby", "hobbies"):
            topic, key, lasting = "Interests", f"likes/{slug(value)}", True
        elif re.match(_PLACE, value) and head not in _DATED and head not in words.ROLES:
            is_a_time = A_DATE.search(" ".join(value.split()[:2])) or _ON_A_DAY.match(value)
            topic, key = (
                ("Details", f"{what}/time") if is_a_time else ("Belongings", f"{what}/place")
            )
            lasting = False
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
            clause = third_person(clause, self.speaker.name)
        return f"{capitalised(clause)}."


_DATED = ("birthday", "anniversary", "deadline", "appointment", "flight", "meeting", "exam")
_NO_THING = _PEOPLE | words.EMPTY_OBJECTS | set(_DATED)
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
        r"\b(?:following|above|below|today|tonight|tomorrow)\b|:$", match[0]
    ):
        return
    if match["article"] == "The " and not (match["defines"] or re.search("[A-Z]", term)):
        return  # "the result is a mess" leans on what came before
    yield Claim(named(capitalised(term), "Things"), match[0], "Definition")


def is_speaker(label: str) -> bool:
    """Whether what stands before a line's colon is a person, and not a heading."""
    first = label.split()[0].lower()
    if re.fullmatch(r"me|(?:speaker|guest|host|interviewer)(?: ?\w{1,2})?", label, re.I):
        return True
    if label.isupper():  # "JONAS", and not "ISBN"
        return first in names.NAMES or lexicon.is_only_a_name(first)
    is_named = label[0].isupper() and first not in words.NOT_NAMES and first in names.ALSO_WORDS
    return is_named or _is_a_person(label)


def _is_name(name: str) -> bool:
    parts = name.lower().split()
    gerund = len(parts[0]) > 5 and parts[0].endswith(("ing", "tely", "ally"))
    return not gerund and words.NOT_NAMES.isdisjoint(parts[1:] if parts[0] == "will" else parts)


def _is_a_person(label: str) -> bool:
    """A capital proves nothing at the start of a sentence."""
    first = label.split()[0]
    is_titled = first.lower().rstrip(".") in names.TITLES | _PEOPLE and " " in label
    is_kin = words.SYNONYMS.get(first.lower()) in roles.FAMILY
    return first[0].isupper() and (is_titled or is_kin or lexicon.is_name(first))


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
        unique=kind.split("-")[-1] not in roles.COMMON_ROLES,
        close=owner == WEARER and kind in roles.FAMILY,
    )
