"""Reading a TOML settings file into a typed model, with errors that name the key."""

import difflib
import tomllib
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from lapel_shared.errors import BadInput, LapelError
from lapel_shared.files import read_text


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


Settings = TypeVar("Settings", bound=Section)


def load_settings(path: Path, model: type[Settings]) -> Settings:
    """The file's settings, or the defaults if there is no file."""
    try:
        written = tomllib.loads(read_text(path)) if path.exists() else {}
        return model.model_validate(_tidy(written, model, ""))
    except (tomllib.TOMLDecodeError, BadInput) as error:
        raise LapelError(f"{path}: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        raise LapelError(f"{path}: {key}: {first['msg'].removeprefix('Value error, ')}.") from None


def _tidy(written: dict[str, Any], model: type[Section], prefix: str) -> dict[str, Any]:
    """Forgive letter case and dashes in keys, and name the key that a misspelt one resembles."""
    tidy = {}
    for spelt, value in written.items():
        key = spelt.strip().lower().replace("-", "_").replace(" ", "_")
        if key not in model.model_fields:
            likely = difflib.get_close_matches(key, model.model_fields, n=1)
            cure = f"Did you mean '{prefix}{likely[0]}'?" if likely else "Remove it."
            raise BadInput(f"'{prefix}{spelt}' is not a setting. {cure}")
        kind = model.model_fields[key].annotation
        if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, Section):
            value = _tidy(value, kind, f"{prefix}{key}.")
        tidy[key] = value
    return tidy
