"""The TLS connection to the paired cloud, and pairing itself."""

import hashlib
import json
import platform
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import grpc

from lapel_edge.device.pairing import CloudUnreachable, Pairing, load_pairing, save_pairing
from lapel_proto.v1 import sync_pb2 as pb
from lapel_proto.v1.sync_pb2_grpc import SyncStub
from lapel_shared.errors import BadInput, LapelError
from lapel_shared.formats.invite import SERVER_NAME, Invite

if TYPE_CHECKING:
    from lapel_edge.device import Device

_CONNECT_SECONDS = 10
_PASSING = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED)
# Over its rate limit, the device is told how long to wait, and gRPC then repeats the call.
_RETRY_POLICY = {
    "retryableStatusCodes": ["RESOURCE_EXHAUSTED"],
    "maxAttempts": 5,
    "initialBackoff": "0.1s",
    "maxBackoff": "1s",
    "backoffMultiplier": 2,
}
_WAIT_AS_TOLD = [
    (
        "grpc.service_config",
        json.dumps({"methodConfig": [{"name": [{}], "retryPolicy": _RETRY_POLICY}]}),
    ),
    ("grpc.per_rpc_retry_buffer_size", 1 << 30),  # so that the largest batch can be repeated
]


class CloudTooOld(LapelError):
    def __init__(self) -> None:
        super().__init__("The cloud is too old for that. Ask its operator to upgrade Lapel.")


class Link:
    def __init__(self, pairing: Pairing, channel: grpc.Channel) -> None:
        self._address = pairing.address
        self.channel = channel
        self.credentials = (("authorization", f"Bearer {pairing.token}"),)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """A call's failure comes out as one clear line."""
        try:
            yield
        except grpc.RpcError as error:
            if error.code() in _PASSING:
                raise CloudUnreachable(self._address) from None
            if error.code() == grpc.StatusCode.UNIMPLEMENTED:
                raise CloudTooOld from None
            raise LapelError(error.details() or f"The cloud refused: {error.code()}.") from None


@contextmanager
def connect(pairing: Pairing) -> Iterator[Link]:
    """A link that trusts only the paired certificate. Its failures come out as one clear line."""
    trust = grpc.ssl_channel_credentials(pairing.certificate.encode())
    options = [
        ("grpc.ssl_target_name_override", SERVER_NAME),
        ("grpc.enable_http_proxy", 0),
        ("grpc.use_local_subchannel_pool", 1),  # or a past failure's back-off would delay this try
        *_WAIT_AS_TOLD,
    ]
    with grpc.secure_channel(pairing.address, trust, options) as channel:
        link = Link(pairing, channel)
        with link.explained():
            yield link


def pair(device: "Device", invite_text: str) -> Pairing:
    invite = Invite.parse(invite_text)
    earlier = load_pairing(device.db)
    if earlier and earlier.user.casefold() != invite.user.casefold():
        raise LapelError(
            f"This device holds the memories of '{earlier.user}', and the invite is for "
            f"'{invite.user}'. Use another LAPEL_HOME, or run `lapel unpair` to hand them over."
        )
    pairing = Pairing(address=invite.address, certificate=_certificate(invite))
    with connect(pairing) as link:
        request = pb.PairRequest(secret=invite.secret, device_name=platform.node())
        reply = SyncStub(link.channel).Pair(request, timeout=_CONNECT_SECONDS)
    pairing = pairing.model_copy(update={"token": reply.token, "user": reply.user})
    with device.db.writing():
        save_pairing(device.db, pairing)
        device.outbox.offer_everything()
    return pairing


def _certificate(invite: Invite) -> str:
    """The server's certificate, taken on the word of the invite's fingerprint alone."""
    host, _, port = invite.address.rpartition(":")
    try:
        pem = ssl.get_server_certificate((host.strip("[]"), int(port)), timeout=_CONNECT_SECONDS)
    except (OSError, ValueError):
        raise CloudUnreachable(invite.address) from None
    if hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).hexdigest() != invite.fingerprint:
        raise BadInput(
            f"The server at {invite.address} is not the one that made this invite. "
            "Check the address, and make a new invite."
        )
    return pem
