import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lapel_shared import language

ROOT = Path(__file__).parents[3]
FOLDERS = ROOT / "shared/lapel_shared/language"
SOURCE = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for package in ("shared", "edge", "cloud")
    for path in (ROOT / package).rglob("*.py")
}
HOLDS_CHINESE = (
    "shared/lapel_shared/language/",
    "shared/lapel_shared/text/prose.py",  # the numerals that mark a list
    "shared/lapel_shared/embedding/export.py",  # a sample on which a converted model is checked
)
MADE_UP = {
    "__init__.py": "",
    "words.py": 'STOP_WORDS = "zi"\ndef recognises(text): return "zi" in text.split()',
    "replies.py": 'this_place = "Zi {}!"',
    "secrets.py": 'CUES = {"password": "glorp"}\nSTEMS = "glorp"\nVERB = "zi"',
    "times.py": """
from lapel_shared.language.base.reading import Grammar
DATES = Grammar()
DATES.rule("morgo")(lambda phrase: phrase.relative(1, "day"))
def read(text, now, prefer): return DATES.read(text, now, prefer), []
""",
}
TRIAL = """
import datetime, json, sys
sys.path.insert(0, sys.argv[1])
from lapel_shared import language
from lapel_shared.detect import find_secrets
from lapel_shared.language.stop_words import key_terms
from lapel_shared.language.when import describe, find_spans
now, made_up = datetime.datetime(2024, 5, 1, tzinfo=datetime.UTC), language.of("zi morgo")
print(json.dumps([
    made_up.code, made_up.say("this_place", "Oslo"), made_up.say("familiar_place"),
    key_terms("zi morgo"), [describe(span) for span in find_spans("morgo, 昨天", now)],
    [found.value for found in find_secrets("glorp zi otter77")],
]))
"""


def names_in(module):
    return {name for name in vars(module) if not name.startswith("_")}


@pytest.mark.parametrize(
    ("text", "code"),
    [("Where is 王芳 working now?", "en"), ("我上次去Starbucks是哪天", "zh"), ("", "en")],
)
def test_a_text_is_in_the_language_of_most_of_it(text, code):
    assert language.of(text).code == code


def test_every_language_has_the_same_parts():
    english, *others = (
        {path.stem for path in each.folder.iterdir() if path.name[0] not in "._"}
        for each in language.ALL
    )
    assert {"claims", "dates", "replies", "secrets", "words"} <= english
    assert others
    assert all(parts == english for parts in others)


def test_every_language_has_every_reply_that_is_said():
    said = {name for text in SOURCE.values() for name in re.findall(r'\.say\(\s*"(\w+)"', text)}
    assert "this_place" in said
    for each in language.ALL:
        replies = each.part("replies")
        assert said - names_in(replies) == set(getattr(replies, "STILL_IN_ENGLISH", "").split())


def test_every_name_that_is_looked_up_exists():
    """They are strings, which no type check sees."""
    lookup = r"""\b(every|either|keyed|pattern|table|words|get)\(\s*["']([a-z]+\.\w+)["']"""
    parts = {path.stem for path in language.DEFAULT.folder.iterdir()}
    found = {each for text in SOURCE.values() for each in re.findall(lookup, text)}
    for text in SOURCE.values():
        for holder, part in re.findall(r'(\w+) = language\.Patterns\("(\w+)"\)', text):
            found |= {("pattern", f"{part}.{n}") for n in re.findall(rf"\b{holder}\.(\w+)", text)}
    assert {("pattern", "notes.HOW_TO"), ("every", "times.read")} <= found
    for how, name in found:
        if how != "get" or name.partition(".")[0] in parts:
            assert getattr(language, "every" if how == "get" else how)(name), name


def test_a_name_that_no_language_has_is_an_error():
    with pytest.raises(LookupError, match="NO_SUCH"):
        language.pattern("words.NO_SUCH")


def test_chinese_stands_only_in_the_language_folders():
    chinese = re.compile(r"[一-鿿]|\b(?:is_)?chinese\b")
    strays = [p for p, t in SOURCE.items() if not p.startswith(HOLDS_CHINESE) and chinese.search(t)]
    assert strays == []


def test_a_new_folder_is_a_new_language(tmp_path):
    copy = shutil.copytree(FOLDERS.parent, tmp_path / "lapel_shared")
    (copy / "language/xx").mkdir()
    for name, text in MADE_UP.items():
        (copy / "language/xx" / name).write_text(text)
    printed = subprocess.check_output([sys.executable, "-c", TRIAL, tmp_path])
    assert json.loads(printed) == [
        "xx", "Zi Oslo!", "This looks familiar. ",
        ["morgo"], ["2 May 2024", "30 April 2024"], ["otter77"],
    ]  # fmt: skip
