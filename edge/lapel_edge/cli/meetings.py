"""Starting, ending and reading meetings."""

from typing import TYPE_CHECKING, Any

import click

from lapel_edge.cli.common import open_device
from lapel_shared.console import terminal
from lapel_shared.errors import LapelError, NotFound
from lapel_shared.memory import Memory
from lapel_shared.system.files import storable
from lapel_shared.text.placeholders import without_ids

if TYPE_CHECKING:
    from lapel_edge.device import Device


@click.group(cls=terminal.Commands)
def meeting() -> None:
    """Record a meeting, and read its key points, decisions and action items.

    \b
    lapel meeting start Battery review
    lapel meeting stop
    lapel add standup.vtt
    lapel meeting show
    """


@meeting.command()
@click.argument("title", nargs=-1)
def start(title: tuple[str, ...]) -> None:
    """Start a meeting. `lapel run` listens until it ends, even with ambient listening off."""
    from lapel_edge.dialogue.handlers import meetings

    device = open_device()
    told = meetings.start(device, storable(" ".join(title)), device.now()).text
    terminal.report({"started": True}, f"{told} It is heard while lapel run is running.")


@meeting.command()
def stop() -> None:
    """End the meeting, and write it up."""
    from lapel_edge.dialogue.handlers import meetings
    from lapel_edge.intake.recorder import index_new_memories

    device = open_device()
    if not (ended := meetings.stop(device, device.now())):
        raise LapelError("No meeting is going on. Start one with lapel meeting start.")
    index_new_memories(device)
    terminal.report({"id": next((each.id for each in ended.sources), None)}, ended.text)


@meeting.command("list")
def list_meetings() -> None:
    """List the meetings, oldest first."""
    from lapel_edge.life.meetings import records

    device = open_device()
    episodes = _episodes(device)
    if terminal.wants_json():
        terminal.print_json([_described(device, each) for each in episodes])
        return
    if episodes:
        terminal.print_table(
            ["id", "ended", "meeting"],
            (
                [each.id, f"{each.time:%Y-%m-%d %H:%M}", without_ids(each.text.partition("\n")[0])]
                for each in episodes
            ),
        )
    if records.current(device, device.now()):
        terminal.say("A meeting is going on now.")
    elif not episodes:
        terminal.say("No meetings yet. Start one, or add its recording or subtitles.")


@meeting.command()
@click.argument("memory_id", metavar="[ID]", required=False)
@click.option("--transcript", is_flag=True, help="Print every line too.")
def show(memory_id: str | None, transcript: bool) -> None:
    """Show a meeting's minutes: those of the last one, unless given an id."""
    device = open_device()
    episodes = _episodes(device)
    if memory_id:
        wanted = device.store.find(memory_id)
        episodes = [each for each in episodes if wanted.id in (each.id, *each.sources)]
    if not episodes:
        raise NotFound("There is no such meeting. See lapel meeting list.")
    shown, text = _described(device, episodes[-1]), episodes[-1].text
    if transcript and (whole := device.store.get(shown["transcript"] or "")):
        shown["content"] = whole.as_dict()["content"]
        text += f"\n\n{shown['content']}"
    terminal.report(shown, device.vault.fill(text))


def _episodes(device: "Device") -> list[Memory]:
    from lapel_edge.life.meetings.writing import write_up
    from lapel_shared.answer.records.meetings import meetings_in

    write_up(device)
    return meetings_in(device.store)[::-1]


def _described(device: "Device", episode: Memory) -> dict[str, Any]:
    from lapel_shared.rules.meetings import is_transcript, minutes_of

    minutes = minutes_of(episode)
    transcripts = filter(is_transcript, device.store.derived_from(episode.sources[:1]))
    return episode.as_dict() | {
        "transcript": next((each.id for each in transcripts), None),
        "key_points": [each._asdict() for each in minutes.points],
        "decisions": [each._asdict() for each in minutes.decisions],
        "action_items": [
            each._asdict() | {"due": each.due and each.due.isoformat()} for each in minutes.actions
        ],
        "seen": [each._asdict() for each in minutes.seen],
    }
