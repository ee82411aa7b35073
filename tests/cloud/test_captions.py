import pytest

from lapel_cloud.providers import captions
from lapel_cloud.providers.captions import Captioner, load_captioner, trimmed
from lapel_cloud.settings import Settings
from lapel_shared.errors import BadInput, MissingExtra

LOCAL = {"provider": "openai", "name": "small", "base_url": "http://localhost/v1"}


@pytest.mark.parametrize(
    ("installed", "key", "settings", "captioning"),
    [
        (True, "", {}, True),
        (False, "", {}, False),
        (True, "key", {}, False),
        (True, "key", {"model": {"provider": "none"}}, True),
        (True, "key", {"model": LOCAL}, True),
        (True, "", {"model": LOCAL | {"pictures": True}}, False),
        (True, "", {"captions": {"enabled": False}}, False),
        (True, "key", {"captions": {"enabled": True}}, True),
    ],
)
def test_captions_fill_in_for_a_blind_provider(monkeypatch, installed, key, settings, captioning):
    monkeypatch.setattr(captions, "is_installed", lambda: installed)
    monkeypatch.setenv("GEMINI_API_KEY", key)
    assert bool(load_captioner(Settings(**settings))) == captioning


def test_asking_for_captions_without_the_extra_names_it(monkeypatch):
    monkeypatch.setattr(captions, "is_installed", lambda: False)
    with pytest.raises(MissingExtra, match="'captions'"):
        load_captioner(Settings(captions={"enabled": True}))


@pytest.mark.parametrize("jpeg", [b"", b"\xff\xd8\xff\xe0 torn"])
def test_a_broken_picture_is_bad_input(jpeg):
    with pytest.raises(BadInput):
        Captioner().describe(jpeg)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (" A cup on a desk. ", "A cup on a desk."),
        ("A desk, a cup, a pen, a cup, a pen, a c", "A desk, a cup, a pen."),
        ("A dog. It sleeps. It sleeps.\nIt sleeps.", "A dog. It sleeps."),
        ("A dog on a rug. Behind it there is a", "A dog on a rug."),
        ("A jar of 1,000 beads", "A jar of 1,000 beads."),
        ("", ""),
    ],
)
def test_loops_and_loose_ends_are_trimmed(written, kept):
    assert trimmed(written) == kept
