"""Credentials that announce themselves: prefixed keys, key blocks, URLs with a password."""

import re
from collections.abc import Iterator

from lapel_shared.detect.context import HIDDEN
from lapel_shared.detect.finding import Finding

_PREFIXED = {
    "AWS access key": r"(?:AKIA|ASIA)[A-Z0-9]{16}",
    "GitHub token": r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}",
    "GitLab token": r"glpat-[\w-]{16,}",
    "Google API key": r"AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}",
    "Slack token": r"xox[abeprs]-[\w-]{10,}|https://hooks\.slack\.com/services/[\w/]{20,}",
    "Stripe key": r"[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_\w{20,}",
    "API key": r"sk-(?=[\w-]{0,60}[0-9A-Z])[\w-]{16,}|(?:hf|npm|gsk|shpat|dop_v1)_[A-Za-z0-9]{28,}"
    r"|pypi-[\w-]{40,}|SG\.[\w-]{16,}\.[\w-]{16,}",
    "access token": r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",
    "secret key": r"AGE-SECRET-KEY-1[A-Z0-9]{50,}|xprv[A-Za-z0-9]{100,}",
    # On a screen it wraps over several lines, and OCR confuses l, I and 1.
    "Lapel invite": r"[lLI1]ape[lI1]{2}: ?[\w-]{12,}"
    r"(?:(?:\s{1,9}[\w-]{16,})+(?:\n[\w-]+(?![^\n]))?)?",
}
_KEY = re.compile(rf"(?<![\w-])(?:{'|'.join(f'({p})' for p in _PREFIXED.values())})", re.ASCII)
_LONG_WORD = re.compile(r"[\w./-]{15}", re.ASCII)
# A block that was cut off before its END line is still a key.
_BLOCK = re.compile(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:(?!-----)[^\ufffc]){0,20000}+-----END [A-Z0-9 ]{0,50}-----"
    r"|(?:\s{1,9}[A-Za-z0-9+/=]{16,})+)"
)
_URL_PASSWORD = re.compile(rf"://[^\s:/@]{{0,100}}:([^\s/{HIDDEN}]{{1,200}})@([\w.-]{{1,100}})")
_USER_OPTION = re.compile(
    rf" (?:-u|--user) ['\"]?[A-Za-z][\w.@-]{{0,60}}:([^\s'\"${HIDDEN}]{{4,200}})"
)
_URL_TOKEN = re.compile(
    r"(?i)[?&#](?:\w{0,20}(?:token|secret|password|signature)|(?:api_?)?key|pwd|sig)"
    rf"=([^\s&#\"'<>){HIDDEN}]{{6,2000}})"
)


def find(text: str) -> Iterator[Finding]:
    if _LONG_WORD.search(text):
        for key in _KEY.finditer(text):
            label = list(_PREFIXED)[(key.lastindex or 1) - 1]
            yield Finding(*key.span(), "key", key[0], "high", label)
    for block in _BLOCK.finditer(text):
        yield Finding(*block.span(), "key", block[0], "high", "private key")
    for url in _URL_PASSWORD.finditer(text):
        if not url[1].startswith(("$", "<", "{", "*")):
            yield Finding(*url.span(1), "password", url[1], "high", f"password for {url[2]}")
    for option in _USER_OPTION.finditer(text):
        yield Finding(*option.span(1), "password", option[1], "high", "password")
    for url in _URL_TOKEN.finditer(text):
        token = url[1].rstrip(".,")
        if not token.startswith(("$", "{")):
            yield Finding(url.start(1), url.start(1) + len(token), "key", token, "high", "link key")
