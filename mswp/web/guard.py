"""Who may ask, and how much. Every request passes here first."""

from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mswp.web import limits

HOST = "127.0.0.1"
_POLICY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """The secret is the first part of every path. A cookie would go to all ports of the host."""

    def __init__(self, app: ASGIApp, secret: str, port: int) -> None:
        self._app, self._secret = app, secret.encode()
        names = [HOST, "localhost"]
        self._hosts = [f"{name}:{port}" for name in names] + names * (port == 80)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_POLICY)
            await send(message)

        refusal = self._refusal(scope)
        app = PlainTextResponse(f"Refused: {refusal}.\n", 403) if refusal else self._app
        await app(scope, receive, with_policy)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        if (host := headers.get("host")) not in self._hosts:
            return f"the workbench answers only as {self._hosts[0]}"
        if headers.get("origin") not in (None, f"http://{host}"):
            return "the request comes from another origin"
        given = scope["path"].removeprefix("/").partition("/")[0]
        if not compare_digest(given.encode(errors="replace"), self._secret):
            return "open the whole address that `mswp serve` printed, which holds a secret"
        return None


async def body_of(request: Request) -> bytes:
    """Counted as it comes, since a request need not say how long it is."""
    too_large = HTTPException(413, f"an upload may have {limits.UPLOAD_BYTES // 2**20} MiB at most")
    if int(request.headers.get("content-length", 0)) > limits.UPLOAD_BYTES:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.UPLOAD_BYTES:
            raise too_large
    return bytes(body)
