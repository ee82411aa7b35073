"""The speech benchmark."""

from pathlib import Path

import click

from lapel_shared.console import terminal


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--model", help="Another Whisper, such as openai/whisper-base.")
@click.option("--beams", type=click.IntRange(1, 8), help="How many readings to keep in play.")
@click.option("--window-seconds", type=click.IntRange(15, 30), help="As voice.window_seconds.")
def speech(data: Path, **given: str | int | None) -> None:
    """Transcription: word errors in English, character errors in Chinese, and speed."""
    from lapel_edge.settings import VoiceSettings
    from lapel_edge.tools.bench.speech import bench_speech

    settings = VoiceSettings.model_validate({key: value for key, value in given.items() if value})
    found = bench_speech(data, settings, terminal.progress_bar)
    lines = [
        f"{'Word' if language == 'en' else 'Character'} errors ({language}): "
        f"{total['errors']} of {total['of']}, {total['errors'] / (total['of'] or 1):.1%}"
        for language, total in found["languages"].items()
    ]
    terminal.report(found, "\n".join([*lines, f"Share of real time: {found['of_real_time']}"]))
