"""Reads the words around a secret: what it is for, and whose it is."""

import re

from lapel_shared.text.placeholders import PLACEHOLDER

HAN = "\u4e00-\u9fff"
HIDDEN = "\ufffc"
"""Stands for each character of a placeholder, so that no detector reads one."""

# Full-width commas and stops are left as they are: they end a value, where ASCII ones may not.
_WIDE = [code for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；！？"]
_PLAIN = {code: chr(code - 0xFEE0) for code in _WIDE} | str.maketrans(
    "\u00a0\u2009\u202f\u3000\u2019\u2010\u2011\u2012\u2013\u2212", "    '-----"
)

FUNCTION_WORDS = frozenset(
    """a about after again all also always am an and another any anyone are as ask at be because
    been before being both but by call called can change changed could did do does don't down each
    either else enter entered even ever every find for forget forgot found from gave get give go
    got had has have he hello her here here's hers hey hi him his how i i'd i'll i'm i've if in
    into is isn't it it's its just keep know let let's like me mine more most much must my need
    needs never no nor not note now of off oh ok okay on once one only onto or other our ours out
    over please put really remember reset said same save say says send sent set she should since so
    some still such sure tell text than thanks that that's the their theirs them then there there's
    these they think this those though to today told tomorrow too try type um uh under until up
    update updated us use used uses using very via was wasn't we well were what what's whats when
    where which while who whose why will with without would write yeah yes yesterday yet you your
    yours""".split()  # noqa: SIM905
)
_POSSESSIVES = {"my": "me", "our": "me", "mine": "me"}
_WORDS_BEFORE = re.compile(r"(?:[^\W\d_][\w'&-]*[ _]?){1,6}$")
_HAN_OWNER = re.compile(rf"([{HAN}A-Za-z]{{1,10}})的([{HAN}A-Za-z-]{{0,6}})$")
_HAN_RUN = re.compile(rf"[{HAN}A-Za-z-]{{0,8}}$")
_HAN_LEAD = re.compile(
    r"^.*(?:记住|记得|记一下|记下|告诉你|知道|对了|还有|另外|这是|请问|就是|把|将|是)"
)
_HAN_THING = re.compile(r"[卡门锁箱机家网柜车店行室号宝脑信]$|公司$|[A-Za-z]$")
_HAS_HAN = re.compile(f"[{HAN}]")


def plain(text: str) -> str:
    """`text` with ASCII forms and its placeholders blanked. Every offset stays the same."""
    if "[vault:" in text:
        text = PLACEHOLDER.sub(lambda match: HIDDEN * len(match[0]), text)
    return text if text.isascii() else text.translate(_PLAIN)


def has_han(text: str) -> bool:
    return _HAS_HAN.search(text) is not None


def before(text: str, position: int, reach: int = 70) -> str:
    return text[max(0, position - reach) : position]


def line_around(text: str, start: int, end: int) -> tuple[str, str]:
    """What stands before and after a span on its line, within a bounded reach."""
    return before(text, start).rpartition("\n")[2], text[end : end + 70].partition("\n")[0]


def describe(lead: str, noun: str) -> tuple[str, str]:
    """The label and the owner of the `noun` that follows the words `lead`."""
    if has_han(noun):
        return _describe_chinese(lead, noun)
    match = _WORDS_BEFORE.search(lead)
    words = match[0].replace("_", " ").split() if match else []
    kept: list[str] = []
    owner = ""
    while words and len(kept) < 4:
        word = words.pop()
        if word.lower() in FUNCTION_WORDS or re.search(r"\d{3}", word):
            owner = _POSSESSIVES.get(word.lower(), "")
            break
        if word.endswith(("'s", "s'")):
            owner = word.removesuffix("'s").removesuffix("'")
            if words and owner[0].isupper() and _is_name(words[-1]):
                owner = f"{words[-1]} {owner}"
            break
        kept.insert(0, word)
    return " ".join([*kept, noun]), owner


def _is_name(word: str) -> bool:
    return word.istitle() and word.lower() not in FUNCTION_WORDS


def _describe_chinese(lead: str, noun: str) -> tuple[str, str]:
    if match := _HAN_OWNER.search(lead):
        whose = _HAN_LEAD.sub("", match[1])
        if whose in ("我", "我们"):
            return match[2] + noun, "me"
        whose = re.sub("^我们?的?", "", whose)
        if whose:
            return f"{whose}的{match[2]}{noun}", "" if _HAN_THING.search(whose) else whose
    run = _HAN_RUN.search(lead)
    words = _HAN_LEAD.sub("", run[0]) if run else ""
    rest = re.sub("^我们?", "", words)
    return rest + noun, "me" if words and words[0] == "我" and len(rest) < 2 else ""


_REACHED = re.compile(
    r"(?i:call|ring|phone|text|reach|contact|e-?mail|write to|whatsapp|message)\s+"
    r"(me|us|[A-Z][a-z]+(?: [A-Z][a-z]+)?)(?: back)?(?: at| on|:)?\s*$"
)
_SUBJECT = re.compile(
    r"\b(I|[Ww]e|[A-Z][a-z]+(?: [A-Z][a-z]+)?)(?:'m|'ve)? (?:now |just |have |has )?"
    r"(?:lives?|living|moved|stay(?:s|ing)?|can be reached|is on)\b[a-z ]{0,12}$"
)
_OF_WHOM = re.compile(r"\b(?:for|of) ((?:[A-Z][\w'-]+ ?){1,3})")


def describe_nearby(text: str, start: int, nouns: re.Pattern[str], usual: str) -> tuple[str, str]:
    """Label and owner for a value known by its shape, from the last of `nouns` before it."""
    lead = re.split(rf"[\n。;；!?{HIDDEN}]|\d{{4}}|\S@", before(text, start).rstrip())[-1]
    if person := _REACHED.search(lead) or _SUBJECT.search(lead):
        who = person[1]
        if who.lower() in ("i", "we", "me", "us"):
            return usual, "me"
        return usual, who if _is_name(who) else ""
    if not (named := list(nouns.finditer(lead))):
        return usual, ""
    noun = named[-1]
    label, owner = describe(lead[: noun.start()], noun[0] if has_han(noun[0]) else usual)
    if not owner and (whom := _OF_WHOM.search(lead, noun.end())):
        owner = whom[1].strip()
    return label, owner
