"""Just enough English grammar to restate what a speaker said of themselves."""

import re

ADVERB = (
    r"(?:really|also|still|just|now|currently|actually|absolutely|totally|recently|finally|always"
    r"|usually|mostly|definitely|already|only|even|quite|truly|severely|very|never|no longer)"
)

_CONTRACTIONS = [
    (re.compile(short), full)
    for short, full in (
        (r"\b[Ii]'?m\b", "I am"),
        (r"\bi\b(?!\.e)", "I"),
        (r"'ve\b", " have"),
        (r"\bcan't", "cannot"),
        (r"\b(do|does|is|are|was|have|has|did)n'?t\b", r"\1 not"),
        (r"\b([Ww]e)'re\b", r"\1 are"),
        (r"\b([Ss]?[Hh]e|name|birthday)'s\b", r"\1 is"),
        (r"'s(?= (?:allergic|an?|my) )", " is"),
    )
]
_IRREGULAR = {"am": "is", "have": "has", "do": "does", "go": "goes"}
_SAME_FOR_ALL = re.compile(
    r"\w+[^e]ed|was|had|did|can|cannot|got|grew|went|became|took|quit|gave|met|saw|made|bought"
    r"|sold|found|left|came|felt|began"
)
_VERB = rf"(?P<adverbs>(?:{ADVERB} )*)(?P<verb>\w+)"


def spelled_out(sentence: str) -> str:
    """Without contractions."""
    for short, full in _CONTRACTIONS:
        sentence = short.sub(full, sentence)
    return sentence


def is_singular(predicate: str) -> bool:
    """Whether "she" could be its subject."""
    verb = match["verb"] if (match := re.match(_VERB, predicate)) else ""
    return verb.endswith("s") or bool(_SAME_FOR_ALL.fullmatch(verb))


def third_person(clause: str, name: str) -> str:
    """The clause with the speaker's name for "I", "me" and "my"."""

    def agree(match: re.Match[str]) -> str:
        return f"{name} {match['adverbs']}{_singular(match['verb'])}"

    def own(match: re.Match[str]) -> str:
        return "their" if match.string.startswith(name) else f"{name}'s"

    clause = re.sub(rf"\bI {_VERB}", agree, clause)
    clause = re.sub(r"\b(?:[Mm]y|[Oo]ur)\b", own, clause)
    return re.sub(r"\b(?:I|me|myself)\b", lambda _: name, clause)


def _singular(verb: str) -> str:
    if verb in _IRREGULAR or _SAME_FOR_ALL.fullmatch(verb):
        return _IRREGULAR.get(verb, verb)
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(ch|sh|ss)$", r"\1e", verb)) + "s"
