"""Errors that a person can act on. Each message is one line that names the cause and the cure."""

import importlib.util


class LapelError(Exception):
    """Something went wrong that the user can mend."""


class BadInput(LapelError):
    """One file or value cannot be used. The others in the same command are unaffected."""


class NotFound(LapelError):
    """No memory, user or device goes by that name."""


class MissingExtra(LapelError):
    """A feature needs packages that the base install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra. In Lapel's folder, run: pip install '.[{extra}]'"
        )


def safe_message(error: Exception) -> str:
    """The message of an error that is not ours could quote a memory."""
    return str(error) if isinstance(error, LapelError) else f"It failed ({type(error).__name__})."


def require_extra(feature: str, extra: str, *modules: str) -> None:
    """Check for the extra's modules without importing them."""
    if not all(map(importlib.util.find_spec, modules)):
        raise MissingExtra(feature, extra)
