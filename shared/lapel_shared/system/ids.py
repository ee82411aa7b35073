"""Identifiers: 80 bits, written as 16 lower-case letters and digits."""

import base64
import hashlib
import secrets

ID_PATTERN = "[a-z2-7]{16}"
_ID_BYTES = 10


def new_id() -> str:
    return _spell(secrets.token_bytes(_ID_BYTES))


def derived_id(*parts: str) -> str:
    """The id that every replica gives to the same derivation. Include a random id in `parts`."""
    return _spell(hashlib.blake2b("\0".join(parts).encode(), digest_size=_ID_BYTES).digest())


def hashed(secret: str) -> str:
    """What is kept of a random token, so that it can be recognised but not used."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _spell(raw: bytes) -> str:
    return base64.b32encode(raw).decode().lower()
