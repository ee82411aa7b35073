"""Packs encrypted with age, so that `age --decrypt` opens them too."""

from collections.abc import Iterable

import pyrage

from lapel_shared.errors import BadInput
from lapel_shared.packs.file import BadPack, Pack, verify

_AGE_OPENINGS = (b"age-encryption.org/", b"-----BEGIN AGE ENCRYPTED FILE-----")


def new_identity() -> str:
    """A secret key, as `age-keygen` writes it."""
    return str(pyrage.x25519.Identity.generate())


def recipient_of(identity: str) -> str:
    return str(_identity(identity).to_public())


def encrypt(pack: Pack, recipients: Iterable[str]) -> bytes:
    if not (parsed := [parse_recipient(each) for each in recipients]):
        raise BadInput("Name at least one recipient to encrypt it to.")
    return bytes(pyrage.encrypt(pack.data, parsed))


def parse_recipient(text: str) -> pyrage.x25519.Recipient:
    try:
        return pyrage.x25519.Recipient.from_str(text.strip())
    except pyrage.RecipientError:
        raise BadInput(
            "That is not an age recipient. Ask them for the age1… that `lapel pack key` prints."
        ) from None


def is_encrypted(data: bytes) -> bool:
    return data.startswith(_AGE_OPENINGS)


def open_pack(data: bytes, identities: Iterable[str]) -> Pack:
    """Decrypted if need be, and verified."""
    if is_encrypted(data):
        try:
            data = pyrage.decrypt(data, [_identity(each) for each in identities])
        except (pyrage.DecryptError, OSError):
            raise BadPack("it is encrypted for someone else, or damaged") from None
    return verify(data)


def _identity(text: str) -> pyrage.x25519.Identity:
    try:
        return pyrage.x25519.Identity.from_str(text)
    except pyrage.IdentityError:
        raise BadPack("its key is malformed") from None
