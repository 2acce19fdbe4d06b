"""SIGKILL in the midst of each kind of change leaves every document whole or absent.

A kill is placed by counting the changes that the program makes to the library's files, not by the
clock, so it lands alike on any machine.
"""

import random
import signal

import pytest

from support.disk import attempt, count_steps, on_disk
from support.holdings import (
    HANDLE,
    assert_sound,
    holdings,
    notes,
    page,
    paper,
    put,
    restore,
    snapshot,
    tei,
)

pytestmark = pytest.mark.store

ROUNDS = 25  # for each of eight changes
# SQLite writes to these only while a transaction is open.
IN_A_TRANSACTION = ("write of library.db-wal", "write of library.db-journal")


def first_document(lectern, folder, grobid):
    restore(lectern, {})
    return ["add", put(folder, "new.md", notes(1))]


def paper_by_layout(lectern, folder, grobid):
    return ["add", put(folder, "new.pdf", paper("Ferns"))]


def paper_by_grobid(lectern, folder, grobid):
    lectern.env["GROBID_URL"] = grobid.origin
    return ["add", put(folder, "new.pdf", paper("Ferns"))]


def downloaded_page(lectern, folder, grobid):
    lectern.env["LECTERN_ALLOW_HOSTS"] = grobid.host
    return ["add", grobid.on("/page.html", page(1))]


def batch(lectern, folder, grobid):
    files = {"a.md": notes(1), "b.html": page(2), "c.md": notes(3), "d.html": page(4)}
    return ["add", *(put(folder, *file) for file in files.items()), "--source", "survey"]


def changed_file(lectern, folder, grobid):
    return ["add", put(folder, "old.md", notes(0) + b"One more line.\n")]


def removal(lectern, folder, grobid):
    return ["remove", folder / "old.pdf", folder / "old.md"]


def reparse(lectern, folder, grobid):
    lectern.env["GROBID_URL"] = grobid.origin
    return ["reparse"]


@pytest.mark.parametrize(
    "change",
    [
        first_document,
        paper_by_layout,
        paper_by_grobid,
        downloaded_page,
        batch,
        changed_file,
        removal,
        reparse,
    ],
)
def test_a_kill_leaves_each_document_whole_or_absent(lectern, grobid, tmp_path, change):
    grobid.answer(tei)
    lectern.env["GROBID_URL"] = ""
    observer = on_disk(lectern)  # it has no GROBID, so looking promotes no parse
    lectern.run("add", put(tmp_path, "old.pdf", paper("Moss")), put(tmp_path, "old.md", notes(0)))
    command = change(lectern, tmp_path, grobid)
    start = snapshot(lectern)
    before = holdings(observer)
    restore(lectern, start)
    steps = count_steps(lectern, *command)
    after = holdings(observer)
    assert after != before
    for held in [*before.values(), *after.values()]:
        assert held.is_found and bool(held.citations) == (held.export["kind"] == "paper")
    titles = {held.export["handle"]: title for title, held in [*before.items(), *after.items()]}

    kills, outcomes, reports = [], [], 0
    for step in random.Random(change.__name__).sample(range(1, steps + 1), steps):
        restore(lectern, start)
        done = attempt(on_disk(lectern, kill_at=step), *command)
        if done.returncode == 0:  # a batch in another order may take fewer steps
            continue
        assert done.returncode == -signal.SIGKILL, done.stderr
        kills.append(done.stderr)
        held = holdings(observer)
        assert_sound(lectern)
        for title in {*before, *after, *held}:
            assert held.get(title) in (before.get(title), after.get(title)), (step, title)
        for handle in HANDLE.findall(done.stdout):
            assert held.get(titles[handle]) == after.get(titles[handle]), (step, done.stdout)
            reports += 1
        outcomes.append(held == after)
        if len(kills) == ROUNDS:
            break

    assert len(kills) == ROUNDS
    inside = sum(any(words in kill for words in IN_A_TRANSACTION) for kill in kills)
    assert inside >= ROUNDS / 4
    assert set(outcomes) == {False, True} and reports > 0
