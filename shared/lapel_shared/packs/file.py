"""A pack's bytes: a line that names the format, a line with the signature, and the contents."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey
from pydantic import ValidationError

from lapel_shared.errors import BadInput
from lapel_shared.packs.contents import Contents

MOST_BYTES = 8 << 20
MOST_ENCRYPTED_BYTES = MOST_BYTES * 3 // 2  # with room for age's armour
_FORMAT = 1
_OPENING = b"lapel-pack/%d\n" % _FORMAT
_SIGNATURE = re.compile(rb"[0-9a-f]{128}")


class BadPack(BadInput):
    def __init__(self, fault: str) -> None:
        super().__init__(f"The pack was refused whole: {fault}.")


@dataclass(frozen=True)
class Pack:
    """Made only by `sign` and `verify`, so its signature holds."""

    data: bytes
    contents: Contents

    @property
    def id(self) -> str:
        return digest(self.data)


def digest(data: bytes) -> str:
    """The name of a pack, and of an encrypted copy."""
    return hashlib.sha256(data).hexdigest()


def public_key(key: SigningKey) -> str:
    return bytes(key.verify_key).hex()


def sign(contents: Contents, key: SigningKey) -> Pack:
    body = contents.model_dump_json(indent=1, exclude_none=True).encode() + b"\n"
    data = _OPENING + key.sign(_OPENING + body).signature.hex().encode() + b"\n" + body
    if len(data) > MOST_BYTES:
        raise BadInput(f"A pack may take up to {MOST_BYTES >> 20} MB. Put less in it.")
    return verify(data)


def verify(data: bytes) -> Pack:
    if len(data) > MOST_BYTES:
        raise BadPack(f"it is over {MOST_BYTES >> 20} MB")
    if not data.startswith(_OPENING):
        raise BadPack(_why_unknown(data))
    signature, _, body = data.removeprefix(_OPENING).partition(b"\n")
    if not _SIGNATURE.fullmatch(signature):
        raise BadPack("it is damaged. Get another copy")
    try:
        contents = Contents.model_validate_json(body)
    except ValidationError as error:  # whose message would quote the pack
        where = ".".join(re.sub(r"\W", "", str(part))[:20] for part in error.errors()[0]["loc"])
        raise BadPack(f"it is damaged or malformed{where and f', at {where}'}") from None
    json.loads(body, object_pairs_hook=_refuse_repeats, parse_int=str)
    try:
        author = VerifyKey(bytes.fromhex(contents.author.key))
        author.verify(_OPENING + body, bytes.fromhex(signature.decode()))
    except CryptoError:
        raise BadPack("its signature does not hold, so it is damaged or forged") from None
    return Pack(data, contents)


def read_bytes(path: Path) -> bytes:
    """A pack's file, encrypted or not. No more is read than one may take."""
    if not path.is_file():
        raise BadInput(f"There is no file at {path}. Check the name.")
    with path.open("rb") as file:
        data = file.read(MOST_ENCRYPTED_BYTES + 1)
    if len(data) > MOST_ENCRYPTED_BYTES:
        raise BadPack(f"it is over {MOST_BYTES >> 20} MB")
    return data


def _refuse_repeats(fields: list[tuple[str, object]]) -> None:
    """Readers differ on which of two values counts, and would each show another pack."""
    if len(dict(fields)) < len(fields):
        raise BadPack("it is malformed, with a field given twice")


def _why_unknown(data: bytes) -> str:
    named = re.search(rb"lapel-pack/(\d{1,9})", data[:200].replace(b"\0", b""))  # even in UTF-16
    if named and int(named[1]) > _FORMAT:
        return f"it has format {int(named[1])}, from a later Lapel. Upgrade Lapel"
    if named:
        return "it was changed on its way, perhaps by a text editor. Get an exact copy"
    return "it is not a Lapel pack"
