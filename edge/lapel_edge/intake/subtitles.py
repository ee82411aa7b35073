"""WebVTT and SRT: each voice in each cue is a line."""

import html
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from lapel_edge.intake.readers import limits
from lapel_edge.intake.transcripts import Line, origin_of_recording, speaker_named
from lapel_shared.detect import find_secrets
from lapel_shared.errors import BadInput
from lapel_shared.system.files import read_text, storable, tidied

if TYPE_CHECKING:
    from webvtt import Caption

SUBTITLE_SUFFIXES = {".srt", ".vtt"}

_VOICE = re.compile(r"<v(?:\.[^\s>]+)*\s+([^>]+)>")
_MARKUP = re.compile(r"</?(?:[biuvc]|font|lang|ruby|rt)\b(?:[ .][^>]*)?>|<[\d:.]+>|\{\\[^}]*\}")
_NAMED = re.compile(
    r"(?:- ?|>> ?)?(?:\[(?P<boxed>[^\]]{1,40})\]:"
    r"|(?P<name>[^\W\d_][^:：!?]{0,39})(?::(?=\s)|：))\s*"
)
_LABELS = {"action", "action item", "agenda", "decision", "note", "question", "todo", "update"}
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "la", "van", "von"}


def read_subtitles(path: Path) -> tuple[list[Line], str]:
    """The lines, and what tells this recording from others however it is renamed or grows."""
    limits.check_file(path, limits.TRANSCRIPT_MEGABYTES)
    lines = []
    for cue in _cues(tidied(read_text(path))):
        hours, minutes, seconds, thousandths = cue.start_time.to_tuple()
        offset = 3600 * hours + 60 * minutes + seconds + thousandths / 1000
        ref = f"{storable(path.name)}#t={offset:.1f}"
        for speaker, text in _voices(cue.raw_text):
            lines.append(Line(ref, None, speaker_named(speaker), text, offset))
    if not lines:
        raise BadInput("it holds no subtitles. Check that it was saved or copied whole.")
    return lines, origin_of_recording(lines)


def _cues(text: str) -> "list[Caption]":
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    # Editors pad lines and leave no-break spaces, which the formats do not allow for.
    rows = "\n".join(" ".join(row.split()) for row in text.split("\n"))
    kind = "vtt" if rows.startswith("WEBVTT") else "srt"
    try:
        return list(webvtt.from_buffer(io.StringIO(rows), format=kind).captions)
    except (MalformedCaptionError, MalformedFileError, ValueError):
        raise BadInput("it is not valid WebVTT or SRT. Export it again as one of those.") from None


def _announced(row: str) -> int:
    return len(find_secrets(row, judge=False))


def _voices(cue: str) -> Iterator[tuple[str, str]]:
    untagged, *tagged = _VOICE.split(cue)
    turns: list[tuple[str, str]] = []
    for row in filter(None, map(_plain, untagged.split("\n"))):
        named = _NAMED.match(row)
        # "Passcode: 4821" names no speaker, and the guard must see it whole.
        labelled = named and _announced(row) > _announced(row[named.end() :])
        if named and not labelled and (named["boxed"] or _is_name(named["name"])):
            turns.append((named["boxed"] or named["name"], row[named.end() :]))
        elif turns and not row.startswith("- "):
            turns[-1] = (turns[-1][0], f"{turns[-1][1]} {row}")
        else:
            turns.append(("", row.removeprefix("- ")))
    turns += zip(map(_plain, tagged[::2]), map(_plain, tagged[1::2]), strict=True)
    return ((speaker.strip(), text.strip()) for speaker, text in turns if text.strip())


def _is_name(text: str) -> bool:
    """ "Mara Okafor" and "Speaker 2" are, but "The plan is this" and "Decision" are not."""
    parts = re.sub(r"\(.*\)", "", text).split()
    if text.lower() in _LABELS or len(parts) > 4:
        return False
    if not text[0].isupper():  # a script without capitals, or no name
        return not text[0].islower() and len(text) <= 4
    return not any(part[0].islower() and part not in _PARTICLES for part in parts)


def _plain(text: str) -> str:
    return " ".join(storable(html.unescape(_MARKUP.sub("", text))).split())
