"""The speech synthesisers. Each is a separate process that reads text and writes samples."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from lapel_edge.senses.voice.spelling import voice_language
from lapel_edge.settings import VoiceSettings
from lapel_shared import language
from lapel_shared.errors import LapelError, MissingExtra
from lapel_shared.models import hub
from lapel_shared.models.registry import VOICE, piper_voice


class Engine(NamedTuple):
    name: str
    command: list[str]
    rate: int
    header_bytes: int  # before the 16-bit mono samples


def engine_for(text: str, settings: VoiceSettings) -> Engine:
    spoken = voice_language(text)
    if spoken != language.DEFAULT and not settings.voice.startswith(spoken.get("speech.VOICES")):
        return _espeak(spoken.get("speech.ESPEAK_VOICE"))
    if settings.engine == "piper":
        return _piper(settings.voice)
    return _espeak(settings.voice or settings.language or "en-us")


def _espeak(voice: str) -> Engine:
    command = ["espeak-ng", "--stdin", "--stdout", "-b", "1", "-s", "160", "-v", voice]
    return Engine("espeak-ng", command, 22_050, header_bytes=44)


def _piper(voice: str) -> Engine:
    if not VOICE.has_extra():  # found but never imported: it is under the GPL
        raise MissingExtra("Piper", "piper")
    if voice.endswith(".onnx"):
        model = Path(voice).expanduser()
    else:
        model = hub.fetch(chosen := piper_voice(voice)) / chosen.files[0]
    try:
        rate = json.loads(Path(f"{model}.json").read_bytes())["audio"]["sample_rate"]
    except (OSError, ValueError, KeyError):
        raise LapelError(f"{model}.json is missing or damaged. Download it again.") from None
    command = [sys.executable, "-P", "-m", "piper", "--model", str(model), "--output-raw"]
    return Engine("Piper", command, rate, header_bytes=0)
