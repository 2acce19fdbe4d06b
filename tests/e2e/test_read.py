"""ctx_url_read and its command: the index, sections, modes, budgets and sources."""

import base64
import json
import re

import jsonschema
import pytest

from support import pdfs
from support.mcp import Session, error_of, text_of
from support.program import EXAMPLE, ROOT
from support.replies import cursor_of, follow, headings, index_lines, names

ORCHARD = ROOT / "tests" / "fixtures" / "orchard.tei.xml"


def test_a_paper_starts_with_its_index(lectern):
    reply = lectern.read(ORCHARD)
    assert reply.startswith(
        "# Counting Apples\nAda Example, Bo Sample · doi:10.5555/apples · 2 references\n\n"
        "**Abstract.** We count apples."
    )
    assert names(reply)[:4] == ["(opening)", "1 Introduction", "2 Methods", "2.1 Ladders"]
    assert "\n  - 2.1 Ladders (" in reply
    assert "Apples fall" not in reply


@pytest.mark.parametrize("source", [ORCHARD, EXAMPLE])
def test_every_line_of_the_index_reads_its_section(lectern, source):
    index = lectern.read(source)
    for line, name in zip(index_lines(index), names(index), strict=True):
        reply = lectern.read(source, "--section", name)
        assert name == "(opening)" or headings(reply)[0] == name
        assert lectern.read(source, "--section", f"- {line}") == reply


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ("3.2", ["3.2 Rain in spring"]),
        ("Section 3.2.", ["3.2 Rain in spring"]),
        ("RAIN IN SPRING", ["3.2 Rain in spring"]),
        ("rain in a", ["3.3 Rain in autumn"]),
        ("Experiments > Ladders", ["3.1 Ladders"]),
        ("conclusion", ["4 Concluding remarks"]),
        ("results", ["3 Experiments", "3.1 Ladders", "3.2 Rain in spring", "3.3 Rain in autumn"]),
        ("Baskets; large and small", ["2.2 Baskets; large and small"]),
        ("4; abstract; 4", ["4 Concluding remarks", "Abstract"]),
        ("3.2, 3.3", ["3.2 Rain in spring", "3.3 Rain in autumn"]),
        ("references", ["References"]),
    ],
)
def test_a_section_has_many_names(lectern, wanted, expected):
    assert headings(lectern.read(ORCHARD, "--section", wanted)) == expected


def test_a_wrong_name_lists_the_right_ones(lectern):
    message = lectern.error("read", ORCHARD, "--section", "Pears")
    assert '"Pears"' in message
    assert "- Abstract\n- (opening)\n- 1 Introduction\n" in message


@pytest.mark.parametrize(
    ("wanted", "choices"),
    [
        ("ladders", ["2.1 Ladders", "3.1 Ladders"]),
        ("rain", ["3.2 Rain in spring", "3.3 Rain in autumn"]),
        ("Table 9", ["Table 1"]),
    ],
)
def test_an_unclear_name_lists_the_candidates(lectern, wanted, choices):
    message = lectern.error("read", ORCHARD, "--section", wanted)
    assert re.findall(r"^- (.*)", message, re.MULTILINE) == choices


def test_a_section_brings_just_what_it_cites(lectern):
    reply = lectern.read(ORCHARD, "--section", "1")
    assert "On falling. 1999. https://arxiv.org/abs/hep-th/9901001" in reply
    assert "On climbing" not in reply
    assert "Nobody fell" not in reply
    assert "[^1]: Nobody fell." in lectern.read(ORCHARD, "--section", "3.1")


