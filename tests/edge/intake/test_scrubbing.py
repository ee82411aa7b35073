import re

import pytest

from lapel_edge.intake.notes import relay, remember
from lapel_edge.intake.scrubbing import scrub
from lapel_edge.journal import writes
from lapel_edge.life.meetings import records as meetings
from lapel_edge.life.reminders.records import reminders
from lapel_edge.manage.vault_edits import correct_value
from lapel_shared.edits.rewording import reworded
from lapel_shared.edits.scrubbing import Strike, strikes_between
from lapel_shared.memory import Core, Procedural, Resource, Semantic, VaultEntry, derive
from tests.support.world import all_rows, note, overhear, texts

TRACE = re.compile(r".{0,40}zq[ -]?77.{0,40}")


def vault(device, source, value, label="Bike lock PIN"):
    body = VaultEntry(entry_type="pin", caption=label, source="", sensitivity="high")
    entry = derive(body, [source], maker="wearer", key=value)
    writes.apply_local(device, [entry])
    return scrub(device, entry, value)


def stored(device, *memories):
    writes.change(device, memories)
    return memories[0]


@pytest.mark.parametrize(
    ("value", "text", "left"),
    [
        ("4821", "Tried 48 21 twice", "Tried # twice"),
        ("4821", "It was four eight two one, I think", "It was #, I think"),
        ("4821", "forty-eight twenty-one worked", "# worked"),
        ("4821", "Press 4, 8, 2, 1.", "Press #."),
        ("4821", "输入四八二一就行", "输入#就行"),
        ("7700", "double seven double oh", "#"),
        ("512-48-7093", "It reads 512 48\n7093 there", "It reads # there"),
        ("Heron8190!", "Use heron eight one nine zero, or HERON8190!", "Use #, or #"),
        ("mara@example.com", "mara at example dot com is best", "# is best"),
        ("2024", "Set the bike lock to 2024 in 2024", "Set the bike lock to # in 2024"),
        ("sunshine", "sunshine was the PIN", "# was the PIN"),
        ("4821", "Paid $4821, 48.21 and 4,821 for part 148210", None),
        ("1230", "Lunch at 12:30", None),
        ("0314", "Due on 2026-03-14", None),
        ("2024", "The 2024 bike race", None),
        ("4", "The PIN has 4 digits", None),
        ("5000", "Walked 5000 steps", None),
        ("sunshine", "A day of sunshine", None),
    ],
)
def test_every_spelling_is_found_and_nothing_innocent(device, value, text, left):
    earlier = stored(device, note(text))
    strike = Strike(value, "#", "wearer", "My bike lock PIN")
    assert strike.from_text(text) == (left or text)
    assert not left or strike.candidates(device.store) == [earlier]


def test_a_value_goes_from_every_type_and_table(device):
    source = remember(device, "Remind me to try zq 77 xw on Friday at 9")
    bodies = (
        Core(block="human", line="Likes zq77xw"),
        Semantic(name="Box", summary="It says ZQ77XW", path=("things", "zq77xw")),
        Procedural(entry_type="guide", goal="Get in", steps=("Type zq77xw",)),
        Resource(title="Box", resource_type="text", content="Words.\n" * 400 + "zq-77-xw"),
    )
    drawn = [derive(body, [source], maker="model", key="", slot="box/zq77xw") for body in bodies]
    stored(device, *drawn)
    stored(device, *reworded(drawn[1], Semantic(name="Box", summary="It is blank")))
    meetings.start(device, "About zq77xw", device.now())
    assert "zq" in reminders(device)[0].text

    vault(device, stored(device, note("Something else")), "zq77xw")
    assert not TRACE.findall(all_rows(device.db))
    assert len(reminders(device)) == 1


def test_an_ordinary_value_goes_only_from_where_it_was_told(device):
    stored(device, note("Bring 4 eggs"))
    (changed,) = vault(device, stored(device, note("Just press 4")), "4")
    assert changed.text.startswith("Just press [vault:pin:")
    assert "Bring 4 eggs" in texts(device.store)


def test_a_corrected_value_is_struck_out_too(device):
    stored(device, note("Tried seven three nine one"))
    remember(device, "My PIN is 482193")
    correct_value(device, next(device.store.memories(["vault"])), "7391")
    assert "seven" not in all_rows(device.db)


def test_others_strike_from_the_wearers_notes_only_what_they_could_not_guess(device):
    stored(device, note("Room 5531 has Xk9mQ2vLp7 and Rt5nB8wKe3 on the wall"))
    overhear(device, "Ana: The PIN is 5531", "Ana: The wifi password is Xk9mQ2vLp7")
    relay(device, "The password is Rt5nB8wKe3")
    (text,) = (each for each in texts(device.store, "episodic") if "wall" in each)
    assert [each in text for each in ("5531", "Xk9mQ2vLp7", "Rt5nB8wKe3")] == [True, False, True]


def test_what_another_replica_struck_is_read_from_its_edit():
    mark = f"[vault:pin:{note('').id}]"
    (strike,) = strikes_between(note("Use 48 21 to get in"), note(f"Use {mark} to get in"))
    assert (strike.value, strike.stand_in) == ("48 21", mark)
    assert strikes_between(note("Use the key to get in"), note(f"Use {mark} to leave")) == []
