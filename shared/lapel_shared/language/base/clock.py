"""Times of day, and how they settle on a day."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from lapel_shared.language.base.languages import table
from lapel_shared.language.base.reading import Phrase
from lapel_shared.language.base.span import Span, starting

# Hours from midnight. A night belongs to the day on which it begins.
MORNING, MIDDAY, AFTERNOON, EVENING, NIGHT = (5, 12), (11, 14), (12, 18), (17, 24), (18, 29)


@dataclass(frozen=True)
class Clock:
    """A time of day, a part of the day, or both."""

    hour: int | None = None
    minute: int | None = None
    part: tuple[int, int] | None = None
    certain: bool = False  # the hour is on the 24-hour clock
    days_away: int | None = None  # when the words name the day too, as "tonight" does
    needs_day: bool = False  # alone, it is a habit or a number: "in the morning", "at 10"

    def joined(self, other: "Clock") -> "Clock | None":
        """An hour with a part of the day; None unless there is one of each."""
        timed, vague = (self, other) if other.hour is None else (other, self)
        if timed.hour is None or vague.hour is not None or timed.part:
            return None
        return replace(timed, part=vague.part, days_away=vague.days_away, needs_day=False)

    def on(self, day: datetime) -> list[Span]:
        """What it may mean on the day that starts at `day`, likeliest first."""
        if self.hour is None:
            start, end = self.part or (0, 24)
            return [Span(day + timedelta(hours=start), day + timedelta(hours=end), "part")]
        return [
            starting(
                day + timedelta(hours=hour, minutes=self.minute or 0),
                "hour" if self.minute is None else "minute",
            )
            for hour in self._hours(self.hour)
        ]

    def _hours(self, hour: int) -> list[int]:
        if self.part and hour <= 12:
            middle = sum(self.part) / 2
            choices = (hour, hour + 24) if self.certain else range(hour % 12, 36, 12)
            return [min(choices, key=lambda choice: abs(choice - middle))]
        if self.certain or not 0 < hour < 12:
            return [hour]
        return [hour + 12] if hour < 7 else [hour, hour + 12]  # people meet in waking hours


Readings = tuple[list[tuple[Phrase, Span]], list[tuple[Phrase, Clock]]]


def part_of_day(p: Phrase) -> Clock:
    days, part = table("times.DAYS").get(p["day"]), table("times.PARTS")[p["part"]]
    if days == 0 and part == NIGHT and p.now.hour < 5 and p.direction == "past":
        days = -1  # the night is not over yet
    return Clock(part=part, days_away=days, needs_day=days is None)
