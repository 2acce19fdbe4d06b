"""Versions of a work are told apart, and compared."""

import pytest

from support import pdfs
from support.holdings import handle_of, put
from support.replies import follow

SOURCE = r"""<article><front><journal-meta><journal-title>{venue}</journal-title></journal-meta>
<article-meta><article-id pub-id-type="doi">10.5555/moss.1</article-id>
<title-group><article-title>Moss on Stones</article-title></title-group>
<pub-date><year>{year}</year></pub-date></article-meta></front><body>
<sec><title>Introduction</title><p>Snails eat moss <xref ref-type="bibr" rid="r">[{cited}]</xref>.
The cover reached {cover} percent on granite. Light {verb} the growth of young shoots.</p>
<disp-formula><tex-math>{formula}</tex-math></disp-formula>
<table-wrap><label>Table {cited}</label><caption><p>Mass by site.</p></caption><table>
<thead><tr><th>Site</th><th>Wet</th><th>Dry</th></tr></thead>
<tr><td>North</td><td>1.2</td><td>{dry}</td></tr><tr><td>South</td><td>3.4</td><td>0.9</td></tr>
</table></table-wrap></sec>{more}</body><back><ref-list><ref id="r"><label>{cited}</label>
<mixed-citation>A. Reed. Counting snails. 1962.</mixed-citation></ref></ref-list>
</back></article>"""
FIRST = {
    "venue": "Preprints",
    "year": 2020,
    "cited": 1,
    "cover": "41.0",
    "verb": "slows",
    "dry": "0.4",
}
FIRST |= {"formula": "g = a x + b", "more": ""}
PARSING = "<sec><title>Lichens</title><p>Lichens behave otherwise entirely.</p></sec>"
SECOND = FIRST | {
    "venue": "Slow Biology",
    "year": 2021,
    "cited": 2,
    "cover": "41.8",
    "verb": "speeds up",
}
SECOND |= {"dry": "0.5", "formula": "g = a X + b", "more": PARSING}


@pytest.fixture
def versions(lectern, tmp_path):
    files = [
        put(tmp_path, f"{n}.nxml", SOURCE.format(**fields).encode())
        for n, fields in enumerate((FIRST, SECOND))
    ]
    lectern.run("add", *files)
    return files


def test_versions_are_labelled_and_the_later_one_is_named(lectern, versions):
    later = (
        f"A later version is stored: Slow Biology 2021, at {handle_of(versions[1].read_bytes())}"
    )
    hits = lectern.run("search", "granite").stdout
    assert "(Preprints 2020)" in hits and "(Slow Biology 2021)" in hits and hits.count(later) == 1
    assert later in lectern.read(versions[0], "--section", "Introduction")
    assert "later version" not in lectern.read(versions[1])


def test_a_diff_gives_the_weightiest_changes_first(lectern, versions):
    lines = lectern.read(versions[1], "--mode", "diff").splitlines()
    assert [line for line in lines if line.startswith("- ")] == [
        "- Introduction: The cover reached [41.0 → 41.8] percent on granite.",
        "- Table 2, row “North”, column “Dry”: 0.4 → 0.5",
        "- Introduction: $g = a x + b$ → $g = a X + b$",
        "- Lichens: Lichens behave otherwise entirely.",
        "- Introduction: Light [slows → speeds up] the growth of young shoots.",
    ]
    backwards = lectern.read(versions[0], "--against", versions[1])
    assert "[41.8 → 41.0]" in backwards and "## Removed sections" in backwards
    assert "No earlier version" in lectern.error("read", versions[0], "--mode", "diff")


def test_one_and_two_columns_are_no_change(lectern, tmp_path):
    one, two = (put(tmp_path, f"{n}.pdf", pdfs.paper(columns=n)) for n in (1, 2))
    assert "no change" in lectern.read(two, "--mode", "diff", "--against", one)


def test_a_cursor_remembers_what_is_compared(lectern, tmp_path):
    def note(name, offset):
        lines = (f"Stone {n} of the {name[-1]}wall weighs {n + offset} kg.\n\n" for n in range(60))
        return put(tmp_path, name, "".join(lines).encode())

    old, new = note("old.md", 100), note("new.md", 200)
    replies = follow(lectern, new, "--against", old, budget=300)
    assert len(replies) > 2
    assert all(f"[{n + 100} → {n + 200}]" in "".join(replies) for n in range(60))


def test_a_file_is_compared_with_its_earlier_copy(lectern, tmp_path):
    lectern.read(put(tmp_path, "a.md", b"# Dose\n\nGive 5 mg a day.\n"))
    file = put(tmp_path, "a.md", b"# Dose\n\nGive 50 mg a day.\n")
    assert "Give [5 → 50] mg" in lectern.read(file, "--mode", "diff")
