"""The way in for every call of a device: it is held to its limit, and counted."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import grpc

from lapel_cloud.service.limits import Limits
from lapel_cloud.service.metrics import Metrics


class CallInterceptor(grpc.ServerInterceptor):
    def __init__(self, limits: Limits, metrics: Metrics) -> None:
        self._limits = limits
        self._metrics = metrics

    def intercept_service(
        self, continuation: Callable[[grpc.HandlerCallDetails], Any], call: grpc.HandlerCallDetails
    ) -> Any:
        handler = continuation(call)
        if handler is None or not call.method.startswith("/lapel."):  # unknown, or a health check
            return handler
        method = call.method.rpartition("/")[2]
        streams = (handler.request_streaming, handler.response_streaming)
        kind = "_".join("stream" if each else "unary" for each in streams)
        behaviour = getattr(handler, kind)

        def reply(request: Any, context: grpc.ServicerContext) -> Any:
            with self._passing(method, context):
                return behaviour(request, context)

        def replies(request: Any, context: grpc.ServicerContext) -> Iterator[Any]:
            with self._passing(method, context):
                yield from behaviour(request, context)

        return handler._replace(**{kind: replies if handler.response_streaming else reply})

    @contextmanager
    def _passing(self, method: str, context: Any) -> Iterator[None]:
        started, code = time.monotonic(), grpc.StatusCode.UNKNOWN
        try:
            self._limits.admit(method, context)
            yield
            code = grpc.StatusCode.OK
        finally:
            if not context.is_active():
                code = grpc.StatusCode.CANCELLED
            self._metrics.count(method, context.code() or code, time.monotonic() - started)
