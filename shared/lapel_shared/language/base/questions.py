"""What each language's `questions` and `quantities` find in a text."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

Kind = Literal[
    "steps", "amount", "duration", "age", "count", "date", "place", "person", "colour", "reason",
    "whether", "thing",
]  # fmt: skip
"""The sort of detail that is asked for."""

Operation = Literal[
    "compare", "between", "since", "former", "before", "after", "difference", "average", "most",
    "count", "sum", "first", "last", "list", "",
]  # fmt: skip
"""What code must do with several memories. A plain look-up has none."""

MONEY, TIME, LENGTH, WEIGHT = "money", "time", "length", "weight"


@dataclass(frozen=True)
class Term:
    word: str
    forms: frozenset[str]  # any of these in a memory matches it
    weight: float = 1.0
    required: bool = False
    is_verb: bool = False  # the asker's own deed, which a jotted note leaves unsaid


@dataclass(frozen=True)
class Quantity:
    text: str
    value: Decimal
    unit: str = ""  # "$", "minute" or "mile", or else the word that follows
    dimension: str = ""
    size: Decimal = Decimal(1)  # of its unit, in minutes, metres or grams
    otherwise: Decimal | None = None  # "three twenty five" is 3.25, or else 325

    @property
    def is_price_like(self) -> bool:
        """As "58.50" and "three twenty five" are, with no word for money."""
        return not self.dimension and bool(self.otherwise or self.value % 1)
