"""Knowing what was added before, by a keyed hash that outlives the memory."""

from lapel_edge.device import Device

REPEAT = "repeat"
FORGOTTEN = "forgotten"


class Fingerprint:
    def __init__(self, device: Device, content: bytes, outline: str = "") -> None:
        """`outline` identifies the content without its text.

        It stands in for text that holds a credential, since the rest of such a text is stored,
        and its hash would let a short PIN be guessed.
        """
        self._device = device
        self._digests = [device.digest(content), device.digest(outline.encode() or content)]

    def memory_id(self) -> str | None:
        found: str | None = self._device.db.value(
            "SELECT memory FROM fingerprints WHERE digest IN (?, ?)", *self._digests
        )
        return found

    def reason_to_skip(self, *, insist: bool = False) -> str | None:
        """What was forgotten stays out, unless the wearer insists by naming that very file."""
        if not (memory_id := self.memory_id()):
            return None
        if not self._device.store.tombstone(memory_id):
            return REPEAT
        return None if insist else FORGOTTEN

    def save(self, memory_id: str, *, holds_credentials: bool) -> None:
        db = self._device.db
        db.rows("DELETE FROM fingerprints WHERE digest IN (?, ?)", *self._digests)
        db.rows(
            "INSERT INTO fingerprints VALUES (?, ?)", self._digests[holds_credentials], memory_id
        )


def hand_over(device: Device, old_id: str, new_id: str) -> None:
    device.db.rows("UPDATE fingerprints SET memory = ? WHERE memory = ?", new_id, old_id)
