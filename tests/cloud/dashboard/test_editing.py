import html
import re
from types import SimpleNamespace

from lapel_edge.device.pairing import require_pairing
from lapel_edge.device.vault import vault
from lapel_edge.dialogue import asking
from lapel_edge.intake.meetings import add_meeting
from lapel_edge.intake.notes import remember
from lapel_edge.intake.transcripts import Line
from lapel_edge.journal import core
from lapel_edge.life.upkeep import keep_up
from lapel_edge.sync.exchange import _Exchange, sync
from lapel_edge.sync.link import connect
from tests.support.dashboard import words_of
from tests.support.fake_gemini import route, semantic
from tests.support.waiting import eventually
from tests.support.world import NOON, all_rows, fact, in_cloud, texts


def told(device, text):
    note = remember(device, text)
    sync(device, wait=True)
    return note


def correct(visit, memory, **fields):
    form = visit.get(f"/memory/{memory.id}/correct").text
    version = re.search(r'name="version" value="([^"]*)"', form)[1]
    return visit.post(f"/memory/{memory.id}/correct", **{"version": version, **fields})


def human(device):
    return [line.text for line in core.lines_of(device.store, "human")]


def answer(device, question):
    return asking.ask(device, question, offline=True).answer


def test_a_corrected_note_changes_all_that_was_drawn_from_it(visit, paired):
    note = told(paired, "I live in Lisbon. I am allergic to sesame.")
    shown = words_of(correct(visit, note, summary="I live in Porto. I work at Bosch."))
    assert "Corrected by you" in shown and "History I live in Lisbon" in shown
    sync(paired, wait=True)
    assert "Porto" in answer(paired, "Where do I live?")
    assert answer(paired, "What am I allergic to?") is None
    assert sorted(human(paired)) == ["I live in Porto.", "I work at Bosch."]
    assert not re.search("Lisbon|sesame", visit.read("/facts") + visit.read("/"))

    correct(visit, note, summary="I am allergic to sesame.")
    sync(paired, wait=True)
    assert texts(paired.store, "semantic") == human(paired) == ["I am allergic to sesame."]


def test_a_corrected_fact_changes_its_core_line(visit, paired):
    told(paired, "I work at Bosh.")
    (fact,) = paired.store.memories(["semantic"])
    correct(visit, fact, summary="I work at Bosch.", path="People\r\nMe\r\nJobs\r\n")
    sync(paired, wait=True)
    assert texts(paired.store, "semantic") == human(paired) == ["I work at Bosch."]
    assert paired.store.get(fact.id).body.path == ("People", "Me", "Jobs")
    assert "Bosch" in answer(paired, "Where do I work?")


def test_forgetting_reaches_the_device_and_takes_earlier_wordings(visit, paired, cloud):
    note = told(paired, "I live in Zanzibar. My locker PIN is 7319.")
    correct(visit, note, summary=note.text.replace("Zanzibar", "Timbuktu"))
    assert "go with it" in visit.read(f"/memory/{note.id}/forget")
    held = len(in_cloud(cloud))
    assert f"Forgot {held} memories" in words_of(visit.post(f"/memory/{note.id}/forget"))
    sync(paired, wait=True)
    assert not in_cloud(cloud) and not list(paired.store.memories(history=True))
    with cloud.replicas.open(cloud.ledger.accounts.find("ada")) as replica:
        assert not re.search("zanzibar|timbuktu", all_rows(replica.db) + all_rows(paired.db))


def test_a_forgotten_fact_leaves_core_memory_and_its_source_stays(visit, paired):
    told(paired, "I am allergic to sesame.")
    (fact,) = paired.store.memories(["semantic"])
    visit.post(f"/memory/{fact.id}/forget")
    sync(paired, wait=True)
    assert [each.type for each in paired.store.memories(history=True)] == ["episodic"]


def test_an_earlier_wording_can_be_forgotten_alone(visit, paired):
    note = told(paired, "The boat is at Zanzibar.")
    page = correct(visit, note, summary="The boat is at the quay.").text
    earlier = re.search(r'id="history".*?href="([^"]*)"', page, re.DOTALL)[1]
    assert "earlier wording" in visit.read(earlier)
    visit.post(f"{earlier}/forget")
    sync(paired, wait=True)
    assert "zanzibar" not in all_rows(paired.db)
    assert texts(paired.store, "episodic") == ["The boat is at the quay."]


def test_a_refused_correction_keeps_what_was_typed(visit, paired, cloud):
    note = told(paired, "The gate is green.")
    for typed, fields, complaint in (
        ("The gate's PIN is 8264.", {}, "holds a secret"),
        ("  ", {}, "cannot be empty"),
        ("The gate is blue.", {"version": "7 stale"}, "changed while you typed"),
    ):
        response = correct(visit, note, summary=typed, **fields)
        assert response.status_code == 400 and complaint in response.text
        assert f"{typed}</textarea>" in html.unescape(response.text)
    assert [each["text"] for each in in_cloud(cloud) if each["id"] == note.id] == [note.text]


