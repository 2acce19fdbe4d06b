"""Runs the program on a disk that misbehaves; disk.c has the ways in which it can."""

import copy
import functools
import re
import subprocess
import tempfile
from pathlib import Path

from support.program import PROGRAM


@functools.cache
def _build():
    folder = tempfile.TemporaryDirectory()
    source = Path(__file__).with_suffix(".c")
    flags = ["-D_GNU_SOURCE", "-shared", "-fPIC", "-o", f"{folder.name}/disk.so"]
    subprocess.run(["cc", *flags, source], check=True)
    return folder


def on_disk(lectern, **faults):
    """The same program and library, with faults such as kill_at=3."""
    other = copy.copy(lectern)
    other.env = lectern.env | {f"DISK_{name.upper()}": str(value) for name, value in faults.items()}
    other.env["LD_PRELOAD"] = f"{_build().name}/disk.so"
    other.env["ASAN_OPTIONS"] = lectern.env.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    return other


def count_steps(lectern, *args):
    """Runs a command, and returns how many changes it made to the library's files."""
    stderr = on_disk(lectern, count=1).run(*args).stderr
    return int(re.search(r"^(\d+) steps$", stderr, re.MULTILINE)[1])


def attempt(lectern, *args, **options):
    """Runs a command that may end in any way, but not at the hands of a sanitizer."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [PROGRAM, *map(str, args)]
    done = subprocess.run(command, env=lectern.env, text=True, timeout=120, **streams | options)
    assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
    return done
