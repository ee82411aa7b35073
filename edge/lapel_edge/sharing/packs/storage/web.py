"""A web server, reached only through the guarded network.

httpcore2 lies beneath the usual client. It has no netrc, cookies or proxies to give anything
away, and no decompression to swell a reply.
"""

import base64
import contextlib
from collections.abc import Iterator
from urllib.parse import SplitResult, unquote_to_bytes, urljoin, urlsplit

import httpcore2

from lapel_edge.sharing.packs.storage import network
from lapel_edge.sharing.packs.storage.addresses import escaped, without_login
from lapel_edge.sharing.packs.storage.failures import Failure, Refused

_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 5
_BROKEN = (httpcore2.NetworkError, httpcore2.ProtocolError, OSError, ValueError)


class Web:
    """Paths are URLs. A login in one is sent with writes only, and those are never redirected."""

    def read(self, path: str, most: int) -> bytes:
        with _connections() as pool:
            for _hop in range(_MOST_REDIRECTS + 1):
                with _request(pool, "GET", urlsplit(path)) as reply:
                    headers = {name.lower(): value for name, value in reply.headers}
                    if reply.status not in _REDIRECTS or b"location" not in headers:
                        _check(reply.status)
                        return _body(reply, most)
                path = urljoin(path, headers[b"location"].decode())
        raise Failure("it redirects too often")

    def write(self, path: str, value: bytes) -> None:
        status = _write("PUT", path, value)
        if status in (404, 409):
            raise Failure(f"the server has no such folder (HTTP {status})")
        _check(status)

    def delete(self, path: str) -> None:
        if (status := _write("DELETE", path)) not in (404, 410):
            _check(status)


@contextlib.contextmanager
def _connections() -> Iterator[httpcore2.ConnectionPool]:
    guarded = network.GuardedNetwork()
    with contextlib.closing(guarded), httpcore2.ConnectionPool(network_backend=guarded) as pool:
        try:
            yield pool
        except httpcore2.TimeoutException:
            raise Failure("it stopped answering") from None
        except _BROKEN as error:
            if guarded.seconds_left > 0:
                untrusted = "certificate" in str(error).lower()
                raise Failure(
                    "its certificate is not trusted" if untrusted else "its answer was broken"
                ) from None
        if guarded.seconds_left <= 0:
            raise Failure("it is too slow")


def _request(
    pool: httpcore2.ConnectionPool, method: str, url: SplitResult, content: bytes | None = None
) -> contextlib.AbstractContextManager[httpcore2.Response]:
    if url.scheme not in ("http", "https") or not url.hostname or not url.netloc.isascii():
        raise Failure("it redirects to something other than a web address")
    headers = {"Host": without_login(url).netloc, "User-Agent": "lapel"}
    if method == "GET":
        headers["Accept-Encoding"] = "identity"
    elif url.username is not None:
        login = unquote_to_bytes(f"{url.username}:{url.password or ''}")
        headers["Authorization"] = f"Basic {base64.b64encode(login).decode()}"
    target = escaped((url.path or "/") + (url.query and f"?{url.query}"))
    return pool.stream(
        method,
        httpcore2.URL(scheme=url.scheme, host=url.hostname, port=url.port, target=target),
        headers=list(headers.items()),
        content=content,
        extensions={"timeout": dict.fromkeys(("connect", "read", "write"), network.QUIET_SECONDS)},
    )


def _write(method: str, path: str, content: bytes | None = None) -> int:
    with _connections() as pool, _request(pool, method, urlsplit(path), content) as reply:
        return reply.status


def _body(reply: httpcore2.Response, most: int) -> bytes:
    body = bytearray()
    for chunk in reply.iter_stream():
        body += chunk
        if len(body) >= most:
            break
    return bytes(body[:most])


def _check(status: int) -> None:
    if status in (401, 403):
        raise Refused(f"access was refused (HTTP {status})")
    if status in (404, 410):
        raise Failure("the file is not there")
    if not 200 <= status < 300:
        raise Failure(f"it answered HTTP {status}")
