"""MCP on HTTP: the wire format of both eras, who may call, the bounds, and stopping."""

import base64
import itertools
import json
import signal
import socket
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from support.endpoint import Endpoint, messages_of
from support.mcp import (
    META,
    MODERN,
    MODERN_META,
    PATIENCE,
    drive,
    eventually,
    notification,
    request,
    text_of,
)
from support.program import EXAMPLE
from support.servers import Reply

MIB = 1024 * 1024
MAX_MESSAGE, MAX_CONNECTIONS, MAX_CALLS, MAX_SLOW_CALLS = 150 * MIB, 256, 128, 64
TOKEN = "a-token-for-the-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
PING = request(1, "ping")
CALL_HEADERS = {
    "MCP-Protocol-Version": MODERN,
    "Mcp-Method": "tools/call",
    "Mcp-Name": "ctx_url_read",
}


@pytest.fixture
def endpoint(lectern, server):
    with Endpoint(lectern) as running:
        yield running


@pytest.fixture
def paper(server):
    return server.on("/paper.pdf", EXAMPLE.read_bytes())


class Held:
    """A URL of the example paper that is not served until `released` is set."""

    def __init__(self, server):
        self.asked, self.released = threading.Event(), threading.Event()
        self.url = server.on("/held.pdf", self._hold)

    def _hold(self, _):
        self.asked.set()
        self.released.wait()
        return EXAMPLE.read_bytes()


@pytest.fixture
def held(server):
    held = Held(server)
    yield held
    held.released.set()


def read(url, id=1, **params):
    return request(id, "tools/call", name="ctx_url_read", arguments={"url": url}, **params)


def cancel(id):
    return notification("notifications/cancelled", requestId=id)


def outcome(response):
    return response.status, response.messages[-1].get("error", {}).get("code")


def open_session(endpoint):
    response = endpoint.ask(request(0, "initialize", protocolVersion="2025-11-25"))
    return {"Mcp-Session-Id": response.headers["Mcp-Session-Id"]}


# Messages


@pytest.mark.parametrize(("era", "version"), [("legacy", "2025-11-25"), ("auto", MODERN)])
def test_the_official_client_reads_an_index_then_a_section(lectern, server, era, version):
    url = server.on("/busy.pdf", Reply(status=503), EXAMPLE.read_bytes())
    calls = [("ctx_url_read", {"url": url}), ("ctx_url_read", {"url": url, "section": "1"})]
    lectern.env["LECTERN_TOKEN"] = TOKEN
    with Endpoint(lectern) as endpoint:
        report = drive({"url": endpoint.url, "headers": BEARER}, calls, era)
    index, section = report["results"]
    assert report["version"] == version
    assert "- 1 Introduction" in text_of(index) and index["progress"]
    opening = lectern.read(EXAMPLE, "--section", "1").split("Introduction\n\n")[-1][:40]
    assert opening in text_of(section) and opening not in text_of(index)


def test_one_connection_carries_many_messages(endpoint):
    connection = endpoint.connect()
    port = connection.sock.getsockname()
    for message, status, replies in [
        (PING, 200, [{"jsonrpc": "2.0", "id": 1, "result": {}}]),
        (notification("notifications/initialized"), 202, []),
        ([PING], 200, [[{"jsonrpc": "2.0", "id": 1, "result": {}}]]),
    ]:
        headers = {"Content-Type": "Application/JSON; charset=utf-8"}
        connection.request("POST", "/mcp", json.dumps(message), headers)
        response = connection.getresponse()
        assert (response.status, messages_of(response)) == (status, replies)
    assert connection.sock.getsockname() == port


def test_what_is_no_message_is_refused(endpoint):
    for method in ("GET", "DELETE"):
        response = endpoint.ask(method=method)
        assert (response.status, response.headers["Allow"]) == (405, "POST")
    assert endpoint.ask(PING, path="/").status == 404
    assert endpoint.ask(PING, {"Content-Type": "text/plain"}).status == 415
    assert outcome(endpoint.ask(b"{")) == outcome(endpoint.ask(b"")) == (400, -32700)
    assert endpoint.ask(PING, {"MCP-Protocol-Version": "2023-01-01"}).status == 400
    assert endpoint.ask(PING, {"MCP-Protocol-Version": "2025-06-18"}).status == 200


