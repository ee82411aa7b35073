"""Reading a blob as a stranger does: with no login, and no trust in the address or the reply."""

from urllib.parse import unquote

from lapel_edge.sharing.packs.storage import addresses
from lapel_edge.sharing.packs.storage.failures import Failure
from lapel_edge.sharing.packs.storage.folder import Folder
from lapel_edge.sharing.packs.storage.web import Web
from lapel_shared.errors import BadInput
from lapel_shared.packs import file


def read(mirror: str, digest: str) -> bytes:
    url, most = addresses.parse_public(mirror), file.MOST_ENCRYPTED_BYTES + 1
    if url.scheme == "file":
        data = Folder().read(f"{unquote(url.path, errors='surrogateescape')}/{digest}", most)
    else:
        base = addresses.bucket_on_web(url) if url.scheme == "s3" else url.geturl()
        data = Web().read(f"{base}/{digest}", most)
    if len(data) > file.MOST_ENCRYPTED_BYTES:
        raise Failure("its file is larger than any pack")
    if file.digest(data) != digest:
        raise Failure("its file does not match the hash")
    return data


def name_of(mirror: str) -> str:
    """Fit to print."""
    try:
        return addresses.without_login(addresses.parse(mirror)).geturl()[:120]
    except BadInput:
        return "(a bad address)"
