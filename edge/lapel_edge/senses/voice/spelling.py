"""Rewriting an answer so that its emails, codes and long numbers can be taken down by ear."""

import re

_SIGNS = {
    "@": ("at", "艾特"), ".": ("dot", "点"), "-": ("dash", "横线"), "_": ("underscore", "下划线"),
    "+": ("plus", "加"), "/": ("slash", "斜线"), "!": ("exclamation mark", "感叹号"),
    "#": ("hash", "井号"), "$": ("dollar", "美元符号"), "%": ("percent", "百分号"),
    "&": ("ampersand", "和号"), "*": ("star", "星号"), "?": ("question mark", "问号"),
    "=": ("equals", "等号"), ":": ("colon", "冒号"), "^": ("caret", "脱字符"),
    "~": ("tilde", "波浪号"),
}  # fmt: skip
_CHINESE = re.compile(r"[\u3400-\u9fff]")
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
_NAMES_A_CODE = re.compile(r"(?i)\b(?:pin|code|pass\w+|number|combination|cvv)\b|密码|号码")
_AFTER_PASSWORD = re.compile(r"(?i)(?:password(?: for [^.:]{1,40})?(?: is:?|:)|密码[是为：]) ?$")
_ENDS = re.compile(r"[.。]?(?:$|(?<=[.。]) )")
_COUNTS = re.compile(r"(?i) ?(?:[年元米个人]|(?:dollar|euro|pound|step|metre|meter|mile)s\b)")


def is_chinese(text: str) -> bool:
    return bool(_CHINESE.search(text))


def speakable(text: str) -> str:
    """Dates, times, amounts and small numbers are left for the voice to read as it would."""
    text = " ".join(text.split())
    chinese, coded = is_chinese(text), bool(_NAMES_A_CODE.search(text))

    def spoken(match: re.Match[str]) -> str:
        token = match[0]
        if match["email"]:
            name, _, domain = token.lower().partition("@")
            host, _, ending = domain.partition(".")
            ending = ending.replace(".", f" {_SIGNS['.'][chinese]} ")
            return f"{_spell(f'{name}@{host}.', chinese)}, {ending}"
        if match["digits"]:
            return ", ".join(_spell(part, chinese, " ") for part in re.findall(r"\+?\d+", token))
        if _AFTER_PASSWORD.search(text, 0, match.start()) and _ENDS.match(text, match.end()):
            return _spell(token, chinese, " " if token.isdigit() else ", ")
        if match["date"] or not any(character.isdigit() for character in token):
            return token
        if token.isdigit():
            count = len(token) < 3 or _COUNTS.match(text, match.end())
            ordinary = count or (not coded and (len(token) == 3 or _YEAR.fullmatch(token)))
            return token if ordinary else _spell(token, chinese, " ")
        return token if _QUANTITY.fullmatch(token) else _spell(token, chinese)

    return _TOKEN.sub(spoken, text)


def _spell(token: str, chinese: bool, gap: str = ", ") -> str:
    mixed_case = token not in (token.lower(), token.upper())

    def name(character: str) -> str:
        if character in _SIGNS:
            return _SIGNS[character][chinese]
        if mixed_case and character.isupper():
            return f"{'大写' if chinese else 'capital'} {character}"
        return character.upper()

    return gap.join(map(name, token))
