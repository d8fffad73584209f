"""The workbench over HTTP, on this machine alone."""

import asyncio
import errno
import json
import secrets
import socket
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from mswp.errors import Error, IllegalMove
from mswp.web.arguments import Arguments
from mswp.web.events import in_thread
from mswp.web.guard import HOST, Guard, body_of
from mswp.web.wording import for_page
from mswp.web.workbench import Workbench

USUAL_PORT = 8421
"""A browser keeps settings such as the theme for each port, so the same one is tried first."""

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def application(bench: Workbench, secret: str, port: int) -> ASGIApp:
    """The page's files are read now, so that no request leads to the disk."""
    here = Path(__file__).parent
    files = {
        file.name: (file.read_bytes(), _TYPES[file.suffix])
        for folder in ("static", "shared")
        for file in (here / folder).iterdir()
        if file.suffix in _TYPES
    }

    async def page(request: Request) -> Response:
        if (name := request.path_params.get("name", "index.html")) not in files:
            raise HTTPException(404)
        content, kind = files[name]
        return Response(content, media_type=kind)

    async def feed(request: Request) -> Response:
        return StreamingResponse(bench.feed.events(), media_type="text/event-stream")

    async def call(request: Request) -> Response:
        """Bad input is an ordinary answer, which a browser's console need not report."""
        function = bench.command if request.method == "POST" else bench.question
        fields = Arguments(request.query_params, await body_of(request))
        try:
            work = partial(function, request.path_params["name"], fields)
            reply = await asyncio.wrap_future(in_thread(work))
        except Error as error:
            reply = {
                "error": for_page(error),
                "illegal": isinstance(error, IllegalMove),
                "names_option": "--" in str(error),
            }
        except asyncio.CancelledError:  # by Ctrl-C, which should print no traceback
            return Response("the server has stopped", 503)
        if isinstance(reply, bytes):
            return Response(reply, media_type="application/octet-stream")
        return Response(json.dumps(reply), media_type="application/json")

    routes = [
        Route("/", page),
        Route("/feed", feed),
        Route("/do/{name}", call, methods=["POST"]),
        Route("/ask/{name}", call),
        Route("/{name}", page),
    ]
    return Guard(Starlette(routes=[Mount(f"/{secret}", routes=routes)]), secret, port)


class Server(uvicorn.Server):
    """It listens from the moment it is made. The port 0 is any free one."""

    def __init__(self, bench: Workbench, port: int | None = None) -> None:
        self._bench, self._socket = bench, _listening(port)
        port, secret = self._socket.getsockname()[1], secrets.token_urlsafe(18)
        self.address = f"http://{HOST}:{port}/{secret}/"
        config = uvicorn.Config(
            application(bench, secret, port),
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            super().run([self._socket])
        finally:
            self._bench.close()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Feeds never end by themselves, and no other answer is worth waiting for."""
        self._bench.close()
        await asyncio.sleep(0)
        self.force_exit = True
        await super().shutdown(sockets)


def _listening(port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise Error(f"cannot listen on port {port}: {cause}. Choose another with --port") from None
    # Connections inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
