import json
import subprocess
import threading
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import httpx
import pytest

from mswp.web import limits
from mswp.web.server import Server
from mswp.web.workbench import Workbench
from pictures.conftest import browser  # noqa: F401  (a fixture)
from web.hands import Mouse


@contextmanager
def _running(plugins, port):
    server = Server(Workbench(plugins), port)
    thread = threading.Thread(target=server.run, daemon=True)

    def stop():
        server.should_exit = True
        thread.join()

    server.stop = stop
    thread.start()
    try:
        yield server
    finally:
        stop()


@pytest.fixture
def serve(monkeypatch):
    """Start a workbench on a free port. It ends with the test, or with `stop()`."""
    monkeypatch.setattr(limits, "PLAYOUTS", 128)
    with ExitStack() as stack:
        yield lambda plugins=(), port=0: stack.enter_context(_running(plugins, port))


@pytest.fixture
def restart(command):
    """Run `mswp serve` as a process, after stopping the one before. It gives the address."""
    running = []

    def stop():
        while running:
            with running.pop() as process:
                process.terminate()

    def restart(*arguments):
        stop()
        line = [*command, "serve", "--no-browser", "--port", "0", *map(str, arguments)]
        running.append(subprocess.Popen(line, stdout=subprocess.PIPE, text=True))
        return running[0].stdout.readline().strip()

    yield restart
    stop()


@pytest.fixture
def visit(browser, serve):  # noqa: F811
    """A user at a workbench, by default a new one. It may ask nobody else, and log no error."""
    contexts, errors, hosts = [], [], set()

    def visit(hands=Mouse, address=None):
        contexts.append(context := browser.new_context(**dict(hands.screen)))
        context.set_default_timeout(120_000)  # for a loaded machine
        context.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda message: errors.append(message.text))
        user = hands(context.new_page())
        user.server, user.errors = None if address else serve(), errors
        user.page.goto(address or user.server.address)
        user.wait()
        return user

    yield visit
    for context in contexts:
        page = context.pages[0]
        spill = page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
        context.close()
        assert spill <= 0
    assert (errors, hosts) == ([], {"127.0.0.1"})


class Client:
    """Asks as the page does. `heard` holds every reply and every event."""

    def __init__(self, address, stack):
        self.address, self.parts, self.heard = address, {}, []
        self.http = stack.enter_context(httpx.Client(base_url=address, trust_env=False, timeout=60))
        self._lines = stack.enter_context(self.http.stream("GET", "feed")).iter_lines()
        self.until(lambda parts: parts.get("working") == "")

    def until(self, holds):
        while not holds(self.parts):
            if (line := next(self._lines)).startswith("data: "):
                self.heard.append(line)
                self.parts.update(json.loads(line.removeprefix("data: ")))
        return self.parts

    def _request(self, method, path, body, fields):
        view = self.parts["view"]
        fields = {"tab": view["tab"], "sheet": view["sheet"], **fields}
        response = self.http.request(method, path, params=fields, content=body)
        self.heard.append(response.text)
        return response.raise_for_status()

    def send(self, command, body=b"", **fields):
        return self._request("POST", f"do/{command}", body, fields).json()

    def do(self, command, body=b"", **fields):
        """Send, and give the parts of the screen once all the work is done."""
        reply = self.send(command, body, **fields)
        assert "error" not in reply, reply
        self.until(lambda p: p["view"]["revision"] == reply["revision"] and not p["working"])
        assert self.parts["fault"] is None
        return self.parts

    def ask(self, question, **fields):
        return self._request("GET", f"ask/{question}", b"", fields)


@pytest.fixture
def connect(serve):
    with ExitStack() as stack:
        yield lambda plugins=(): Client(serve(plugins).address, stack)


@pytest.fixture
def client(connect):
    return connect()