def test_modern_headers_must_agree_with_the_body(endpoint, paper):
    call = read(paper, _meta=MODERN_META)
    encoded = f"=?base64?{base64.b64encode(b'ctx_url_read').decode()}?="
    assert outcome(endpoint.ask(call, CALL_HEADERS | {"Mcp-Name": encoded})) == (200, None)
    for name, value in itertools.product(CALL_HEADERS, (None, "other")):
        assert outcome(endpoint.ask(call, CALL_HEADERS | {name: value})) == (400, -32020)
    assert outcome(endpoint.ask(read(paper), CALL_HEADERS)) == (400, -32602)

    future = read(paper, _meta=MODERN_META | {META + "protocolVersion": "2099-01-01"})
    assert outcome(endpoint.ask(future, {"MCP-Protocol-Version": "2099-01-01"})) == (400, -32022)
    ping = request(1, "ping", _meta=MODERN_META)
    assert outcome(endpoint.ask(ping, CALL_HEADERS | {"Mcp-Method": "ping"})) == (404, -32601)


@pytest.mark.concurrent
def test_a_slow_call_opens_its_stream_before_it_ends(endpoint, held):
    response = endpoint.send(read(held.url, _meta={"progressToken": "p"})).getresponse()
    assert response.headers["Content-Type"] == "text/event-stream"
    held.released.set()
    *steps, reply = messages_of(response)
    assert {step["params"]["progressToken"] for step in steps} == {"p"}
    assert "Introduction" in text_of(reply["result"])


@pytest.mark.concurrent
def test_a_client_that_takes_no_stream_gets_json(endpoint, server):
    url = server.on("/busy.pdf", Reply(status=503), EXAMPLE.read_bytes())
    response = endpoint.ask(read(url, _meta={"progressToken": 1}), {"Accept": "application/json"})
    assert response.headers["Content-Type"] == "application/json"
    assert "Introduction" in text_of(response.messages[0]["result"])


# Cancelling


@pytest.mark.parametrize("is_modern", [True, False])
@pytest.mark.concurrent
def test_hanging_up_cancels_only_a_modern_call(lectern, is_modern):
    with socket.create_server(("127.0.0.1", 0)) as site:
        lectern.env["LECTERN_ALLOW_HOSTS"] = host = f"127.0.0.1:{site.getsockname()[1]}"
        call = read(f"http://{host}/a.txt", _meta=MODERN_META if is_modern else {})
        with Endpoint(lectern) as endpoint:
            client = endpoint.send(call, CALL_HEADERS if is_modern else {})
            client.getresponse().close()
            with site.accept()[0] as download:
                assert download.recv(MIB).startswith(b"GET /a.txt")
                client.close()
                if is_modern:
                    download.settimeout(15)  # of the 20 s after which it would end by itself
                    assert download.recv(1) == b""
                else:
                    time.sleep(0.5)  # room for a wrong cancellation to happen
                    download.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nWords.")
                    eventually(lambda: "a.txt" in lectern.run("list").stdout)


@pytest.mark.concurrent
def test_a_client_cancels_its_own_call_and_no_other(endpoint, held):
    clients = [open_session(endpoint), open_session(endpoint), {}]
    connections = [endpoint.send(read(held.url, id=7), headers) for headers in clients]
    cancelled, *others = [connection.getresponse() for connection in connections]
    for headers in (clients[0], {}):
        assert endpoint.ask(cancel(7), headers).status == 202
    assert messages_of(cancelled) == []
    held.released.set()
    for response in others:
        assert "Introduction" in text_of(messages_of(response)[-1]["result"])


# Who may call


