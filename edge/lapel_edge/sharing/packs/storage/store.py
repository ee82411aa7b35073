"""One of the owner's stores."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol
from urllib.parse import unquote, urlsplit

from lapel_edge.sharing.packs.storage import addresses, mirrors
from lapel_edge.sharing.packs.storage.failures import Failure, Refused, reason
from lapel_edge.sharing.packs.storage.folder import Folder
from lapel_edge.sharing.packs.storage.web import Web
from lapel_shared.errors import BadInput, require_extra
from lapel_shared.packs import file


class Backend(Protocol):
    def write(self, path: str, value: bytes) -> None: ...

    def delete(self, path: str) -> None: ...


@dataclass(frozen=True)
class Store:
    url: str = field(repr=False)  # may hold a password
    public: str = ""
    endpoint: str = ""

    @classmethod
    def from_typed(cls, url: str, public: str = "", endpoint: str = "") -> "Store":
        where = addresses.parse(addresses.from_typed(url))
        if where.scheme == "s3":
            usual = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL", "")
            endpoint = endpoint or usual
        elif endpoint:
            raise BadInput("Only an s3:// store has an endpoint. Leave --endpoint out.")
        return cls(
            where.geturl(),
            public and addresses.parse_public(public).geturl(),
            endpoint and _endpoint(endpoint),
        )

    @property
    def name(self) -> str:
        """Its address, fit to print."""
        return addresses.without_login(urlsplit(self.url)).geturl()

    @property
    def mirror(self) -> str:
        """Where readers find it."""
        url = urlsplit(self.name)
        own = addresses.bucket_on_web(url, self.endpoint) if url.scheme == "s3" else self.name
        return self.public or own

    def make_folder(self) -> None:
        if self.url.startswith("file:"):
            Path(self._opened()[1]).mkdir(parents=True, exist_ok=True)

    def write(self, data: bytes) -> None:
        backend, base = self._opened()
        backend.write(f"{base}/{file.digest(data)}", data)

    def read_back(self, digest: str) -> None:
        try:
            mirrors.read(self.mirror, digest)
        except Refused:
            what = "the bucket" if self.url.startswith("s3:") else "it"
            raise Failure(
                f"{what} is not publicly readable at {self.mirror}, and readers have no account"
            ) from None
        except (Failure, OSError) as error:
            raise Failure(f"it cannot be read back at {self.mirror}: {reason(error)}") from None

    def delete(self, digest: str) -> None:
        backend, base = self._opened()
        backend.delete(f"{base}/{digest}")

    def _opened(self) -> tuple[Backend, str]:
        url = urlsplit(self.url)
        if url.scheme == "file":
            return Folder(), unquote(url.path, errors="surrogateescape")
        if url.scheme == "s3":
            require_extra("Writing to S3", "s3", "minio")
            from lapel_edge.sharing.packs.storage.s3 import Bucket

            return Bucket(self.endpoint), url.netloc + unquote(url.path)
        return Web(), self.url


def _endpoint(text: str) -> str:
    url = addresses.parse_public(text) if text.startswith(("http://", "https://")) else None
    if not url or url.path:
        raise BadInput("An endpoint is a server's address with no path, as https://s3.example.org.")
    return url.geturl()
