"""What every gRPC call shares: who is calling, and how a failure is reported."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import grpc
import sqlalchemy.exc

from lapel_cloud.cloud import Cloud
from lapel_cloud.ledger.accounts import Caller, Refused
from lapel_shared.errors import LapelError
from lapel_shared.wire import BadRecord

log = logging.getLogger("lapel")


@contextmanager
def answering(context: grpc.ServicerContext) -> Iterator[None]:
    """Turns errors into statuses whose details a device can show as they are."""
    try:
        yield
    except Refused as error:
        context.abort(grpc.StatusCode.UNAUTHENTICATED, str(error))
    except BadRecord as error:
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, f"The cloud refused it: {error}.")
    except LapelError as error:
        context.abort(grpc.StatusCode.FAILED_PRECONDITION, str(error))
    except sqlalchemy.exc.OperationalError as error:
        log.warning("The ledger cannot be used: %s", error.orig)
        context.abort(
            grpc.StatusCode.RESOURCE_EXHAUSTED,
            "The cloud cannot write to its ledger; its disk may be full. Nothing is lost.",
        )


def caller_of(cloud: Cloud, context: grpc.ServicerContext) -> Caller:
    offered = dict(context.invocation_metadata()).get("authorization", "")
    return cloud.ledger.accounts.identify(str(offered).removeprefix("Bearer "))
