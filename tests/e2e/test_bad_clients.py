"""MCP clients that send junk, flood the server or vanish, on stdio and on HTTP."""

import json
import os
import random
import select
import socket
import sqlite3
import struct
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from support.endpoint import Endpoint
from support.mcp import (
    MODERN,
    MODERN_META,
    Session,
    eventually,
    memory_mib,
    notification,
    request,
    text_of,
)
from support.program import EXAMPLE, PROGRAM
from support.servers import STALL

MIB = 1024 * 1024
PING = request(1, "ping")
SOONER_THAN_A_TIME_OUT = 15  # seconds


def line(message):
    return json.dumps(message).encode() + b"\n"


def read(url, id=1, meta=None, **arguments):
    arguments["url"] = str(url)
    return request(id, "tools/call", name="ctx_url_read", arguments=arguments, _meta=meta or {})


@pytest.fixture(params=["stdio", "http"])
def client(request, lectern):
    """A function that takes the bytes of a message and gives the reply, on either transport."""
    lectern.env["LECTERN_ALLOW_DIRS"] = str(EXAMPLE.parent)
    with Session(lectern) if request.param == "stdio" else Endpoint(lectern) as running:

        def ask(data):
            if request.param == "http":
                return running.ask(data).messages[-1]
            running.write(data.rstrip(b"\n") + b"\n")
            return running.receive()

        ask.process = running.process
        yield ask
        assert ask(line(PING))["result"] == {}


@contextmanager
def serving(lectern, **streams):
    """A server on stdio whose replies nobody collects. It must end by itself, and cleanly."""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
    with subprocess.Popen([PROGRAM, "serve"], env=lectern.env, bufsize=0, **streams) as process:
        try:
            yield process
            assert (process.wait(SOONER_THAN_A_TIME_OUT), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


# Junk


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"id":"\xff\xc0"}', "0xff"),
        (b'{"id":"\xed\xa0\x80"}', "0xed"),
        (b'{"id":"\0"}', "0x0"),
        (b'{"a":' * 5000, "depth"),
        (b"[" + b"{}," * 2_000_000 + b"{}]", "50000 JSON values"),
    ],
    ids=["invalid UTF-8", "encoded surrogate", "NUL", "deep nesting", "swelling"],
)
def test_an_unreadable_message_is_told_why(client, data, cause):
    assert cause in client(data)["error"]["message"]
    assert memory_mib(client.process) < 48


def test_half_a_surrogate_pair_is_read_as_a_replacement(client):
    sent, read_as = "\ud83d|\ude00\ud83d\U0001f600|\\ud83d", "\ufffd|\ufffd\ufffd\U0001f600|\\ud83d"
    assert client(line(request(sent, "ping")))["id"] == read_as
    assert text_of(client(line(read(EXAMPLE, query="moss \ud83d")))["result"])


def test_a_nul_does_not_end_an_argument(client):
    assert client(line(read(f"{EXAMPLE}\0.txt")))["result"]["isError"]
    for name in ("mode", "engine", "cursor", "pages"):
        assert client(line(read(EXAMPLE, **{name: "auto\0"})))["result"]["isError"], name


def test_a_damaged_call_is_always_answered(client):
    chance = random.Random(8)
    whole = line(read("lectern:0", section="1", max_tokens=300)).strip()
    for _ in range(100):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(whole.index(b'"method"'), len(data))] = chance.randrange(11, 256)
        assert client(bytes(data)).keys() & {"result", "error"}


def test_a_line_over_the_limit_is_refused_by_name_and_not_held(lectern):
    with Session(lectern) as session:
        for _ in range(200):
            session.write(b"x" * MIB)
        session.write(b"\n" + line(PING))
        assert "150 MiB" in session.receive()["error"]["message"]
        assert session.receive()["result"] == {}
        assert memory_mib(session.process) < 150 + 30
        assert memory_mib(session.process, "VmRSS") < 30


@pytest.mark.parametrize(
    "data", [b"\0\xff junk\r\n\r\n", b"POST /mcp HTTP/1.1\r\n" + b"X: y\r\n" * 99_999], ids=len
)
def test_what_is_no_http_ends_only_its_connection(lectern, data):
    with Endpoint(lectern) as endpoint:
        connection = endpoint.connect().sock
        with suppress(OSError):  # the server may hang up first
            connection.sendall(data)
            connection.shutdown(socket.SHUT_WR)
            while answer := connection.recv(MIB):
                assert b" 200 " not in answer
        assert endpoint.ask(PING).status == 200


@pytest.mark.concurrent
def test_calls_with_one_id_are_all_answered_or_all_cancelled(lectern, server):
    with Session(lectern) as session:
        session.write(line(read(server.on("/slow", STALL), id=7)) * 3)
        session.send(notification("notifications/cancelled", requestId=7))
        session.write(line(read(server.on("/a.txt", "Some words."), id=7)) * 3)
        replies = session.finish()
    assert [(r["id"], "Some words." in text_of(r["result"])) for r in replies] == [(7, True)] * 3


