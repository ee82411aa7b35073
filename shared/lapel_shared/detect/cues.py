"""The words that announce a secret, and what shape of value each one promises."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from lapel_shared.memory import Sensitivity

Shape = Literal["password", "phrase", "digits", "code", "token", "number", "reference"]


@dataclass(frozen=True, slots=True)
class Cue:
    kind: str
    sensitivity: "Sensitivity"
    shape: Shape
    pattern: str
    """Matched against lower-case text, from the start of a word."""
    loose: bool = False
    """The word has everyday meanings too, so the value must follow closely and look the part."""


_NO = r"[ _]?(?:number|num|no\b\.?|nr\b\.?|#|id)"
_LOCKS = (
    "door|gate|garage|alarm|lock|padlock|lockbox|locker|safe|keypad|entry|access|unlock|security"
    "|verification|login|sign-in|2fa|mfa|backup|recovery|auth(?:entication)?|one-time|secret|sms"
)
_WIFI = r"(?:wi-? ?fi|wlan|wpa2?|wireless)"

# Where two match at one place the earlier wins, so the more specific come first.
_CUES = [
    Cue("recovery_phrase", "high", "phrase",
        r"(?:recovery|seed|backup|mnemonic)[ _](?:phrase|words)|mnemonic(?=:)|wallet seed|助记词"),
    Cue("password", "high", "phrase", r"pass[ -]?phrase"),
    Cue("wifi_password", "high", "password", rf"(?:{_WIFI}|network(?: security)?) ?(?:key|code)"),
    Cue("pin", "high", "digits",
        r"m?pin(?:[ -]?(?:code|number|nummer|kod)|码)?|puk|geheimzahl|code (?:pin|confidentiel)"),
    Cue("password", "high", "password",
        r"[a-z]{0,12}pass ?w[o0]rd|passwd|pwd|pw|p/w|psk|pswd|[a-z]{0,12}(?:pass|kenn)wort|mdp"
        r"|mot de passe|contrase[ñn]a|senha|palavra-passe|(?:wifi)?wachtwoord|l[öo]senord(?:et)?"
        r"|passord(?:et)?|adgangskode|salasana|has[łl]o|heslo|jelszó|şifre(?:si|m)?|пароль"
        r"|密[码碼]|口令|パスワード|비밀번호|secret word|security answer|maiden name"),
    Cue("code", "high", "password", r"pass ?code"),
    Cue("password", "high", "password", r"pass|clave|parola|login|credentials", loose=True),
    Cue("code", "high", "digits", r"cv[vc]2?|(?:digits|numbers?|code) on the back"
        r"|card security code|安全码"),
    Cue("account_number", "high", "number",
        rf"(?:account|acct?|a/c|routing|transit|aba){_NO}|sort[ -]?code|bank account|iban|bsb"
        r"|kontonummer|num[ée]ro de (?:compte|cuenta)|银行[账帐][号户]|[账帐]号|[账帐]户"),
    Cue("account_number", "high", "number", r"account|acct|a/c|routing|konto", loose=True),
    Cue("membership_number", "low", "reference",
        rf"(?:loyalty|member(?:ship)?|frequent[ -]fl[yi]er|rewards|library|clubcard|employee"
        rf"|student|customer|policy|badge)(?: card)?{_NO}|会员卡?号|工号|学号|保单号"),
    Cue("id_number", "high", "number",
        rf"(?:passport|social security|national insurance|driv(?:er'?s?|ing) licen[cs]e|licen[cs]e"
        rf"|nhs|ni|medicare|insurance|id(?:entity)?(?: card)?|tax(?: file)?){_NO}|passport|ssn|nino"
        r"|social(?= is)"
        r"|national id|social security|driv(?:er'?s?|ing) licen[cs]e|nric|aadhaa?r|dni|cpf|bsn"
        r"|pesel|steuer-?id|codice fiscale|(?:身份证|护照|驾照|驾驶证|社保卡?)(?:号码?)?"),
    Cue("card_number", "high", "number", rf"(?:card|visa|mastercard|amex){_NO}|卡号"),
    Cue("card_number", "high", "number", r"(?:credit|debit|bank) card", loose=True),
    Cue("booking_reference", "low", "reference",
        rf"(?:booking|confirmation|reservation)(?: ref(?:erence)?| code|{_NO})|pnr"
        r"|record locator|预[订约]号|确认号|取[件票]码"),
    Cue("code", "high", "code",
        rf"(?:{_LOCKS})[ -]?(?:code|combination|combo)s?|key ?code|otp|digicode"
        r"|(?:tür|zugangs|toegangs)code|验证码|校验码|门禁码|解锁码|动态码|暗証番号"),
    Cue("code", "high", "code", r"code|combination|combo|c[óo]digo|codice", loose=True),
    Cue("code", "high", "code", r"(?:pad)?lock|lockbox|keypad|alarm|safe|门禁|门锁", loose=True),
    Cue("key", "high", "token",
        r"(?:api|access|secret|private|licen[cs]e|product|recovery|encryption|signing|activation)"
        r"[ _-]?key(?:[ _]id)?|(?:access|auth|api|refresh)[_-]?token|client[_-]?secret|bearer"
        r"|authorization: basic|token|secret|key|密钥|秘钥|令牌|激活码"),
    Cue("wifi_password", "high", "password", _WIFI, loose=True),
]  # fmt: skip

# Two passes, since a pattern without groups is several times quicker to search with.
_ANY = re.compile(
    rf"(?:(?<![a-z])|(?![a-z]))(?=[^\W\d_])(?:{'|'.join(cue.pattern for cue in _CUES)})"
    r"(?:(?![a-z])|(?<![a-z]))"
)
_WHICH = re.compile("|".join(f"({cue.pattern})" for cue in _CUES))
_STEMS = re.compile(
    r"pass|pin|puk|pw|p/w|ps[kw]|cod|kod|key|token|secr|secur|comb|acc|a/c|num|no\b|nr\b|#|id\b|wi"
    r"|wl|wp|phrase|word|wort|woord|seed|mnem|geheim|mdp|contras|senha|senord|salas|haslo|heslo"
    r"|maiden|clave|parola|login|creden|cv[vc]|iban|bs[bn]|konto|routing|ssn|nino|licen|nric|aadh"
    r"|dni|cpf|pesel|ref|pnr|locator|otp|bearer|basic"
    r"|lock|alarm|safe|social|back|card|[^\0-\x7f]"
)

WIFI = re.compile(rf"(?i){_WIFI}|ssid|network|无线|网络")


def find(text: str) -> Iterator[tuple[Cue, int, int]]:
    """Each cue in `text`, with its span."""
    lower = text.replace("İ", "I").lower()  # The one letter whose lower case is longer.
    if not _STEMS.search(lower):
        return
    for match in _ANY.finditer(lower):
        which = _WHICH.fullmatch(lower, *match.span()) or _WHICH.match(lower, match.start())
        if which and which.lastindex:
            yield _CUES[which.lastindex - 1], *match.span()
