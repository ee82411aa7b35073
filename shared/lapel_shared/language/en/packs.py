"""Whose life a question is about, when other people's packs could answer it."""

import re

ME = r"\b(?:(?<!type )(?<!war )i|im|me|my|mine|myself|we|(?-i:us)|ours?)\b"
MINE = r"\b(?:my|mine|our)\b"
MYSELF = r"(?-i:\bI\b)"
ONLY_ASKING = (
    r"\b(?:show|tell|teach|give|help|walk|talk|take|guide|explain to) (?:me|us)\b"
    r"|\bi(?: want|'d like| would like| need) to (?:know|learn)\b"
    r"|\b(?:pack|workflow|guide|recipe) (?:that |which )?i (?:just )?(?:bought|installed)\b"
)
HOW_TO = (
    r"\bhow (?:(?:do|can|could|should|would|might) (?:i|we)|to)\b|\bwhat (?:should|can|do) i do\b"
    r"(?= (?:if|when|about|to)\b)"
)
ADVICE = (
    r"\b(?:should|shall|can|could|must) (?:i|we)\b|\bdo (?:i|we) need\b.* (?:to|for)\b"
    r"|^how (?:long|often|much \w+) do (?:i|we) (?!have|own|owe|spend)"
)
OWN_WAYS = (
    r"\b(?:usually|normally|typically)\b|\bi (?:like|prefer|feel|look|know(?! if| when| whether))\b"
    r"|\bget (?:home|to work)\b"
)
CREDENTIAL = (  # but not a circuit's pin, or a combination of flavours
    r"\b(?:pass(?:word|phrase|code)|iban|(?-i:PIN))\b"
    r"|\b(?:pin|combination)(?: code| number)?(?: (?:for|to)\b|\W*$)"
)
WHAT_IS = r"(?:(?:what|who)(?:'s| is| are) )?(?:an? |the )?(.+?)\W*"
YOU_TO_I = {
    "are you": "am I", "you are": "I am", "you're": "I am", "were you": "was I",
    "you were": "I was", "yourself": "myself", "yours": "mine", "your": "my", "you": "I",
}  # fmt: skip
YOU = rf"\b(?:{'|'.join(YOU_TO_I)})\b"


def without_name(text: str, name: str) -> str:
    """A question as the one who is called by that name hears it."""
    text = re.sub(rf"^{re.escape(name)}, |, {re.escape(name)}(?=\W*$)", "", text)
    return re.sub(rf"\b{re.escape(name)}'s\b", "my", text)
