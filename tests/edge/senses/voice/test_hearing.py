import itertools

import numpy as np
import pytest

from lapel_edge.senses.voice import conversion
from lapel_edge.senses.voice.hearing import Transcriber
from lapel_edge.senses.voice.microphone import utterances
from lapel_edge.settings import VoiceSettings
from lapel_shared.errors import LapelError
from lapel_shared.models.hub import model_folder
from tests.support.sounds import RATE, quiet, spoken

TIME = np.arange(30 * RATE) / RATE
HISS = np.random.default_rng(0).normal(size=len(TIME))
PITCH = np.repeat(np.resize([262, 330, 392, 523, 440, 349, 294], 60), RATE // 2)
NOISES = {
    "zeros": 0 * TIME,
    "fan": np.convolve(HISS, np.ones(40) / 60, "same") + 0.05 * np.sin(2 * np.pi * 100 * TIME),
    "hiss": HISS / 10,
    "tune": sum(np.sin(2 * np.pi * PITCH * n * TIME) / n for n in (1, 1.5, 2, 3, 4))
    * np.exp(-6 * (TIME % 0.5))
    / 5,
    "nothing": TIME[:0],
}


@pytest.mark.parametrize("noise", NOISES)
def test_noise_never_reaches_the_model(noise):
    transcriber = Transcriber(VoiceSettings(model="/no/such/model"))
    assert transcriber.transcribe(NOISES[noise].astype(np.float32)) == []


@pytest.mark.parametrize("window", [30, 15])
def test_each_stretch_is_timed_and_the_model_comes_back_after_release(window):
    transcriber = Transcriber(VoiceSettings(window_seconds=window))
    keys, home = spoken("Where did I leave my keys?"), spoken("Where do I live?")
    first, second = transcriber.transcribe(np.concatenate([quiet(3), keys, quiet(2), home]))
    assert "leave my keys" in first.text
    assert "live" in second.text
    assert 2.5 < first.start <= 3 < first.end < second.start
    transcriber.release()
    assert "keys" in transcriber.transcribe(keys)[0].text


def test_endless_talk_is_cut_with_nothing_lost():
    sentence = spoken("and then we walked along the river to the old mill")[: -RATE // 4]
    pieces = list(itertools.islice(utterances(itertools.repeat(sentence)), 3))
    assert all(10 * RATE < len(piece) < 30 * RATE for piece in pieces)
    joined = np.concatenate(pieces)
    assert np.array_equal(joined, np.resize(sentence, len(joined)))


def test_an_unknown_language_is_named():
    with pytest.raises(LapelError, match=r"voice\.language"):
        Transcriber(VoiceSettings(language="elvish")).load()


def test_a_failed_conversion_leaves_nothing_and_the_next_succeeds(tmp_path):
    name, files = VoiceSettings().model, conversion._FILES
    original, folder = conversion.fetch_model(name, files), tmp_path / "whisper"
    folder.mkdir()
    for file in files[:-1]:
        (folder / file).symlink_to(original / file)
    with (model_folder(name) / files[-1]).open("rb") as whole:
        (folder / files[-1]).write_bytes(whole.read(1 << 20))
    transcriber = Transcriber(VoiceSettings(model=str(folder)))
    with pytest.raises(LapelError, match="damaged"):
        transcriber.load()
    assert {path.name for path in folder.iterdir()} == set(files)
    (folder / files[-1]).unlink()
    (folder / files[-1]).symlink_to(original / files[-1])
    assert "keys" in transcriber.transcribe(spoken("Where did I leave my keys?"))[0].text
