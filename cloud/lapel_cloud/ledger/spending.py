"""What each user's model calls have used, by UTC day and by agent."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from lapel_cloud.ledger.rows import Rows
from lapel_cloud.ledger.tables import spending


class Spent(NamedTuple):
    day: str
    agent: str
    calls: int
    input_tokens: int
    output_tokens: int
    usd: float


class Spending:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    def add(self, agent: str, input_tokens: int, output_tokens: int, usd: float) -> None:
        day = _day()
        used = {
            "calls": 1,
            "input_tokens": input_tokens,
            "output_tokens": output_tokens,
            "usd": usd,
        }
        summed = {name: spending.c[name] + amount for name, amount in used.items()}
        if not self._rows.update(
            spending, spending.c.day == day, spending.c.agent == agent, **summed
        ):
            self._rows.insert(spending, day=day, agent=agent, **used)

    def recent(self, days: int) -> list[Spent]:
        found = self._rows.select(spending, spending.c.day > _day(days))
        return sorted(Spent(*(getattr(row, name) for name in Spent._fields)) for row in found)

    def today(self) -> float:
        return sum(each.usd for each in self.recent(1))


def _day(ago: int = 0) -> str:
    return (datetime.now(UTC) - timedelta(days=ago)).date().isoformat()