@pytest.mark.parametrize(
    "asked",
    [{"mode": mode} for mode in ["markdown", "references", "links", "quotes", "outline"]]
    + [{"mode": "references", "query": "1-5"}, {"query": "sorted shelf"}],
)
def test_a_stored_part_reads_as_it_did_when_it_was_parsed(lectern, asked):
    """A stored document is loaded only in part, which must not show."""
    sections = [*names(lectern.read(EXAMPLE)), "References", "Table 1", "Abstract; 2"]
    parts = [{"section": name} for name in sections] + [{"pages": "2"}, {"pages": "1,3"}]
    lectern.env["LECTERN_ALLOW_DIRS"] = str(EXAMPLE.parent)
    with Session(lectern) as session:
        for part in parts:
            arguments = {"url": str(EXAMPLE), **asked, **part}
            stored = session.call("ctx_url_read", **arguments)
            assert stored == session.call("ctx_url_read", **arguments, force=True), part


def test_a_query_of_a_table_and_a_page_looks_in_both(lectern):
    def found(section):
        return lectern.read(EXAMPLE, "--section", section, "--mode=quotes", "--query=shelf")

    assert "p. 1" in found("Table 1; Page 1")
    assert "p. 1" not in found("Table 1")


def test_a_long_document_says_how_to_avoid_paging_through_it(lectern, tmp_path):
    path = tmp_path / "long.md"
    path.write_text("".join(f"## Part {n}\n\n{pdfs.prose(n)}\n\n" for n in range(60)))
    first, second, *_ = follow(lectern, path, budget=700)
    assert "A query finds passages, and --mode outline lists the sections. Continue" in first
    assert "A query" not in second


def test_the_engine_is_explained_with_the_index_and_not_with_each_answer(lectern):
    assert "Note: GROBID" in lectern.read(EXAMPLE)
    assert "Note:" not in lectern.read(EXAMPLE, "--query", "sorted shelf")


def test_a_table_is_read_by_its_label(lectern):
    reply = lectern.read(ORCHARD, "--section", "tab. 1")
    assert "| Tree | Apples |\n|---|---|\n| old \\| tall | 120 |" in reply


def test_text_cannot_pass_for_markup(lectern):
    reply = lectern.read(ORCHARD, "--section", "2.2")
    assert r"\# is no heading, \<b>no tag\</b> and [no\](link)." in reply
    plain = lectern.read(ORCHARD, "--section", "2.2", "--mode", "TEXT")
    assert "\n# is no heading, <b>no tag</b> and [no](link)." in plain


def test_references_may_be_those_of_one_section(lectern):
    assert lectern.read(ORCHARD, "--mode", "references").count("\n- ") == 2
    cited = lectern.read(ORCHARD, "--mode", "references", "--section", "2")
    assert "On climbing" in cited
    assert "On falling" not in cited


def test_an_outline_may_be_that_of_one_section(lectern):
    reply = lectern.read(ORCHARD, "--mode", "outline", "--section", "methods")
    assert names(reply) == ["2 Methods", "2.1 Ladders", "2.2 Baskets; large and small"]


def page_openings(reply):
    return re.findall(r"^This is page (\d+)", reply, re.MULTILINE)


def test_pages_are_chosen(lectern):
    plain = pdfs.plain(pages=6)

    def pages_read(*flags):
        return page_openings(lectern.read("-", *flags, stdin=plain))

    assert pages_read("--pages", "2-3, 5") == ["2", "3", "5"]
    assert pages_read("--pages", "5-") == ["5", "6"]
    assert pages_read("--section", "Page 4") == ["4"]
    assert "the last is page 6" in lectern.error("read", "-", "--pages", "7", stdin=plain)
    assert "backwards" in lectern.error("read", "-", "--pages", "3-2", stdin=plain, status=2)
    assert "by pages" in lectern.error("read", "-", "--section", "Methods", stdin=plain)


def test_links_of_a_pdf_come_from_its_annotations_and_its_text(lectern):
    def annotation(canvas, height):
        canvas.linkURL("https://example.org/data", (70, height - 104, 130, height - 90))

    page = [pdfs.Text("Our data", 72, 100), annotation]
    page.append(pdfs.Text("See https://example.org/a_(b), or https://example.org/a_(b).", 72, 200))
    reply = lectern.read("-", "--mode", "links", stdin=pdfs.placed(page))
    assert re.findall(r"^- (.*)", reply, re.MULTILINE) == [
        "https://example.org/a_(b) (p. 1)",
        "https://example.org/data — Our data (p. 1)",
    ]


