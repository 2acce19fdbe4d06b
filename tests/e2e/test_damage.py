"""A library that is damaged, or is not this version's to use, is named as such and left alone."""

import random
import re
import sqlite3
from contextlib import closing

import pytest

from support.disk import attempt
from support.holdings import (
    CITED,
    handle_of,
    holdings,
    notes,
    paper,
    put,
    restore,
    snapshot,
    sql,
)
from support.mcp import Session, error_of
from support.program import EXAMPLE, Lectern

pytestmark = pytest.mark.store

LONG_NOTES = notes(1) + b"```\n" + b"a long line of code\n" * 800 + b"```\n"
PAPER, NOTES = handle_of(EXAMPLE.read_bytes()), handle_of(LONG_NOTES)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a library with two documents."""
    folder = tmp_path_factory.mktemp("sound")
    lectern = Lectern(folder / "home")
    for path in [EXAMPLE, put(folder, "notes.md", LONG_NOTES)]:
        lectern.run("add", path, "--source", "survey")
    return snapshot(lectern)["library.db"]


@pytest.fixture
def file(lectern, sound):
    restore(lectern, {"library.db": sound})
    return lectern.home / "library.db"


def overwrite(file, offset, data):
    with file.open("r+b") as opened:
        opened.seek(offset)
        opened.write(data)


def page_size(file):
    return int.from_bytes(file.read_bytes()[16:18], "big")


def zero_page(file, number):
    overwrite(file, (number - 1) * page_size(file), bytes(page_size(file)))


def log_of(lectern, script):
    """Runs SQL, and leaves the files as a kill would: with the change in the log alone."""
    with closing(sqlite3.connect(lectern.home / "library.db")) as db:
        db.executescript(script)
        files = snapshot(lectern)
    restore(lectern, files)
    return files["library.db-wal"]


def garbage(lectern, file):
    file.write_bytes(random.Random(1).randbytes(50_000))


def cut_in_half(lectern, file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def cut_in_the_header(lectern, file):
    file.write_bytes(file.read_bytes()[:50])


def cut_in_the_last_page(lectern, file):
    file.write_bytes(file.read_bytes()[:-100])


def zeroed_header(lectern, file):
    overwrite(file, 0, bytes(100))


def zeroed_documents(lectern, file):
    for (number,) in sql(
        lectern, "SELECT rootpage FROM sqlite_schema WHERE tbl_name = 'documents'"
    ):
        if number:
            zero_page(file, number)


def zeroed_header_and_a_log(lectern, file):
    log_of(lectern, "UPDATE documents SET used_at = used_at + 1")
    zeroed_header(lectern, file)


def no_format_number(lectern, file):
    sql(lectern, "PRAGMA user_version = 0")


def another_programs(lectern, file):
    file.unlink()
    sql(lectern, "CREATE TABLE recipes (name)")


def another_programs_with_a_log(lectern, file):
    file.unlink()
    log_of(lectern, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")


def another_programs_with_no_table_yet(lectern, file):
    file.unlink()
    sql(lectern, "PRAGMA application_id = 7")


def newer(lectern, file):
    sql(lectern, "PRAGMA user_version = 999")


def newer_in_its_log(lectern, file):
    log_of(lectern, "PRAGMA user_version = 999")


def folder(lectern, file):
    file.unlink()
    file.mkdir()


def log_from_its_past(lectern, file):
    log = log_of(lectern, "CREATE TABLE scratch (a); DROP TABLE scratch")
    lectern.run("add", put(lectern.home.parent, "later.md", notes(2, parts=100)))
    put(lectern.home, "library.db-wal", log)


def backup_restored_under_a_later_log(lectern, file):
    backup = file.read_bytes()
    lectern.run("add", put(lectern.home.parent, "later.md", notes(2, parts=100)))
    log_of(lectern, "CREATE TABLE scratch (a); DROP TABLE scratch")
    file.write_bytes(backup)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (garbage, "damaged"),
        (cut_in_half, "damaged"),
        (cut_in_the_header, "damaged"),
        (cut_in_the_last_page, "damaged"),
        (zeroed_header, "damaged"),
        (zeroed_documents, "damaged"),
        (zeroed_header_and_a_log, "damaged"),
        (no_format_number, "damaged"),
        (another_programs, "some other program"),
        (another_programs_with_a_log, "some other program"),
        (another_programs_with_no_table_yet, "some other program"),
        (newer, "newer version"),
        (newer_in_its_log, "newer version"),
        (folder, "is a folder"),
        (log_from_its_past, "library.db-wal belongs to another copy"),
        (backup_restored_under_a_later_log, "library.db-wal belongs to another copy"),
    ],
)
def test_every_way_in_says_what_is_wrong_and_changes_nothing(lectern, file, tmp_path, spoil, words):
    spoil(lectern, file)
    start = snapshot(lectern)
    new = put(tmp_path, "new.md", notes(3))
    commands = [
        ["read", new],
        ["add", new],
        ["search", "stone"],
        ["export", "--all"],
        ["list"],
        ["remove", PAPER],
        ["reparse"],
        ["doctor"],
    ]
    for command in commands:
        done = lectern.run(*command, status=1)
        assert words in done.stdout + done.stderr and str(file) in done.stdout + done.stderr
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    with Session(lectern) as session:
        assert words in error_of(session.call("ctx_url_read", url=str(new)))
        assert words in error_of(session.call("ctx_fetch_and_index", url=str(new)))
        assert words in error_of(session.call("ctx_search", queries=["stone"]))
    assert "Part 1" in lectern.read(new, "--no-store")
    assert snapshot(lectern) == start


@pytest.mark.parametrize("spoil", [log_from_its_past, backup_restored_under_a_later_log])
def test_a_library_is_whole_again_without_the_log_of_another_copy(lectern, file, spoil):
    spoil(lectern, file)
    lectern.error("list")
    (lectern.home / "library.db-wal").unlink()
    lectern.run("doctor")


@pytest.mark.parametrize("name", ["library.db-wal", "library.db-shm"])
def test_garbage_beside_the_library_does_it_no_harm(lectern, file, sound, name):
    expected = holdings(lectern)
    put(lectern.home, name, random.Random(1).randbytes(50_000))
    assert holdings(lectern) == expected
    assert file.read_bytes() == sound


def test_doctor_finds_any_lost_page(lectern, file, sound):
    size = page_size(file)
    lectern.run("doctor")
    for number in range(2, len(sound) // size + 1):
        restore(lectern, {"library.db": sound})
        zero_page(file, number)
        start = snapshot(lectern)
        if start["library.db"] != sound:
            assert "damaged" in lectern.run("doctor", status=1).stdout, number
            assert snapshot(lectern) == start


def test_a_write_that_meets_a_lost_page_changes_nothing(lectern, file, sound, tmp_path):
    new = put(tmp_path, "new.pdf", paper("Moss"))
    tables = "SELECT rootpage FROM sqlite_schema WHERE name IN ('originals', 'passages', 'parses')"
    for (number,) in sql(lectern, tables):
        restore(lectern, {"library.db": sound})
        zero_page(file, number)
        start = snapshot(lectern)
        assert "damaged" in lectern.run("add", new, status=1).stderr
        assert "damaged" in lectern.error("remove", PAPER)
        assert snapshot(lectern) == start


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM originals",
        "UPDATE originals SET bytes = x'00'",
        "UPDATE documents SET parse_id = 999",
        "DELETE FROM documents",
        "INSERT INTO passage_index (passage_index) VALUES ('delete-all')",
    ],
)
def test_doctor_finds_rows_that_do_not_agree(lectern, file, statement):
    sql(lectern, statement)
    assert "damaged" in lectern.run("doctor", status=1).stdout


IMPOSSIBLE = {
    "INTEGER": ["-1", "0", "1000", "2147483647", "-2147483648", "9223372036854775807"],
    "REAL": ["-1e300", "1e300"],
    "TEXT": ["''", "'[[1],{\"family\":2},null]'", "CAST(x'f09f' AS TEXT)"],
    "BLOB": ["x''", "x'ffffffffffffffffffffff'"],
}
READINGS = [
    *({"url": url, "mode": mode} for url in (PAPER, NOTES) for mode in ("markdown", "outline")),
    *({"url": PAPER, "mode": mode} for mode in ("quotes", "references", "links", "cite")),
    {"url": PAPER, "section": "Introduction; Table 1", "max_tokens": 200},
    {"url": PAPER, "pages": "1-2", "query": "the results"},
    {"url": CITED, "mode": "cited_by"},
]


# Spoiling one of these would only hide the rest.
LINKS = re.compile(r"_id$|^(section|sha256|superseded|parser_version|position)$")
ROUNDS = 8


def test_rows_with_impossible_values_give_an_answer_or_an_error(lectern, file, sound):
    """It is the sanitizers, and the server's clean end, that would tell of an overrun."""
    columns = sql(
        lectern,
        "SELECT t.name, c.name, c.type FROM pragma_table_list t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND NOT c.pk ORDER BY 1, 2",
    )
    columns = [column for column in columns if not LINKS.search(column[1])]
    for seed in range(ROUNDS):
        chance = random.Random(seed)
        script = "".join(
            f'UPDATE OR IGNORE {table} SET "{name}" = {chance.choice(IMPOSSIBLE[kind])};\n'
            for table, name, kind in chance.sample(columns, len(columns) // 3)
        )
        print(seed, script)
        restore(lectern, {"library.db": sound})
        log_of(lectern, script)
        with Session(lectern) as session:
            results = [session.call("ctx_url_read", **reading) for reading in READINGS]
            session.call("ctx_search", queries=["stone", "results"])
            session.call("ctx_search", scope="unread")
        assert not all(result["isError"] for result in results)
        for name in ["json", "tei", "markdown"]:
            assert attempt(lectern, "export", "--all", "--format", name).returncode in (0, 1)
