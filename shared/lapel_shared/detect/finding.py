"""What a detector reports."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lapel_shared.memory import Sensitivity


@dataclass(frozen=True, slots=True)
class Finding:
    """A secret at `text[start:end]`. The span covers the value alone, never its label."""

    start: int
    end: int
    kind: str
    value: str
    """As written, except that what was spoken or misread is put in its proper form."""
    sensitivity: "Sensitivity"
    label: str = ""
    """What the secret is ("bike lock PIN"). Safe to show: it holds no value."""
    owner: str = ""
    """Whose it is, where the text says so; "me" for the speaker."""
