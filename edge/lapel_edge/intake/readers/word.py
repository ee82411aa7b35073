"""DOCX as Markdown: paragraphs, headings, lists and tables, with tracked changes accepted."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml import etree

from lapel_edge.intake.readers import limits
from lapel_edge.intake.readers.tables import table_text
from lapel_shared.errors import BadInput

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OpcError)
_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "p": "\n"}
# Properties hold tab stops, and the other two hold a second copy of some text.
_UNREAD = {"pPr", "moveFrom", "Fallback"}


def read_docx(path: Path) -> str:
    limits.check_file(path, limits.FILE_MEGABYTES)
    with path.open("rb") as file:
        if file.read(4) == _COMPOUND_FILE:
            raise BadInput("it is encrypted, or an old .doc. Save it as DOCX with no password.")
        try:
            _check_expansion(zipfile.ZipFile(file).infolist())
            document = docx.Document(file)
            styles = {style.style_id: style.name or "" for style in document.styles}
            return "\n\n".join(filter(None, _blocks(document.element, styles)))
        except (*_DAMAGE, etree.XMLSyntaxError) as error:
            if "depth" in str(error):
                raise limits.too_deep() from None
            raise BadInput("it is damaged or is not a DOCX. Copy or save it again.") from None


def _check_expansion(parts: list[zipfile.ZipInfo]) -> None:
    markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
    limits.check_size(markup, limits.MARKUP_MEGABYTES, " of XML when unzipped")
    limits.check_size(sum(part.file_size for part in parts), limits.FILE_MEGABYTES, " unzipped")


def _blocks(parent: Any, styles: dict[str, str]) -> Iterator[str]:
    for block in _outermost(parent, "p", "tbl"):
        if _name(block) == "tbl":
            rows = (_outermost(row, "tc") for row in _outermost(block, "tr"))
            yield table_text([[_text(cell) for cell in row] for row in rows])
        elif text := _text(block).strip():
            style = styles.get(block.style, "").lower()
            if heading := re.fullmatch(r"title|heading (\d)", style):
                yield f"{'#' * int(heading[1] or 1)} {text}"
            elif style.startswith("list") or block.find(f"*/{qn('w:numPr')}") is not None:
                yield f"- {text}"
            else:
                yield text


def _outermost(parent: Any, *names: str) -> Iterator[Any]:
    """Looks through wrappers, such as the content controls of a form."""
    for child in parent:
        yield from [child] if _name(child) in names else _outermost(child, *names)


def _text(element: Any) -> str:
    if (name := _name(element)) in _UNREAD:
        return ""
    if name == "t":
        return element.text or ""
    return "".join(map(_text, element)) + _MARKS.get(name, "")


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
