"""Rewriting an answer so that its emails, codes and long numbers can be taken down by ear."""

import re

from lapel_shared import language
from lapel_shared.language import Language

_SPEECH = language.Patterns("speech")
_TOKEN = re.compile(
    r"(?P<email>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
    r"|(?P<date>\b\d{4}-\d\d-\d\d\b|\b\d\d?[./]\d\d?[./]\d{2,4}\b(?![.\d]\d))"
    r"|(?P<digits>(?<![\w$€£¥.,:])\+?\(?\d{1,5}\)?(?:[ -]\(?\d{2,}\)?){2,}(?![\w:]|[.,]\d))"
    r"|[\w#$€£¥+](?:[\w!#$%&*+./:,=?@^~-]*[\w#$%*])?(?:!(?<=\d!)!*)?",
    re.ASCII,
)
_QUANTITY = re.compile(
    r"(?i)(?:[$€£¥]|rm|usd|eur)[\d.,]+[km]?|\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+[.,]\d+%?"
    r"|\d{1,3}(?:-\d{1,3})?%?|\d\d?:\d\d(?::\d\d)?(?:[ap]m)?|\d{1,3}(?:-[a-z]+)+"
    r"|[\d.]+(?:st|nd|rd|th|s|[ap]m|[kcm]?m|[km]?g|ml|[kmgt]b|h|min|k)"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_ENDS = re.compile(r"[.。]?(?:$|(?<=[.。]) )")


def voice_language(text: str) -> Language:
    """One word in a script of its own is enough to need that language's voice."""
    needed = (each for each in language.ALL if re.search(each.get("speech.OWN_LETTERS"), text))
    return next(needed, language.DEFAULT)


def speakable(text: str) -> str:
    """Dates, times, amounts and small numbers are left for the voice to read as it would."""
    text = " ".join(text.split())
    voice, coded = voice_language(text), _SPEECH.NAMES_A_CODE.search(text)

    def spoken(match: re.Match[str]) -> str:
        token = match[0]
        if match["email"]:
            name, _, domain = token.lower().partition("@")
            host, _, ending = domain.partition(".")
            ending = ending.replace(".", f" {voice.get('speech.SIGNS')['.']} ")
            return f"{_spell(f'{name}@{host}.', voice)}, {ending}"
        if match["digits"]:
            return ", ".join(_spell(part, voice, " ") for part in re.findall(r"\+?\d+", token))
        if _SPEECH.AFTER_PASSWORD.search(text, 0, match.start()) and _ENDS.match(text, match.end()):
            return _spell(token, voice, " " if token.isdigit() else ", ")
        if match["date"] or not any(character.isdigit() for character in token):
            return token
        if token.isdigit():
            count = len(token) < 3 or _SPEECH.COUNTED.match(text, match.end())
            ordinary = count or (not coded and (len(token) == 3 or _YEAR.fullmatch(token)))
            return token if ordinary else _spell(token, voice, " ")
        return token if _QUANTITY.fullmatch(token) else _spell(token, voice)

    return _TOKEN.sub(spoken, text)


def _spell(token: str, voice: Language, gap: str = ", ") -> str:
    mixed_case = token not in (token.lower(), token.upper())

    def name(character: str) -> str:
        if mixed_case and character.isupper():
            return f"{voice.get('speech.CAPITAL')} {character}"
        return str(voice.get("speech.SIGNS").get(character, character.upper()))

    return gap.join(map(name, token))
