"""Connections to hosts that another person named: checked first, and cut off at a deadline."""

import contextlib
import socket
import threading
import time
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpcore2

from lapel_edge.sharing.packs.storage.failures import Failure

QUIET_SECONDS = 10.0
MOST_SECONDS = 120.0  # for the largest blob, a link of about 1 Mbit/s
_NAT64 = ip_network("64:ff9b::/96")
# The instance metadata services that are not link-local: Amazon's, Google's and Alibaba's.
_METADATA = {ip_address(each) for each in ("fd00:ec2::254", "fd20:ce::254", "100.100.100.200")}


def is_forbidden(text: str) -> bool:
    """Loopback and private addresses are not, since a mirror may be on a home network."""
    address = ip_address(text.partition("%")[0])
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        address = IPv4Address(address.packed[-4:])
    return address.is_link_local or address.is_multicast or address in _METADATA


def resolve(host: str, port: int | None) -> list[str]:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Failure("its host was not found") from None
    addresses = [str(each[4][0]) for each in found]
    if any(map(is_forbidden, addresses)):
        raise Failure("it leads to a link-local or reserved address, which is refused")
    return addresses


class GuardedNetwork(httpcore2.SyncBackend):
    """Serves one transfer with its redirects, and is then closed."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + MOST_SECONDS
        self._held = contextlib.ExitStack()

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def connect_tcp(self, host: str, port: int, *args: Any, **options: Any) -> Any:
        # By the address that was checked, so that a second look-up cannot give another.
        for address in resolve(host, port):
            if self.seconds_left <= 0:
                break
            with contextlib.suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                stream = super().connect_tcp(address, port, *args, **options)
                self._cut_at_deadline(stream.get_extra_info("socket"))
                return stream
        raise Failure("it cannot be reached")

    def close(self) -> None:
        self._held.close()

    def _cut_at_deadline(self, connection: socket.socket) -> None:
        """A timeout on each read would not stop a server that sends a byte now and then."""
        copy = self._held.enter_context(connection.dup())  # TLS takes the original over

        def cut() -> None:
            with contextlib.suppress(OSError):
                copy.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(self.seconds_left, cut)
        timer.daemon = True
        timer.start()
        self._held.callback(timer.cancel)
