"""What every gRPC call shares: who is calling, and how a failure is reported."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import grpc
import sqlalchemy.exc

from lapel_cloud.cloud import Cloud
from lapel_cloud.ledger.accounts import Caller, Refused
from lapel_shared.errors import LapelError
from lapel_shared.formats.wire import BadRecord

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
        refuse_for_now(
            context,
            "The cloud cannot write to its ledger; its disk may be full, or its database down. "
            "Nothing is lost.",
        )


def refuse_for_now(
    context: grpc.ServicerContext, reason: str, *, wait: float | None = None
) -> NoReturn:
    """With `wait`, gRPC on the device repeats the call after so many seconds; without, it fails."""
    milliseconds = -1 if wait is None else math.ceil(wait * 1000)
    context.set_trailing_metadata((("grpc-retry-pushback-ms", str(milliseconds)),))
    context.abort(grpc.StatusCode.RESOURCE_EXHAUSTED, reason)


def authorization(context: grpc.ServicerContext) -> str:
    """The token that the caller offers."""
    offered = dict(context.invocation_metadata()).get("authorization", "")
    return str(offered).removeprefix("Bearer ")


def caller_of(cloud: Cloud, context: grpc.ServicerContext) -> Caller:
    return cloud.ledger.accounts.identify(authorization(context))
