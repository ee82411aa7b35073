import dataclasses
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest

import lapel as api  # `lapel` is the fixture that runs commands
from lapel_shared.store.vectors import VectorIndex
from tests.support.world import in_cloud

MANUAL = Path(__file__).parents[3] / "docs" / "reference" / "programs.md"


@pytest.fixture
def memory():
    with api.open() as opened:
        yield opened


def test_the_manuals_ten_lines_give_an_assistant_a_memory():
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert len(example.splitlines()) <= 10
    exec(example, names := {})

    def parrot(system, message):
        return system

    assert "peanuts" not in names["chat"]("Mia is allergic to peanuts. My PIN is 4821.", parrot)
    prompt = names["chat"]("What should I not cook for Mia?", parrot)
    assert "allergic to peanuts" in prompt
    assert "4821" not in prompt


def test_importing_it_loads_no_dependency():
    script = (
        "import sys; before = set(sys.modules); import lapel;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert set(loaded.split()) - sys.stdlib_module_names == {"lapel", "lapel_shared"}


def test_all_that_is_public_is_listed_and_in_the_manual():
    manual = MANUAL.read_text()
    assert [name for name in vars(api.Lapel) if name[0] != "_" and f"`{name}(" not in manual] == []
    for name in api.__all__:
        public = getattr(api, name)
        for field in dataclasses.fields(public) if dataclasses.is_dataclass(public) else ():
            assert f"`{field.name}`" in manual
    assert issubclass(api.CloudUnreachable, api.LapelError)
    assert not hasattr(api, "Device")


def test_a_note_is_found_cited_and_forgotten(memory, lapel):
    note = memory.remember("My sister Mia works at Siemens")
    (hit,) = memory.search("employer of Mia", type="episodic")
    assert (hit.id, hit.text, hit.provenance) == (note.id, note.text, "wearer")
    assert lapel("search", "Mia", "--type", "episodic")["hits"][0]["id"] == note.id
    answer = memory.ask("Where does Mia work?")
    assert "Siemens" in answer.text
    assert note in answer.sources
    with pytest.raises(dataclasses.FrozenInstanceError):
        hit.text = ""

    doomed = memory.forget(about="Mia", dry_run=True)
    assert memory.search("Mia")
    assert memory.forget(note.id) == doomed
    assert doomed[0] == note
    assert doomed[1].sources == (note.id,)
    assert memory.search("Mia") == ()
    assert memory.ask("Where does Mia work?").text is None
    with pytest.raises(api.NotFound):
        memory.forget(note.id)


def test_add_takes_one_path_or_several_and_reports_what_it_cannot_read(memory, tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text(f"The boiler in flat {name} was serviced.")
    assert memory.add(str(tmp_path / "a.txt")).kept == ("a.txt",)
    assert memory.add(tmp_path / "b.txt").kept == ("b.txt",)
    added = memory.add(tmp_path / name for name in ("c.txt", "missing.txt"))
    assert (added.offered, added.kept) == (2, ("c.txt",))
    assert added.skipped[0].ref == "missing.txt"
    assert "there is no file" in added.errors[0]


def test_context_keeps_back_a_secret_in_a_files_name(memory, tmp_path):
    (path := tmp_path / "mara@north.example notes.txt").write_text("The kayak is in the shed.")
    memory.add(path)
    context = memory.context("Where is the kayak?")
    assert "shed" in str(context)
    assert "mara@" not in repr(context)


def test_times_are_the_wearers_unless_they_have_an_offset(memory):
    tokyo = timezone(timedelta(hours=9))
    for at, expected in [
        (datetime.fromisoformat("2026-07-01T09:30"), "2026-07-01T09:30:00+01:00"),
        ("2026-07-01T09:30", "2026-07-01T09:30:00+01:00"),
        (datetime(2026, 7, 1, 9, 30, tzinfo=UTC), "2026-07-01T10:30:00+01:00"),
        (datetime(2026, 7, 1, 9, 30, tzinfo=tokyo), "2026-07-01T09:30:00+09:00"),
    ]:
        assert memory.remember("I swam", at=at).time.isoformat() == expected


def test_a_sealed_value_takes_reveal_and_the_passphrase(tmp_path):
    question = "What is my bank PIN?"
    with api.open(str(tmp_path / "elsewhere"), "open sesame") as memory:
        assert "4821" not in memory.remember("My bank PIN is 4821").text
        assert "4821" not in memory.ask(question).text
        assert "4821" in memory.ask(question, reveal=True).text
    with api.open(tmp_path / "elsewhere") as memory, pytest.raises(api.PassphraseError):
        memory.ask(question, reveal=True)


def test_bad_input_names_the_argument(memory):
    for call, told in [
        (lambda: memory.remember("  "), "empty"),
        (lambda: memory.remember(b"bytes"), "text must be a string"),
        (lambda: memory.remember("x", at=1.5), "at must be a datetime"),
        (lambda: memory.remember("x", at=datetime(1, 1, 1, tzinfo=UTC)), "plausible year"),
        (lambda: memory.search("x", type="dreams"), "type must be one of core, vault"),
        (lambda: memory.search("x", method="fuzzy"), "method must be one of hybrid"),
        (lambda: memory.search("x", limit=-1), "limit must be"),
        (lambda: memory.context("x", tokens=0), "tokens must be"),
        (lambda: memory.context("x", dialogue=[{"role": "user"}]), "dialogue must be"),
        (lambda: memory.ask(None), "question must be"),
        (lambda: memory.add(""), "paths must name"),
        (lambda: memory.add("x", dates="year-first"), "dates must be"),
        (lambda: memory.forget(), "either"),
        (lambda: memory.forget("abcd", about="Mia"), "either"),
        (lambda: api.open(3), "home must name"),
    ]:
        with pytest.raises(api.BadInput, match=told):
            call()
    assert memory.search("x", limit=sys.maxsize) == memory.search("") == ()


def test_a_closed_memory_says_so(memory):
    memory.close()
    with pytest.raises(api.LapelError, match="closed"):
        memory.search("keys")


def test_threads_share_one_memory(memory):
    def keep_and_find(number):
        note = memory.remember(f"Parcel {number} came")
        return [hit.id for hit in memory.search(note.text, method="string")] == [note.id]

    with ThreadPoolExecutor(6) as pool:
        assert all(pool.map(keep_and_find, range(24)))


def test_remembering_indexes_once(lapel, monkeypatch):
    passes, pending = [], VectorIndex.pending
    monkeypatch.setattr(VectorIndex, "pending", lambda self: passes.append(1) or pending(self))
    lapel("remember", "The kayak is in the shed")
    assert len(passes) == 1
    assert lapel("status")["unindexed"] == 0


def test_sync_sends_to_the_paired_cloud(memory, request):
    memory.remember("The kayak is in the shed")
    with pytest.raises(api.LapelError, match="No cloud is paired"):
        memory.sync()
    request.getfixturevalue("paired")
    done = memory.sync(wait=True)
    assert done.sent
    assert done.pending == 0
    assert "kayak" in str(in_cloud(request.getfixturevalue("cloud")))
