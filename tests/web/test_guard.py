"""Who may ask, and how much."""

from urllib.parse import urlsplit

import pytest

from mswp.web import limits
from mswp.web.workbench import Workbench

ROUTES = ["GET ", "GET main.js", "GET feed", "GET ask/formats?tab=play", "POST do/show?tab=play"]


def statuses(client, base, **headers):
    found = set()
    for method, path in (route.split(" ") for route in ROUTES):
        with client.http.stream(method, base + path, headers=headers) as response:
            found.add(response.status_code)
    return found


def test_only_the_secret_opens_it(client):
    root, secret, _ = client.address.rsplit("/", 2)
    for wrong in ("", secret[:-1] + "/", secret + "x/", secret.swapcase() + "/", "é/"):
        assert statuses(client, f"{root}/{wrong}") == {403}
    assert secret not in client.http.get(root).text
    assert client.send("show")["revision"] == 2  # nothing was done in between
    assert statuses(client, client.address) == {200}


def test_each_start_has_a_new_secret_on_the_loopback_address(serve):
    servers = serve(), serve()
    one, other = (urlsplit(server.address) for server in servers)
    assert one.hostname == servers[0]._socket.getsockname()[0] == "127.0.0.1"
    assert one.path != other.path and len(one.path) > 24


def test_another_host_or_origin_is_refused(client):
    port = urlsplit(client.address).port
    for host in (f"elsewhere.example:{port}", f"127.0.0.1.example:{port}", "127.0.0.1"):
        assert statuses(client, client.address, host=host) == {403}
    for origin in ("http://elsewhere.example", "null", f"http://127.0.0.1:{port + 1}"):
        assert statuses(client, client.address, origin=origin) == {403}
    own = {"host": f"localhost:{port}", "origin": f"http://localhost:{port}"}
    assert statuses(client, client.address, **own) == {200}


def test_every_reply_has_the_content_policy(client):
    for path in ("", "nothing", "/".join(client.address.split("/")[:3])):
        policy = client.http.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy and "*" not in policy


def test_a_command_needs_a_post(client):
    assert client.http.get("do/example?tab=analyse").status_code in (404, 405)


def test_an_upload_over_the_limit_is_refused(client, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    rows = b"1H\nHH\n".ljust(1000, b"\n")
    for body in (rows + b"\n", iter([rows, b"\n"])):  # with its length, and without
        assert client.http.post("do/open?tab=analyse", content=body).status_code == 413
    client.do("open", rows)


def test_a_board_over_the_limit_is_refused(client, monkeypatch):
    assert "takes 40,000" in client.send("open", spec="201x200/1")["error"]
    monkeypatch.setattr(limits, "CELLS", 3)
    assert "4 cells" in client.send("open", b"1H\nHH\n")["error"]
    assert "500 characters" in client.send("edit", cell=0, what="1" * 501)["error"]


def test_no_request_names_a_file(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("board.txt", "beginner"):
        (tmp_path / name).write_text("RM\nHH\n")
    for tab in ("analyse", "play", "steps"):
        for name in ("board.txt", str(tmp_path / "board.txt")):
            assert "error" in client.send("open", name.encode(), tab=tab)
            assert "error" in client.send("open", spec=name, tab=tab)
            assert "error" in client.send("open", name=name, tab=tab)
    assert client.do("open", spec="beginner", tab="play")["picture"].count("data-cell=") == 81
    for path in ("server.py", "static/main.js"):
        assert client.http.get(path).status_code == 404


@pytest.mark.parametrize("tab", ["analyse", "play", "steps"])
def test_any_command_with_bad_fields_gets_an_answer(client, tab):
    names = [*Workbench.COMMANDS, "edit", "flag", "assume", "total", "dig", "undo", "panel", "work"]
    for name in sorted(set(names) - {"example", "to-solve"}):
        for bad in ("", "-1", "9" * 17):
            reply = client.send(name, tab=tab, cell=bad, mines=bad, what=bad)
            assert "error" in reply or "revision" in reply
    assert "unknown command" in client.send("panel", tab=tab)["error"]
    assert "unknown tab" in client.send("show", tab="other")["error"]
