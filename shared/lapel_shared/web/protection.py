"""What stands before every route, so that none can be added without it."""

import ipaddress
from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lapel_shared.web.pages import failure, problem, render
from lapel_shared.web.sessions import Sessions
from lapel_shared.web.visitors import MOST_BYTES, token_of

_MOST_BYTES_FROM_A_STRANGER = 1 << 10
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


class Protection:
    def __init__(self, app: ASGIApp, sessions: Sessions) -> None:
        self._app = app
        self._sessions = sessions

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_static = scope["path"].startswith("/static/")
        request, started = Request(scope), False

        async def with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                # No memory may rest in the browser's cache.
                headers["Cache-Control"] = "no-cache" if is_static else "no-store"
            await send(message)

        try:
            refusal = None if is_static else await run_in_threadpool(self._refusal, request)
            return await (refusal or self._app)(scope, receive, with_headers)
        except Exception as error:
            apology = failure(request, error)
            if started:
                raise  # which breaks the connection, so that half a download cannot pass for all
            return await apology(scope, receive, with_headers)

    def _refusal(self, request: Request) -> Response | None:
        scope, headers = request.scope, request.headers
        if scope["scheme"] != "https" and not (request.client and is_loopback(request.client.host)):
            return problem(request, 403, "From another machine, use this site's https:// address.")
        token = token_of(request)
        visitor = request.state.visitor = self._sessions.identify(token) if token else None
        if not visitor and scope["path"] != "/sign-in":
            return render(request, "sign_in.html", status=401)
        if request.method in ("GET", "HEAD"):
            return None
        if _is_from_elsewhere(request):
            return problem(request, 403, "That came from another site, so nothing was done.")
        length = headers.get("content-length", "0")
        most = MOST_BYTES if visitor else _MOST_BYTES_FROM_A_STRANGER
        if "transfer-encoding" in headers or not length.isdecimal() or int(length) > most:
            return problem(request, 413, "That is more than a form may send. Make it shorter.")
        return None


def _is_from_elsewhere(request: Request) -> bool:
    if relation := request.headers.get("sec-fetch-site"):
        return relation not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and urlsplit(origin).netloc != request.headers.get("host")
