"""Credits are counted in hundredths. They are not money."""

import re

from lapel_shared.errors import BadInput

MOST_CENTS = 100_000_000
_AMOUNT = re.compile(r"\$?\s*([0-9]{1,9})(?:\.([0-9]{1,2}))?(?:\s*credits?)?", re.IGNORECASE)


def parse_credits(text: str) -> int:
    """ "$5" means five credits."""
    if text.strip().lower() == "free":
        return 0
    amount = _AMOUNT.fullmatch(text.strip())
    cents = int(amount[1]) * 100 + int((amount[2] or "").ljust(2, "0")) if amount else -1
    if not 0 <= cents <= MOST_CENTS:
        raise BadInput(f"Write credits like 5 or 4.50, up to {MOST_CENTS // 100:,}.")
    return cents


def spell_credits(cents: int) -> str:
    amount = f"{cents / 100:,.{2 if cents % 100 else 0}f}"
    return f"{amount} credit{'' if abs(cents) == 100 else 's'}"