# Floods


def is_asleep(process):
    return Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[0] in "SZ"


def flood(process, data, most_bytes):
    """Writes `data` over and over until the server takes no more, and says how much it took."""
    os.set_blocking(process.stdin.fileno(), False)
    sent = 0
    while sent < most_bytes:
        if select.select([], [process.stdin], [], 0.3)[1]:
            sent += process.stdin.write(memoryview(data)[sent % len(data) :]) or 0
        elif is_asleep(process) and not select.select([], [process.stdin], [], 0.1)[1]:
            break
    return sent


@pytest.mark.concurrent
@pytest.mark.parametrize("blocks", [True, False])
def test_a_client_that_reads_late_is_made_to_wait_and_loses_nothing(lectern, blocks):
    call = line(read("lectern:0"))
    ours, theirs = os.pipe()
    os.set_blocking(theirs, blocks)
    with serving(lectern, stdout=theirs) as process, open(ours, "rb") as replies:
        os.close(theirs)
        sent = flood(process, call, 4 * MIB)
        assert sent < 4 * MIB and memory_mib(process) < 200
        process.stdin.close()
        ids = [json.loads(reply)["id"] for reply in replies]
    assert ids.count(1) == (sent + 1) // len(call)


@pytest.mark.concurrent
def test_a_client_may_vanish_after_a_flood_of_slow_calls(lectern, server):
    with serving(lectern) as process:
        assert flood(process, line(read(server.on("/slow", STALL))), 4 * MIB) < 4 * MIB
        process.stdout.close()


def test_a_flood_of_large_calls_is_held_only_in_part(lectern, server):
    call = b" " * 10 * MIB + line(read(server.on("/slow", STALL)))
    with serving(lectern) as process:
        assert flood(process, call, 300 * MIB) < 200 * MIB
        process.stdout.close()


def test_memory_stays_flat_over_many_calls(lectern):
    lectern.env["LECTERN_ALLOW_DIRS"] = str(EXAMPLE.parent)
    with Session(lectern) as session:
        sizes = []
        for _ in range(2):
            for _ in range(150):
                text_of(session.call("ctx_url_read", url=str(EXAMPLE), section="1"))
            sizes.append(memory_mib(session.process, "VmRSS"))
    assert sizes[1] - sizes[0] < 2


# Vanishing


class HungWorker:
    """A PDF worker that never answers."""

    def __init__(self, lectern, folder):
        self.note = folder / "worker.pid"
        program = folder / "worker"
        program.write_text(f'#!/bin/sh\necho $$ >"{self.note}"\nexec sleep 100\n')
        program.chmod(0o755)
        lectern.env["LECTERN_PDF_WORKER"] = str(program)

    def await_start(self):
        self.pid = int(eventually(lambda: self.note.exists() and self.note.read_text()))

    def is_gone(self):
        return not Path(f"/proc/{self.pid}").exists()


@pytest.fixture
def worker(lectern, tmp_path):
    """Afterwards the library must be whole, and hold only what it held before."""
    (tmp_path / "note.md").write_text("# A Note\n\nKept from before.\n")
    lectern.run("add", tmp_path / "note.md")
    listed = lectern.run("list").stdout
    lectern.env["LECTERN_ALLOW_DIRS"] = str(EXAMPLE.parent)
    yield HungWorker(lectern, tmp_path)
    assert lectern.run("list").stdout == listed
    with closing(sqlite3.connect(lectern.home / "library.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.concurrent
@pytest.mark.parametrize("stream", ["pipe", "socket"])
def test_a_client_that_vanishes_from_stdio_leaves_no_worker(lectern, worker, stream):
    ours, theirs = socket.socketpair()
    streams = {"stdin": theirs, "stdout": theirs} if stream == "socket" else {}
    with ours, theirs, serving(lectern, **streams) as process:
        theirs.close()
        (ours.sendall if streams else process.stdin.write)(line(PING) + line(read(EXAMPLE)))
        worker.await_start()
        (ours if streams else process.stdout).close()  # with a reply unread, which resets a socket
    assert worker.is_gone()


@pytest.mark.concurrent
def test_a_client_that_resets_its_connection_leaves_no_worker(lectern, worker):
    headers = {"MCP-Protocol-Version": MODERN, "Mcp-Method": "tools/call"}
    with Endpoint(lectern) as endpoint:
        reset(endpoint.send(b"{", {"Content-Length": "99"}).sock)
        call = read(EXAMPLE, meta=MODERN_META)
        connection = endpoint.send(call, headers | {"Mcp-Name": "ctx_url_read"})
        worker.await_start()
        reset(connection.sock)
        eventually(worker.is_gone)
        assert endpoint.ask(PING).status == 200
