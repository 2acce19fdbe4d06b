"""The citation graph: modes references and cited_by, and scope unread."""

import itertools
import re
import shlex

import pytest

from support.mcp import Session, text_of
from support.replies import follow, headings

pytestmark = pytest.mark.store

MOSS = ("Moss growth on the north side of stones", "Marsh", 2019)
TIDES = ("Tides in narrow bays and their causes", "Reed", 2001)
SAND = ("How sand is sorted by wind", "Fen", 2010)
MOSS_ID = {"arXiv": "1901.00001"}
TIDES_ID = {"DOI": "10.1000/tides"}


def described(work, ids=None):
    title, author, year = work
    numbers = "".join(f'<idno type="{kind}">{id}</idno>' for kind, id in (ids or {}).items())
    return (
        f'<analytic><title level="a" type="main">{title}</title><author><persName>'
        f"<surname>{author}</surname></persName></author>{numbers}</analytic>"
        f'<monogr><imprint><date type="published" when="{year}"/></imprint></monogr>'
    )


def tei(work, ids, entries, repeats):
    """A paper with one section for each entry, which cites it in `repeats` sentences."""
    sections = "".join(
        f'<div><head n="{n}">Topic {n}</head><p>Nothing is cited here. '
        + "".join(
            f'Claim {k} of {work[1]} rests on <ref type="bibr" target="#b{n - 1}">[{n}]</ref>. '
            for k in range(repeats)
        )
        + "Nor here.</p></div>"
        for n in range(1, len(entries) + 1)
    )
    bibliography = "".join(
        f'<biblStruct xml:id="b{n}">{entry}</biblStruct>' for n, entry in enumerate(entries)
    )
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>'
        f"<title>{work[0]}</title></titleStmt><sourceDesc><biblStruct>{described(work, ids)}"
        "</biblStruct></sourceDesc></fileDesc></teiHeader><text><body><div><head>Preface</head>"
        f'<p>We begin.</p></div>{sections}</body><back><div type="references">'
        f"<listBibl>{bibliography}</listBibl></div></back></text></TEI>"
    )


@pytest.fixture
def add(lectern, tmp_path):
    """Stores a paper, given as a work or as its author's name, and returns its path."""

    def store(work, *entries, ids=None, repeats=1, flags=()):
        if isinstance(work, str):
            work = (f"A study by {work}", work, 2024)
        path = tmp_path / f"{work[1]}.tei.xml"
        path.write_text(tei(work, ids, entries, repeats))
        lectern.run("add", path, *flags)
        return path

    return store


def citers(lectern, name):
    reply = lectern.read(name, "--mode", "cited_by")
    return sorted(re.findall(r"Claim 0 of (\w+)", reply))


def unread(lectern, *args):
    reply = lectern.run("search", "--scope", "unread", *args).stdout
    return [(title, int(n)) for title, n in re.findall(r"\*\*(.*)\*\*.*cited by (\d+)", reply)]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_matching_is_blind_to_the_order_of_adding(lectern, add, order):
    steps = [
        lambda: add(MOSS),
        lambda: add("Ash", described(MOSS, MOSS_ID)),
        lambda: add("Birch", described((MOSS[0].upper(), "Marsh", 2021), {"DOI": "10.1000/moss"})),
    ]
    paths = {step: steps[step]() for step in order}
    for name in (paths[0], "1901.00001", "https://doi.org/10.1000/MOSS", MOSS[0]):
        assert citers(lectern, name) == ["Ash", "Birch"]


def test_a_work_need_not_be_stored_and_is_not_fetched(lectern, add, server):
    lectern.env["LECTERN_MIRRORS"] = f"https://arxiv.org={server.url('')}"
    add("Ash", described(MOSS))
    assert "No paper in the library" in lectern.read("1901.00001", "--mode", "cited_by")
    add("Birch", described(MOSS, MOSS_ID))
    assert citers(lectern, "arXiv:1901.00001v2") == ["Ash", "Birch"]
    assert server.paths == []


def test_a_citing_sentence_comes_with_the_command_that_reads_on(lectern, add):
    add("Ash", described(TIDES), described(MOSS, MOSS_ID))
    reply = lectern.read("1901.00001", "--mode", "cited_by")
    assert reply.startswith(f"# {MOSS[0]}\n")
    assert headings(reply) == ["A study by Ash · Ash · 2024"]
    assert "“Claim 0 of Ash rests on [2].” — 2 Topic 2" in reply
    command = shlex.split(re.search("Read on: lectern (.*)", reply)[1])
    assert "rests on [2]" in lectern.run(*command).stdout


