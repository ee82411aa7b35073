"""What any release stored opens whole."""

import json
import zipfile
from pathlib import Path

import pytest

from lapel_shared.store.schema import FORMAT_VERSION
from tests.formats.make_fixture import PASSPHRASE

FIXTURES = sorted(Path(__file__).parent.glob("*.zip"))


def holds(exported, expected):
    """A later release may add fields to a line, but may not lose or change any."""
    lines = [json.loads(line) for line in exported.splitlines()]
    return len(lines) >= len(expected) and all(
        any(was.items() <= line.items() for line in lines) for was in expected
    )


def test_every_format_has_a_fixture():
    assert {f"v{n}" for n in range(1, FORMAT_VERSION + 1)} <= {path.stem for path in FIXTURES}


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_both_sides_open_and_work(fixture, lapel, lapel_cloud, tmp_path, monkeypatch):
    with zipfile.ZipFile(fixture) as archive:
        archive.extractall(tmp_path)
    monkeypatch.setenv("LAPEL_PASSPHRASE", PASSPHRASE)
    monkeypatch.setenv("TZ", "UTC")
    held = json.loads((tmp_path / "held.json").read_text())

    assert holds(lapel.run("export", "--reveal").stdout, held["device"])
    assert holds(lapel_cloud.run("export", "ada").stdout, held["cloud"])
    assert "Porto" in lapel("ask", "Where do I live?", "--offline")["answer"]
    assert "482193" in lapel("ask", "What is my PIN?", "--offline", "--reveal")["answer"]
    assert "kayak" in lapel("search", "boat", "--method", "embedding")["hits"][0]["text"]
    assert [each["text"] for each in lapel("reminders")] == ["Call Mia"]
    assert lapel("status")["pending"] == 1
