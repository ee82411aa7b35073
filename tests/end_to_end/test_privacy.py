import json
import tempfile

import cv2
import numpy as np
import pytest
import sqlalchemy as sa

from lapel_cloud.ledger import tables
from lapel_cloud.service.sync import SyncService
from lapel_edge.senses.vision.read import PictureReader
from lapel_edge.tools.demo.scenes import business_card, photograph, sign
from tests.support.fake_gemini import route
from tests.support.world import all_rows, files_holding, in_cloud, write_transcript

EMAIL = "ines.valente@example.org"
QUESTION = "What was the email on the business card I saw at the café?"


@pytest.fixture
def sent(monkeypatch):
    """Every message that the device pushes, as the server receives it."""
    messages, push = [], SyncService.Push

    def overheard(self, requests, context):
        requests = list(requests)
        messages.extend(requests)
        return push(self, iter(requests), context)

    monkeypatch.setattr(SyncService, "Push", overheard)
    return messages


def legible(jpeg):
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    return PictureReader().read(cv2.resize(image, None, fx=2, fy=2)).text


def test_a_cards_email_is_answered_here_and_known_nowhere_else(
    sent, gemini, paired, cloud, lapel, tmp_path
):
    card = business_card("Inês Valente", "Architect", "Atelier Sul", EMAIL, "+351 21 555 0100")
    photograph(sign(["Café Aurora"]), seed=1).save(tmp_path / "sign.jpg")
    photograph(card, seed=2, angle=95).save(tmp_path / f"{EMAIL}.jpg")
    lapel("add", tmp_path / "sign.jpg", "--at", "2026-03-10T09:00")
    lapel("add", tmp_path / f"{EMAIL}.jpg", "--at", "2026-03-10T09:10")
    gemini.script("meta", route("semantic", scenes=[("c2", "A card on a wooden table.")]))
    lapel("sync", "--wait")

    reply = lapel("ask", QUESTION, "--offline")
    for expected in (EMAIL, "Café Aurora", "10 March 2026"):
        assert expected in reply["answer"]
    assert lapel("show", reply["sources"][0])["type"] == "vault"

    pictures = [message.picture for message in sent if message.picture]
    assert len(pictures) == 2
    assert pictures == gemini.calls[0].pictures
    assert [legible(picture) for picture in pictures] == ["", ""]
    assert all(b"Exif" not in picture for picture in pictures)
    assert not any(b"valente@" in message.SerializeToString() for message in sent)
    assert not any("valente@" in call.text for call in gemini.calls)
    assert "wooden table" in str(in_cloud(cloud))
    with cloud.replicas.open(cloud.ledger.accounts.find("ada")) as cache:
        assert "valente@" not in all_rows(cache.db)
    with cloud.ledger.db.transaction(writing=False) as connection:
        rows = {
            name: connection.execute(sa.select(t)).all()
            for name, t in tables.metadata.tables.items()
        }
    assert "valente" not in repr(rows).lower()
    assert rows["pictures"] == []
    assert lapel("status")["pictures_waiting"] == 0


@pytest.mark.parametrize(
    ("policy", "visible"), [("mask-text", [""]), ("mask-secrets", ["Back door"]), ("none", [])]
)
def test_a_pin_never_leaves_as_text_or_pixels(sent, paired, lapel, tmp_path, policy, visible):
    (paired.home / "settings.toml").write_text(f'[privacy]\npictures = "{policy}"')
    photograph(sign(["Back door", "", "PIN 482193"]), seed=3).save(tmp_path / "note.jpg")
    lapel("add", tmp_path / "note.jpg")
    lapel("sync", "--wait")
    assert [legible(message.picture) for message in sent if message.picture] == visible
    assert not any(b"482193" in message.change.record for message in sent)


@pytest.mark.parametrize("policy", ["mask-text", "none"])
def test_the_outbox_shows_what_the_cloud_then_receives(sent, paired, lapel, tmp_path, policy):
    photograph(sign(["Back door", "", "PIN 482193"]), seed=3).save(tmp_path / f"{EMAIL}.jpg")
    lapel("add", tmp_path / f"{EMAIL}.jpg")
    (paired.home / "settings.toml").write_text(f'[privacy]\npictures = "{policy}"')
    lapel("remember", "I live in Porto")
    paired.outbox.close_batches()  # as a sync that failed leaves them
    lapel("remember", "--private", "I have an interview")
    lapel("forget", lapel("remember", "Buy milk")["id"], "--yes")

    listing = lapel.run("outbox").stdout
    items = lapel("outbox", "--pictures", tmp_path / "seen")["items"]
    assert not sent
    lapel("sync")
    received = [message for message in sent if message.change.record]
    assert [each["record"] for each in items] == [json.loads(m.change.record) for m in received]
    assert [each["capture"] for each in items] == [m.capture for m in received]
    assert [each["kind"] == "tombstone" for each in items] == [m.change.tombstone for m in received]
    pictures = [file.read_bytes() for file in tmp_path.glob("seen/*")]
    assert pictures == [message.picture for message in received if message.picture]
    assert len(pictures) == listing.count("masked picture") == (policy != "none")
    assert "I live in Porto" in listing
    assert not any(word in listing for word in ("482193", "valente", "interview", "milk"))
    assert lapel("outbox")["items"] == []


def test_a_planted_word_is_in_no_file(paired, cloud, lapel, tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    (tmp_path / "Zorblat.md").write_text("# Zorblat\n1. Find Zorblat\n2. Thank Zorblat")
    sign(["Zorblat"]).save(tmp_path / "a.png")
    talk = write_transcript(tmp_path / "t.jsonl", "Zorblat: I live in Zorblat")
    lapel("add", tmp_path / "Zorblat.md", tmp_path / "a.png", talk)
    lapel("remember", "My name is Zorblat and my password is Zorblat99")
    assert not files_holding("Zorblat", paired.home)
    lapel("sync", "--wait")
    assert lapel("search", "Zorblat")["hits"]
    assert "Zorblat" in str(in_cloud(cloud))
    assert list((cloud.home / "cache").rglob("*.db-wal"))
    assert not files_holding("Zorblat", paired.home, cloud.home, scratch)
