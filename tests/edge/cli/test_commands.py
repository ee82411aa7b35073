import json

import pytest

from lapel_cloud.agents.update import scene_memory
from lapel_edge.device import Device
from lapel_edge.tools.demo.scenes import business_card, photograph, sign
from lapel_shared.embedding.encoder import shared_encoder
from lapel_shared.errors import MissingExtra
from lapel_shared.models import hub
from tests.support.sounds import quiet, write_sound
from tests.support.world import all_rows, note, write_transcript


def test_bad_files_are_named_and_the_good_ones_still_go_in(lapel, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "good.MD").write_text("# Boiler\nIt is serviced in May.")
    sign(["Open late"]).save(folder / "whole.jpg")
    (folder / "cut.jpg").write_bytes((folder / "whole.jpg").read_bytes()[:900])
    for name, content in {
        "empty.txt": "",
        "odd.xyz": "?",
        "fake.mp4": "no",
        "a.jsonl": "{",
    }.items():
        (folder / name).write_text(content)

    result = lapel.run("add", folder, tmp_path / "absent.png", "--json")

    report = json.loads(result.stdout)
    assert result.exit_code == 1
    assert sorted(report["kept"]) == ["good.MD", "whole.jpg"]
    bad = {"cut.jpg", "empty.txt", "odd.xyz", "fake.mp4", "a.jsonl", "absent.png"}
    assert {each["ref"] for each in report["skipped"]} == bad
    assert report["offered"] == 8
    assert len(result.stderr.splitlines()) == len(bad)


def test_adding_twice_adds_nothing_and_a_grown_transcript_adds_its_new_lines(lapel, tmp_path):
    talk = write_transcript(tmp_path / "t.jsonl", "Ana: Hello", "Ben: Hello")
    (tmp_path / "doc.txt").write_text("A page")
    assert lapel("add", talk, tmp_path / "doc.txt")["kept"] == ["t0", "t1", "doc.txt"]
    write_transcript(talk, "Ana: Hello", "Ben: Hello", "Ana: Bye")
    again = lapel("add", talk, tmp_path / "doc.txt")
    assert again["kept"] == ["t2"]
    assert {each["reason"] for each in again["skipped"]} == {"repeat"}
    assert len({line["thread"] for line in lapel("list", "episodic")}) == 1


def test_an_unpaired_device_derives_the_other_types(lapel, tmp_path):
    lapel("remember", "I'm allergic to sesame")
    lapel("remember", "To descale the kettle: fill it with vinegar, boil it, then rinse twice")
    lapel("add", write_transcript(tmp_path / "t.jsonl", "Gus: I'm allergic to shellfish"))
    assert "sesame" in str(lapel("list", "core"))
    assert "shellfish" not in str(lapel("list", "core"))
    assert "Gus is allergic to shellfish" in str(lapel("list", "semantic"))
    assert len(lapel("list", "procedural")[0]["steps"]) == 3


def test_times_are_kept_in_the_wearers_zone(lapel):
    env = {"TZ": "America/Los_Angeles"}
    late = lapel("remember", "Late swim", "--at", "2026-03-10T23:30", env=env)
    assert lapel("show", late["id"])["time"] == "2026-03-10T23:30:00-07:00"
    assert "ISO 8601" in lapel.fails("remember", "x", "--at", "teatime")


def test_a_dash_reads_one_query_a_line(lapel):
    lapel("remember", "The kayak is red")
    lines = lapel.run("search", "-", "--method", "bm25", input="kayak\n\nllama\n").stdout
    assert [len(json.loads(line)["hits"]) > 0 for line in lines.splitlines()] == [
        True,
        False,
        False,
    ]


def test_an_unknown_subject_is_not_an_error(lapel):
    lapel("remember", "The kayak is red")
    assert lapel("ask", "What is my llama called?") == {
        "answer": None,
        "sources": [],
        "closest": None,
    }


def test_forget_asks_first(lapel):
    memory = lapel("remember", "Zorblat lent me a kayak")["id"]
    assert lapel.run("forget", memory, input="n\n").exit_code == 1
    assert lapel("show", memory)["id"] == memory
    assert memory in lapel("forget", memory, input="y\n")["forgotten"]
    assert "No memory" in lapel.fails("show", memory)


def test_a_forgotten_sign_leaves_no_place_name_behind(lapel, tmp_path):
    card = business_card("Ana Reis", "Chef", "Reis Foods", "ana@example.org", "+351 21 555 0100")
    photograph(sign(["Café Quillon"]), seed=1).save(tmp_path / "sign.jpg")
    photograph(card, seed=2).save(tmp_path / "card.jpg")
    lapel("add", tmp_path / "sign.jpg", "--at", "2026-03-10T09:00")
    lapel("add", tmp_path / "card.jpg", "--at", "2026-03-10T09:10")
    assert all("Quillon" in entry["caption"] for entry in lapel("list", "vault"))
    assert lapel("status")["pictures_waiting"] == 0

    lapel("forget", lapel("list", "episodic")[0]["id"], "--yes")

    assert "ana@example.org" in str(lapel("list", "vault"))
    with Device() as device:
        assert "quillon" not in all_rows(device.db)


