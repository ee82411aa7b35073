"""The Dashboard service."""

import grpc

from lapel_cloud.cloud import Cloud
from lapel_cloud.service.calls import answering, caller_of
from lapel_cloud.service.signing_in import make_link
from lapel_proto.v1 import dashboard_pb2 as pb
from lapel_proto.v1.dashboard_pb2_grpc import DashboardServicer


class DashboardService(DashboardServicer):
    def __init__(self, cloud: Cloud) -> None:
        self._cloud = cloud

    def SignIn(self, request: pb.SignInRequest, context: grpc.ServicerContext) -> pb.SignInReply:
        with answering(context):
            user, device = caller_of(self._cloud, context)
            link = make_link(self._cloud, user, device=device, host=request.host)
        return pb.SignInReply(link=link)
