"""Answers about the day and about what recurs, in English or Chinese."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from lapel_edge.device import Device
from lapel_edge.life.day import timeline, visits
from lapel_edge.life.day.deeds import gist
from lapel_edge.life.day.events import GAP, events_between, place_of
from lapel_edge.life.day.visits import Visit
from lapel_shared.answer import Answer
from lapel_shared.answer.wording import chinese_day
from lapel_shared.language.base.span import around
from lapel_shared.language.when import Span, describe
from lapel_shared.system.clock import spell_day, spell_time

_LONGEST_RECAP = timedelta(days=32)
_MOST_CITED = 20
_WEEK = timedelta(weeks=1).total_seconds()


def what_was_done(device: Device, span: Span | None, now: datetime, chinese: bool) -> Answer | None:
    span = span or around(now, "day")
    if span.end - span.start > _LONGEST_RECAP:
        return None
    margin = GAP if span.grain == "minute" else timedelta()  # "at 3pm" is not meant to the minute
    if not (events := events_between(device, span.start - margin, span.end + margin)):
        return None
    entries = timeline.entries(events, device.zone, chinese=chinese)
    text, cited = timeline.summary(entries, chinese=chinese)
    when = describe(span)
    opening = f"{span.text}：" if chinese and span.text else f"{when[0].upper()}{when[1:]}: "
    return Answer(opening + text, tuple(cited))


@dataclass(frozen=True)
class Recurrence:
    """A question of how often, if `counting`, or else of when last."""

    device: Device
    span: Span | None
    now: datetime
    chinese: bool
    counting: bool

    def of(self, subject: str, *, place: bool) -> Answer | None:
        if not (wanted := gist(subject)):
            return None
        mentioning = visits.mentions(self.device, wanted)
        if self.counting and not self.span and visits.is_stated(mentioning):
            return None
        stays = visits.to_place(self.device, wanted) if place or len(wanted) == 1 else []
        others = visits.doing(mentioning, wanted, self.now, seen=place)
        return self._told(visits.with_stays(stays, others))

    def here(self) -> Answer | None:
        """By the place's name if it has one, and otherwise by how it looks."""
        recent = (self.now - GAP, self.now + timedelta(seconds=1))
        sources = [
            m for m in self.device.store.memories(["episodic"], between=recent) if m.is_source
        ]
        name = next(filter(None, map(place_of, reversed(sources))), "")
        if wanted := gist(name):
            found = self._so_far(visits.to_place(self.device, wanted))
            opening = f"这里是{name}。" if self.chinese else f"This is {name}. "
        else:
            found = visits.to_this_scene(self.device, self.now)
            opening = "这里看起来眼熟。" if self.chinese else "This looks familiar. "
        if not found:
            return None
        if len(found) == 1:
            text = (
                "我没有你以前来过这里的记录。"
                if self.chinese
                else "I recall no earlier visit here."
            )
            return Answer(text, tuple(self.device.store.get_many([found[0].source])))
        told = self._told(found if self.counting else found[:-1])
        return Answer(opening + told.text, told.sources) if told else None

    def _so_far(self, found: Sequence[Visit]) -> list[Visit]:
        return [visit for visit in found if visit.start <= self.now.timestamp()]

    def _told(self, found: Sequence[Visit]) -> Answer | None:
        found = self._so_far(found)
        if self.span:
            start, end = self.span.start.timestamp(), self.span.end.timestamp()
            found = [visit for visit in found if visit.start < end and visit.end >= start]
        if not found:
            return None
        cited = reversed(found[-_MOST_CITED:] if self.counting else found[-1:])
        sources = tuple(self.device.store.get_many(visit.source for visit in cited))
        last = self._when(found[-1])
        last = f"上一次是{last}。" if self.chinese else f"The last time was {last}."
        return Answer(self._tally(found) + last if self.counting else last, sources)

    def _tally(self, found: Sequence[Visit]) -> str:
        count, first = len(found), datetime.fromtimestamp(found[0].start, self.device.zone)
        weeks = (self.now.timestamp() - found[0].start) / _WEEK
        rate = round(count / weeks) if weeks >= 2 and count >= 3 and not self.span else 0
        if self.chinese:
            since = self.span.text if self.span else f"{chinese_day(first)}以来"
            return f"{since}共{count}次" + (f"，大约每周{rate}次。" if rate else "。")
        since = f"({describe(self.span)})" if self.span else f"since {spell_day(first)}"
        usually = f", about {_times(rate)} a week" if rate else ""
        return f"{_times(count).capitalize()} {since}{usually}. "

    def _when(self, visit: Visit) -> str:
        time = datetime.fromtimestamp(visit.start, self.device.zone)
        if not visit.told:
            return f"{chinese_day(time)}{time:%H:%M}" if self.chinese else spell_time(time)
        if not self.chinese:
            return describe(visit.told)
        vague = visit.told.end - visit.told.start > timedelta(days=1)
        last_day = visit.told.end - timedelta(seconds=1)
        return chinese_day(time) + (f"至{chinese_day(last_day)}之间" if vague else "")


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
