"""Reads the words around a secret: what it is for, and whose it is."""

import re

from lapel_shared import language
from lapel_shared.language.en.secrets import is_name
from lapel_shared.text.placeholders import PLACEHOLDER

HAN = "\u4e00-\u9fff"
HIDDEN = "\ufffc"
"""Stands for each character of a placeholder, so that no detector reads one."""

# Full-width commas and stops are left as they are: they end a value, where ASCII ones may not.
_WIDE = [code for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；！？"]
_PLAIN = {code: chr(code - 0xFEE0) for code in _WIDE} | str.maketrans(
    "\u00a0\u2009\u202f\u3000\u2019\u2010\u2011\u2012\u2013\u2212", "    '-----"
)

FUNCTION_WORDS = language.words("secrets.FUNCTION_WORDS")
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
    described = (each(lead, noun) for each in reversed(language.every("secrets.describe")))
    label, owner = next(filter(None, described))
    return label, owner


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
        return usual, who if is_name(who) else ""
    if not (named := list(nouns.finditer(lead))):
        return usual, ""
    noun = named[-1]
    label, owner = describe(lead[: noun.start()], noun[0] if has_han(noun[0]) else usual)
    if not owner and (whom := _OF_WHOM.search(lead, noun.end())):
        owner = whom[1].strip()
    return label, owner
