"""A disk that is full or read-only costs nothing that is stored, and stops no reading."""

import os
import random
import resource

import pytest

from support import pdfs
from support.disk import attempt, count_steps, on_disk
from support.holdings import assert_sound, holdings, notes, paper, put, restore, snapshot
from support.mcp import Session, eventually, text_of

pytestmark = pytest.mark.store

ROUNDS = 12
NO_ROOM = "Free some disk space"


@pytest.fixture
def old(lectern, tmp_path):
    """A paper that the library has."""
    path = put(tmp_path, "old.pdf", paper("Moss"))
    lectern.run("add", path)
    return path


@pytest.fixture
def new(tmp_path):
    return put(tmp_path, "new.md", notes(1, parts=12))


@pytest.fixture
def fullness(tmp_path):
    """The disk is full while this file exists."""
    return put(tmp_path, "full", b"")


def size_limit(most):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))


def test_a_disk_that_fills_at_any_point_loses_nothing(lectern, old, new, fullness):
    start, before = snapshot(lectern), holdings(lectern)
    steps = count_steps(lectern, "add", new)
    after = holdings(lectern)
    statuses = set()
    for step in random.Random(1).sample(range(1, steps + 1), ROUNDS):
        restore(lectern, start)
        done = attempt(on_disk(lectern, full_at=step, full_while=fullness), "add", new)
        statuses.add(done.returncode)
        assert done.returncode == 0 or NO_ROOM in done.stderr, step
        expected = before if done.returncode else after
        assert holdings(on_disk(lectern, full_while=fullness)) == expected
        assert holdings(lectern) == expected
        assert_sound(lectern)
    assert statuses == {0, 1}


@pytest.mark.parametrize("kib", [0, 16, 48, 100])
def test_a_limit_on_file_size_is_an_error_and_no_signal(lectern, old, tmp_path, kib):
    before = holdings(lectern)
    long = put(tmp_path, "long.md", notes(1, parts=100))
    done = attempt(lectern, "add", long, preexec_fn=size_limit(kib * 1024))
    assert done.returncode == 1 and NO_ROOM in done.stderr
    done = attempt(lectern, "read", old, "--section", "2.1", preexec_fn=size_limit(kib * 1024))
    assert done.returncode == 0 and "We follow" in done.stdout
    assert holdings(lectern) == before
    assert_sound(lectern)


def test_a_library_that_could_not_be_made_is_made_later(lectern, new, fullness):
    steps = count_steps(lectern, "list")
    for step in range(1, steps + 1, steps // ROUNDS):
        restore(lectern, {})
        done = attempt(on_disk(lectern, full_at=step, full_while=fullness), "list")
        assert done.returncode == 0 or "the disk is full" in done.stderr, step
        lectern.run("add", new)
        assert_sound(lectern)


def is_added(session, path):
    return "1 indexed" in session.call("ctx_fetch_and_index", url=str(path))["content"][0]["text"]


@pytest.mark.parametrize("full_at_start", [False, True])
def test_a_server_goes_on_once_there_is_room(lectern, old, new, fullness, tmp_path, full_at_start):
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    fullness.unlink()
    with Session(on_disk(lectern, full_while=fullness)) as session:
        if not full_at_start:
            text_of(session.call("ctx_url_read", url=str(old)))
        fullness.touch()
        assert "We follow" in text_of(session.call("ctx_url_read", url=str(old), section="2.1"))
        assert not is_added(session, new)
        fullness.unlink()
        # The last call may still hold its read-only connection, and with it all others.
        eventually(lambda: is_added(session, new))
    assert holdings(lectern)["Notes 1"].is_found


def test_a_server_goes_on_once_its_size_limit_is_lifted(lectern, old, new, tmp_path):
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Session(lectern) as session:
        resource.prlimit(session.process.pid, resource.RLIMIT_FSIZE, (40_000, usual[1]))
        assert not is_added(session, new)
        resource.prlimit(session.process.pid, resource.RLIMIT_FSIZE, usual)
        eventually(lambda: is_added(session, new))


@pytest.mark.parametrize("command", [["remove"], ["reparse", "--force"], ["add", "--source", "x"]])
def test_a_change_that_cannot_be_stored_is_an_error(lectern, old, fullness, command):
    assert NO_ROOM in on_disk(lectern, full_while=fullness).run(*command, old, status=1).stderr


def test_doctor_says_that_the_disk_is_full(lectern, old, fullness):
    assert "disk is full" in on_disk(lectern, full_while=fullness).run("doctor", status=1).stdout


@pytest.mark.parametrize("with_log", [False, True])
def test_a_library_on_a_read_only_disk_can_be_read(lectern, old, new, tmp_path, with_log):
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    with Session(lectern) as session:
        assert is_added(session, new)
        files = {path.name: path.read_bytes() for path in lectern.home.iterdir()}
    expected = holdings(lectern)
    if with_log:  # as a crash would leave it, with the newest document in the log alone
        restore(lectern, files)
    start = snapshot(lectern)
    frozen = on_disk(lectern, read_only=1)
    assert holdings(frozen) == expected
    assert "it is read-only" in frozen.error("remove", old)
    assert snapshot(lectern) == start


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write to anything")
@pytest.mark.parametrize("name", [".", "library.db"])
def test_a_library_without_write_permission_can_be_read(lectern, old, new, name):
    (lectern.home / name).chmod(0o500)
    assert "We follow" in lectern.read(old, "--section", "2.1")
    assert "writable" in lectern.run("add", new, status=1).stderr
    (lectern.home / name).chmod(0o700)
    lectern.run("add", new)


def test_output_that_cannot_be_written_is_a_failure(lectern, old, tmp_path):
    commands = [
        ["read", old],
        ["add", old],
        ["search", "stone"],
        ["export", old],
        ["export", "--all", "--format", "bibtex"],
        ["parse-references", put(tmp_path, "references.txt", pdfs.REFERENCES[0].encode())],
        ["list"],
        ["reparse"],
        ["doctor"],
        ["--help"],
        ["remove", old],
    ]
    for command in commands:
        with open("/dev/full", "wb") as full:
            done = attempt(lectern, *command, stdout=full)
        assert done.returncode == 1 and "No space left" in done.stderr, command


def test_a_picture_that_cannot_be_written_is_a_failure(lectern, old, tmp_path):
    command = ["read", old, "--section", "Page 1", "--image", tmp_path / "page.png"]
    done = attempt(lectern, *command, preexec_fn=size_limit(1000))
    assert done.returncode == 1 and "page.png: File too large" in done.stderr
