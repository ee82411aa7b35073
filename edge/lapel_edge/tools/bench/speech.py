"""Word errors in transcribing labelled clips."""

import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lapel_edge.senses.voice.hearing import Transcriber
from lapel_edge.senses.voice.sound import decode, seconds_in
from lapel_edge.settings import VoiceSettings
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.system.progress import Progress


def bench_speech(data: Path, settings: VoiceSettings, progress: Progress) -> dict[str, Any]:
    """English is scored by word and Chinese by character. The model is not told the language."""
    try:
        from whisper_normalizer.english import EnglishTextNormalizer
    except ImportError:
        raise LapelError("The scorer is missing. Run: pip install whisper-normalizer") from None
    labels = data / "labels" / "speech.json"
    if not labels.is_file():
        raise BadInput(f"There is no {labels}. Name the folder that holds labels/ and speech/.")
    normalise = EnglishTextNormalizer()

    def units(text: str, language: str) -> list[str]:
        return normalise(text).split() if language == "en" else [c for c in text if c.isalnum()]

    transcriber, clips, rows = Transcriber(settings), json.loads(labels.read_bytes()), []
    transcriber.load()
    busy = seconds = 0.0
    with progress("Clips", len(clips)) as advance:
        for clip in clips:
            path, language = data / "speech" / clip["file"], clip["lang"]
            began = time.perf_counter()
            heard = " ".join(said.text for said in transcriber.follow(decode(path)))
            busy += time.perf_counter() - began
            seconds += seconds_in(path)
            truth = units(clip["text"], language)
            errors = edit_distance(truth, units(heard, language))
            rows.append(
                {
                    "file": path.name,
                    "language": language,
                    "heard": heard,
                    "errors": errors,
                    "of": len(truth),
                }
            )
            advance(1)
    totals = {
        language: {
            key: sum(row[key] for row in rows if row["language"] == language)
            for key in ("errors", "of")
        }
        for language in sorted({row["language"] for row in rows})
    }
    share = round(busy / (seconds or 1), 3)
    return {"model": settings.model, "languages": totals, "of_real_time": share, "clips": rows}


def edit_distance(truth: Sequence[str], heard: Sequence[str]) -> int:
    row = list(range(len(heard) + 1))
    for count, expected in enumerate(truth, 1):
        above, row = row, [count]
        for place, word in enumerate(heard):
            row.append(min(above[place] + (word != expected), above[place + 1] + 1, row[-1] + 1))
    return row[-1]