def test_a_fragment_selects_a_page_or_a_section(lectern, server):
    url = server.on("/plain.pdf", pdfs.plain(pages=3))
    assert page_openings(lectern.read(f"{url}#page=2")) == ["2"]
    url = server.on("/orchard.xml", ORCHARD.read_bytes())
    assert headings(lectern.read(f"{url}#rain-in-spring")) == ["3.2 Rain in spring"]
    assert "No section has the anchor #hail" in lectern.read(f"{url}#hail")


def words_of(replies):
    frame = r"^(Source: |Note: |\[p\. \d+\]|\[About .*\]).*$"
    return re.sub(frame, "", "\n".join(replies), flags=re.MULTILINE).replace("- ", " ").split()


@pytest.mark.parametrize("budget", [200, 730])
@pytest.mark.parametrize("flags", [(), ("--engine", "flat"), ("--pages", "2")])
def test_cursors_give_every_word_once(lectern, budget, flags):
    flags = ("--mode", "text", *flags)
    whole = lectern.read(EXAMPLE, *flags, "--max-tokens", 10**6)
    replies = follow(lectern, EXAMPLE, *flags, budget=budget)
    assert len(replies) > 1 or budget > 200
    body = words_of([whole.partition("References cited")[0]])
    assert words_of(replies)[: len(body)] == body


def test_a_cursor_works_without_a_library(lectern):
    first = lectern.read(EXAMPLE, "--no-store", "--mode", "text", "--max-tokens", 300)
    second = lectern.read(EXAMPLE, "--no-store", "--cursor", cursor_of(first))
    assert "Conclusion" in second
    assert not lectern.home.exists()


def test_a_cursor_belongs_to_its_document(lectern):
    cursor = cursor_of(lectern.read(EXAMPLE, "--mode", "text", "--max-tokens", 200))
    lectern.read(ORCHARD)
    assert "another document" in lectern.error("read", ORCHARD, "--cursor", cursor)
    start = cursor.partition("i")[0]
    for damaged in ["nonsense", f"{start}i9999", f"{start}s999i0", f"{start}i1_999999"]:
        assert "not valid" in lectern.error("read", EXAMPLE, "--cursor", damaged, status=2)


def long_paper(chapters):
    divs = "".join(
        f'<div><head n="{c}">Chapter about topic {c}</head><p>Text.</p></div>'
        + "".join(f'<div><head n="{c}.{s}">Detail {s}</head><p>More.</p></div>' for s in (1, 2, 3))
        for c in range(1, chapters + 1)
    )
    abstract = "This sentence belongs to the abstract. " * 40
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><profileDesc><abstract>'
        f"<p>{abstract}</p></abstract></profileDesc></teiHeader><text><body>{divs}</body></text></TEI>"
    )


def test_an_index_folds_then_trims_then_pages(lectern, tmp_path):
    paper = tmp_path / "long.xml"
    paper.write_text(long_paper(20))
    chapters = [f"{c} Chapter about topic {c}" for c in range(1, 21)]
    assert len(names(lectern.read(paper))) == 80

    folded = lectern.read(paper, "--max-tokens", 900)
    assert (names(folded), folded.count("belongs")) == (chapters, 40)
    trimmed = lectern.read(paper, "--max-tokens", 520)
    assert names(trimmed) == chapters
    assert 0 < trimmed.count("belongs") < 40

    replies = follow(lectern, paper, budget=200)
    assert len(replies) > 1
    assert [name for reply in replies for name in names(reply)] == chapters