def test_a_citing_sentence_keeps_its_formulas_and_what_is_struck(lectern):
    paper = f"""<article><front><article-meta><title-group><article-title>Sand</article-title>
        </title-group></article-meta></front><body><sec><title>Grains</title><p>Drag is
        <strike>never</strike> <inline-formula><tex-math>v^2</tex-math></inline-formula> by
        <xref ref-type="bibr" rid="a">[1]</xref>.</p></sec></body><back><ref-list><ref id="a">
        <element-citation><article-title>{MOSS[0]}</article-title></element-citation>
        </ref></ref-list></back></article>"""
    lectern.read("-", stdin=paper.encode())
    assert "“Drag is ~~never~~ $v^2$ by [1].”" in lectern.read(MOSS[0], "--mode", "cited_by")


def test_cursors_give_every_citing_sentence_once(lectern, add):
    for name in ("Ash", "Birch"):
        add(name, described(MOSS, MOSS_ID), repeats=12)
    replies = follow(lectern, "1901.00001", "--mode", "cited_by", budget=300)
    assert len(replies) > 2
    assert re.findall(r"Claim (\d+) of (\w+)", "".join(replies)) == [
        (str(k), name) for name in ("Ash", "Birch") for k in range(12)
    ]


def test_a_wrong_identifier_does_not_join_two_works(lectern, add):
    add("Ash", described(MOSS, TIDES_ID))
    add("Birch", described(MOSS))
    add("Cedar", described(TIDES, TIDES_ID))
    add("Elm", described(TIDES, TIDES_ID))
    assert citers(lectern, "10.1000/tides") == ["Cedar", "Elm"]
    assert citers(lectern, MOSS[0]) == ["Ash", "Birch"]
    assert sorted(unread(lectern)) == [(MOSS[0], 2), (TIDES[0], 2)]


def test_a_reworded_title_is_tied_to_the_work_by_an_identifier(lectern, add):
    former = ("On moss growth at the north side of large stones", "Marsh", 2018)
    paper = add(MOSS, ids=MOSS_ID)
    add("Ash", described(former))
    assert citers(lectern, paper) == []
    add("Birch", described(former, MOSS_ID))
    assert citers(lectern, paper) == ["Ash", "Birch"]


def test_removed_and_replaced_papers_leave_the_graph(lectern, add):
    ash = add("Ash", described(MOSS, MOSS_ID))
    add("Birch", described(MOSS, MOSS_ID))
    lectern.run("remove", ash)
    assert citers(lectern, "1901.00001") == ["Birch"]
    add("Birch", described(TIDES))
    assert citers(lectern, "1901.00001") == []
    assert unread(lectern) == [(TIDES[0], 1)]


def test_references_mark_what_is_stored_and_borrow_identifiers(lectern, add):
    ash = add("Ash", described(MOSS), described(TIDES))
    add("Birch", described(TIDES, TIDES_ID))
    add(MOSS)
    moss, tides = re.findall(r"^- .*", lectern.read(ash, "--mode", "references"), re.MULTILINE)
    assert lectern.read(moss.partition("In the library: ")[2]).startswith(f"# {MOSS[0]}")
    assert tides.endswith("https://doi.org/10.1000/tides")
    part = lectern.read(ash, "--mode", "references", "--section", "2")
    assert TIDES[0] in part and MOSS[0] not in part


def test_a_query_picks_entries_and_shows_who_cites_them(lectern, add):
    ash = add("Ash", described(MOSS), described(TIDES), repeats=30)
    for flags in ((), ("--no-store",)):
        reply = lectern.read(ash, "--mode", "references", "--query", "Reed et al. 2001", *flags)
        assert TIDES[0] in reply and MOSS[0] not in reply
        assert reply.count("rests on [2].” — 2 Topic 2") == 30
    assert "No entry matches" in lectern.read(ash, "--mode", "references", "--query", "zebra")
    short = lectern.read(ash, "--mode", "references", "--query", "tide", "--max-tokens", 200)
    assert "Cut short" in short


def test_unread_counts_citing_papers_and_leaves_out_what_is_stored(lectern, add):
    add("Ash", described(SAND), described(SAND), described(TIDES), described(MOSS))
    add("Birch", described(TIDES, TIDES_ID), described(MOSS), flags=("--source", "coast"))
    add(MOSS)
    assert unread(lectern) == [(TIDES[0], 2), (SAND[0], 1)]
    assert unread(lectern, "--limit", 1) == [(TIDES[0], 2)]
    assert unread(lectern, "sorting sand") == [(SAND[0], 1)]
    assert unread(lectern, "--source", "coast") == [(TIDES[0], 1)]
    with Session(lectern) as session:
        assert "https://doi.org/10.1000/tides" in text_of(
            session.call("ctx_search", scope="unread")
        )


def test_a_paper_does_not_cite_itself(lectern, add):
    assert citers(lectern, add(MOSS, described(MOSS))) == []


def test_cited_by_needs_a_library(lectern):
    assert "--no-store" in lectern.error(
        "read", "1901.00001", "--mode", "cited_by", "--no-store", status=2
    )
