"""Reading a TOML settings file into a typed model, with errors that name the key."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from lapel_shared.errors import BadInput, LapelError
from lapel_shared.system.files import read_text, unfenced

_TYPESET = str.maketrans("“”„‘’\u00a0\u202f\u3000＝", '"""\'\'   =')


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


Settings = TypeVar("Settings", bound=Section)


def load_settings(path: Path, model: type[Settings]) -> Settings:
    """The file's settings, or the defaults if there is no file."""
    try:
        written = _parse(path) if path.exists() else {}
        return model.model_validate(_tidy(written, model, ""))
    except (tomllib.TOMLDecodeError, BadInput) as error:
        raise LapelError(f"{path}: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise LapelError(f"{path}: {key}: {first['msg'].removeprefix('Value error, ')}.") from None


def _parse(path: Path) -> dict[str, Any]:
    """TOML is UTF-8. What is not TOML may have been through a word processor or a chat."""
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError):
        return tomllib.loads("\n".join(map(_mended, unfenced(read_text(path)).split("\n"))))


def _mended(line: str) -> str:
    """Undo a word processor's quotes and spaces, but not in a sound line: it may be a password."""
    try:
        tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        line = line.translate(_TYPESET)
        return re.sub(r"(?i)^([\w .-]+= *)(true|false)\b", lambda m: m[1] + m[2].lower(), line)
    return line


def _tidy(written: dict[str, Any], model: type[Section], prefix: str) -> dict[str, Any]:
    """Forgive letter case and dashes in keys, and name the key that a misspelt one resembles."""
    tidy = {}
    for spelt, value in written.items():
        key = _bare(spelt)
        if key not in model.model_fields:
            likely = difflib.get_close_matches(key, model.model_fields, n=1)
            cure = f"Did you mean '{prefix}{likely[0]}'?" if likely else "Remove it."
            raise BadInput(f"'{prefix}{spelt}' is not a setting. {cure}")
        if key in tidy:
            raise BadInput(f"'{prefix}{key}' is set twice. Remove one.")
        kind = model.model_fields[key].annotation
        if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, Section):
            value = _tidy(value, kind, f"{prefix}{key}.")
        tidy[key] = _as_offered(value, kind)
    return tidy


def _as_offered(value: Any, kind: Any) -> Any:
    """One of a setting's fixed choices, however it was spelt. Free text is left as it is."""
    if isinstance(value, list):
        return [_as_offered(each, kind) for each in value]
    if isinstance(value, str):
        for choice in get_args(kind):
            if isinstance(choice, str | int) and _bare(str(choice)) == _bare(value):
                return choice
            if (inner := _as_offered(value, choice)) != value:
                return inner
    return value


def _bare(word: str) -> str:
    return re.sub(r"[\s-]+", "_", word.strip().lower())
