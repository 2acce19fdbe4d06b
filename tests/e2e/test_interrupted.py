"""Long work that a kill or a full disk interrupts leaves a sound library, and is finished by
running the same command again."""

import gzip
import os
import random
import shutil

import pytest

from support import pdfs
from support.disk import attempt, count_steps, on_disk
from support.holdings import assert_sound, put, restore, snapshot
from support.program import ROOT
from support.world import PDF

pytestmark = pytest.mark.store

ROUNDS = 10
FIXTURES = ROOT / "tests" / "fixtures"


def importing(lectern, folder):
    shelf = shutil.copytree(FIXTURES / "imports", folder / "shelf")
    (shelf / "papers").mkdir()
    put(shelf / "papers", "moss.pdf", PDF)
    return ["add", shelf / "jabref.bib"]


def scanning(lectern, folder):
    """The real Tesseract reads the page once, and a script repeats what it said."""
    said, real = folder / "said", shutil.which("tesseract")
    script = f'#!/bin/sh\n[ -e {said} ] || {real} "$@" >{said}\nexec /bin/cat {said}\n'
    put(folder, "tesseract", script.encode()).chmod(0o700)
    lectern.env["PATH"] = f"{folder}:{os.environ['PATH']}"
    page = pdfs.placed([pdfs.Text("The only page tells of moss.", size=14)])
    return ["add", pdfs.scanned(page, folder)]


def migrating(lectern, folder):
    released = gzip.decompress((FIXTURES / "libraries" / "1.db.gz").read_bytes())
    restore(lectern, {"library.db": released})
    return ["list"]


def contents(lectern):
    assert_sound(lectern)
    lectern.run("doctor")
    listed = sorted(lectern.run("list").stdout.splitlines())
    return listed, lectern.run("search", "moss", "--scope", "papers", "--limit", "9").stdout


@pytest.mark.parametrize("fault", ["kill_at", "full_at"])
@pytest.mark.parametrize("work", [importing, scanning, migrating])
def test_the_same_command_finishes_it(lectern, tmp_path, work, fault):
    lectern.read("-", stdin=b"An older note.")
    command = work(lectern, tmp_path)
    start = snapshot(lectern)
    steps = count_steps(lectern, *command)
    whole = contents(lectern)
    assert "moss" in whole[1].lower()
    fullness, failures = put(tmp_path, "full", b""), 0
    for step in random.Random(1).sample(range(1, steps + 1), ROUNDS):
        restore(lectern, start)
        faults = {fault: step} | ({"full_while": fullness} if fault == "full_at" else {})
        done = attempt(on_disk(lectern, **faults), *command)
        failures += done.returncode != 0
        if fault == "full_at" and done.returncode:
            assert "Free some disk space" in done.stdout + done.stderr, step
        lectern.run(*command)
        assert contents(lectern) == whole, step
    assert failures > 0
