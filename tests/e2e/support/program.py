"""Runs the built program in an environment that holds nothing of the user's."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("LECTERN_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "lectern"
EXAMPLE = ROOT / "examples" / "paper.pdf"
PASSED_ON = (
    "PATH",
    "LD_LIBRARY_PATH",
    "ASAN_OPTIONS",
    "LSAN_OPTIONS",
    "UBSAN_OPTIONS",
    "TSAN_OPTIONS",
)


class Lectern:
    """Change `env` to change the settings of later runs."""

    def __init__(self, home):
        self.home = home
        self.env = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        self.env |= {"LECTERN_HOME": str(home), "GROBID_URL": ""}

    def run(self, *args, stdin=b"", status=0, cwd=None):
        """Runs a command, checks its exit status, and returns it with its output as text."""
        command = [PROGRAM, *map(str, args)]
        done = subprocess.run(
            command, env=self.env, input=stdin, cwd=cwd, capture_output=True, timeout=120
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Sanitizer" not in done.stderr and "runtime error" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    def read(self, *args, **options):
        return self.run("read", *args, **options).stdout

    def export(self, *args, **options):
        return json.loads(self.run("export", *args, "--format", "json", **options).stdout)

    def error(self, *args, status=1, **options):
        """The message of a command that must fail and print nothing else."""
        done = self.run(*args, status=status, **options)
        assert done.stdout == ""
        return done.stderr


def sections(node, depth=1):
    """(depth, section) for every section of an exported document, in reading order."""
    for section in node["sections"]:
        yield depth, section
        yield from sections(section, depth + 1)


def blocks(document):
    return [block for _, section in sections(document) for block in section["blocks"]]
