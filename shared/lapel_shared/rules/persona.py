"""Standing instructions to the assistant: "keep your answers short"."""

import re
from collections.abc import Iterator

from lapel_shared.language.base.claims import slug
from lapel_shared.text.prose import capitalised

_ADDRESS = re.compile(
    r"^(?:(?:hey|ok|lapel|assistant|please|from now on|in future|I(?: want|['’]d like) you to"
    r"|you should)\b[,:]? |请你?|以后|今后|从现在[起开]始?|，)+",
    re.I,
)
_HOW = r"(?:in (?-i:[A-Z])\w+$|in (?:\w+ ){1,2}(?:sentences?|points|units|words)|(?:more )?\w+ly$)"
_INSTRUCTION = re.compile(
    r"(?:(?:always|never|don['’]t|do not|stop) )?(?:"
    r"(?:keep|make) (?:your |the |all )?(?:answers|replies|responses) "
    r"|give (?:me )?(?:\w+ ){1,2}(?:answers|replies|responses)"
    rf"|(?:answer|reply|respond|(?:speak|talk) to me)(?: me| to me)? {_HOW}"
    r"|be (?:more |less )?(?:brief|concise|formal|informal|casual|direct|chatty|detailed)\b"
    r"|us(?:e|ing) (?:\w+ )?(?:emojis?|metric|imperial|celsius|fahrenheit|jargon|\d\d-hour)"
    r"(?: units| time| clock)?$"
    r"|your name is |call yourself |I (?:prefer|like|want) (?:\w+ ){1,2}(?:answers|replies))"
    r"|(?:always|never) (?:answer|reply|respond|tell me|remind me|read|cite|mention)\b"
    r"|(?:你的)?(?:回答|回复)(?:要|请|尽量|得|[简详])|(?:[都请]|尽量)?(?:用.{1,4}|简[短洁]地?)(?:回答|回复|跟我说)"
    r"|你的名字[是叫]|(?:不要|别)用表情",
    re.I,
)
# A new instruction on one of these replaces the old.
_ASPECTS = {
    "name": r"your name|yourself|名字",
    "length": r"short|brief|concise|long|detail|sentence|chatty|简[短洁]|详细",
    "tone": r"formal|casual|polite|friendly|正式|随意",
    "units": r"metric|imperial",
    "temperature": r"celsius|fahrenheit",
    "emoji": r"emoji|表情",
    "language": r"\bin (?-i:[A-Z])|用.{1,3}[语文话]",
}


def instructions(sentence: str) -> Iterator[tuple[str, str]]:
    """The slot and the line, if the sentence tells the assistant how to behave."""
    order = re.sub(r",? please$", "", _ADDRESS.sub("", sentence).rstrip(".!。！ "))
    if len(order) < 200 and not order.endswith(("?", "？")) and _INSTRUCTION.match(order):
        aspects = (name for name, cue in _ASPECTS.items() if re.search(cue, order, re.I))
        stop = "." if order[-1].isascii() else "。"
        yield f"assistant/{next(aspects, slug(order))}", capitalised(order) + stop
