"""Installing, replacing and removing packs, and what becomes of them in backups and exports."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from lapel_edge.device import Device
from lapel_edge.dialogue import asking
from lapel_edge.sharing.packs import index, library
from lapel_edge.sharing.packs.keys import keys_of
from lapel_edge.sharing.packs.records import installed
from lapel_shared.embedding.encoder import DEFAULT_MODEL, shared_encoder
from lapel_shared.errors import LapelError
from lapel_shared.packs.contents import Fact
from lapel_shared.packs.encryption import encrypt, new_identity, recipient_of
from lapel_shared.packs.file import MOST_ENCRYPTED_BYTES
from lapel_shared.packs.showing import fingerprint
from tests.support.sample_packs import BREWING, FEDERATED, STEPS, coffee_pack, pack_of
from tests.support.world import all_rows, files_holding

HOW = "How do I run federated learning?"
LAB = pack_of(FEDERATED)


@pytest.fixture
def file_of(tmp_path):
    def write(data):
        path = tmp_path / "a.pack"
        path.write_bytes(getattr(data, "data", data))
        return path

    return write


def index_files(device):
    return sorted(path.name for path in (device.home / index.FOLDER).glob("*"))


def test_a_pack_is_shown_and_asked_about_before_it_is_installed(lapel, file_of):
    path = file_of(coffee_pack())
    declined = lapel.run("pack", "install", path, input="n\n")
    assert declined.exit_code
    assert fingerprint(coffee_pack().contents.author.key) in declined.stdout
    assert lapel("pack", "list") == []
    assert lapel("pack", "inspect", path)["installed"] is False

    assert lapel("pack", "install", path, input="y\n")["new"]
    assert not lapel("pack", "install", path, "--yes")["new"]
    (held,) = lapel("pack", "list")
    assert (held["title"], held["author"], held["memories"]) == ("Home coffee", "Ada", 8)
    assert lapel("pack", "inspect", held["id"][:6])["installed"]
    shown = lapel.run("pack", "inspect", "home coffee").stdout
    assert all(each in shown for each in ("Pour in circles", "94 C", "Brisk and cheerful", "Bo"))
    assert "no file" in lapel.fails("pack", "inspect", "tea")


def test_installed_memories_are_cited_with_their_author_and_are_not_the_wearers(lapel, file_of):
    lapel("pack", "install", file_of(LAB), "--yes")
    (hit,) = lapel("search", "federated")["hits"]
    assert (hit["author"], hit["provenance"]) == ("Ada", "imported")
    assert "[pack by Ada]" in lapel.run("search", "federated").stdout
    assert lapel("ask", HOW) == {
        "answer": f"{STEPS} From “Lab notes”, a pack by Ada.",
        "sources": [hit["id"]],
        "closest": None,
        "authors": {hit["id"]: "Ada"},
    }
    assert lapel("context", HOW)["memories"][0]["author"] == "Ada"
    assert lapel("show", hit["id"][:6])["author"] == "Ada"
    assert "a pack by Ada" in lapel.run("show", hit["id"]).stdout
    assert f"lapel pack remove {LAB.id[:12]}" in lapel.fails("forget", hit["id"], "--yes")
    assert lapel("list", "procedural") == []
    status = lapel("status")
    assert (status["packs"], status["pending"], sum(status["memories"].values())) == (1, 0, 0)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-20],
        lambda data: data.replace(b"Flower", b"Powder"),
        lambda data: data + b" " * MOST_ENCRYPTED_BYTES,
        lambda _: encrypt(LAB, [recipient_of(new_identity())]),
    ],
    ids=["cut", "forged", "oversized", "for another"],
)
def test_a_bad_pack_is_refused_whole(lapel, device, file_of, spoil):
    assert "refused whole" in lapel.fails("pack", "install", file_of(spoil(LAB.data)), "--yes")
    assert (installed(device), index_files(device)) == ([], [])


def test_a_pack_encrypted_for_this_device_opens(lapel, device, file_of):
    path = file_of(encrypt(LAB, [recipient_of(keys_of(device).identity)]))
    assert lapel("pack", "install", path, "--yes")["id"] == LAB.id


def test_only_a_later_version_with_the_same_key_replaces(lapel, device, file_of):
    library.install(device, LAB)
    assert lapel("pack", "install", file_of(pack_of(BREWING, version=2)), "--yes")["replaced"] == 1
    assert asking.ask(device, HOW).answer is None
    for stale in (LAB, pack_of(FEDERATED, version=2)):
        assert "not later" in lapel.fails("pack", "install", file_of(stale), "--yes")

    impostor = pack_of(FEDERATED, author="ÁDA", signer="Eve", version=9)
    done = lapel("pack", "install", file_of(impostor), "--yes")
    assert "another key" in done["warnings"][0]
    assert [held.version for held in installed(device)] == [2, 9]
    assert "Several packs" in lapel.fails("pack", "remove", "Lab notes", "--yes")


def test_the_wearers_own_name_is_warned_of(lapel, file_of):
    lapel("remember", "My name is Ada Lovelace")
    assert "your own name" in lapel("pack", "inspect", file_of(LAB))["warnings"][0]


def test_a_failed_install_leaves_the_earlier_version(device, monkeypatch):
    def fail(*_):
        raise LapelError("The disk is full.")

    held = library.install(device, LAB)
    monkeypatch.setattr(library, "_keep", fail)
    with pytest.raises(LapelError):
        library.install(device, pack_of(BREWING, version=2))
    assert installed(device) == [held]
    assert "circles" not in index.consult(device, lambda store: all_rows(store.db))


def test_removal_leaves_nothing_and_bars_nothing(lapel, device):
    library.install(device, LAB)
    library.install(device, coffee_pack())
    assert not files_holding("Yirgacheffe", device.home)
    lapel("pack", "remove", "Home coffee", "--yes")
    assert index_files(device) == ["all.db"]
    left = all_rows(device.db) + index.consult(device, lambda store: all_rows(store.db))
    assert "yirgach" not in left
    assert coffee_pack().id not in left

    again = library.install(device, coffee_pack())
    assert "Pour in circles" in asking.ask(device, "How do I brew coffee?").answer
    library.remove(device, again)
    library.remove(device, library.find(device, LAB.id[:4]))
    assert asking.search(device, "federated") == []
    assert index_files(device) == []


def test_a_missing_or_damaged_index_is_made_again(device):
    library.install(device, LAB)
    before, path = asking.ask(device, HOW), device.home / index.FOLDER / "all.db"
    for kept in (0, 8192):
        data = path.read_bytes()
        path.write_bytes(data[:kept] + b"x" * (len(data) - kept))
        assert asking.ask(device, HOW) == before
    shutil.rmtree(path.parent)
    assert asking.ask(device, HOW) == before


def test_the_index_follows_the_chosen_model(device, monkeypatch):
    library.install(device, LAB)
    other = shared_encoder("local/reversed")
    encode = shared_encoder(DEFAULT_MODEL).encode
    monkeypatch.setattr(other, "encode", lambda texts: encode(texts)[:, ::-1])
    device.store.vectors.use(other.name)
    (hit,) = asking.search(device, "federated learning", method="embedding")
    assert hit.score > 0.4


def test_several_may_install_remove_and_ask_at_once(device):
    library.install(device, LAB)

    def work(number):
        with Device() as own:
            fact = Fact(name="Tea", summary=f"Tea number {number} is green.")
            held = library.install(own, pack_of(fact, title=f"Tea {number}"))
            answer = asking.ask(own, HOW).answer
            library.remove(own, held)
            return answer

    with ThreadPoolExecutor(4) as pool:
        assert all(STEPS in answer for answer in pool.map(work, range(8)))
    assert asking.search(device, "tea", method="bm25") == []


def test_a_backup_holds_the_packs_of_its_time(lapel, file_of, tmp_path, monkeypatch):
    monkeypatch.setattr("lapel_edge.device.passphrase._MEMORY_BYTES", 1 << 16)
    monkeypatch.setenv("LAPEL_PASSPHRASE", "old oak")
    lapel("pack", "install", file_of(LAB), "--yes")
    lapel("backup", tmp_path / "backup")
    lapel("pack", "install", file_of(coffee_pack()), "--yes")
    for home in (tmp_path / "device", tmp_path / "new"):
        monkeypatch.setenv("LAPEL_HOME", str(home))
        lapel("restore", tmp_path / "backup", "--yes")
        assert not any(home.glob(f"{index.FOLDER}/*"))
        assert [held["id"] for held in lapel("pack", "list")] == [LAB.id]
        assert STEPS in lapel("ask", HOW)["answer"]


def test_an_export_carries_packs_with_their_signatures(lapel, file_of, tmp_path, monkeypatch):
    lapel("pack", "install", file_of(coffee_pack()), "--yes")
    exported, path = lapel.run("export").stdout, tmp_path / "export.jsonl"
    shown = lapel("show", lapel("search", "brew")["hits"][0]["id"])
    monkeypatch.setenv("LAPEL_HOME", str(tmp_path / "new"))
    path.write_text(exported.replace("circles", "squares"))
    assert "forged" in lapel.fails("import", path)
    path.write_text(json.dumps(shown))
    assert "nothing was imported" in lapel.fails("import", path)
    path.write_text(exported)
    assert (lapel("import", path)["packs"], lapel("import", path)["known"]) == (1, 1)
    assert lapel("show", shown["id"]) == shown
