"""The backup file: a header in the clear, then records that cannot be read, cut or changed unseen.

    lapel-backup KIND VERSION\\n  HEADER (JSON)\\n  CHECKSUM\\n  libsodium secretstream

Each message of the stream has its length before it, and authenticates the three lines. The
checksum only tells a damaged header from a wrong passphrase.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import nacl.exceptions
from nacl import bindings as sodium

from lapel_shared.errors import BadInput, LapelError
from lapel_shared.system.files import private_file

VERSION = 1
_MAGIC = b"lapel-backup "
_LONGEST_LINE = 4096
_PIECE_BYTES = 1 << 20
_PART = sodium.crypto_secretstream_xchacha20poly1305_TAG_MESSAGE
_RECORD_END = sodium.crypto_secretstream_xchacha20poly1305_TAG_PUSH
_FILE_END = sodium.crypto_secretstream_xchacha20poly1305_TAG_FINAL

Header = dict[str, Any]


class Damaged(BadInput):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged or incomplete. Nothing was changed; use another copy.")


def write(path: Path, kind: str, header: Header, key: bytes, records: Iterable[bytes]) -> None:
    """Whole or not at all. It replaces an earlier backup, and no other file."""
    lines = _MAGIC + f"{kind} {VERSION}\n{json.dumps(header)}\n".encode()
    state = sodium.crypto_secretstream_xchacha20poly1305_state()
    start = sodium.crypto_secretstream_xchacha20poly1305_init_push(state, key)
    try:
        _refuse_other_files(path)
        with private_file(path) as file:
            file.write(lines + _checksum(lines) + start)
            for piece, tag in chain(_pieces(records), [(b"", _FILE_END)]):
                sealed = sodium.crypto_secretstream_xchacha20poly1305_push(state, piece, lines, tag)
                file.write(len(sealed).to_bytes(4) + sealed)
    except OSError as error:
        raise LapelError(
            f"Cannot write a backup in {path.parent} ({error.strerror}). "
            "Check that it is there, can be written to and has room."
        ) from None


def read(path: Path, kind: str, key_for: Callable[[Header], bytes]) -> Iterator[bytes]:
    """The records. The file is known to be whole only once the last has been taken."""
    with path.open("rb") as file:
        lines = _first_line(file, path, kind) + (header := file.readline(_LONGEST_LINE))
        if file.readline(_LONGEST_LINE) != _checksum(lines):
            raise Damaged(path)
        try:
            key = key_for(json.loads(header))
            state = sodium.crypto_secretstream_xchacha20poly1305_state()
            start = file.read(sodium.crypto_secretstream_xchacha20poly1305_HEADERBYTES)
            sodium.crypto_secretstream_xchacha20poly1305_init_pull(state, start, key)
            pieces, tag = [], _PART
            while tag != _FILE_END:
                sealed = file.read(min(int.from_bytes(file.read(4)), 2 * _PIECE_BYTES))
                piece, tag = sodium.crypto_secretstream_xchacha20poly1305_pull(state, sealed, lines)
                pieces.append(piece)
                if tag == _RECORD_END:
                    yield b"".join(pieces)
                    pieces = []
        except (nacl.exceptions.CryptoError, ValueError, KeyError, TypeError):
            raise Damaged(path) from None
        if file.read(1):
            raise Damaged(path)


def _first_line(file: BinaryIO, path: Path, kind: str) -> bytes:
    line = file.readline(_LONGEST_LINE)
    found, _, version = line.removeprefix(_MAGIC).strip().partition(b" ")
    if not line.startswith(_MAGIC) or found != kind.encode() or not version.isdigit():
        raise BadInput(f"{path} is not a backup of a Lapel {kind}. Give one that `backup` made.")
    if int(version) > VERSION:
        raise BadInput(f"{path} has format {int(version)}, from a later Lapel. Upgrade Lapel.")
    return line


def _checksum(lines: bytes) -> bytes:
    return hashlib.sha256(lines).hexdigest().encode() + b"\n"


def _pieces(records: Iterable[bytes]) -> Iterator[tuple[bytes, int]]:
    for record in records:
        for start in range(0, len(record) or 1, _PIECE_BYTES):
            end = start + _PIECE_BYTES
            yield record[start:end], _PART if end < len(record) else _RECORD_END


def _refuse_other_files(path: Path) -> None:
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(_MAGIC)) in (_MAGIC, b""):
                return
    raise BadInput(f"{path} exists, and is not a backup. Choose another name.")
