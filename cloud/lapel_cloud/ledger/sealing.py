"""Keys. The master key seals each user's key, and a user's key seals all that is theirs."""

import hashlib
import os
import secrets
from pathlib import Path

import nacl.exceptions
import nacl.secret

from lapel_shared.errors import LapelError
from lapel_shared.system.files import write_private

MASTER_KEY_FILE = "master.key"


class Key:
    def __init__(self, raw: bytes | None = None) -> None:
        self.raw = raw or secrets.token_bytes(nacl.secret.Aead.KEY_SIZE)
        self._cipher = nacl.secret.Aead(self.raw)

    def seal(self, data: bytes, label: str) -> bytes:
        """The label ties the data to its row, so that it cannot be moved to another."""
        return bytes(self._cipher.encrypt(data, label.encode()))

    def open(self, sealed: bytes, label: str) -> bytes:
        try:
            return self._cipher.decrypt(bytes(sealed), label.encode())
        except nacl.exceptions.CryptoError:
            raise LapelError(
                f"The ledger does not open with {MASTER_KEY_FILE}: one of them was changed. "
                "Give every node the same key, or restore both from the same backup."
            ) from None

    def derive(self, purpose: str) -> bytes:
        return hashlib.blake2b(purpose.encode(), key=self.raw, digest_size=32).digest()


def master_key_path(home: Path) -> Path:
    return Path(os.environ.get("LAPEL_MASTER_KEY_FILE") or home / MASTER_KEY_FILE).expanduser()


def load_master_key(home: Path, *, ledger_has_users: bool) -> Key:
    path = master_key_path(home)
    if not path.exists():
        if ledger_has_users:
            raise LapelError(f"{path} is missing, and the ledger needs it. Put that file back.")
        write_private(path, Key().raw.hex().encode(), replace=False)
    try:
        return Key(bytes.fromhex(path.read_text().strip() or "?"))
    except ValueError:
        raise LapelError(f"{path} is damaged. Put back a copy of it.") from None