@pytest.mark.parametrize("flags", [["0"], ["0.0.0.0:0", "--no-auth"]])
def test_host_and_origin_must_be_local(lectern, flags):
    local = ["localhost", "LOCALHOST:1", "127.0.0.1:9", "[::1]:8484"]
    foreign = [
        "a.example",
        "localhost.a.example",
        "127.0.0.1.a.example:80",
        "localhost:1@a.example",
    ]
    with Endpoint(lectern, *flags) as endpoint:
        for host in local + foreign:
            status = 200 if host in local else 403
            assert endpoint.ask(PING, {"Host": host}).status == status
            assert endpoint.ask(PING, {"Origin": f"http://{host}"}).status == status
        assert endpoint.ask(PING, {"Origin": "null"}).status == 403


@pytest.mark.parametrize(
    ("flags", "other_host"), [(["0"], 403), (["0.0.0.0:0"], 200), (["0.0.0.0:0", "--no-auth"], 200)]
)
def test_a_token_that_is_set_is_required(lectern, flags, other_host):
    lectern.env["LECTERN_TOKEN"] = TOKEN
    with Endpoint(lectern, *flags) as endpoint:
        for wrong in (None, "Bearer", TOKEN, f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}x"):
            response = endpoint.ask(PING, {"Authorization": wrong})
            assert response.status == 401 and "Bearer" in response.headers["WWW-Authenticate"]
        assert endpoint.ask(PING, {"Authorization": f"bearer {TOKEN}"}).status == 200
        assert endpoint.ask(PING, BEARER | {"Host": "papers.example"}).status == other_host
        assert endpoint.ask(PING, BEARER | {"Origin": "https://a.example"}).status == 403
        assert endpoint.ask(method="GET", path="/healthz").messages[0]["status"] == "ok"
    assert not lectern.home.exists()


@pytest.mark.parametrize("address", ["0", ":0", "localhost:0", "127.0.0.1:0"])
def test_an_address_is_on_loopback_by_default(lectern, address):
    with Endpoint(lectern, address) as endpoint:
        assert endpoint.url == f"http://127.0.0.1:{endpoint.port}/mcp"


def test_an_ipv6_address(lectern):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    with Endpoint(lectern, "[::1]:0") as endpoint:
        assert endpoint.ask(PING).status == 200


def test_an_address_that_cannot_be_served_is_explained(lectern, endpoint):
    for address in ("", "localhost", "65536", "-1", "::1:80", "[::1", "127.0.0.1:http"):
        assert "no address" in lectern.error("serve", f"--http={address}", status=2)
    for address in ("0.0.0.0:0", "[::]:0"):
        assert "LECTERN_TOKEN" in lectern.error("serve", "--http", address, status=2)
    assert "--http" in lectern.error("serve", "--no-auth", status=2)
    assert "in use" in lectern.error("serve", "--http", endpoint.port)


# Bounds


def test_a_body_over_the_limit_is_refused(endpoint):
    response = endpoint.ask(headers={"Content-Length": str(MAX_MESSAGE + 1)})
    assert response.status == 413 and "150 MiB" in response.messages[0]["error"]["message"]
    assert endpoint.ask(itertools.repeat(b" " * MIB, 151)).status == 413
    assert endpoint.ask(iter([b" " * MIB, json.dumps(PING).encode()])).status == 200


def test_a_body_that_would_swell_when_parsed_is_refused(endpoint):
    assert endpoint.ask(request(1, "ping", values=[{}] * 30_000)).status == 413
    assert endpoint.ask(request(1, "ping", text='"\\' + "{}," * 30_000)).status == 200


def test_uploads_share_a_bound_that_keeps_no_small_message_out(endpoint):
    announced = {"Content-Length": str(MAX_MESSAGE), "Expect": "100-continue"}
    uploads = [endpoint.send(headers=announced) for _ in range(2)]
    for upload in uploads:
        assert b" 100 " in upload.sock.recv(MIB)
    response = endpoint.ask(headers={"Content-Length": str(MIB)})
    assert (response.status, response.headers["Retry-After"]) == (503, "1")
    assert endpoint.ask(PING).status == 200
    uploads[0].close()
    large = json.dumps(PING).encode() + b" " * MIB
    eventually(lambda: endpoint.ask(iter([large])).status == 200)


