"""Reads what follows an English subject: "doesn't live in Leeds any more"."""

import re
from dataclasses import dataclass

from lapel_shared.language.base.claims import slug
from lapel_shared.language.base.roles import FAMILY
from lapel_shared.language.en.claims import lexicon
from lapel_shared.language.en.claims.grammar import ADVERB
from lapel_shared.language.en.words import DRUG, EMPTY_OBJECTS, MONTHS, OCCUPATIONS
from lapel_shared.text.terms import word_set

_OPENING = re.compile(
    rf"(?:(?:{ADVERB}|do|does|not|(?P<former>used to)"
    r"|(?P<stopped>stopped|quit|gave up)(?= \w+ing\b)"
    rf"|(?:have|has)(?= (?:{ADVERB} )?(?:\w+ed|been|got)\b)) )*"
    rf"(?P<verb>\w+)(?: (?:{ADVERB}|not)\b)*",
    re.I,
)
_BASE_FORMS = {
    "am": "be", "is": "be", "are": "be", "was": "be", "were": "be", "been": "be", "has": "have",
    "got": "have", "studies": "study", "studied": "study", "teaches": "teach", "goes": "go",
    "lived": "live", "living": "live", "worked": "work", "working": "work", "liked": "like",
    "playing": "play", "played": "play", "eating": "eat", "drinking": "drink", "smoking": "smoke",
    "taking": "take", "using": "use", "driving": "drive", "teaching": "teach", "learning": "learn",
    "volunteering": "volunteer", "collecting": "collect", "studying": "study",
}  # fmt: skip
_PAST = {"was", "were", "lived", "worked", "studied", "liked", "played"}
_OBJECT_END = re.compile(
    r"[,:] |\(| (?:any ?more|any longer|now|too|a lot|so much|very much|at all|these days|as well"
    r"|because|since|when|every|but|so|which|that|more than|again)\b"
)
_CIRCUMSTANCE = re.compile(r" (?:with|for|in|on|at|over)\b")
# "I love the colour" is about whatever is in view; "I love the ocean" is not.
_IN_VIEW = re.compile(
    r"the (?![A-Z]|(?:ocean|sea|beach|outdoors|mountains|countryside|theat|cinema|opera|ballet"
    r"|piano|guitar|violin|cello|drums|flute|rain|snow|gym|smell of|taste of))"
)
_NAME = (
    r"(?!(?:room|gate|table|seat|desk|level|floor|plan) |\w+days?\b"
    rf"|(?:\d+ )?(?:{'|'.join(MONTHS)})\b)"
    r"(?-i:(?:the )?[A-Z\[\d])"
)
_DOSE = r"(?:[\w.]+ ?(?:mg|mcg|milligrams|units) (?:of )?)"
_MEDICINE = rf"{_DOSE}?(?P<object>{DRUG})"
_TAKEN = r"(?: (?:daily|every|each|for|once|twice|now|at night|in the|with|\d|any ?more))"
_SWITCH = r"(?:be )?(?:switch|chang|swapp)(?:ed|ing) (?:over )?"
_FROM = r"(?:from|off) (?P<ends>.+?) (?:on)?to"
_JOB = (
    rf"(?:an?|head) (?:[\w-]+ ){{0,3}}(?:\w+ologist|tech|{'|'.join(sorted(OCCUPATIONS))})"
    r"(?=$|,| (?:at|in|for|with|now|by)\b)"
)
_AGE = r"(?:\d{1,3}|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?)"
_SEVERAL = ("employer", "job", "home", "car")  # one at a time, unless "also" says otherwise
_ALSO = re.compile(r"\balso\b| (?:too|as well|on the side)$")
_WHICH = re.compile(
    r"(?:\b(?:at|for|in|as)|^drive) (?:an? |the )?(.+?)(?:$|,| (?:any|too|as|on|now|since)\b| anym)"
)
_OF_THE_MOMENT = word_set(
    """is was has does wants needs seems looks sounds feels hopes plans owes starts begins ends
    arrives leaves lands turns comes goes gets returns retires finishes sends means tells
    asks reckons"""
)
_SOON = rf"\b(?:today|tonight|tomorrow|next|this|soon|\w+day|{'|'.join(MONTHS)})\b"


