"""Times of day, in both languages, and how they settle on a day."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from lapel_shared.language.when.chinese import NUMBER, number
from lapel_shared.language.when.english import NUMBER_WORDS
from lapel_shared.language.when.reading import Grammar, Phrase
from lapel_shared.language.when.span import Span, starting

# Hours from midnight. A night belongs to the day on which it begins.
_MORNING, _MIDDAY, _AFTERNOON, _EVENING, _NIGHT = (5, 12), (11, 14), (12, 18), (17, 24), (18, 29)
_PARTS = {
    "morning": _MORNING, "lunchtime": _MIDDAY, "afternoon": _AFTERNOON, "evening": _EVENING,
    "night": _NIGHT, "nite": _NIGHT, "凌晨": (0, 6), "早上": _MORNING, "早晨": _MORNING,
    "上午": _MORNING, "早": _MORNING, "中午": _MIDDAY, "下午": _AFTERNOON, "傍晚": _EVENING,
    "晚上": _NIGHT, "夜里": _NIGHT, "晚": _NIGHT, "夜": _NIGHT,
}  # fmt: skip
_DAYS = {"last ": -1, "this ": 0, "to": 0, "昨": -1, "今": 0, "明": 1}
_HOUR = rf"(?P<hour>[012]?\d|{'|'.join(NUMBER_WORDS[:12])})"
_ENDS_A_TIME = re.compile(
    r"$|[.,](?!\d)|[!?;)\n]| (?:on|in the|at|to|and|for|with|this|next|last|today|tonight"
    r"|tomorrow|tmrw?|yesterday|sharp|[a-z]+day)\b",
    re.I,
)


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


ENGLISH: Grammar[Clock] = Grammar(r"(?<![A-Za-z0-9_$£€¥#:])(?:{})(?![A-Za-z0-9_])")
CHINESE: Grammar[Clock] = Grammar()


@ENGLISH.rule(
    r"(?P<day>this )(?P<part>morning|lunchtime|afternoon|evening)",
    r"(?P<day>(?<!the )(?<!our )(?<!my )last |to)(?P<part>night|nite|evening)",
    r"(?:in the |at )?(?P<part>morning|lunchtime|afternoon|evening|night)",
)
@CHINESE.rule(
    r"(?P<day>[昨今明])(?P<part>晚上|早上|[早晚夜])",
    r"(?P<part>凌晨|早上|早晨|[上中下]午|傍晚|晚上|夜里)",
)
def _part(p: Phrase) -> Clock:
    days = _DAYS.get(p["day"])
    if days == 0 and _PARTS[p["part"]] == _NIGHT and p.now.hour < 5 and p.direction == "past":
        days = -1  # the night is not over yet
    return Clock(part=_PARTS[p["part"]], days_away=days, needs_day=days is None)


@ENGLISH.rule(r"(?:at )?(?P<word>noon|midday|midnight)")
def _noon_or_midnight(p: Phrase) -> Clock:
    hour = 24 if p["word"] == "midnight" else 12
    return Clock(hour, 0, certain=True, needs_day=not p.match[0].lower().startswith("at"))


@ENGLISH.rule(
    r"(?P<at>(?:at|by|around) (?:about |around )?)?"
    r"(?:(?P<fraction>half past|quarter past|quarter to) )?"
    rf"(?<!\d[.,]){_HOUR}(?:(?P<mark>[:.])(?P<minute>[0-5]\d)(?::[0-5]\d)?)?"
    r"(?: ?(?P<half>[ap])(?:m|\.m\.?)| (?P<oclock>o['’]?clock))?"
)
def _english_time(p: Phrase) -> Clock | None:
    hour = int(p["hour"]) if p["hour"].isdigit() else NUMBER_WORDS.index(p["hour"]) + 1
    minute = int(p["minute"]) if p["minute"] else None
    plain = bool(p["half"] or p["oclock"] or p["fraction"] or (p["at"] and p["mark"] == ":"))
    if hour > (12 if p["half"] else 23):
        return None
    if not (plain or p["mark"] == ":" or (p["at"] and _ENDS_A_TIME.match(p.after))):
        return None
    if p["fraction"]:
        minute = {"half past": 30, "quarter past": 15, "quarter to": -15}[p["fraction"]]
    if p["half"]:
        hour = hour % 12 + (12 if p["half"] == "p" else 0)
    appointment = re.search(r"\b(?:remind|wake|meet|call|see you|alarm)", p.before[-60:], re.I)
    plain = plain or bool(appointment and p["at"] == "at " and not p["mark"])
    certain = bool(p["half"]) or p["hour"].startswith("0")
    return Clock(hour, minute, certain=certain, needs_day=not plain)


@CHINESE.rule(
    rf"(?P<hour>{NUMBER})[点时](?![点儿])(?:(?P<word>半|一刻|三刻|钟|整)|(?P<minute>{NUMBER})分?)?"
)
def _chinese_time(p: Phrase) -> Clock | None:
    hour = number(p["hour"])
    minute = (
        number(p["minute"]) if p["minute"] else {"半": 30, "一刻": 15, "三刻": 45}.get(p["word"])
    )
    if hour > 24 or (minute or 0) > 59:
        return None
    if p.match[0] == "一点" and not p.before.endswith(tuple(_PARTS)):
        return None  # "a little"
    return Clock(hour, minute, needs_day=not p["word"])
