"""English words around passwords, codes and other secrets."""

import re
from itertools import takewhile

from lapel_shared.language.en.words import NUMBERS
from lapel_shared.text.terms import word_set

_NO = r"[ _]?(?:number|num|no\b\.?|nr\b\.?|#|id)"
_LOCKS = (
    "door|gate|garage|alarm|lock|padlock|lockbox|locker|safe|keypad|entry|access|unlock|security"
    "|verification|login|sign-in|2fa|mfa|backup|recovery|auth(?:entication)?|one-time|secret|sms"
)
_WIFI = r"(?:wi-? ?fi|wlan|wpa2?|wireless)"
# Matched against lower-case text. The languages that have no folder have their words here too.
CUES = {
    "recovery_phrase": (
        r"(?:recovery|seed|backup|mnemonic)[ _](?:phrase|words)|mnemonic(?=:)|wallet seed"
    ),
    "passphrase": r"pass[ -]?phrase",
    "wifi_key": rf"(?:{_WIFI}|network(?: security)?) ?(?:key|code)",
    "pin": r"m?pin(?:[ -]?(?:code|number|nummer|kod))?|puk|geheimzahl|code (?:pin|confidentiel)",
    "password": (
        r"[a-z]{0,12}pass ?w[o0]rd|passwd|pwd|pw|p/w|psk|pswd|[a-z]{0,12}(?:pass|kenn)wort|mdp"
        r"|mot de passe|contrase[ñn]a|senha|palavra-passe|(?:wifi)?wachtwoord|l[öo]senord(?:et)?"
        r"|passord(?:et)?|adgangskode|salasana|has[łl]o|heslo|jelszó|şifre(?:si|m)?|пароль"
        r"|パスワード|비밀번호|secret word|security answer|maiden name"
    ),
    "passcode": r"pass ?code",
    "login": r"pass|clave|parola|login|credentials",
    "cvv": r"cv[vc]2?|(?:digits|numbers?|code) on the back|card security code",
    "account_number": (
        rf"(?:account|acct?|a/c|routing|transit|aba){_NO}|sort[ -]?code|bank account|iban|bsb"
        r"|kontonummer|num[ée]ro de (?:compte|cuenta)"
    ),
    "account": r"account|acct|a/c|routing|konto",
    "membership_number": (
        rf"(?:loyalty|member(?:ship)?|frequent[ -]fl[yi]er|rewards|library|clubcard|employee"
        rf"|student|customer|policy|badge)(?: card)?{_NO}"
    ),
    "id_number": (
        rf"(?:passport|social security|national insurance|driv(?:er'?s?|ing) licen[cs]e|licen[cs]e"
        rf"|nhs|ni|medicare|insurance|id(?:entity)?(?: card)?|tax(?: file)?){_NO}|passport|ssn|nino"
        r"|social(?= is)"
        r"|national id|social security|driv(?:er'?s?|ing) licen[cs]e|nric|aadhaa?r|dni|cpf|bsn"
        r"|pesel|steuer-?id|codice fiscale"
    ),
    "card_number": rf"(?:card|visa|mastercard|amex){_NO}",
    "card": r"(?:credit|debit|bank) card",
    "booking_reference": rf"(?:booking|confirmation|reservation)(?: ref(?:erence)?| code|{_NO})|pnr"
    r"|record locator",
    "lock_code": rf"(?:{_LOCKS})[ -]?(?:code|combination|combo)s?|key ?code|otp|digicode"
    r"|(?:tür|zugangs|toegangs)code|暗証番号",
    "code": r"code|combination|combo|c[óo]digo|codice",
    "lock": r"(?:pad)?lock|lockbox|keypad|alarm|safe",
    "key": (
        r"(?:api|access|secret|private|licen[cs]e|product|recovery|encryption|signing|activation)"
        r"[ _-]?key(?:[ _]id)?|(?:access|auth|api|refresh)[_-]?token|client[_-]?secret|bearer"
        r"|authorization: basic|token|secret|key"
    ),
    "wifi": _WIFI,
}
# Every cue holds one of these. Most lines hold none.
STEMS = (
    r"pass|pin|puk|pw|p/w|ps[kw]|cod|kod|key|token|secr|secur|comb|acc|a/c|num|no\b|nr\b|#|id\b|wi"
    r"|wl|wp|phrase|word|wort|woord|seed|mnem|geheim|mdp|contras|senha|senord|salas|haslo|heslo"
    r"|maiden|clave|parola|login|creden|cv[vc]|iban|bs[bn]|konto|routing|ssn|nino|licen|nric|aadh"
    r"|dni|cpf|pesel|ref|pnr|locator|otp|bearer|basic|lock|alarm|safe|social|back|card|[^\0-\x7f]"
)
WIFI = rf"{_WIFI}|ssid|network"
FILLER = (
    r"(?:um+|uh+|erm?|oh(?=,)|ok(?:ay)?|so|well|sure|yes|yeah|no(?=,)|sorry|now|still|just|like"
    r"|actually|probably|simply|i think|i believe|it'?s|it is|it was|that's|try|use|either"
    r"|should be|mine is|mine's|set to|changed to|reset to|the word|as follows:?)\b[,.…]{0,3} ?"
)
# Between a cue and its value.
VERB = (
    r"'s(?= )|\b(?:is|was|are|be|becomes|reads|from|to|as|ist|lautet|est|es|[èé]|är|er|jest)\b|は"
    r"|[는은]|это"
)
JOINT = r"(?-i:,? (?:to|or|not|(?:and |but )?now(?: it's| it is)?|I mean) |, )"
# The cue describes something else: "password manager".
COMPOUND = (
    r" (?:manager|field|policy|reset|hint|length|hash|file|prompt|box|rules?|strength|app"
    r"|protect\w*|expir\w*|attempts?|limit|count|header|size|type|name|pad|review|base)\b"
)
CHANGED = r"\b(?:chang|set|reset|updat|switch|ma[dk]e)"
EVERYDAY = (
    r"\b(?:dress|zip|post(?:al)?|area|country|dial+ing|source|error|status|exit|return|qr|bar"
    r"|promo(?:tion(?:al)?)?|discount|coupon|voucher|tax|item|product|stock|colou?r|hex|course|http"
    r"|response|penal|building(?= code \d)|swift|morse|airport|language|currency|fault|billing|gst"
    r"|vat|meal|boarding|day|season|bus|ski|mountain|first|second|last|failed|primary|foreign"
    r"|public|cache|sort|partition|gpio|rolling|bowling|safety)[ _-]?$"
)
NOTHING = (
    r"[\s\"'*`_\])]*(?:\([^()]{1,30}\) ?|(?:here|now|has been|has|will|should|must|would"
    r"|is|was|got|changed|reset|set) ?){0,3}|_\w{1,20}\W{0,3}"
)
AFTER_VALUE = (
    r"(?: is| was|'s| as| will be)(?: now| still)? (?:the|my|our|your|his|her|their"
    r"|\w+'s) (?:[\w'-]+ ){0,3}$"
)
NETWORK = r"wi-?fi(?: name| network)?|wlan|ssid|network(?: name)?"
IS = r" is"
NEW_CLAUSE = r"\b(?:and|but|so|because) (?!it\b|now\b)\w"
ASKED = r"\?|\b(?:what|tell me|give me)|(?: is|:)\W*$"
USER_AND_PASSWORD = (
    r"\b(?:user(?: ?name)?|login)(?: is |: ?| )\S{1,60}\s{1,4}(?:and |/ )?pass(?:word)?(?:: ?"
    r"| )(?!is\b)"
)
# A cheap test first, since most lines hold none of this.
FULL_DATE = (
    r"\b\d\d? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* (?:19|20)\d\d\b"
    r"(?: at \d\d:\d\d)?"
)
ACCOUNT_LABEL = r"\b(?:network|ssid|user|login|(?:user|network|wi-?fi) ?name)(?: ?[:=]| is) ?$"
IMPLIED_CUE = r"wi-?fi|wlan|ssid|netw|log|cred|user|\|"
# Where these are near, even an ordinary word may be a secret.
TOPIC = (
    r"\b(?:pass ?(?:word|phrase|code)s?|pwd?|p/w|pass(?= is|:| for|'s)|creds|credentials|wi-?fi"
    r"|log(?:s|ged|ging)? ?(?:[io]n|into)|sign(?:s|ed|ing)?[ -]?in(?:to)?|unlocks?|decrypts?"
    r"|hotspot|(?:security|secret|recovery|challenge|verification|reset) "
    r"(?:question|answer|word|phrase)s?|(?:safe|code|magic|duress) ?word"
    r"|memorable (?:word|place|name|answer|info\w*)|maiden name"
    r"|first (?:pet|school|car|teacher)|seed (?:words|phrase)|(?:all )?one word|no spaces"
    r"|lower ?case|(?:gets?|lets?) (?:you|me|us) (?:in|into|onto)|guest network"
    r"|favou?rite teacher|childhood (?:street|nickname)|city of birth|ssid|by typing"
    r"|(?:encrypted|locked|protected|secured) with|(?:the|our) (?:word|phrase) is"
    r"|give them the word|answer to (?:the|my) \w+ question|to get into (?:the|my)"
    r"|with a (?:zero|capital)|security (?:thing|check|step)|for security|street I grew up)\b"
)
# These stand around such a secret, and are no part of it.
FRAMING = word_set(
    """password passwords passphrase passcode pass pw pwd creds credentials wifi wi-fi login log
    logs logged logging logon sign signs signed unlock unlocks decrypt decrypts security secret
    recovery question questions answer answers answered word words phrase memorable maiden name
    first lowercase uppercase lower case caps capital spaces gets lets works opens typed typing
    new old now actually btw apparently obviously literally basically currently spelled spelt
    account network username user code asks asked uh er erm plus anymore nowadays everything twice
    followed encrypted locked protected secured ssid instead google facebook microsoft"""
)
RECOVERY = r"\b(?:seed|wallet|recovery|backup|mnemonic|crypto|phrase|(?:twelve|12|24) words)\b"
DIALLED = (
    r"\b(?:\d\d? (?:left|right)(?:,? \d\d? (?:left|right)){2,4}"
    r"|(?:left|right) \d\d?(?:,? (?:left|right) \d\d?){2,4})\b"
)
# What follows these is no secret, though its words are those of one.
NAMING = (
    r"\b(?:user ?name|password manager|(?:zip|post|postal|area|error|promo) ?code)(?::| is)? ?$"
)
LARGE_NUMBER = rf"(?:hundred|thousand)(?: and(?= (?:{'|'.join(NUMBERS)})\b))?\b"
CAPITAL = r"capital|upper ?case|big"
LETTER_CASE = rf"{CAPITAL}|lower ?case|small|little"
_RADIO_ALPHABET = word_set(
    """alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar
    papa quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu"""
)
CHARACTERS = {
    "exclamation mark": "!", "exclamation point": "!", "exclamation": "!", "question mark": "?",
    "dollar sign": "$", "at sign": "@", "hash": "#", "star": "*", "underscore": "_", "dash": "-",
    **{word: word[0] for word in sorted(_RADIO_ALPHABET)},
}  # fmt: skip
# What people say about a password, and what forms and programs put in its place.
FUNCTION_WORDS = word_set(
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
    yours"""
)
ORDINARY = FUNCTION_WORDS | word_set(
    """above actually almost already anything available awful back bad behind below best better
    blank bool boolean broken case case-sensitive clear common complex confidential correct crucial
    default different difficult done dumb easier easy empty enough error essential everything
    everywhere expired false fine forgotten free gone good great hard hidden huh idea important
    incorrect inside int invalid kept key known later long longer lost mandatory many maybe missing
    n/a near necessary new next nil none nope nothing null obvious old open optional password
    private public ready right safe saved secret secure see short shown silly similar simple
    something somewhere sorry str string strong stronger stupid taken tbd terrible thank todo
    tricky true unavailable undefined unique unknown unsafe useless valid varchar visible wait weak
    whatever written wrong username user login email confirm forgot cancel submit sign"""
)
ORDINARY_FORM = (
    r"(?-i:[a-z-]{3,}(?:ed|(?<!f)ly|(?<!spr)(?<!rl)ing|able|ible|ive|less)|\w+n't|\w+'(?:s|ll|re"
    r"|d))"
)
FOREIGN_PREDICATES = (
    r"falsch|nicht|zu|sicher|abgelaufen|faux|trop|pas|incorrect[aeo]|muy|errad[ao]|sbagliata|fout"
    r"|niet|fel|vergessen|oublié|неверный|n[ãa]o"
)
AFTERTHOUGHT = (
    r" (?:and|but|so|if|with|all|no spaces?|one word|now|by the way|btw|for|because|in|ok(?:ay)?"
    r"|right|please|i think|from|until|at|on|again|today|though|like)\b"
)
MEASURE = (
    r"[.,:/]\d|%|st\b|nd\b|rd\b|th\b|[ -]?(?:digits?|char\w*|letters|times|years?|months?|days?"
    r"|hours?|minutes|seconds|lines|bits?|bytes|dollars|euros?|pounds|bucks|points|words|people|yen"
    r"|won|cents|rupees|[ap]m|[kmg]b|[mg]hz|mbps|mm|cm|km|kg|lbs"
    r"|met(?:re|er)s|feet|miles)\b"
)
RULE = r"\b(?:must|should|least|same|see|ask|enter|your|in|on|is|not|to)\b"
NOT_A_CARD = r"invoice|receipt|order|tracking|imei|serial|ref|trans\w*"
EXPIRY = r"exp\w*|valid thru"
CARD_NOUNS = r"card(?: number)?"
ID_NOUNS = r"ssn|social security|national insurance"
_POSSESSIVES = {"my": "me", "our": "me", "mine": "me"}
_WORDS_BEFORE = re.compile(r"(?:[^\W\d_][\w'&-]*[ _]?){1,6}$")
# Four digits that are a year, whatever PIN they resemble.
YEAR = (
    r"\b(?:in|since|until|of|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov"
    r"|dec)[a-z]*)(?: \d\d?,?)? (?:19|20)\d\d\D?$|(?:19|20)\d\d[/-]$|\d/(?:19|20)\d\d\D?$"
)


def describe(lead: str, noun: str) -> tuple[str, str]:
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
            if words and owner[0].isupper() and is_name(words[-1]):
                owner = f"{words[-1]} {owner}"
            break
        kept.insert(0, word)
    return " ".join([*kept, noun]), owner


def is_name(word: str) -> bool:
    return word.istitle() and word.lower() not in FUNCTION_WORDS


def word_classes(word: str) -> list[str]:
    """A noun is a likelier password than "slow" is, and a word in no dictionary likelier still."""
    return sorted(_dictionary(word.lower())) or ["joined" if is_joined(word.lower()) else "unknown"]


def is_joined(letters: str) -> bool:
    """Whether it is in no dictionary, but is made of words that are: "bluewhaletango"."""
    if _dictionary(letters):
        return False
    ends = [0]
    for end in range(3, len(letters) + 1):
        if any(3 <= end - start <= 12 and _dictionary(letters[start:end]) for start in ends):
            ends.append(end)
    return ends[-1] == len(letters)


def _dictionary(word: str) -> frozenset[str]:
    from lapel_shared.language.en.claims import lexicon  # late, as it brings the claims' grammar

    return lexicon.classes(word).union(["inflected"] if lexicon.is_inflected(word) else [])


_NOUNS = {
    "wifi_password": "Wi-Fi password", "id_number": "ID number", "phone": "phone number",
    "account_number": "account number", "membership_number": "membership number",
}  # fmt: skip
_THING = re.compile(r"(?i)\b(the|my|our|[a-z]+(?='s))(?:'s)? (?=((?:[a-z][a-z-]+\b ?){1,3}))")


def name_for(left: str, right: str, kind: str) -> tuple[str, str]:
    """Label and owner for a value with no label, from the nearest thing that its sentence names."""
    noun = _NOUNS.get(kind, kind)
    if re.search(r"(?i)question|maiden|memorable|answer", left + right) and kind == "password":
        noun = "security answer"
    before, after = list(_THING.finditer(left)), list(_THING.finditer(right))
    things = [(len(left) - each.end(2), each) for each in before]
    for _, thing in sorted([*things, *((m.start(), m) for m in after)], key=lambda each: each[0]):
        whose = thing[1]
        words = list(takewhile(_names_a_thing, thing[2].split()))
        if words and (whose.lower() in ("the", "my", "our") or whose.lower() not in FUNCTION_WORDS):
            owner = _POSSESSIVES.get(whose.lower(), "" if whose.lower() == "the" else whose)
            return f"{' '.join(words)} {noun}", owner
    opening = list(takewhile(_names_a_thing, re.findall(r"[\w-]+", left)[:3]))
    return " ".join([*opening, noun]), ""


def _names_a_thing(word: str) -> bool:
    word = word.lower()
    other = word in ("number", "combo", "pin", "id", "xxx") or any(map(str.isdigit, word))
    return len(word) > 1 and not other and word not in FUNCTION_WORDS and word not in FRAMING