@dataclass(frozen=True)
class Relation:
    topic: str
    key: str  # a {} in it takes the object, where several objects can hold at once
    pattern: str  # matched against the base form of the verb and what follows
    lasting: bool = True
    over: bool = False  # it tells of the end


_RELATIONS = (
    Relation("Home", "home", rf"(?:live|be living|be based) (?:in|at|near|on) {_NAME}"),
    Relation("Home", "home", rf"(?:moved|relocated) (?:back |house |from [\w ]+ )?to {_NAME}"),
    Relation(
        "Home", "home", r"live in (?:an? |the )?(?:\w+ ){0,2}(?:flat|house|apartment|village)"
    ),
    Relation("Home", "lives-with/{}", r"live with (?P<object>.+)"),
    Relation("Home", "hometown", rf"(?:be (?:originally )?from|come from|grew up in) {_NAME}"),
    Relation("Work", "employer", rf"(?:be )?work(?:ing)? (?:as [\w ]+ )?(?:at|for) {_NAME}"),
    Relation("Work", "employer", r"work (?:at|for) (?:an?|the) (?!moment|time|weekend|same)\w+"),
    Relation("Work", "employer", rf"(?:started|have|took) (?:working|a (?:new )?job) at {_NAME}"),
    Relation("Work", "employer", rf"joined {_NAME}[\w ]* as an? "),
    Relation(
        "Work",
        "employer",
        r"(?:quit|left|lost|resigned from) (?:my|his|her) job\b(?: at (?P<ends>.+))?",
        over=True,
    ),
    Relation(
        "Work",
        "employer",
        rf"(?:quit|resigned from|retired from) (?={_NAME})(?P<ends>.+)",
        over=True,
    ),
    Relation("Home", "home", rf"moved (?:out of|away from) (?={_NAME})(?P<ends>.+)", over=True),
    Relation("Health", "takes/{}", rf"(?:take|(?:be|started) taking) {_MEDICINE}(?:{_TAKEN}|,|$)"),
    Relation(
        "Health",
        "takes/{}",
        rf"(?:be|started) on (?:(?={_DOSE})|(?=\w+(?:{_TAKEN}|$))){_MEDICINE}\b",
    ),
    Relation("Health", "takes/{}", rf"{_SWITCH}(?:{_FROM}|to) (?-i:{_MEDICINE})\b"),
    Relation(
        "Health",
        "takes/{}",
        rf"(?:stopped|quit|came off|be off) (?:the |my )?{_MEDICINE}\b",
        over=True,
    ),
    Relation("Belongings", "uses/{}", rf"use (?={_NAME})(?!\d|\[)(?P<object>.+)", lasting=False),
    Relation(
        "Belongings",
        "uses/{}",
        rf"{_SWITCH}{_FROM} (?!(?-i:{DRUG})\b)(?P<object>.+)",
        lasting=False,
    ),
    Relation(
        "Belongings",
        "uses/{}",
        rf"(?:be )?switch(?:ed|ing) to (?!(?-i:{DRUG})\b|.* for (?:all )?my )(?P<object>.+)",
        lasting=False,
    ),
    Relation(
        "Work",
        "job",
        rf"(?:(?:be )?work(?:ing)? (?:(?:at|for) [\w ]+ )?as an? |(?:be|became) {_JOB})",
    ),
    Relation("Work", "workplace", r"work in (?!an? |the |my |progress)\w+"),
    Relation("Work", "runs/{}", r"run (?:an?|my own) (?P<object>.*(?:business|shop|studio|firm))"),
    Relation("Interests", "volunteers/{}", r"(?:be )?volunteer(?:ing)? (?:at|for) (?P<object>.+)"),
    Relation("Interests", "member/{}", r"be a member of (?P<object>.+)"),
    Relation("Interests", "practises/{}", r"practi[sc]e (?P<object>.+)"),
    Relation("Work", "teaches/{}", r"teach (?P<object>.+)"),
    Relation("Education", "studies/{}", r"(?:study|be studying|majored in) (?P<object>.+)"),
    Relation("Education", "graduated/{}", r"graduated from (?P<object>.+)", lasting=False),
    Relation("Identity", "name", rf"be (?:called|named) {_NAME}"),
    Relation("Identity", "age", rf"(?:be|turned) (?:{_AGE}(?: now| today)?$|[\w-]+ years old)"),
    Relation("Identity", "birthday", r"be born on \w+"),
    Relation("Identity", "birth", rf"be born in {_NAME}"),
    Relation("Identity", "speaks/{}", r"speak (?:fluent |some )?(?P<object>(?-i:[A-Z]).+)"),
    Relation("Family", "partner", rf"(?:be (?:married to|engaged to|dating)|married) {_NAME}"),
    Relation(
        "Family", "marital-status", r"be (?:single|married|divorced|widowed|engaged)(?: now)?$"
    ),
    Relation(
        "Family",
        "has/{}",
        r"have (?:got )?(?:an?|one|two|three|four|five|\d) (?:\w+ )?"
        rf"(?P<object>(?:{'|'.join(sorted(FAMILY))})(?: (?:called|named) \w+)?)"
        r"(?:s|ren)?(?:$|,| and)",
    ),
    Relation(
        "Health", "allergy/{}", r"(?:be (?:allergic|intolerant)|have an allergy) to (?P<object>.+)"
    ),
    Relation(
        "Health",
        "allergy/{}",
        r"(?:have an?|be) (?:\w+ )?(?P<object>\w+)[ -](?:allergy|intolerant)",
    ),
    Relation(
        "Health",
        "condition/{}",
        r"(?:have|be) (?:type \w+ )?(?P<object>asthma|diabet|epilep|arthritis|coeliac|celiac)",
    ),
    Relation("Diet", "diet", r"(?:be|went|became) (?:an? )?(?:vegan|vegetarian|pescatarian)\b"),
    Relation("Diet", "consumes/{}", r"(?:eat|drink) (?P<object>.+)"),
    Relation("Diet", "consumes/{}", r"gave up (?!\w+ing\b)(?P<object>\w+)(?: for .*)?$", over=True),
    Relation("Health", "smokes", r"smoke\b"),
    Relation(
        "Interests",
        "likes/{}",
        r"(?:like|love|enjoy|adore|prefer|hate|dislike|stand|be (?:into|fond of|keen on"
        r"|passionate about|an? (?:big |huge )?fan of)) (?P<object>.+)",
    ),
    Relation("Interests", "plays/{}", r"play (?P<object>.+)"),
    Relation("Interests", "collects/{}", r"collect (?P<object>.+)"),
    Relation("Interests", "learns/{}", r"be learning (?P<object>.+)", lasting=False),
    Relation("Belongings", "car", rf"drive an? (?:\w+ )?{_NAME}", lasting=False),
    Relation("Belongings", "owns/{}", r"own (?P<object>.+)", lasting=False),
)


