import json
import shutil
import sys
from pathlib import Path

import pytest

NOTES = [
    {"at": "2027-02-01T08:00+11:00", "text": "I left the keys in the blue bowl"},
    {"at": "2027-02-03T08:00+11:00", "text": "I left the keys on the piano"},
    {"at": "2027-02-03T09:00+11:00", "text": "I play the cello", "speaker": "Mia"},
]
KEYS = "Where did I leave the keys?"
QUESTIONS = [
    {"question": KEYS, "now": "2027-02-04T08:00+11:00", "kind": "changed", "accept": "PIANO"},
    {"question": KEYS, "now": "2027-02-02T08:00+11:00", "kind": "lookup", "accept": "bowl"},
    {
        "question": KEYS,
        "now": "2027-02-04T08:00+11:00",
        "kind": "count",
        "accept": ".",
        "reject": "piano",
    },
    {
        "question": "What is my llama called?",
        "now": "2027-02-04T08:00+11:00",
        "kind": "none",
        "accept": None,
    },
]


@pytest.fixture
def diary(tmp_path):
    folder = tmp_path / "diaries/ada"
    folder.mkdir(parents=True)
    for name, rows in (("notes", NOTES), ("questions", QUESTIONS)):
        (folder / f"{name}.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return folder


def test_each_question_sees_only_the_notes_before_it(diary, tmp_path, lapel):
    found = lapel("bench", "answers", tmp_path, "--only", "diaries", "--models", "basic")
    assert found["models"] == "basic"
    assert {row["measure"]: (row["count"], row["of"]) for row in found["measures"]} == {
        "Diary ada: answerable, right": (2, 3),
        "Diary ada: answerable, wrong": (1, 3),
        "Diary ada: unanswerable, refused": (1, 1),
        "Diary ada, by kind: changed": (1, 1),
        "Diary ada, by kind: count": (0, 1),
        "Diary ada, by kind: lookup": (1, 1),
        "Diary ada, by kind: none": (1, 1),
    }


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_each_timing_has_its_yardstick(diary, tmp_path, lapel):
    for name, rows in (("notes", NOTES[2:]), ("questions", QUESTIONS[2:3])):
        (diary / f"{name}.jsonl").write_text(json.dumps(rows[0]))
    parts = ("--only", "warm", "--only", "growth", "--only", "cold")
    other = Path(sys.executable).with_name("lapel")
    rows = lapel("bench", "answers", tmp_path, *parts, "--against", other)["speed"]
    assert [row["measure"] for row in rows] == [
        "A warm answer, against transcribing its question",
        "A count from 10 notes, against 1",
        "A cold `lapel ask`, against the other install's",
    ]
    assert all(row["questions"] == 1 and row["against"] > 0 for row in rows)


def test_a_bad_diary_is_refused_by_its_line(diary, tmp_path, lapel):
    command = ("bench", "answers", tmp_path, "--only")
    assert "--against" in lapel.fails(*command, "cold")
    assert "Name a diary's folder" in lapel.fails(*command, "diaries", "--diary", tmp_path)
    (diary / "notes.jsonl").write_text('\n{"at": "2027-02-01T08:00", "text": "no zone"}')
    assert "notes.jsonl, line 2: at:" in lapel.fails(*command, "diaries")
