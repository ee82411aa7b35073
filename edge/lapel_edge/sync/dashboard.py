"""Asking the cloud for a link to its dashboard."""

from lapel_edge.device import Device
from lapel_edge.device.pairing import require_pairing
from lapel_edge.sync.link import connect
from lapel_proto.v1.dashboard_pb2 import SignInRequest
from lapel_proto.v1.dashboard_pb2_grpc import DashboardStub

_SECONDS = 10


def ask_for_link(device: Device) -> str:
    pairing = require_pairing(device.db)
    request = SignInRequest(host=pairing.address.rpartition(":")[0].strip("[]"))
    with connect(pairing) as link:
        stub = DashboardStub(link.channel)
        return stub.SignIn(request, timeout=_SECONDS, metadata=link.credentials).link