def test_the_device_strikes_a_known_secret_out_of_a_correction(visit, paired, cloud):
    pin = told(paired, "My locker PIN is 7319.")
    note = told(paired, "The gym has towels.")
    borrowed = re.search(r"\[vault.*\]", pin.text)[0]
    correct(visit, note, summary=f"At the gym I use 7319 daily. {borrowed}")
    sync(paired, wait=True)
    assert "7319" not in repr([each["text"] for each in in_cloud(cloud)])
    assert borrowed not in paired.store.get(note.id).text


def test_a_corrected_line_changes_its_meeting_and_a_corrected_note_its_reminder(
    visit, paired, lapel
):
    said = [("Priya", "We have decided to go with the red case."), ("Tomas", "That suits me.")]
    add_meeting(paired, [Line(f"line {n}", NOON, *each) for n, each in enumerate(said)], "Case")
    keep_up(paired)
    note = told(paired, "Remind me tomorrow to call Maya.")
    line = next(each for each in paired.store.memories(["episodic"]) if each.speaker == "Priya")
    correct(visit, line, summary="We have decided to go with the teal case.")
    correct(visit, note, summary="Remind me tomorrow to call Mira.")
    sync(paired, wait=True)
    meetings = visit.read("/meetings")
    assert "teal case" in meetings and "red case" not in meetings
    assert ["Mira" in each["text"] for each in lapel("reminders")] == [True]


def test_the_model_works_on_a_corrected_source_again(gemini, visit, paired):
    gemini.always["meta"] = route("semantic")
    gemini.script(
        "semantic", semantic("Owns a red boat.", ["c1"]), semantic("Owns a teal boat.", ["c1"])
    )
    note = told(paired, "Picked up the red boat.")
    correct(visit, note, summary="Picked up the teal boat.")
    sync(paired, wait=True)
    assert texts(paired.store, "semantic", history=True) == ["Owns a teal boat."]


def test_a_document_of_megabytes_can_be_corrected(visit, paired, lapel, tmp_path):
    (tmp_path / "short.txt").write_text("A short text.")
    lapel("add", tmp_path / "short.txt")
    sync(paired, wait=True)
    (document,) = paired.store.memories(["resource"])
    assert correct(visit, document, content="A text." + " " * 2_000_000).ok
    assert "A text." in visit.read(f"/memory/{document.id}")


def nowhere(value, device, cloud):
    with cloud.replicas.open(cloud.ledger.accounts.find("ada")) as cache:
        cached = all_rows(cache.db)
    held = f"{cached} {in_cloud(cloud)} {[*device.store.memories(history=True)]}"
    return value not in held.lower()


def test_a_vault_value_leaves_corrections_that_the_device_never_saw_apart(
    gemini, visit, paired, cloud
):
    told(paired, "My router password is okapilantern")
    gemini.script("meta", route("semantic"))
    gemini.script("semantic", semantic("Kim rows.", ["c1"], name="Kim"))
    remember(paired, "Saw Kim on the river")
    paired.outbox.close_batches()
    with connect(require_pairing(paired.db)) as link:  # sent, and nothing pulled
        _Exchange(paired, link, 0)._push(*paired.outbox.batches(sent=False))
    (made,) = eventually(lambda: [m for m in in_cloud(cloud) if m["text"] == "Kim rows."])
    for summary in ("Kim lives in okapilantern.", "Kim works at okapilantern."):
        assert correct(visit, SimpleNamespace(id=made["id"]), summary=summary).ok
    sync(paired, wait=True)
    assert nowhere("okapi", paired, cloud)


def test_a_vault_value_leaves_a_fact_made_between_a_pull_and_a_push(visit, paired, cloud):
    told(paired, "My router password is okapilantern")
    note = told(paired, "Saw Kim on the river")
    assert correct(visit, note, summary="Saw Kim on okapilantern").ok
    sync(paired, wait=True)
    with cloud.ledger.open(cloud.ledger.accounts.find("ada"), writing=True) as user_ledger:
        user_ledger.write([fact("Kim rows on okapilantern.", note, maker="model")], "")
    sync(paired, wait=True)
    assert nowhere("okapi", paired, cloud)


def test_a_correction_that_met_a_locked_vault_is_screened_once_it_opens(
    visit, paired, cloud, lapel
):
    opened = {"env": {"LAPEL_PASSPHRASE": "correct horse battery"}}
    lapel("remember", "My router password is okapilantern", **opened)
    note = told(paired, "I live in Lisbon")
    correct(visit, note, summary="I live in Porto and I work at Okapilantern")
    vault._unstored_digests.clear()  # as in a new process
    lapel("sync", "--wait")
    assert "Okapi" in str(in_cloud(cloud))
    lapel("sync", "--wait", **opened)
    assert nowhere("okapi", paired, cloud) and "I live in Porto." in human(paired)
