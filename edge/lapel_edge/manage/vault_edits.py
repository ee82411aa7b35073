"""Putting a value right, such as an email that was misread.

The entry keeps its id, so every memory that holds its placeholder now gives the new value, however
it is asked about, and nothing has to leave the device.
"""

from lapel_edge.device import Device
from lapel_edge.device.guard import Secret
from lapel_edge.device.vault.captions import caption_parts
from lapel_edge.intake.recorder import file_secrets, index_new_memories
from lapel_edge.journal import writes
from lapel_shared.detect import Finding
from lapel_shared.errors import BadInput
from lapel_shared.memory import Memory, VaultEntry
from lapel_shared.system.files import storable

MOST_CHARACTERS = 20_000


def correct_value(device: Device, entry: Memory, value: str) -> None:
    """The old value is erased. To replace a sealed one takes what reading it would."""
    if not (value := storable(value).replace("\r\n", "\n")):
        raise BadInput("The value is empty. Type the right one.")
    if len(value) > MOST_CHARACTERS:
        raise BadInput(f"A value holds at most {MOST_CHARACTERS:,} characters. Shorten it.")
    vault = device.vault
    if vault.is_high(entry.id):
        vault.check_access()
    with device.db.writing():
        # Each sighting has an entry of its own. Another secret may merely share the value.
        for each in device.store.get_many([entry.id, *vault.with_same_value(entry.id)]):
            if isinstance(body := each.body, VaultEntry) and _names(each) == _names(entry):
                writes.apply_local(device, [each.edited()])  # to outrank the caption made below
                finding = Finding(0, 0, body.entry_type, value, body.sensitivity, body.entry_type)
                file_secrets(device, each, [Secret(each.id, finding, value)])
                vault.note_correction(each.id)
    index_new_memories(device)


def _names(entry: Memory) -> tuple[str, str] | None:
    body = entry.body
    return (caption_parts(body)[0], body.sensitivity) if isinstance(body, VaultEntry) else None
