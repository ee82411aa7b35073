"""Finding the turns of a conversation in JSON Lines, JSON or a table, by their fields' names."""

import functools
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from lapel_edge.intake.readers.structured import levels, read_json
from lapel_edge.intake.readers.tables import OPENING_ROWS, read_table
from lapel_shared import language
from lapel_shared.errors import BadInput
from lapel_shared.system.files import tidied

_NAMES = {
    field: " ".join(columns.get(field, "") for columns in language.every("files.COLUMNS"))
    for field in language.table("files.COLUMNS")
}
_SHAPE = 'Write each line as {"id", "time", "speaker", "text"}.'
_TIME_OF_DAY = re.compile(
    rf"(?i)(?:{language.either('files.BEFORE_A_TIME')})?"
    r"\d\d?:\d\d[\d:.,]*\s?(?:[ap]\.?m\.?)?[Z\d:+ -]*"
)


class Turn(NamedTuple):
    number: int
    unit: str  # what the number counts
    id: str = ""
    time: str = ""
    speaker: str = ""
    text: str = ""
    fault: str = ""

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"


def turns_in_json_lines(text: str) -> list[Turn]:
    turns = []
    for number, row in enumerate(text.split("\n"), 1):
        if row.strip() and not row.lstrip().startswith(("#", "//")):
            try:
                turns.append(_from_object(read_json(row), number, "line"))
            except BadInput:
                turns.append(_from_object(None, number, "line"))
    return turns


def turns_in_json(value: Any) -> list[Turn]:
    """From the outermost arrays of turns. None are found in JSON of another kind."""
    for level in levels(value):
        arrays = [each for each in level if isinstance(each, list) and _holds_turns(each)]
        if arrays:  # Several are the parts of one long conversation.
            entries = (entry for array in arrays for entry in array)
            return [_from_object(each, n, "entry") for n, each in enumerate(entries, 1)]
    return []


def turns_in_table(text: str) -> list[Turn]:
    """From below the header. None are found in a table of another kind."""
    rows, delimiter = read_table(text)
    openings = enumerate(rows[:OPENING_ROWS])
    top = next((n for n, (_, cells) in openings if _is_turn(cells)), None)
    if top is None:
        return []
    header, turns = rows[top][1], []
    while not header[-1]:
        header.pop()
    last = len(header) - 1
    for number, cells in rows[top + 1 :]:
        if any(cells[last + 1 :]):
            if _fields(tuple(header))["text"] != header[last]:
                fault = "it has more cells than the header. Put its text in quotation marks."
                turns.append(Turn(number, "line", fault=fault))
                continue
            cells = [*cells[:last], f"{delimiter} ".join(filter(None, cells[last:]))]
        if cells[: last + 1] != header:  # files joined end to end repeat it
            row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
            turns.append(_from_object(row, number, "line"))
    if not turns:
        raise BadInput("it holds a header and no lines. Check that it was saved or copied whole.")
    return turns


def _holds_turns(array: list[Any]) -> bool:
    opening = array[:OPENING_ROWS]
    return 2 * sum(isinstance(each, dict) and _is_turn(each) for each in opening) > len(opening)


def _is_turn(names: Iterable[str]) -> bool:
    fields = _fields(tuple(names))
    return "text" in fields and not fields.keys().isdisjoint(("speaker", "time", "date"))


@functools.lru_cache(maxsize=64)
def _fields(names: tuple[str, ...]) -> dict[str, str]:
    """Each field's name in this file: "Start Time (s)" may stand for time."""
    bare = {re.sub(r"\([^()]*\)|[\W_]", "", name).casefold(): name for name in reversed(names)}
    return {
        field: bare[name]
        for field, known in _NAMES.items()
        for name in reversed(known.split())
        if name in bare
    }


def _from_object(written: Any, number: int, unit: str) -> Turn:
    if not isinstance(written, dict):
        return Turn(number, unit, fault=f"it is not a JSON object. {_SHAPE}")
    values = {field: written[name] for field, name in _fields(tuple(written)).items()}
    if isinstance(values.get("text", {}), dict | list):
        return Turn(number, unit, fault=f'it has no "text". {_SHAPE}')
    if isinstance(who := values.get("speaker"), dict):
        values["speaker"] = who.get(_fields(tuple(who)).get("speaker"))
    said = {field: tidied(str(value)) for field, value in values.items() if value is not None}
    date, time = said.pop("date", ""), said.pop("time", "")
    if date and (not time or _TIME_OF_DAY.fullmatch(time)):
        time = f"{date} {time}".strip()
    return Turn(number, unit, time=time, **said)
