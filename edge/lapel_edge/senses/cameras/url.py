"""A camera that serves snapshots or an MJPEG stream over HTTP, as ESP32 glasses do."""

import re
import threading
import time
from base64 import b64encode
from collections.abc import Generator, Iterator
from concurrent.futures import Future
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from ssl import SSLCertVerificationError
from urllib.parse import SplitResult, unquote, urlsplit

from lapel_edge.senses.cameras.camera import PATIENCE_SECONDS, Camera, CameraError
from lapel_edge.senses.cameras.pictures import decode, upright
from lapel_edge.senses.vision.frames import Pixels
from lapel_edge.settings import CameraSettings

_MOST_BYTES = 16 << 20
_PART_HEADERS = re.compile(rb"\r?\n\r?\n")
_PART_LENGTH = re.compile(rb"content-length: *(\d{1,9})", re.I)


class UrlCamera(Camera):
    """Connects for each capture, so no backlog builds up and the radio idles in between.

    It speaks to the given address alone: it follows no redirect and uses no proxy.
    """

    def __init__(self, settings: CameraSettings) -> None:
        self._rotation = settings.rotation
        self._url = _parsed(settings.source)
        # Only the host is ever named, since the rest of an address may hold a password.
        self.name = f"camera at {self._url.hostname}" if self._url else "network camera"

    def open(self) -> None:
        self.capture()

    def capture(self, *, deliberate: bool = False) -> Pixels:
        if not (url := self._url):
            raise CameraError(
                "camera.source is not a web address. Set it like http://192.168.4.1/capture, "
                "and percent-encode any password in it."
            )
        # A socket's timeout bounds neither a name lookup nor headers that trickle in.
        outcome: Future[bytes] = Future()
        threading.Thread(target=self._deliver, args=(url, outcome), daemon=True).start()
        try:
            return upright(decode(outcome.result(PATIENCE_SECONDS), self.name), self._rotation)
        except TimeoutError:
            trouble = "sent no picture in time. Check its power and its signal"
        except SSLCertVerificationError:
            trouble = "has a certificate that is not trusted. Name its issuer in SSL_CERT_FILE"
        except (OSError, HTTPException, ValueError):
            trouble = "cannot be reached. Check its power, its network and camera.source"
        raise CameraError(f"The {self.name} {trouble}.")

    def close(self) -> None:
        """No connection outlasts a capture."""

    def _deliver(self, url: SplitResult, outcome: Future[bytes]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        try:
            # An ESP32 first hands over the frame left in its buffer, however old.
            with closing(self._pictures(url, deadline)) as pictures:
                next(pictures)
                fresh = next(pictures)
            outcome.set_result(fresh)
        except (CameraError, OSError, HTTPException, ValueError) as error:
            outcome.set_exception(error)

    def _pictures(self, url: SplitResult, deadline: float) -> Generator[bytes, None, None]:
        connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        target = (url.path or "/") + (f"?{url.query}" if url.query else "")
        headers = {"Cache-Control": "no-cache"}
        if url.username:
            login = unquote(f"{url.username}:{url.password or ''}")
            headers["Authorization"] = f"Basic {b64encode(login.encode()).decode()}"
        while time.monotonic() < deadline:
            with closing(connect(url.netloc.rpartition("@")[2], timeout=PATIENCE_SECONDS)) as link:
                link.request("GET", target, headers=headers)
                with link.getresponse() as response:
                    self._check(response.status)
                    chunks = self._chunks(response, deadline)
                    if boundary := response.headers.get_boundary():
                        yield from _parts(chunks, b"--" + boundary.lstrip("-").encode())
                    else:
                        yield b"".join(chunks)
        raise TimeoutError

    def _check(self, status: int) -> None:
        if status in (401, 403):
            raise CameraError(
                f"The {self.name} refused the login. "
                "Put it in camera.source, as http://USER:PASSWORD@HOST/PATH."
            )
        if status != 200:
            raise CameraError(
                f"The {self.name} answered with status {status}. "
                "Set camera.source to its snapshot or stream address."
            )

    def _chunks(self, response: HTTPResponse, deadline: float) -> Iterator[bytes]:
        size = 0
        while chunk := response.read1(1 << 16):
            if time.monotonic() > deadline:
                raise TimeoutError
            if (size := size + len(chunk)) > _MOST_BYTES:
                raise CameraError(
                    f"The {self.name} sent over {_MOST_BYTES >> 20} MB for one picture. "
                    "Check camera.source, or lower its resolution."
                )
            yield chunk


def _parsed(address: str) -> SplitResult | None:
    with suppress(ValueError):
        url = urlsplit(address)
        # An "@" further on means that a password has spilt out of its place.
        whole = "@" not in url.path + url.fragment
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and whole:
            return url
    return None


def _parts(chunks: Iterator[bytes], boundary: bytes) -> Iterator[bytes]:
    """The bodies of a multipart stream. Each ends at its stated length, or at the next boundary."""
    buffer = bytearray()
    for chunk in chunks:
        buffer += chunk
        while (start := buffer.find(boundary)) >= 0 and (
            gap := _PART_HEADERS.search(buffer, start)
        ):
            length = _PART_LENGTH.search(buffer, start, gap.start())
            end = gap.end() + int(length[1]) if length else buffer.find(boundary, gap.end())
            if not 0 <= end <= len(buffer):
                break
            yield bytes(buffer[gap.end() : end])
            buffer = buffer[end:]
    raise ConnectionError
