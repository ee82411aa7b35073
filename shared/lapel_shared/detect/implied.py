"""Secrets with no cue word beside them: the layout gives them away."""

import re
from collections.abc import Iterator

from lapel_shared import language
from lapel_shared.detect import cues, values
from lapel_shared.detect.context import before, describe
from lapel_shared.detect.finding import Finding
from lapel_shared.detect.values import Link

_NAME_AND_PASSWORD = re.compile(
    r"(?i)\b(?:(?P<wifi>wi-?fi|wlan|ssid|network)|log-?in|credentials|creds)(?: for \w{1,20})?"
    r"(?: is| are|:| ) ?(?P<name>[^\s/]{1,60})(?: / |(?(wifi)\s{1,4}(?:key|code)[: ]\s{0,3}|, ))"
)
_TABLE = re.compile(r"^(\|.*)\n\|[ :|-]+\r?\n((?:\|.*\n?)+)", re.MULTILINE)
_CELL = re.compile(r"\| *+((?:\\.|[^|\n])*+)")


def find(text: str) -> Iterator[Finding]:
    if not language.pattern("secrets.IMPLIED_CUE", re.NOFLAG).search(text.lower()):
        return
    for pair in _NAME_AND_PASSWORD.finditer(text):
        if value := values.read("password", text, pair.end(), Link.ADJACENT):
            kind = "wifi_password" if pair["wifi"] else "password"
            label, owner = describe(before(text, pair.start()), "password")
            if pair["wifi"]:
                label = f"Wi-Fi password for {pair['name']}"
            yield Finding(value.start, value.end, kind, value.text, "high", label, owner)
    for pair in language.pattern("secrets.USER_AND_PASSWORD").finditer(text):
        if value := values.read("password", text, pair.end(), Link.STATED):
            yield Finding(value.start, value.end, "password", value.text, "high", "password")
    if "\n|" in text:
        for table in _TABLE.finditer(text):
            yield from _columns(text, table)


def _columns(text: str, table: re.Match[str]) -> Iterator[Finding]:
    """The cells of a Markdown table that stand under a heading such as "Password"."""
    secret_columns = {}
    for column, heading in enumerate(cell.strip() for cell in _CELL.findall(table[1])):
        for cue, _, end in cues.find(heading):
            if end == len(heading) and not cue.loose:
                secret_columns[column] = cue, heading
    if not secret_columns:
        return
    for row in re.compile(".+").finditer(text, *table.span(2)):
        cells = list(_CELL.finditer(text, *row.span()))
        for column, cell in enumerate(cells):
            if column in secret_columns:
                cue, heading = secret_columns[column]
                if value := values.read(cue.shape, text, cell.start(1), Link.ASSIGNED):
                    thing = "" if 0 in secret_columns else cells[0][1].strip()[:40]
                    label = f"{thing} {heading}".strip()
                    yield Finding(*value[:2], cue.kind, value.text, cue.sensitivity, label)
