"""Where the passphrase comes from, and wrapping a key with it."""

import os
import unicodedata
from collections.abc import Callable

import nacl.exceptions
import nacl.secret
import nacl.utils
from nacl.pwhash import argon2id

from lapel_shared.errors import LapelError

# As much memory as a 512 MB board can spare.
_PASSES, _MEMORY_BYTES = 3, 64 << 20

Wrapped = dict[str, str | int]


class PassphraseError(LapelError):
    """The passphrase is wrong, or was needed and not given."""


class Passphrase:
    """`LAPEL_PASSPHRASE`, or else what the wearer types when it is first needed."""

    def __init__(self, given: str | None = None, prompt: Callable[[], str] | None = None) -> None:
        self.given = given or os.environ.get("LAPEL_PASSPHRASE") or None
        self._prompt = prompt

    def require(self) -> str:
        if not self.given and self._prompt:
            self.given = self._prompt()
        if not self.given:
            raise PassphraseError(
                "This needs the passphrase. Run it in a terminal, or set LAPEL_PASSPHRASE."
            )
        return self.given

    def withdraw(self) -> None:
        """From now on, sealed values open only during a timed unlock."""
        self.given = self._prompt = None


def wrap(key: bytes, passphrase: str) -> Wrapped:
    recipe: Wrapped = {
        "salt": nacl.utils.random(argon2id.SALTBYTES).hex(),
        "passes": _PASSES,
        "memory": _MEMORY_BYTES,
    }
    return recipe | {"box": _box(recipe, passphrase).encrypt(key).hex()}


def unwrap(wrapped: Wrapped, passphrase: str) -> bytes:
    try:
        return _box(wrapped, passphrase).decrypt(bytes.fromhex(str(wrapped["box"])))
    except nacl.exceptions.CryptoError:
        raise PassphraseError(
            "Wrong passphrase. Type it again, or correct LAPEL_PASSPHRASE if that is set."
        ) from None


def _box(recipe: Wrapped, passphrase: str) -> nacl.secret.SecretBox:
    key = argon2id.kdf(
        nacl.secret.SecretBox.KEY_SIZE,
        unicodedata.normalize("NFKC", passphrase).encode(),
        bytes.fromhex(str(recipe["salt"])),
        opslimit=int(recipe["passes"]),
        memlimit=int(recipe["memory"]),
    )
    return nacl.secret.SecretBox(key)
