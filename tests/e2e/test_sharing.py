"""Several processes use one library at once, and do so to a server that has it open."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.disk import attempt
from support.holdings import (
    assert_sound,
    handle_of,
    holdings,
    notes,
    page,
    paper,
    put,
    restore,
    snapshot,
    sql,
)
from support.mcp import Session, error_of, text_of
from support.program import Lectern

pytestmark = pytest.mark.store

PROCESSES = 8
TURNS = 25


def at_once(work):
    start = threading.Barrier(PROCESSES)

    def begin(number):
        start.wait()
        return work(number)

    with ThreadPoolExecutor(PROCESSES) as pool:
        return list(pool.map(begin, range(PROCESSES)))


def test_processes_that_race_to_make_the_library_all_succeed(lectern, tmp_path):
    shared = put(tmp_path, "shared.md", notes(100))
    own = [put(tmp_path, f"{number}.md", notes(number)) for number in range(PROCESSES)]
    for _ in range(5):
        restore(lectern, {})
        at_once(lambda number: lectern.run("add", shared, own[number]))
        assert len(holdings(lectern)) == PROCESSES + 1
        assert_sound(lectern)


def test_processes_add_read_search_and_remove_at_once(lectern, tmp_path):
    contents = {"a.pdf": paper("Moss"), "b.html": page(1), "c.md": notes(2)}
    files = [put(tmp_path, *file) for file in contents.items()]
    alone = Lectern(tmp_path / "alone")
    readings = {file: alone.read(file, "--mode", "text") for file in files}
    exports = {file: alone.run("export", file).stdout for file in files}

    def work(number):
        choose = random.Random(number).choice
        for _ in range(TURNS):
            file = choose(files)
            command, expected = choose(
                [
                    (["add", file, "--source", f"by {number}"], None),
                    (["add", file, "--force"], None),
                    (["read", file, "--mode", "text"], readings[file]),
                    (["export", file], exports[file]),
                    (["search", "stone"], None),
                    (["list"], None),
                    (["reparse", file, "--force"], None),
                    (["remove", file], None),
                    (["remove", file], None),
                ]
            )
            done = attempt(lectern, *command)
            if done.returncode == 0:
                assert expected in (None, done.stdout)
            else:
                excuses = ("not in the library", "removed", "library is empty")
                assert any(words in done.stderr for words in excuses), (command, done.stderr)

    at_once(work)
    assert_sound(lectern)
    assert holdings(lectern).items() <= holdings(alone).items()
    lectern.run("add", *files)
    assert holdings(lectern) == holdings(alone)
    assert sql(lectern, "SELECT count(*) FROM parses") == [(len(files),)]


@pytest.fixture
def session(lectern, tmp_path):
    """A server that has stored a document, and so has the library open."""
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    with Session(lectern) as running:
        text_of(running.call("ctx_url_read", url=str(put(tmp_path, "first.md", notes(1)))))
        yield running


@pytest.mark.parametrize("pattern", ["library.db", "library.db*"])
def test_a_server_follows_its_library_when_that_is_begun_anew(lectern, session, tmp_path, pattern):
    for path in lectern.home.glob(pattern):
        path.unlink()
    lectern.run("add", put(tmp_path, "second.md", notes(2)))
    text_of(session.call("ctx_url_read", url=str(put(tmp_path, "third.md", notes(3)))))
    assert list(holdings(lectern)) == ["Notes 2", "Notes 3"]
    assert_sound(lectern)


def test_a_server_leaves_a_library_that_a_newer_version_has_migrated(lectern, session, tmp_path):
    sql(lectern, "PRAGMA user_version = 999")
    reply = session.call("ctx_url_read", url=str(put(tmp_path, "second.md", notes(2))))
    assert "newer version" in error_of(reply)
    assert sql(lectern, "SELECT count(*) FROM documents") == [(1,)]


def test_the_folder_of_the_library_may_have_any_name(tmp_path):
    lectern = Lectern(tmp_path / "file:é ?mode=memory#100%25")
    lectern.run("add", put(tmp_path, "notes.md", notes(1)))
    assert list(snapshot(lectern)) == ["library.db"]
    assert handle_of(notes(1)) in lectern.run("list").stdout
