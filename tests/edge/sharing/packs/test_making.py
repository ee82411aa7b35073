import json

import pytest

from lapel_edge.device import Device
from lapel_edge.device.pairing import Pairing
from lapel_edge.intake.notes import remember
from lapel_edge.manage.forgetting import forget
from lapel_edge.sharing.packs import library, making
from lapel_edge.sharing.packs.making import Wording, make
from lapel_edge.sharing.packs.unpacking import memories_of
from lapel_shared.errors import BadInput
from lapel_shared.memory import Memory, Procedural, Resource
from lapel_shared.packs.contents import Persona
from lapel_shared.packs.encryption import open_pack
from lapel_shared.packs.file import verify
from lapel_shared.packs.showing import preview
from tests.support.world import NOON, note, overhear

GUIDE = """# Federated learning workflow

1. Split the data by client
2. Ask Priya Raman at priya@example.org for the cluster
3. Aggregate the federated updates with FedAvg
"""


def how(*steps):
    body = Procedural(entry_type="guide", goal="Open up", steps=steps)
    return Memory(body=body, time=NOON, provenance="wearer")


@pytest.fixture
def create(lapel, tmp_path):
    """Runs the command on a device that has read the guide, and gives the pack."""
    (guide := tmp_path / "guide.md").write_text(GUIDE)
    lapel("add", guide, "--at", "2026-02-10T15:00")

    def run(*options):
        out = tmp_path / "made.pack"
        told = lapel("pack", "create", "federated learning", "-o", out, "-y", "--force", *options)
        pack = verify(out.read_bytes())
        assert pack.id == told["id"]
        return pack

    return run


def test_a_pack_holds_the_topic_and_nothing_private(create, lapel, device):
    lapel("remember", "My name is Ada Quill and I work on federated learning")
    lapel("remember", "Tom takes sertraline")
    pack = create("--episodes")
    text = pack.data.decode()
    assert [item.type for item in pack.contents.memories].count("procedural") == 1
    assert "Priya Raman at [email]" in text
    ids = [memory.id for memory in device.store.memories()]
    assert not [word for word in ("example.org", "Quill", "Tom", "guide.md", *ids) if word in text]


def test_the_preview_comes_first_and_no_leaves_no_trace(create, lapel, tmp_path):
    out = tmp_path / "declined.pack"
    result = lapel.run("pack", "create", "federated learning", "-o", out, "--json", input="n\n")
    assert result.exit_code and not out.exists()
    assert "3. Aggregate the federated" in result.stderr and "Aggregate" not in result.stdout
    assert create().contents.version == 1


def test_the_preview_shows_every_word(device):
    document = Resource(
        title="T", summary="Gist", resource_type="pdf", content="word " * 900 + "end"
    )
    memories = [how("Turn the key"), note("Rain"), note("").model_copy(update={"body": document})]
    persona = Persona(name="Chef", manner="Brisk")
    pack = make(device, memories, Wording(title="Café", description="Mornings", persona=persona))
    words = []
    body = pack.contents.model_dump_json(exclude={"series": True, "author": {"key"}})
    json.loads(
        body, object_hook=lambda part: words.extend(v for k, v in part.items() if k != "type")
    )
    assert all(each in preview(pack) for each in words if isinstance(each, str))
    assert "Turn the key" in preview(pack)


def test_the_same_title_makes_the_next_version_and_the_author_is_remembered(create, device):
    device.db.set_state("pairing", Pairing(address="", certificate="", user="ada").model_dump())
    first, second, third = (
        create("--title", *more).contents
        for more in (["FL"], ["fl", "--author", "Ada Q"], ["Another"])
    )
    assert [each.author.name for each in (first, second, third)] == ["ada", "Ada Q", "Ada Q"]
    assert [each.version for each in (first, second, third)] == [1, 2, 1]
    assert first.series == second.series != third.series
    renamed = make(device, [how("Go")], Wording("New"), follows=(first.series, 7)).contents
    assert (renamed.series, renamed.version) == (first.series, 8)