@pytest.mark.concurrent
def test_a_connection_too_many_is_told_to_come_back(endpoint):
    idle = [endpoint.connect() for _ in range(MAX_CONNECTIONS)]
    response = endpoint.ask(PING)
    assert (response.status, response.headers["Retry-After"]) == (503, "1")
    assert endpoint.ask(method="GET", path="/healthz").status == 200
    idle[0].close()
    eventually(lambda: endpoint.ask(PING).status == 200)


def test_a_connection_too_many_that_stays_silent_is_closed(endpoint):
    *_, last_counted, spare = [endpoint.connect() for _ in range(MAX_CONNECTIONS + 1)]
    spare.sock.settimeout(30)  # of the 60 s after which any would be
    assert spare.sock.recv(1) == b""
    last_counted.request("GET", "/healthz")
    assert last_counted.getresponse().status == 200


@pytest.mark.concurrent
def test_a_call_too_many_is_told_to_come_back(lectern, endpoint):
    """A call that waits for a locked library keeps its place even when it is refused as slow."""
    lectern.read(EXAMPLE)
    search = request(1, "tools/call", name="ctx_search", arguments={"queries": "shelf"})
    with closing(sqlite3.connect(lectern.home / "library.db")) as db:
        db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        connections = [endpoint.send(search) for _ in range(MAX_CALLS + 8)]
        responses = [connection.getresponse() for connection in connections]
    refusals = [messages_of(r)[0]["error"]["message"] for r in responses if r.status == 429]
    assert 1 <= sum("Too many calls" in message for message in refusals) <= 8
    eventually(lambda: endpoint.ask(search).status == 200)


@pytest.mark.concurrent
def test_slow_calls_leave_room_for_stored_reads(endpoint, held, paper):
    stored = text_of(endpoint.ask(read(paper)).messages[-1]["result"])
    connections = [endpoint.send(read(held.url)) for _ in range(MAX_SLOW_CALLS + 3)]
    responses = [connection.getresponse() for connection in connections]
    assert sorted(response.status for response in responses) == [200] * MAX_SLOW_CALLS + [429] * 3
    assert all(r.headers["Retry-After"] for r in responses if r.status == 429)
    again = text_of(endpoint.ask(read(paper)).messages[-1]["result"])
    assert again.splitlines()[0] == stored.splitlines()[0]
    held.released.set()
    assert all(text_of(messages_of(r)[-1]["result"]) for r in responses if r.status == 200)


# The process


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.concurrent
def test_a_signal_stops_the_server_in_the_middle_of_a_call(endpoint, held, number):
    endpoint.connect()
    endpoint.send(read(held.url))
    assert held.asked.wait(PATIENCE)
    endpoint.stop(number)


@pytest.mark.concurrent
def test_a_call_that_is_nearly_done_is_answered_before_the_stop(endpoint, server):
    released = threading.Event()
    url = server.on("/note.txt", lambda _: released.wait(PATIENCE) and "A few words.")
    response = endpoint.send(read(url)).getresponse()
    endpoint.process.terminate()
    eventually(lambda: endpoint.ask(PING).status == 503)
    released.set()
    assert "A few words." in text_of(messages_of(response)[-1]["result"])
    assert endpoint.process.wait(PATIENCE) == 0


SPY = """#!/usr/bin/python3
import signal, socket, sys

def is_network(descriptor):
    try:
        return socket.socket(fileno=descriptor).family != socket.AF_UNIX
    except OSError:
        return False

with open(sys.argv[0] + ".report", "w") as report:
    blocked = list(signal.pthread_sigmask(signal.SIG_BLOCK, []))
    print([*filter(is_network, range(3, 100))], blocked, file=report)
"""


def test_the_pdf_worker_inherits_no_network_socket_and_no_blocked_signal(lectern, paper, tmp_path):
    worker = tmp_path / "worker"
    worker.write_text(SPY)
    worker.chmod(0o755)
    lectern.env["LECTERN_PDF_WORKER"] = str(worker)
    with Endpoint(lectern) as endpoint:
        endpoint.ask(read(paper))
    assert (tmp_path / "worker.report").read_text() == "[] []\n"
