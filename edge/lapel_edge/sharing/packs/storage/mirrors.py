"""Reading a blob as a stranger does: with no login, and no trust in the address or the reply."""

from urllib.parse import unquote

from lapel_edge.sharing.packs.storage import addresses
from lapel_edge.sharing.packs.storage.failures import Failure
from lapel_edge.sharing.packs.storage.folder import FolderFileSystem
from lapel_edge.sharing.packs.storage.web import WebFileSystem
from lapel_shared.errors import BadInput
from lapel_shared.packs import file


def read(mirror: str, digest: str) -> bytes:
    # The file system is chosen here and not by `fsspec.open`, which would chain and glob.
    url = addresses.parse_public(mirror)
    if url.scheme == "file":
        system, base = FolderFileSystem(), unquote(url.path, errors="surrogateescape")
    else:
        system = WebFileSystem()
        base = addresses.bucket_on_web(url) if url.scheme == "s3" else url.geturl()
    data: bytes = system.cat_file(f"{base}/{digest}", end=file.MOST_ENCRYPTED_BYTES + 1)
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
