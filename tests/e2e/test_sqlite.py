"""What differs between versions of SQLite. scripts/test-sqlite runs this on two of them."""

import os

import pytest

from support.holdings import handle_of, notes, put, restore, snapshot
from support.mcp import Session, text_of
from support.program import EXAMPLE

pytestmark = pytest.mark.store
WANTED = os.environ.get("LECTERN_TEST_SQLITE")


@pytest.mark.skipif(not WANTED, reason="scripts/test-sqlite sets LECTERN_TEST_SQLITE")
def test_the_program_runs_on_the_wanted_version(lectern):
    """SQLite writes its version into the file's header, as 3037000 for 3.37.0."""
    lectern.run("add", EXAMPLE)
    number = int.from_bytes((lectern.home / "library.db").read_bytes()[96:100], "big")
    assert f"{number // 1000000}.{number // 1000 % 1000}.{number % 1000}" == WANTED


def test_a_new_library_is_sound_after_its_server_is_killed(lectern, tmp_path):
    """The files of a running server are what a kill leaves: all that it stored is in the log."""
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    with Session(lectern) as session:
        text_of(session.call("ctx_url_read", url=str(put(tmp_path, "a.md", notes(1)))))
        files = snapshot(lectern)
    restore(lectern, files)
    os.utime(lectern.home / "library.db-wal", (0, 0))  # an older log has the file read through
    assert "Notes 1" in lectern.read(handle_of(notes(1)))
    assert "Library     ok" in lectern.run("doctor").stdout
