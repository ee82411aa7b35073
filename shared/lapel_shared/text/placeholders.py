"""What stands in a text where a secret was: `[vault:email:ID]`, ID being the vault entry's."""

import re
from collections.abc import Callable

from lapel_shared.system.ids import ID_PATTERN

PLACEHOLDER = re.compile(rf"\[vault:(?P<kind>[a-z_]+):(?P<id>{ID_PATTERN})\]")


def placeholder(kind: str, entry_id: str) -> str:
    return f"[vault:{kind}:{entry_id}]"


def entry_ids(text: str) -> list[str]:
    return [match["id"] for match in PLACEHOLDER.finditer(text)]


def fill(text: str, value_of: Callable[[str, str], str]) -> str:
    """Replace each placeholder with `value_of(kind, entry_id)`."""
    return PLACEHOLDER.sub(lambda match: value_of(match["kind"], match["id"]), text)


def without_ids(text: str) -> str:
    """The text as it should be read aloud or embedded: `[email]` for each placeholder."""
    return fill(text, lambda kind, _: f"[{kind.replace('_', ' ')}]")