def test_remembered_text_cannot_drive_the_terminal(lapel):
    memory = lapel("remember", "[bold]plain \x1b]0;owned\x07 text")["id"]
    for arguments in (["show", memory], ["list", "episodic"], ["search", "plain"]):
        output = lapel.run(*arguments, color=True).stdout
        assert "[bold]plain" in output
        assert "\x1b]" not in output


def test_without_its_model_a_note_is_kept_and_indexed_later(lapel, tmp_path, monkeypatch):
    def offline(*_, **__):
        raise ConnectionError

    with monkeypatch.context() as patch:
        patch.setattr(hub, "model_folder", lambda name: tmp_path / "none")
        patch.setattr("huggingface_hub.hf_hub_download", offline)
        shared_encoder.cache_clear()
        result = lapel.run("remember", "The kayak is red")
        assert result.exit_code == 0
        assert "Go online once" in result.stderr
        assert "Go online once" in lapel.fails("search", "boat", "--method", "embedding")
        assert lapel("search", "kayak", "--method", "bm25")["hits"]
    assert "kayak" in lapel("search", "boat", "--method", "embedding")["hits"][0]["text"]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ('[privacy]\npictuers = "none"', "Did you mean 'privacy.pictures'?"),
        ('[privacy]\npictures = "some"', "privacy.pictures"),
        ('time_zone = "Mars/Olympus"', "not a time zone"),
        ("= 1", "line 1"),
    ],
)
def test_a_faulty_setting_is_named(lapel, device, settings, complaint):
    (device.home / "settings.toml").write_text(settings)
    assert complaint in lapel.fails("status")


def test_a_lost_key_is_never_replaced(lapel, device):
    (device.home / "store.key").unlink()
    assert "store.key is missing" in lapel.fails("status")


def test_what_was_forgotten_stays_out_unless_its_file_is_named(lapel, tmp_path):
    (tmp_path / "in").mkdir()
    write_transcript(tmp_path / "in" / "t.jsonl", "Ana: Zorblat lent me a kayak")
    (tmp_path / "in" / "doc.txt").write_text("A page")
    lapel("add", tmp_path / "in")
    for memory in lapel("list", "episodic") + lapel("list", "resource"):
        lapel("forget", memory["id"], "--yes")
    assert [each["reason"] for each in lapel("add", tmp_path / "in")["skipped"]] == [
        "forgotten"
    ] * 2
    assert lapel("add", tmp_path / "in" / "doc.txt")["kept"] == ["doc.txt"]


def test_untimed_conversations_that_open_alike_stay_apart(lapel, tmp_path):
    for day in ("mon", "tue"):
        (tmp_path / f"{day}.jsonl").write_text('{"speaker": "Al", "text": "Good morning"}')
        assert lapel("add", tmp_path / f"{day}.jsonl")["kept"] == [f"{day}.jsonl#L1"]


def test_forgetting_a_fact_takes_the_same_core_line(lapel):
    lapel("remember", "I am allergic to quince")
    lapel("forget", lapel("list", "semantic")[0]["id"], "--yes")
    assert lapel("list", "core") == []


def test_a_note_may_start_with_a_dash(lapel):
    assert lapel("show", lapel("remember", "-5 degrees today")["id"])["text"] == "-5 degrees today"
    assert lapel.run("remember", "x", "--att", "noon").exit_code == 2


def test_a_damaged_store_gets_one_line(lapel, tmp_path):
    lapel("remember", "The kayak is red")
    file = tmp_path / "device" / "store.db"
    file.write_bytes(file.read_bytes()[:8192].ljust(file.stat().st_size, b"\1"))
    assert "damaged" in lapel.fails("status")


def test_a_replaced_fact_can_be_asked_for(answer_models, lapel):
    lapel("remember", "I moved to Porto", "--at", "2026-03-10")
    lapel("remember", "I live in Leeds", "--at", "2025-01-01")
    assert lapel("ask", "Where do I live?")["answer"].startswith("Porto")
    assert "Leeds" in lapel("ask", "Where did I live before?")["answer"]


def test_a_thing_was_last_seen_in_the_latest_caption_that_lists_it(lapel, device):
    for day, caption in enumerate(
        ["A bottle on a desk.", "A sink, a bottle and a stove.", "A bus."]
    ):
        frame = note("", days=day, provenance="seen")
        device.store.apply([frame, scene_memory(frame, caption)])
    assert "stove" in lapel("ask", "Where did I last see the bottle?")["answer"]
    assert lapel("ask", "Where did I last see the llama?")["answer"] is None


def test_a_missing_extra_costs_only_the_file_that_needs_it(lapel, tmp_path, monkeypatch):
    def absent(*_):
        raise MissingExtra("Speech recognition", "voice")

    monkeypatch.setattr("lapel_edge.senses.voice.hearing.Transcriber.follow", absent)
    (tmp_path / "b.txt").write_text("A page")
    result = lapel.run(
        "add", write_sound(tmp_path / "a.wav", quiet(1)), tmp_path / "b.txt", "--json"
    )
    assert json.loads(result.stdout)["kept"] == ["b.txt"]
    assert "a.wav: Speech recognition needs the 'voice' extra" in result.stderr
