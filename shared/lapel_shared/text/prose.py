"""Cutting text into sentences, and taking Markdown's marks off it."""

import re
from collections.abc import Iterator

HAN = re.compile("[\u3400-\u9fff]")
HEADING = re.compile(r"\s{0,3}#{1,6}\s+")
ITEM = re.compile(
    r"(?P<indent>\s*)(?:(?:(?i:step) ?(?P<step>\d{1,2})[.:)]?|\(?(?P<number>\d{1,2})[.)、）:](?!\d)"
    r"|(?:第|步骤)[一二三四五六七八九十\d]+步?[:：、，]|[一二三四五六七八九十]、)\s*"
    r"|(?P<bullet>[-*+]\s+|[•·▪●]\s*))(?:\[[ xX]\]\s*)?(?P<text>\S.*)"
)

_BREAK = re.compile(
    r"(?<=[。！？])|(?<=[.!?…])(?<!\b[DM]r\.)(?<!\bM[rs]s\.)(?<!\bMs\.)(?<!\bSt\.)(?<!\bProf\.)"
    r"(?<!\b[A-Z]\.)(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)\s+|\n"
)
_LINK = re.compile(r"!?\[(?!vault:)([^\[\]\n]*)\]\([^()\n]*\)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=\S)([^*\n]{1,300}?)(?<=\S)\1(?![\w*])")
_MARKS = re.compile(r"`+|~~|\*\*|</?[a-zA-Z][a-zA-Z0-9]*(?: [^<>\n]*)?/?>")
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---\n|<!--.*?(?:-->|\Z)", re.S)


def sentences(text: str) -> list[str]:
    return [sentence for piece in _BREAK.split(text) if (sentence := piece.strip())]


def unmarked(line: str) -> str:
    """A line without links, emphasis or tags. Placeholders pass untouched."""
    return " ".join(_MARKS.sub("", _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", line))).split())


def lines(markdown: str) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is fenced code. Underlined headings come as `#` headings."""
    rows = _FRONT_MATTER.sub("", markdown.replace("\r\n", "\n")).splitlines()
    fenced = False
    for row, below in zip(rows, [*rows[1:], ""], strict=False):
        if row.lstrip().startswith(("```", "~~~")):
            fenced = not fenced
        elif fenced:
            yield row, True
        elif _is_rule(row):
            yield "", False
        else:
            underlined = row.strip() and _is_rule(below) and not ITEM.match(row)
            yield (f"# {row}" if underlined and not HEADING.match(row) else row), False


def paragraphs(markdown: str) -> list[str]:
    """A document's own prose, unwrapped: no headings, code, tables or block quotes."""
    found = [""]
    for line, code in lines(markdown):
        if code or not line.strip() or HEADING.match(line) or line.lstrip()[0] in "|>":
            found.append("")
        elif item := ITEM.match(line):
            found.append(item["text"])
        elif len(found[-1]) < 50 and not line.lstrip()[0].islower():  # too short to have wrapped
            found.append(line)
        else:
            found[-1] += f" {line}"
    return [text for paragraph in found if (text := unmarked(paragraph))]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_rule(row: str) -> bool:
    return bool(re.fullmatch(r"[-=*_]{3,}", row.strip()))
