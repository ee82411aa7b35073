"""What no assistant is given: vault values, any sign that a guess at one is right, positions."""

from lapel_edge.device import Device
from lapel_edge.device.guard import Guard, Secret
from lapel_edge.device.vault.vault import Known, Vault, essence
from lapel_edge.intake.notes import is_relayed
from lapel_shared.memory import Episodic, Memory
from lapel_shared.packs.positions import POSITION, without_positions
from lapel_shared.text.placeholders import without_ids

_JUDGED_CHARACTERS = 2000


class BlindVault(Vault):
    """Files new secrets, but reads none and recognises none.

    So a guard that rests on it treats a right guess at a value exactly as it treats a wrong one.
    """

    def known(self) -> dict[bytes, list[Known]]:
        return {}

    def value(self, entry: str, *, reveal: bool = False) -> None:
        return None

    def fill(self, text: str, *, reveal: bool = False) -> str:
        return without_ids(text)


class SecretFilter:
    """Blinds a device, and keeps for itself the one guard that still knows the vault's values."""

    def __init__(self, device: Device) -> None:
        self._store, self._knowing = device.store, device.guard
        device.vault = BlindVault(device.db, device.passphrase, device.digest)
        device.guard = Guard(device.vault, self._knowing.region)

    def allows(self, memory: Memory, shown: str = "") -> bool:
        """False for a private one, or one that has held a value since before it was vaulted.

        To blank the value would not do, since a search for a guess would then find the blank. The
        assistant's own words are never judged, since the verdict would tell it as much. A long
        memory is judged by its opening, and by what is to be `shown` of it.
        """
        if memory.private:
            return False
        if memory.pack:  # its author could list guesses too
            return True
        place = memory.body.place if isinstance(memory.body, Episodic) else ""
        words = f"{memory.speaker}\n{place}\n{memory.text}"
        values: list[Secret] = []
        self._knowing.screen(f"{words[:_JUDGED_CHARACTERS]}\n{shown}", values, found=[])
        held = any(essence(value.written) in essence(words) for value in values)
        return not held or self._is_its_own(memory)

    def _is_its_own(self, memory: Memory) -> bool:
        sources = self._store.get_many(memory.sources)
        return all(map(self._is_its_own, sources)) if sources else is_relayed(memory)


def plain(text: str) -> str:
    """With `[pin]` and the like for each secret, and `[position]` for coordinates and map links."""
    return without_positions(without_ids(text))


def has_position(memory: Memory) -> bool:
    return bool(POSITION.search(memory.text))
