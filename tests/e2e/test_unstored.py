"""A document that the library has no room for is still read, with a warning."""

import threading

import pytest

from support import pdfs
from support.disk import on_disk
from support.holdings import holdings, notes, paper, put, sql
from support.mcp import PATIENCE, Session, eventually, request, text_of
from support.replies import follow

pytestmark = pytest.mark.store

NOT_STORED = "Warning: This reading was not stored."


@pytest.fixture(params=["full", "read-only"])
def stuck(request, lectern, tmp_path):
    """The program, with a library that holds old.pdf and cannot be written."""
    lectern.run("add", put(tmp_path, "old.pdf", paper("Moss")))
    faults = {"full_while": tmp_path} if request.param == "full" else {"read_only": 1}
    return on_disk(lectern, **faults)


def test_it_can_be_read_to_its_end(lectern, stuck, tmp_path):
    replies = follow(stuck, put(tmp_path, "new.md", notes(1, parts=12)), budget=500)
    assert len(replies) > 2
    assert all(NOT_STORED in reply and "lectern:" not in reply for reply in replies)
    assert all("".join(replies).count(f"## Part {n}\n") == 1 for n in range(12))
    assert list(holdings(lectern)) == ["A Study of Moss"]


def test_so_can_another_parse_of_a_stored_file(stuck, tmp_path):
    replies = follow(stuck, tmp_path / "old.pdf", "--engine=flat", budget=500)
    assert len(replies) > 1 and all(NOT_STORED in reply for reply in replies)


@pytest.mark.parametrize("first", [0, 1])
def test_a_read_and_a_batch_that_share_the_work_each_get_their_due(
    lectern, server, tmp_path, first
):
    lectern.run("list")
    both_sent = threading.Event()
    url = server.on("/a.md", lambda _: both_sent.wait(PATIENCE) and notes(1))
    tools = ["ctx_url_read", "ctx_fetch_and_index"]
    calls = [request(tool, "tools/call", name=tool, arguments={"url": url}) for tool in tools]
    with Session(on_disk(lectern, full_while=tmp_path)) as session:
        session.send(calls[first])
        eventually(lambda: server.requests)
        session.send(calls[1 - first])
        threading.Timer(0.3, both_sent.set).start()
        results = {reply["id"]: reply["result"] for reply in (session.receive(), session.receive())}
    assert NOT_STORED in text_of(results["ctx_url_read"])
    assert results["ctx_fetch_and_index"]["isError"]


def test_a_server_reads_it_in_any_mode(stuck, tmp_path):
    stuck.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    new = str(put(tmp_path, "new.pdf", paper("Ferns")))
    with Session(stuck) as session:
        for mode in ["auto", "markdown", "quotes", "references", "links", "cite"]:
            assert "not stored" in text_of(session.call("ctx_url_read", url=new, mode=mode)), mode


def test_a_changed_file_is_read_as_it_now_is(stuck, tmp_path):
    reply = stuck.read(put(tmp_path, "old.pdf", pdfs.plain()))
    assert "This is page 1" in reply and NOT_STORED in reply


def test_a_stale_copy_that_proves_unchanged_needs_no_warning(lectern, server, tmp_path):
    url = server.on("/p.pdf", paper("Moss"))
    first = lectern.read(url)
    sql(lectern, "UPDATE sources SET checked_at = 0")
    assert on_disk(lectern, full_while=tmp_path).read(url) == first
    assert len(server.requests) == 2
