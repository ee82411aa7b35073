"""The microphone. What it records passes through a pipe and is never written to disk."""

import itertools
import os
import select
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Self

from lapel_edge.senses.voice import sound_card
from lapel_edge.senses.voice.detection import stretches
from lapel_edge.senses.voice.sound import CHUNK, RATE, REPLAY, Samples, decode, from_pcm
from lapel_edge.settings import VoiceSettings
from lapel_shared.errors import LapelError

_STALLED_SECONDS = 3.0


class Microphone:
    """Records while it is open. A replayed file comes as fast as it is read."""

    def __init__(self, settings: VoiceSettings) -> None:
        self._name = settings.microphone
        self._open = ExitStack()
        self._chunks: Iterator[Samples] = iter(())

    def __enter__(self) -> Self:
        if self._name.startswith(REPLAY):
            chunks = decode(Path(self._name.removeprefix(REPLAY)).expanduser())
            self._chunks = self._open.enter_context(closing(chunks))
        else:
            recorder = sound_card.start_recording(self._name, RATE)
            self._open.callback(sound_card.end, recorder)
            assert recorder.stdout
            self._chunks = map(self._record, itertools.repeat(recorder.stdout.fileno()))
        return self

    def __exit__(self, *_: object) -> None:
        self._chunks = iter(())
        self._open.close()

    def __iter__(self) -> Iterator[Samples]:
        while (chunk := self.read()) is not None:
            yield chunk

    def read(self) -> Samples | None:
        """The next 100 ms, or None at the end of a replayed file."""
        return next(self._chunks, None)

    def _record(self, pipe: int) -> Samples:
        pcm = b""
        while select.select([pipe], [], [], _STALLED_SECONDS)[0]:
            if not (more := os.read(pipe, 2 * CHUNK - len(pcm))):
                raise LapelError(
                    f'The microphone "{self._name}" is absent or busy. Plug it in, or set '
                    f"voice.microphone to a device that {sound_card.how_to_list('arecord')}."
                )
            if len(pcm := pcm + more) == 2 * CHUNK:
                return from_pcm(pcm)
        raise LapelError(f'The microphone "{self._name}" has stalled. Check its cable.')


def utterances(chunks: Iterable[Samples]) -> Iterator[Samples]:
    """The speech in a live stream, cut at pauses, in pieces of at most 29 s."""
    return (stretch.samples for stretch in stretches(chunks))
