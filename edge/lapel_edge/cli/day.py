"""The timeline of a day."""

from datetime import UTC, datetime

import click

from lapel_edge.cli.common import now_option, open_device, time_of
from lapel_shared import terminal
from lapel_shared.clock import parse_time
from lapel_shared.errors import BadInput
from lapel_shared.placeholders import without_ids
from lapel_shared.when import Span, describe, find_spans
from lapel_shared.when.span import around


@click.command()
@click.argument("date", nargs=-1)
@now_option
def day(date: tuple[str, ...], now: str | None) -> None:
    """Show a day's events, and a summary. DATE is like 2026-03-10 or yesterday."""
    from lapel_edge.day import timeline
    from lapel_edge.day.events import events_between

    device = open_device()
    span = _span(" ".join(date), (time_of(device, now) or device.now()).astimezone(device.zone))
    entries = timeline.entries(events_between(device, span.start, span.end), device.zone)
    summary, cited = timeline.summary(entries)
    if terminal.wants_json():
        terminal.print_json(
            {
                "date": span.start.date().isoformat(),
                "summary": summary,
                "sources": [memory.id for memory in cited],
                "events": [entry.as_dict() for entry in entries],
            }
        )
    elif not entries:
        terminal.say(f"Nothing was captured on {describe(span)}.")
    else:
        terminal.say(f"Timeline of {describe(span)}", bold=True)
        terminal.print_table(
            ["when", "source", "event"],
            ([entry.hours, entry.cited[0].id, without_ids(entry.text)] for entry in entries),
        )
        terminal.say(f"\n{without_ids(summary)}")


def _span(words: str, now: datetime) -> Span:
    if not words.strip():
        return around(now, "day")
    spans = find_spans(words, now, prefer="past")
    if len(spans) == 1 and spans[0].grain in ("day", "part"):
        return spans[0]
    try:
        return around(parse_time(words, now.tzinfo or UTC).astimezone(now.tzinfo), "day")
    except BadInput:
        raise BadInput(
            f"'{words}' is not one day. Write it like 2026-03-10 or yesterday."
        ) from None


COMMANDS = [day]
