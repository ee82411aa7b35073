"""The addresses of stores and mirrors. No error repeats one, since it may hold a password."""

import re
from pathlib import Path
from urllib.parse import SplitResult, quote, urlsplit

from lapel_shared.errors import BadInput

_BUCKET = re.compile(r"[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]")
_HOST = re.compile(r"[\w.:-]+", re.ASCII)


def parse(text: str) -> SplitResult:
    """A folder's, a web server's or a bucket's address, with no slash at its end."""
    if not text.isprintable():
        raise BadInput("The address holds characters that none has. Type it again.")
    try:
        url = urlsplit(Path(text).as_uri() if text.startswith("/") else text)
        named = bool(_HOST.fullmatch(url.hostname or "")) and url.port != 0
    except ValueError:
        raise _malformed() from None
    if url.scheme == "file":
        sound = not url.netloc and url.path.startswith("/")
    elif url.scheme == "s3":
        if "@" in url.netloc + url.path:
            raise BadInput("Leave keys out of an s3:// address: set the usual AWS variables.")
        sound = bool(_BUCKET.fullmatch(url.netloc))
    elif url.scheme in ("http", "https"):
        sound = named and "@" not in url.path  # else a slash in a password has cut it in two
    else:
        raise BadInput("The address must be a folder, or begin with http://, https:// or s3://.")
    if not sound or url.query or url.fragment or "%00" in url.path:
        raise _malformed()
    return url._replace(path=escaped(url.path.rstrip("/") or "/" * (url.scheme == "file")))


def parse_public(text: str) -> SplitResult:
    """An address that readers are given."""
    url = parse(text)
    if "@" in url.netloc:
        raise BadInput("An address for readers must hold no user or password. Leave them out.")
    return url


def from_typed(text: str) -> str:
    """As the owner typed it, which may be a folder relative to the current one."""
    if text.strip() and ":" not in text:
        try:
            return str(Path(text).expanduser().resolve())
        except RuntimeError:  # an unknown ~user, or a loop of links
            raise BadInput("That folder cannot be found. Give its full path.") from None
    return text


def without_login(url: SplitResult) -> SplitResult:
    return url._replace(netloc=url.netloc.rpartition("@")[2])


def escaped(path: str) -> str:
    return quote(path, safe="/%:@!$&'()*+,;=?")


def bucket_on_web(bucket: SplitResult, endpoint: str = "") -> str:
    """Where a public bucket is read with plain HTTP, so that readers need no S3 client."""
    if endpoint:
        return f"{endpoint}/{bucket.netloc}{bucket.path}"
    if "." in bucket.netloc:  # which Amazon's wildcard certificate does not cover
        return f"https://s3.amazonaws.com/{bucket.netloc}{bucket.path}"
    return f"https://{bucket.netloc}.s3.amazonaws.com{bucket.path}"


def _malformed() -> BadInput:
    return BadInput(
        "The address is malformed. It takes no query, and any / ? # or @ in a password or path "
        "must be percent-encoded."
    )
