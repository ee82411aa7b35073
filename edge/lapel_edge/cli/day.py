"""The timeline of a day."""

import click

from lapel_edge.cli.common import now_option, open_device, time_of
from lapel_shared.console import terminal
from lapel_shared.text.placeholders import without_ids


@click.command()
@click.argument("date", nargs=-1)
@now_option
def day(date: tuple[str, ...], now: str | None) -> None:
    """Show a day's events, and a summary. DATE is like 2026-03-10 or yesterday."""
    from lapel_edge.dialogue.asking import day_named
    from lapel_edge.life.day import timeline
    from lapel_edge.life.day.events import events_between
    from lapel_shared.language.when import describe

    device = open_device()
    span = day_named(device, " ".join(date), time_of(device, now))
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