@dataclass(frozen=True)
class Reading:
    topic: str
    key: str
    lasting: bool
    denied: bool
    ends: str = ""


def read_predicate(predicate: str, year: int) -> list[Reading]:
    """The relations that a predicate states. Those of the past have no key, so replace nothing."""
    predicate = re.sub(
        r"^can ?not (?=stand|eat|drink|speak)|^can (?=speak|play)", _modal, predicate
    )
    if not (opening := _OPENING.match(predicate)):
        return []
    verb = opening["verb"].lower()
    plain = _BASE_FORMS.get(verb, verb.removesuffix("s")) + predicate[opening.end() :]
    perfect = bool(re.search(r"\bha(?:ve|s) ", opening[0]) and re.search(" (?:for|since) ", plain))
    past = bool(opening["former"]) or (verb in _PAST and not perfect and " born " not in plain)
    if verb.endswith("ing") and not opening["stopped"]:
        return []
    if verb == "played" and not perfect:
        return []  # an event, not a habit
    past = past or (not perfect and " born " not in plain and _is_long_ago(plain, year))
    ended = bool(opening["stopped"] or re.search(r"no longer|any ?more|any longer", predicate))
    denied = ended or bool(re.search(r"\b(?:not|never)\b", opening[0]))
    readings = []
    for relation in _RELATIONS:
        if match := re.match(relation.pattern, plain, re.I):
            if relation.key == "likes/{}" and _IN_VIEW.match(match["object"]):
                continue
            if relation.key == "takes/{}" and not lexicon.is_drug(match["object"].lower()):
                continue
            if "{}" in relation.key:
                keys = [relation.key.format(each) for each in _objects(match["object"])]
            else:  # "I don't live in Paris" says nothing of where I do
                keys = ["" if denied and not ended else relation.key]
            ends = _OBJECT_END.split(match.groupdict().get("ends") or "")[0]
            if relation.key in _SEVERAL and (which := _WHICH.search(plain)):
                ends = ends or which[1] * ended
                if _ALSO.search(predicate) and not denied:
                    keys = [f"{relation.key}/{slug(which[1])}"]
            for key in keys:
                key = "" if past else key
                lasting = relation.lasting and bool(key)
                readings.append(
                    Reading(relation.topic, key, lasting, denied or relation.over, ends)
                )
    return list(dict.fromkeys(readings))


