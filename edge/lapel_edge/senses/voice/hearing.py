"""Speech to text: voice detection, then Whisper on each stretch of speech."""

import contextlib
import ctypes
import os
import threading
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lapel_edge.senses.voice.conversion import converted_model
from lapel_edge.senses.voice.detection import stretches
from lapel_edge.senses.voice.sound import RATE, Samples
from lapel_edge.senses.voice.spectrum import log_mel
from lapel_edge.settings import VoiceSettings
from lapel_shared.errors import LapelError, MissingExtra

_SURE_OF_LANGUAGE = 0.7
_MOST_TOKENS_A_SECOND = 12
# Whisper's own tests for text made of noise, and for text that loops.
_NO_SPEECH, _UNLIKELY, _REPETITIVE = 0.6, -1.0, 2.4
# Whisper writes Mandarin in either script. A sentence before it (here as tokens) picks one.
_IN_SIMPLIFIED = "以 下 是 普 通 话 的 句 子 。"
_M_MMAP_THRESHOLD = -3


class Utterance(NamedTuple):
    start: float  # seconds into the sound
    end: float
    text: str


class Transcriber:
    """Loads its model when it first hears speech. Threads may share one."""

    def __init__(self, settings: VoiceSettings) -> None:
        self._settings = settings
        self._language = f"<|{settings.language.lower().partition('-')[0] or 'en'}|>"
        self._model: Any = None
        self._lock = threading.RLock()

    def load(self) -> None:
        with self._lock:
            self._model = self._model or self._open()

    def release(self) -> None:
        with self._lock:
            self._model = None
            _return_freed_memory()

    def transcribe(self, samples: Samples) -> list[Utterance]:
        return list(self.follow([samples]))

    def follow(self, chunks: Iterable[Samples]) -> Iterator[Utterance]:
        """Transcribe a stream of any length as it comes."""
        for start, samples in stretches(chunks):
            with self._lock:
                self.load()
                text = self._recognise(samples)
                _return_freed_memory()
            if any(character.isalnum() for character in text):
                yield Utterance(start, start + len(samples) / RATE, text)

    def _open(self) -> Any:
        try:
            from ctranslate2.models import Whisper
        except ImportError:
            raise MissingExtra("Speech recognition", "voice") from None
        # Large blocks go back to the system as they are freed, which takes 35 MB off the peak.
        _ask_glibc("mallopt", _M_MMAP_THRESHOLD, 1 << 21)
        folder = converted_model(self._settings.model)
        _return_freed_memory()
        try:
            model = Whisper(str(folder), compute_type="int8", intra_threads=_threads())
        except (RuntimeError, ValueError):
            raise LapelError(
                f"The speech model is damaged. Delete {folder} and it will be made again."
            ) from None
        known = f'"{self._language}"'.encode() in (folder / "vocabulary.json").read_bytes()
        if not known:
            raise LapelError(
                f'Whisper knows no language "{self._settings.language}". '
                'Set voice.language to a code such as "en" or "zh", or leave it empty.'
            )
        _return_freed_memory()
        return model

    def _recognise(self, samples: Samples) -> str:
        from ctranslate2 import StorageView

        mel = log_mel(samples, self._model.n_mels, self._settings.window_seconds)
        heard = self._model.encode(StorageView.from_array(mel))
        prompt = ["<|startoftranscript|>"]
        if self._model.is_multilingual:
            prompt += [self._language_of(heard), "<|transcribe|>"]
        if "<|zh|>" in prompt and self._settings.language.lower() not in ("zh-tw", "zh-hk"):
            prompt = ["<|startofprev|>", *_tokens(_IN_SIMPLIFIED), *prompt]
        prompt.append("<|notimestamps|>")
        most_tokens = min(224, 16 + _MOST_TOKENS_A_SECOND * len(samples) // RATE)
        text, result = self._decode(heard, prompt, most_tokens)
        if result.no_speech_prob > _NO_SPEECH and result.scores[0] < _UNLIKELY:
            return ""
        if _loops(text):
            text, _ = self._decode(heard, prompt, most_tokens, no_repeat_ngram_size=4)
        return text

    def _language_of(self, heard: Any) -> str:
        """A word or two says little, so in doubt the language is that last heard."""
        if not self._settings.language:
            language, chance = self._model.detect_language(heard)[0][0]
            if chance >= _SURE_OF_LANGUAGE:
                self._language = language
        return self._language

    def _decode(
        self, heard: Any, prompt: list[str], most_tokens: int, **options: int
    ) -> tuple[str, Any]:
        from tokenizers.decoders import ByteLevel

        (result,) = self._model.generate(
            heard,
            [prompt],
            beam_size=self._settings.beams,
            max_length=2 * most_tokens,  # of which CTranslate2 keeps half for the prompt
            return_scores=True,
            return_no_speech_prob=True,
            **options,
        )
        words = [token for token in result.sequences[0] if not token.startswith("<|")]
        return ByteLevel().decode(words).replace("\ufffd", "").strip(), result


def _tokens(pieces: str) -> list[str]:
    from tokenizers.pre_tokenizers import ByteLevel

    spelling = ByteLevel(add_prefix_space=False, use_regex=False)
    return [spelling.pre_tokenize_str(piece)[0][0] for piece in pieces.split()]


def _loops(text: str) -> bool:
    return len(text.encode()) > _REPETITIVE * len(zlib.compress(text.encode()))


def _threads() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(4, usable or 1)


def _return_freed_memory() -> None:
    _ask_glibc("malloc_trim", 0)


def _ask_glibc(function: str, *arguments: int) -> None:
    """glibc keeps freed memory unless it is asked. Other C libraries lack these calls."""
    with contextlib.suppress(AttributeError, OSError, TypeError):
        getattr(ctypes.CDLL(None), function)(*arguments)
