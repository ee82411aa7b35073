"""A user's devices, their waiting batches and their last 30 days, as the Sync page tells them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from lapel_cloud.dashboard.charts import DAYS, DayChart, by_day
from lapel_cloud.ledger import UserLedger
from lapel_cloud.ledger.accounts import PairedDevice
from lapel_cloud.ledger.inbox import Backlog, Batch
from lapel_cloud.ledger.reports import Contact, Report

_SILENCE = timedelta(minutes=5)  # a running device calls every minute


class Standing(NamedTuple):
    device: PairedDevice
    contact: Contact | None
    waiting: Backlog

    @property
    def report(self) -> Report | None:
        return self.contact.report if self.contact else None

    @property
    def state(self) -> str:
        """A device that dies cannot say so, and its last word must not pass for the present."""
        if not self.contact:
            return "never_synced"
        state = self.report.state if self.report else "unknown"
        is_silent = datetime.now(UTC) - self.contact.time > _SILENCE
        return "out_of_touch" if is_silent and state not in ("not_running", "unknown") else state

    @property
    def backlog(self) -> int:
        return self.waiting.captures + (self.report.unsent if self.report else 0)


class Queued(NamedTuple):
    batch: Batch
    due: datetime | None  # None once its time has come


class Frames(NamedTuple):
    chart: DayChart | None
    seen: int
    kept: int


class Spend(NamedTuple):
    chart: DayChart | None
    today: str
    total: str
    calls: int


def standings(user_ledger: UserLedger, devices: Sequence[PairedDevice]) -> list[Standing]:
    contacts, backlogs = user_ledger.reports.contacts(), user_ledger.inbox.backlogs()
    return [Standing(d, contacts.get(d.id), backlogs.get(d.id, Backlog())) for d in devices]


def queued(batches: Iterable[Batch]) -> list[Queued]:
    now = datetime.now(UTC).timestamp()
    return [
        Queued(each, datetime.fromtimestamp(each.due, UTC) if each.due > now else None)
        for each in batches
    ]


def frames(devices: Iterable[Standing], today: date) -> Frames:
    """Of all together. A revoked one is left out: paired anew, it reports the same days again."""
    reports = [each.report for each in devices if each.report and not each.device.revoked]
    seen, kept = Counter[date](), Counter[date]()
    for day in (day for report in reports for day in report.days):
        if 0 <= (today - day.date).days < DAYS:
            seen[day.date] += day.seen
            kept[day.date] += day.kept
    values = {day: (seen[day], kept[day]) for day in seen}
    chart = by_day(["Seen", "Kept"], values, "{:,.0f}".format, today=today)
    return Frames(chart, seen.total(), kept.total())


def spend(user_ledger: UserLedger, budget: float) -> Spend:
    """By UTC day, as the budget is."""
    today, recent = datetime.now(UTC).date(), user_ledger.spending.recent(DAYS)
    usd: dict[date, list[float]] = {}
    for each in recent:
        if each.usd:
            usd.setdefault(date.fromisoformat(each.day), [0])[0] += each.usd
    limit = budget if math.isfinite(budget) else None
    return Spend(
        chart=by_day(["Spent"], usd, dollars, today=today, limit=limit, least_top=0.02),
        today=dollars(usd.get(today, [0])[0]),
        total=dollars(sum(each.usd for each in recent)),
        calls=sum(each.calls for each in recent),
    )


def dollars(usd: float) -> str:
    """A call can cost less than a cent."""
    return f"${usd:.4f}" if 0 < usd < 0.00995 else f"${usd:,.2f}"
