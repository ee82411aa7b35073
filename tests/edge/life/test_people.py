from datetime import timedelta

import pytest
import vobject

from lapel_edge.tools.demo.scenes import business_card
from tests.support.world import NOON, all_rows, overhear, texts


@pytest.fixture
def mara(lapel, device, tmp_path):
    card = business_card(
        "Mara Lindqvist", "Architect", "Norr Studio", "mara@example.org", "+46 8 555 010 00"
    )
    card.save(tmp_path / "card.png")
    lapel("add", tmp_path / "card.png", "--at", "2026-03-01T10:00")
    overhear(device, "Mara: I live in Uppsala", "Ben: It rained", start=NOON - timedelta(days=5))
    for note, day in [
        ("Had lunch with Mara yesterday", 10),
        ("I will have dinner with Mara next month", 11),
        ("Mara Okafor sells marathon shoes", 12),
    ]:
        lapel("remember", note, "--at", f"2026-03-{day}T12:00")
    return lapel


def test_one_view_across_a_card_notes_and_talk(mara):
    reply = mara("ask", "Who is Mara Lindqvist, and when did we last meet?", "--now", "2026-03-20")
    for expected in ("Architect", "Uppsala", "mara@example.org", "last met on 9 March 2026"):
        assert expected in reply["answer"]
    assert {mara("show", each)["type"] for each in reply["sources"]} == {
        "episodic",
        "semantic",
        "vault",
    }
    assert mara("ask", "Who is Quentin?")["answer"] is None
    assert "Mara Lindqvist" in mara("people")
    assert mara("people", "Mara")["role"] == ["Architect", "Norr Studio"]


def test_contacts_export_as_vcard(mara):
    card = vobject.readOne(mara.run("people", "--vcard").stdout)
    assert (card.fn.value, card.email.value) == ("Mara Lindqvist", "mara@example.org")
    assert (card.org.value, card.n.value.family) == (["Norr Studio"], "Lindqvist")


def test_forgetting_a_person_previews_and_then_takes_it_all(mara, device):
    preview = mara.run("forget", "--about", "Mara Lindqvist", input="n\n")
    assert "lunch" in preview.stderr
    assert "Okafor" not in preview.stderr
    assert "lindqvist" in all_rows(device.db)
    mara("forget", "--about", "Mara Lindqvist", "--yes")
    assert texts(device.store, "episodic") == ["It rained", "Mara Okafor sells marathon shoes"]
    for word in ("lindqvist", "uppsala", "example.org"):
        assert word not in all_rows(device.db)


def test_a_name_that_is_a_word_and_one_in_chinese(lapel):
    for note in ("It will rain", "Will came over", "我在咖啡店遇到了王芳"):
        lapel("remember", note)
    for name in ("Will", "王芳"):
        lapel("forget", "--about", name, "--yes")
    assert [each["text"] for each in lapel("list", "episodic")] == ["It will rain"]


def test_a_contact_detail_from_a_note_is_told_once_and_filled_in(lapel):
    lapel("remember", "Mara's email is mara@example.org. Mara works at Bosch.")
    assert lapel("ask", "Who is Mara?")["answer"].count("mara@example.org") == 1
    assert "[vault" not in lapel.run("people", "Mara").stdout
