"""Changes as they travel: in messages small enough for gRPC, whatever the memory's size."""

from collections.abc import Iterator

from lapel_proto.v1 import sync_pb2 as pb
from lapel_shared.memory import SYNCED_TYPES, Change, Memory, Tombstone

_PIECE_BYTES = 1 << 20
MAX_RECORD_BYTES = 128 << 20


class BadRecord(ValueError):
    """A peer sent something that is not a change to a synced memory."""


def pack(change: Change) -> Iterator[pb.Change]:
    _check(change)
    record = change.to_json().encode()
    for start in range(0, len(record), _PIECE_BYTES):
        yield pb.Change(
            record=record[start : start + _PIECE_BYTES],
            continues=start + _PIECE_BYTES < len(record),
            tombstone=isinstance(change, Tombstone),
        )


class Unpacker:
    """Joins pieces back into changes."""

    def __init__(self) -> None:
        self._record = bytearray()

    def feed(self, piece: pb.Change) -> Change | None:
        """The change, once its last piece is in."""
        self._record += piece.record
        if len(self._record) > MAX_RECORD_BYTES:
            raise BadRecord(f"a memory may take up to {MAX_RECORD_BYTES >> 20} MB")
        if piece.continues:
            return None
        record, self._record = self._record, bytearray()
        try:
            change = (Tombstone if piece.tombstone else Memory).model_validate_json(record)
        except ValueError:  # its message would quote the memory
            raise BadRecord("a memory is malformed") from None
        _check(change)
        return change


def _check(change: Change) -> None:
    if isinstance(change, Memory) and change.type not in SYNCED_TYPES:
        raise BadRecord(f"{change.type} memories stay on the device")
    if isinstance(change, Memory) and change.private:
        raise BadRecord("private memories stay on the device")
