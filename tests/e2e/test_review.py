"""The README and the walk-through in docs/review.md show what the program prints, and the manual's
links lead somewhere. LECTERN_UPDATE_CASES=1 rewrites the output that they show.
"""

import os
import re
import shlex

import pytest

from support.program import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "tei" / "README.md"]


def in_any_order(page):
    """The entries of a library are stored as they become ready."""
    return sorted(re.sub(r"^## \d+\.", "##", line) for line in page.splitlines())


@pytest.mark.parametrize("name", ["README.md", "docs/review.md"])
def test_the_output_is_real(lectern, name):
    def replay(block):
        commands = re.findall(r"^\$ lectern (.*)$", block[1], re.MULTILINE)
        assert commands
        runs = [f"$ lectern {c}\n{lectern.run(*shlex.split(c), cwd=ROOT).stdout}" for c in commands]
        return "```console\n" + "\n".join(runs) + "```"

    page = (ROOT / name).read_text()
    replayed = re.sub(r"```console\n(.*?)```", replay, page, flags=re.DOTALL)
    if os.environ.get("LECTERN_UPDATE_CASES"):
        (ROOT / name).write_text(replayed)
    assert in_any_order(replayed) == in_any_order(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = (page.parent / file).resolve() if file else page
        assert target.exists() and target.is_relative_to(ROOT), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in slugs, (file, anchor)