def test_a_value_that_the_vault_knows_leaves_in_no_field(lapel, device):
    lapel("remember", "The shed password is tangerine42x")
    said, entries = "Say tangerine42x", device.store.counts()["vault"]
    persona = Persona(name=said, manner=said)
    pack = make(
        device, [how(said)], Wording(title=said, description=said, author=said, persona=persona)
    )
    assert b"tangerine" not in pack.data and pack.data.count(b"Say [password]") == 6
    assert device.store.counts()["vault"] == entries


def test_evicted_text_is_fetched(device, monkeypatch):
    body = Resource(title="Manual", resource_type="text", content="All of it")
    whole = note("").model_copy(update={"body": body})
    monkeypatch.setattr(making.archive, "fetch", lambda *_, keep: [whole])
    assert b"All of it" in make(device, [whole.without_bulk()], Wording(title="Manual")).data


def test_an_anonymous_pack_cannot_be_tied_to_its_maker(create, lapel, device):
    lapel("remember", "My name is Ada Quill")
    overhear(device, "zubrowka: Hello there")
    words = ["--description", "quill's, for ZUBROWKA", "--persona", "Ada", "--manner", "Like priya"]
    one, two = (create("--anonymous", "--hide", "FedAvg", *words) for _ in range(2))
    text = one.data.decode().lower()
    assert not [w for w in ("quill", "zubrowka", '"ada', "priya", "raman", "fedavg") if w in text]
    assert one.contents.description == "Person 1's, for Person 2"
    assert one.contents.persona == Persona(name="Person 1", manner="Like Person 3")
    assert (one.contents.author.name, two.contents.version) == ("Anonymous", 1)
    assert one.contents.series != two.contents.series
    keys = {one.contents.author.key, two.contents.author.key, lapel("pack", "key")["key"]}
    assert len(keys) == 3


def test_a_word_taken_for_a_name_can_be_kept(create):
    assert b"Ask Priya Raman" in create("--anonymous", "--keep", "priya raman").data


def test_it_is_encrypted_to_a_devices_key(create, lapel, device, tmp_path):
    mine, out = lapel("pack", "key"), tmp_path / "sealed"
    lapel("pack", "create", "federated learning", "-o", out, "-y", "--to", mine["recipient"])
    assert b"FedAvg" not in out.read_bytes()
    pack = open_pack(out.read_bytes(), [making.keys_of(device).identity])
    assert pack.contents.author.key == mine["key"]


def test_a_day_given_as_until_counts_in_full(create):
    assert create("--since", "2026-02-10", "--until", "2026-02-10").contents.memories


def test_mistakes_get_one_line_and_write_nothing(create, lapel, tmp_path):
    out, taken = tmp_path / "out.pack", tmp_path / "guide.md"
    for options, cause in [
        (["-o", taken], "exists"),
        (["-o", tmp_path, "--force"], "not a file"),
        (["-o", tmp_path / "no" / "x"], "no folder"),
        (["--to", "bob"], "age recipient"),
        (["--since", "soon"], "ISO 8601"),
        (["--until", "2026-02-09"], "in that period"),
        (["--without", "nope"], "No memory"),
        (["--manner", "Brisk"], "--persona"),
        (["--persona", " "], "empty"),
        (["--description", "x " * 3000], "5,000"),
        (["--anonymous", "--author", "Ada"], "no author"),
    ]:
        assert cause in lapel.fails("pack", "create", "federated", "-y", "-o", out, *options)
    assert not out.exists() and taken.read_text() == GUIDE