def read_habit(predicate: str) -> list[Reading]:
    """The simple present tells what someone does as a rule, unless its verb is of the moment."""
    habit = re.fullmatch(rf"(?:{ADVERB} )*(?P<verb>[a-z]+[^su']s) (?P<rest>.+)", predicate)
    if not habit or habit["verb"] in _OF_THE_MOMENT or re.search(_SOON, predicate):
        return []
    if "VERB" not in lexicon.classes(habit["verb"]):
        return []
    # One price or weight at a time.
    what = [""] if re.search(r"\d", habit["rest"]) else _objects(habit["rest"].removeprefix("her "))
    return [Reading("Habits", f"{habit['verb']}/{each}".rstrip("/"), False, False) for each in what]


def split_predicate(predicate: str) -> list[str]:
    """One predicate for each thing stated, so that either can be replaced alone."""
    if post := re.fullmatch(r"(.*\bworks?) ((?:at|for) .+) (as an? .+)", predicate):
        return [f"{post[1]} {post[2]}", f"{post[1]} {post[3]}"]
    if post := re.fullmatch(r"(.*\bworks?) (as an? .+?) ((?:at|for) [A-Z].+)", predicate):
        return [f"{post[1]} {post[2]}", f"{post[1]} {post[3]}"]
    if post := re.fullmatch(rf"((am|is) {_JOB}) ((?:at|for) {_NAME}.*)", predicate):
        return [post[1], f"{'work' if post[2] == 'am' else 'works'} {post[3]}"]
    listed = re.fullmatch(
        r"(.*?\b(?:(?:like|love|enjoy|hate|play|speak|eat|drink)s?|allergic to) )"
        r"((?:(?:the )?[\w-]+, )*(?:the )?[\w-]+,? (?:and|or) (?:the )?[\w-]+)",
        predicate,
    )
    if not listed or re.search(r"and (?:chips|roll|cheese)|(?:like|love)s? the ", predicate):
        return [predicate]
    return [listed[1] + each for each in re.split(r",? (?:and|or) |, ", listed[2])]


def _modal(match: re.Match[str]) -> str:
    return "not " if "not" in match[0] else ""


def _is_long_ago(predicate: str, year: int) -> bool:
    """A move made years ago may not be the latest."""
    dated = re.search(r"\bin ((?:19|20)\d\d)\b", predicate)
    old = (dated and int(dated[1]) < year - 1) or re.search(
        "years ago|as a (?:kid|child)", predicate
    )
    return bool(old and re.match(r"\w+ed |went |became ", predicate))


def _objects(phrase: str) -> list[str]:
    """The object's key, unless it means nothing out of context."""
    if re.search(r"\b(?:to|in|on|at|of|for|with|about|\w+ing) that\b", phrase):
        return []
    phrase = _OBJECT_END.split(phrase)[0]
    if re.search(r"\b(?:it|this|these|those|them|they|there|how|what)\b", phrase):
        return []
    phrase = re.sub(r"^(?:to|playing|eating|drinking) (?!(?:for|with|in|on|at) )", "", phrase)
    if not re.match(r"\w+ing\b|go\b", phrase):  # "going on walks" is not "going to gigs"
        phrase = _CIRCUMSTANCE.split(phrase)[0]
    words = slug(phrase).split("-")
    if not words[0] or words[0] in EMPTY_OBJECTS or len(words) > 8:
        return []
    return ["-".join([*words[:-1], re.sub(r"(?<=\w\w[^s])s$", "", words[-1])])]
