"""Text as it is shown to a person."""

import re

# Remembered text comes from the world, and must not drive the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    return _CONTROL.sub("", text)


def indented(text: str, bar: str = "│") -> str:
    """So that a stranger's words cannot pass for a line of ours, such as a price."""
    return "\n".join(f"  {bar} {line}" for line in text.splitlines())


def count(number: float, noun: str, plural: str = "") -> str:
    return f"{number:,.15g} {noun if number == 1 else plural or noun + 's'}"