def test_a_procedure_becomes_a_skill_card(create, lapel, tmp_path):
    (procedure,), (document,) = lapel("list", "procedural"), lapel("list", "resource")
    lapel("pack", "skill", procedure["id"], "--out", folder := tmp_path / "skills" / "train")
    card = (folder / "SKILL.md").read_text()
    assert card.startswith('---\nname: "train"\n') and "2. Ask Priya Raman at [email]" in card
    assert "exists" in lapel.fails("pack", "skill", procedure["id"], "--out", folder)
    assert "not a procedure" in lapel.fails(
        "pack", "skill", document["id"], "-o", tmp_path / "x.md"
    )


def test_anothers_procedure_is_credited_and_never_packed_again(lapel, device, tmp_path):
    with Device(tmp_path / "other") as other:
        pack = make(other, [how("Unlock the shutters")], Wording(title="Café", author="Bea"))
    library.install(device, pack)
    (theirs,) = memories_of(pack)
    assert 'author: "Bea"' in lapel("pack", "skill", theirs.id, "-o", tmp_path / "SKILL.md")["text"]
    assert "Nothing" in lapel.fails("pack", "create", "shutters", "-y", "-o", tmp_path / "again")
    with pytest.raises(BadInput):
        make(device, [theirs], Wording(title="Mine"))


def test_notes_that_stay_out_are_pointed_to(create, lapel, tmp_path):
    asked = ("pack", "create", "-y", "--force", "-o", tmp_path / "notes.pack")
    assert "--episodes" not in lapel.run(*asked, "federated learning").stderr
    lapel("remember", "Tomatoes want water in the morning")
    lapel("remember", "Federated learning needs many rounds")
    assert "--episodes" in lapel.fails(*asked, "tomatoes")
    assert "--episodes" not in lapel.fails(*asked, "kayaks")
    assert "1 matching episode" in lapel.run(*asked, "federated learning").stderr


@pytest.mark.parametrize(
    ("query", "title"),
    [("federated learning workflow", "Federated learning workflow"), ("my guides?", "Guides")],
)
def test_the_title_keeps_the_kind_that_was_asked_for(create, lapel, tmp_path, query, title):
    assert lapel("pack", "create", query, "-y", "-o", tmp_path / "kind.pack")["title"] == title


def test_a_human_line_is_blanked_wherever_it_is_repeated(lapel, device):
    lapel("remember", "I am allergic to peanuts")
    lapel("remember", "我对花生过敏")
    lapel("core", "add", "human", "Vegetarian")
    steps = ("Say so. i am allergic to peanuts. Wait", "注意：我对花生过敏。", "Vegetarian")
    (made,) = make(device, [how(*steps), note("")], Wording(title="Dining")).contents.memories
    assert made.steps == ("Say so. [private]. Wait", "注意：[private]。", "Vegetarian")


@pytest.mark.parametrize(
    "sentence",
    [
        "I am allergic to peanuts and shellfish",
        "I'm allergic to shellfish, sesame and peanuts, so I use sunflower butter",
        "Since I am badly allergic to shellfish, leave it out",
        "The wearer is allergic to peanuts and shellfish",
        "我对花生和虾过敏",
    ],
)
def test_a_sentence_that_says_more_than_one_human_line_is_blanked(lapel, device, sentence):
    lapel("remember", "I am allergic to peanuts and shellfish")
    lapel("remember", "我对花生和虾过敏")
    harmless = ("Guests allergic to peanuts get tofu", "I roast the peanuts first")
    memories = [how(f"Grill it. {sentence}", *harmless)]
    (made,) = make(device, memories, Wording(title="Satay")).contents.memories
    assert made.steps == ("Grill it. [private]", *harmless)


def test_a_forgotten_fact_does_not_leave_in_its_source(device):
    source = remember(device, "Rolf lives in Bergen. Rolf works at the shipyard.", NOON)
    forget(device, [m for m in device.store.derived_from([source.id]) if "Bergen" in m.text])
    data = make(device, [source], Wording(title="Rolf")).data
    assert b"shipyard" in data and b"Bergen" not in data