def test_one_file_is_one_document_however_it_comes(lectern):
    encoded = base64.b64encode(pdfs.paper()).decode()
    first = lectern.read("-", stdin=base64.b64decode(encoded))
    handle = re.search(r"lectern:\w+", first)[0]
    for source in [encoded, f"data:application/pdf;base64,{encoded}", handle, handle.upper()]:
        assert lectern.read(source) == first
    assert len(lectern.run("list").stdout.splitlines()) == 1


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["missing.pdf"], 1, "no file"),
        (["lectern:0123456789"], 1, "has no document"),
        (["ftp://example.org/a.pdf"], 2, "http"),
        ([ROOT / "examples"], 1, "folder"),
        (["-"], 1, "empty"),
        ([], 2, "missing"),
        ([EXAMPLE, "--colour"], 2, "--colour"),
        ([EXAMPLE, "--section"], 2, "needs a value"),
        ([EXAMPLE, "--section", "1", "--section", "2"], 2, "given twice"),
        ([EXAMPLE, "--mode", "poem"], 2, "one of auto, markdown"),
        ([EXAMPLE, "--max-tokens=-5"], 2, "max_tokens"),
    ],
)
def test_mistakes_are_explained(lectern, args, status, words):
    assert words in lectern.error("read", *args, status=status)


def test_arguments_may_come_as_strings_and_are_clamped(lectern):
    lectern.env["LECTERN_ALLOW_DIRS"] = str(ROOT)
    with Session(lectern) as session:

        def read(**arguments):
            return session.call("ctx_url_read", url=str(ORCHARD), **arguments)

        loose = read(section=3.2, max_tokens="900", force="False", timeout_secs=999, pages=None)
        assert headings(text_of(loose)) == ["3.2 Rain in spring"]
        assert "timeout_secs" in error_of(read(timeout_secs=-1))
        assert "true or false" in error_of(read(force="perhaps"))


def test_over_mcp_a_path_must_stay_in_the_allowed_folders(lectern, tmp_path):
    allowed = tmp_path / "papers"
    allowed.mkdir()
    (allowed / "ok.xml").write_bytes(ORCHARD.read_bytes())
    (allowed / "link.xml").symlink_to(ORCHARD)
    (tmp_path / "papers-private.xml").write_bytes(ORCHARD.read_bytes())
    lectern.env["LECTERN_ALLOW_DIRS"] = str(allowed)
    with Session(lectern) as session:
        assert "Counting" in text_of(session.call("ctx_url_read", url=f"{allowed}/ok.xml"))
        assert "no file" in error_of(session.call("ctx_url_read", url=f"{allowed}/none.xml"))
        for path in ["/link.xml", "/../papers-private.xml", "-private.xml", "-missing.xml"]:
            refusal = error_of(session.call("ctx_url_read", url=f"{allowed}{path}"))
            assert "LECTERN_ALLOW_DIRS" in refusal


def test_fetch_text_cuts_a_plain_pdf_at_8000_characters(lectern):
    source = base64.b64encode(pdfs.plain(pages=12)).decode()
    with Session(lectern) as session:
        replies = [text_of(session.call("fetch-text", url=source))]
        while cursor := cursor_of(replies[-1]):
            replies.append(text_of(session.call("fetch-text", url=source, cursor=cursor)))
    assert 6000 < len(replies[0]) <= 8000
    assert page_openings("".join(replies)) == [str(n) for n in range(1, 13)]


@pytest.mark.parametrize(
    "args", [(ORCHARD,), (EXAMPLE,), (EXAMPLE, "--engine", "flat")], ids=["tei", "layout", "flat"]
)
def test_the_export_follows_its_schema_and_survives_the_store(lectern, args):
    schema = json.loads((ROOT / "schemas" / "document.schema.json").read_text())
    parsed = lectern.export(*args)
    jsonschema.validate(parsed, schema)
    assert lectern.export(*args) == parsed


def test_an_export_goes_on_past_a_source_that_fails(lectern):
    done = lectern.run("export", "missing.pdf", ORCHARD, "--format", "text", status=1)
    assert done.stdout.startswith("Counting Apples\n\nAda Example, Bo Sample\n")
    assert "missing.pdf" in done.stderr
