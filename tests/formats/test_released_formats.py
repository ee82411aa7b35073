"""What any release stored opens whole."""

import json
import zipfile
from pathlib import Path

import pytest

from lapel_shared.store.schema import FORMAT_VERSION
from tests.formats.make_fixture import PASSPHRASE

FOLDER = Path(__file__).parent
FIXTURES = sorted(FOLDER.glob("*.zip"))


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


def test_a_releases_packs_and_market_are_whole(lapel, lapel_cloud, tmp_path):
    """Commit c922652 made these: a store of format 2, a ledger at 0003, and a pack of format 1."""
    with zipfile.ZipFile(FOLDER / "c922652.zip") as archive:
        archive.extractall(tmp_path)

    assert lapel_cloud("credits", "audit")["balances"] == {"ada": 500, "bo": 200}
    purchase = json.loads(lapel_cloud.run("export", "bo").stdout.splitlines()[0])
    assert (purchase["type"], purchase["text"]) == ("purchase", "Tea")
    assert (
        "Start the Flower server"
        in lapel("ask", "How do I run federated learning?", "--offline")["answer"]
    )

    pack = lapel("pack", "inspect", FOLDER / "c922652.pack")
    assert pack["id"] == "4cf85e486d82300629842a24ef45208794f54c9f6fd835ced55caab40e7860b3"
    assert [each["steps"] for each in pack["memories"]] == [
        ["Boil water", "Add the leaves", "Wait"]
    ]
    lapel("pack", "install", FOLDER / "c922652.pack", "--yes")
    assert {each["title"] for each in lapel("pack", "list")} == {"Lab notes", "Tea"}
