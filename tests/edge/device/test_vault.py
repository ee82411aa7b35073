import json
import time

import pytest

from lapel_edge.device import Device
from lapel_edge.intake.files import add_files
from lapel_edge.intake.notes import remember
from tests.support.world import all_rows, overhear, texts

PIN = "My bike lock PIN's 482193"
QUESTION = "What is my bike lock PIN?"


def test_contact_details_are_given_and_credentials_need_reveal(lapel):
    lapel("remember", f"{PIN}. Mara's email is mara@example.com")
    shown = {entry["entry_type"]: entry.get("value") for entry in lapel("list", "vault")}
    assert shown == {"pin": None, "email": "mara@example.com"}
    assert "482193" not in lapel("ask", QUESTION)["answer"]
    assert "482193" in lapel("ask", QUESTION, "--reveal")["answer"]
    assert [line["action"] for line in lapel("audit")] == ["revealed"]


def test_no_value_is_exported_or_searched_without_reveal(lapel):
    lapel("remember", f"{PIN}. Mara's email is mara@example.com")
    for output in (lapel.run("export").stdout, lapel.run("search", "Mara PIN").stdout):
        assert "482193" not in output
        assert "mara@" not in output
    lines = map(json.loads, lapel.run("export", "--reveal").stdout.splitlines())
    assert {line.get("value") for line in lines} >= {"482193", "mara@example.com"}


def test_an_unattended_device_writes_a_sealed_value_but_cannot_read_it(lapel):
    lapel("remember", "The safe's code is 775533")
    assert not lapel("status")["passphrase_set"]
    lapel("passphrase", env={"LAPEL_PASSPHRASE": "open sesame"})
    lapel("remember", PIN)

    with Device() as device:
        assert "482193" not in all_rows(device.db)
        assert "775533" not in all_rows(device.db)
        assert device.db.column("SELECT digest FROM vault_values") == [None, None]
    assert "LAPEL_PASSPHRASE" in lapel.fails("ask", QUESTION, "--reveal")
    wrong = {"LAPEL_PASSPHRASE": "nope"}
    assert "Wrong passphrase" in lapel.fails("export", "--reveal", env=wrong)
    entries = lapel("list", "vault", "--reveal", env={"LAPEL_PASSPHRASE": "open sesame"})
    assert {entry["value"] for entry in entries} == {"482193", "775533"}
    assert [line["action"] for line in lapel("audit")].count("refused") == 2


def test_a_timed_unlock_ends(lapel, monkeypatch):
    known = {"LAPEL_PASSPHRASE": "open sesame"}
    lapel("remember", PIN, env=known)
    lapel("unlock", "--minutes", 1, env=known)
    assert "482193" in lapel("ask", QUESTION, "--reveal")["answer"]
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert "passphrase" in lapel.fails("ask", QUESTION, "--reveal")


def test_changing_the_passphrase_and_locked_mode(lapel):
    lapel("remember", PIN, env={"LAPEL_PASSPHRASE": "old"})
    change = {"LAPEL_PASSPHRASE": "old", "LAPEL_NEW_PASSPHRASE": "new"}
    lapel("passphrase", "--locked-mode", env=change)
    assert "passphrase" in lapel.fails("status")
    assert "Wrong" in lapel.fails("status", env={"LAPEL_PASSPHRASE": "old"})
    assert "482193" in lapel("ask", QUESTION, "--reveal", env={"LAPEL_PASSPHRASE": "new"})["answer"]


@pytest.mark.parametrize("passphrase", [None, "open sesame"])
def test_a_known_value_is_recognised_without_its_label(lapel, passphrase):
    env = {"LAPEL_PASSPHRASE": passphrase}
    lapel("remember", "The router's password is Tr0ub4dor", env=env)
    later = lapel("remember", "I typed tr0ub4dor three times", env=env)
    assert "tr0ub4dor" not in lapel("show", later["id"])["text"].lower()


def test_a_price_is_not_taken_for_a_known_pin(device):
    remember(device, "My PIN is 4821")
    assert remember(device, "Lunch was 48.21 in all").text == "Lunch was 48.21 in all"
    assert "48" not in remember(device, "I tried 48 21 twice").text.split("[")[0]


def test_a_secret_is_followed_across_turns(device):
    overhear(device, "Ana: What's the PIN?", "Ben: four eight two one")
    assert "eight" not in " ".join(texts(device.store))
    (entry,) = device.store.memories(["vault"])
    assert device.vault.value(entry.id, reveal=True) == "4821"


def test_searching_for_a_value_finds_where_it_stood(lapel):
    lapel("remember", "The lake was calm")
    wanted = lapel("remember", "Write to mara@example.com about the kayak")
    for method in ("bm25", "string"):
        hits = lapel("search", "mara@example.com", "--method", method)["hits"]
        assert hits[0]["id"] == wanted["id"]


def test_forgetting_a_note_takes_its_secret(lapel):
    lapel("forget", lapel("remember", PIN)["id"], "--yes")
    with Device() as device:
        assert "482193" not in all_rows(device.db)
        assert "bike" not in all_rows(device.db)


def test_a_value_mentioned_before_it_was_announced_is_struck_out(device):
    remember(device, "Typed Xk9mQ2vLp7 at the router")
    remember(device, "The wifi password is Xk9mQ2vLp7")
    assert "Xk9m" not in str(texts(device.store, history=True))


def test_a_year_is_not_taken_for_a_known_pin(device):
    remember(device, "My PIN is 2024")
    assert remember(device, "We moved house in 2024").text == "We moved house in 2024"


def test_forgetting_an_entry_takes_every_sighting_of_its_value(lapel):
    lapel("remember", PIN)
    lapel("remember", "I tried 482193 twice")
    lapel("forget", lapel("list", "vault")[0]["id"], "--yes")
    assert lapel("list", "vault") == []


def test_a_files_name_does_not_carry_a_secret_out(lapel, tmp_path):
    (tmp_path / "my_pin_is_7391.txt").write_text("A page")
    lapel("add", tmp_path / "my_pin_is_7391.txt")
    assert "is_7391" not in lapel.run("export").stdout
    assert "7391" not in lapel("list", "resource")[0]["title"]


def test_no_stored_hash_confirms_a_guessed_pin(device, tmp_path):
    (tmp_path / "a.txt").write_text("My PIN is 4821")
    assert add_files(device, [tmp_path / "a.txt"] * 2).kept == ["a.txt"]
    assert device.digest(b"My PIN is 4821") not in device.db.column(
        "SELECT digest FROM fingerprints"
    )
