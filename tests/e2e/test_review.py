"""The walk-through in docs/review.md shows what the program prints.

LECTERN_UPDATE_CASES=1 rewrites its output.
"""

import os
import re
import shlex

from support.program import ROOT

PAGE = ROOT / "docs" / "review.md"


def test_the_review_shows_real_output(lectern):
    def replay(block):
        commands = re.findall(r"^\$ lectern (.*)$", block[1], re.MULTILINE)
        assert commands
        runs = [f"$ lectern {c}\n{lectern.run(*shlex.split(c), cwd=ROOT).stdout}" for c in commands]
        return "```console\n" + "\n".join(runs) + "```"

    page = PAGE.read_text()
    replayed = re.sub(r"```console\n(.*?)```", replay, page, flags=re.DOTALL)
    if os.environ.get("LECTERN_UPDATE_CASES"):
        PAGE.write_text(replayed)
    assert replayed == page
