"""The Archive service."""

from collections.abc import Iterator
from datetime import UTC, datetime

import grpc

from lapel_cloud.cloud import Cloud
from lapel_cloud.ledger.backed_up import backed_up
from lapel_cloud.service.calls import answering, caller_of
from lapel_proto.v1 import archive_pb2 as pb
from lapel_proto.v1.archive_pb2_grpc import ArchiveServicer
from lapel_proto.v1.sync_pb2 import Change
from lapel_shared.edits.scrubbing import holders
from lapel_shared.formats import wire
from lapel_shared.recall import search

_BEST = 8


class ArchiveService(ArchiveServicer):
    def __init__(self, cloud: Cloud) -> None:
        self._cloud = cloud

    def Safe(self, request: pb.SafeRequest, context: grpc.ServicerContext) -> pb.Ids:
        with (
            answering(context),
            self._cloud.ledger.open(caller_of(self._cloud, context).user) as user_ledger,
        ):
            held = user_ledger.log.memories(backed_up(user_ledger.rows, list(request.versions)))
        return pb.Ids(ids=[m.id for m in held if request.versions[m.id] == m.spelt_version])

    def Find(self, request: pb.FindRequest, context: grpc.ServicerContext) -> pb.Ids:
        with (
            answering(context),
            self._cloud.replicas.open(caller_of(self._cloud, context).user) as store,
        ):
            if request.exact:
                found = holders(store, request.query)
            else:
                hits = search(store, request.query, now=datetime.now(UTC), limit=_BEST)
                found = [hit.memory for hit in hits]
        return pb.Ids(ids=[memory.id for memory in found])

    def Fetch(self, request: pb.Ids, context: grpc.ServicerContext) -> Iterator[Change]:
        with answering(context):
            user = caller_of(self._cloud, context).user
            for memory_id in request.ids:
                with self._cloud.ledger.open(user) as user_ledger:
                    found = user_ledger.log.memories([memory_id])
                yield from (piece for memory in found for piece in wire.pack(memory))
