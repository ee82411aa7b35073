"""Tables: reading delimited text, and writing any table so that the guard can read it."""

import csv
import functools
import io
import itertools
import re
from collections.abc import Iterator

from lapel_edge.intake.readers import limits
from lapel_shared.detect import find_secrets
from lapel_shared.errors import BadInput

Row = tuple[int, list[str]]  # with the number of its first line

OPENING_ROWS = 50  # The header is among these, below any title.
_DELIMITERS = ",;\t|"
_LONGEST_LABEL = 40
_HEADING = re.compile(
    r"(?i)(?:user ?)?name|user|login|account|site|website|url|service|notes?|for|use|owner|date"
)


def read_table(text: str) -> tuple[list[Row], str]:
    """The rows that are not blank, and their delimiter."""
    csv.field_size_limit(limits.TRANSCRIPT_MEGABYTES << 20)
    if declared := re.match(r'(?i)"?sep=(.)"? *(?=\n)', text):  # Excel's hint
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(text[: 1 << 16], each))
    try:
        return list(_rows(text, delimiter, strict=True)), delimiter
    except BadInput:
        if delimiter != "\t":
            raise
    # Many who write tabs never quote, so a quotation mark is then part of the text.
    return list(_rows(text, delimiter, quoted=False)), delimiter


def _fit(opening: str, delimiter: str) -> tuple[int, int]:
    """How many rows it cuts to the same width, and that width."""
    widths = [len(row) for _, row in itertools.islice(_rows(opening, delimiter), OPENING_ROWS)]
    return max(((widths.count(width), width) for width in widths if width > 1), default=(0, 0))


def _rows(text: str, delimiter: str, *, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        (line.rstrip(" \n") + "\n" for line in io.StringIO(text)),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    number = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield number, [cell.strip() for cell in cells]
            number = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            f"line {number}: its quotation marks do not pair up. Mend them, or export it again."
        ) from None


def table_text(rows: list[list[str]]) -> str:
    """A row a line. The guard knows a password by its label, so that is put beside it."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [sum(map(bool, row)) for row in rows[:OPENING_ROWS]]
    # The first wide row is the header. Any above it are titles.
    top = next((n for n, width in enumerate(widths) if width > max(widths) / 2), 0)
    has_header = bool(rows) and not _is_labelled_value(rows[top])
    lines = []
    for number, row in enumerate(rows):
        header = rows[top] if has_header and number > top else []
        cells: list[str] = []
        for column, cell in enumerate(row):
            above = header[column] if column < len(header) else ""
            is_pair = column % 2 and len(row) <= 4 and not (has_header and number == top)
            if cell and is_pair and _announces_secret(row[column - 1]):
                cells[-1] = f"{cells[-1].rstrip(':：')}: {cell}"
            else:
                cells.append(f"{above}: {cell}" if cell and _announces_secret(above) else cell)
        lines.append(" | ".join(cells).strip(" |"))
    return "\n".join(filter(None, lines))


def _is_labelled_value(row: list[str]) -> bool:
    """A table of two columns may have its labels down the side."""
    if len(row) != 2 or _HEADING.fullmatch(row[1]):
        return False
    return _announces_secret(row[0]) and not _announces_secret(row[1])


def _announces_secret(label: str) -> bool:
    return 0 < len(label) <= _LONGEST_LABEL and _is_cue(label.rstrip(":："))


@functools.lru_cache(maxsize=256)
def _is_cue(label: str) -> bool:
    samples = (f"{label}: {value}" for value in ("482", "4821", "48213957"))
    found = (each for text in samples for each in find_secrets(text, judge=False))
    return any(each.start > len(label) for each in found)
