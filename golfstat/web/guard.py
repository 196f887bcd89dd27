"""Refuses any request that lacks the table's secret, or that comes from another site.

The secret is the first part of every path. A browser would send a cookie to this machine's other ports too.
"""

import hmac

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.status import HTTP_403_FORBIDDEN
from starlette.types import ASGIApp

LOOPBACK = "127.0.0.1"

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_DEFAULT_PORT = 80  # which a browser leaves out of its headers


class Guard(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, port: int, secret: str) -> None:
        super().__init__(app)
        self._hosts = [name if port == _DEFAULT_PORT else f"{name}:{port}" for name in (LOOPBACK, "localhost")]
        self._secret = secret

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        if refusal := self._refusal(request):
            return PlainTextResponse(refusal, HTTP_403_FORBIDDEN, _HEADERS)
        response = await call_next(request)
        response.headers.update(_HEADERS)
        return response

    def _refusal(self, request: Request) -> str:
        host = request.headers.get("host")
        if host not in self._hosts:
            return f"This table answers only at {self._hosts[0]}."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "This table does not answer other sites."
        offered = request.scope["path"].removeprefix("/").partition("/")[0]
        if not hmac.compare_digest(offered.encode(errors="replace"), self._secret.encode()):
            return (
                "This table is private. Open the whole address that 'golfstat play --web' printed when it last started."
            )
        return ""
