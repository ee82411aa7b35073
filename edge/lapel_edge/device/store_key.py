"""The store's key: a private file, which locked mode wraps with the passphrase."""

import json
import secrets
from pathlib import Path

from lapel_edge.device.passphrase import Passphrase, unwrap, wrap
from lapel_shared.errors import LapelError
from lapel_shared.system.files import write_private

KEY_FILE = "store.key"
STORE_FILE = "store.db"


def load_key(home: Path, passphrase: Passphrase) -> bytes:
    path = home / KEY_FILE
    has_store = (home / STORE_FILE).exists()  # asked first: a racing first run makes the key first
    if not path.exists():
        if has_store:
            raise LapelError(f"{path} is missing, and the store needs it. Put that file back.")
        write_private(path, _contents(secrets.token_bytes(32), None), replace=False)
    try:
        saved = json.loads(path.read_bytes())
        if "wrapped" in saved:
            return unwrap(saved["wrapped"], passphrase.require())
        return bytes.fromhex(saved["key"])
    except (ValueError, KeyError, TypeError):
        raise LapelError(f"{path} is damaged. Put back a copy of it.") from None


def save_key(home: Path, key: bytes, *, wrapped_by: str | None) -> None:
    write_private(home / KEY_FILE, _contents(key, wrapped_by))


def is_wrapped(home: Path) -> bool:
    return "wrapped" in json.loads((home / KEY_FILE).read_bytes())


def _contents(key: bytes, passphrase: str | None) -> bytes:
    saved = {"wrapped": wrap(key, passphrase)} if passphrase else {"key": key.hex()}
    return json.dumps(saved).encode()
