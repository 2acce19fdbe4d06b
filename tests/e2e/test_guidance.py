"""What a model is told when it asks loosely or wrongly: an answer, or else the way to one."""

import json
import re

import pytest

from support.mcp import Session, error_of, text_of
from support.program import EXAMPLE, ROOT

SEQUEL = ROOT / "examples" / "sequel.pdf"

MANUAL = """# Recipes

## Variables

A variable holds text, and what it holds can mean many things.

## Automatic ones

The name of the target is `$@`, and that of its first input is `$<`.

## Pointers

Write node->next for a member.
"""

FILLER = " ".join(f"Row {n} of the bed was raked." for n in range(12))
GARDEN = f"""# Garden

We sowed the beans [4] in early spring. {FILLER} They were not covered. The first pods came in June.

{FILLER * 3}

Frost ended the season in October.
"""

CLOSED = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
<title>Moss on Stones</title></titleStmt></fileDesc>{}</teiHeader><text><body/></text></TEI>"""
ABSTRACT = "<profileDesc><abstract><p>Moss grows in the shade.</p></abstract></profileDesc>"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="note.md"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def search(lectern, *args):
    return lectern.run("search", *args).stdout


def test_the_list_of_tools_stays_under_1300_tokens(lectern):
    """Tokenizers take a little over four bytes of it for a token."""
    with Session(lectern) as session:
        tools = session.ask("tools/list")["result"]["tools"]
    assert len(json.dumps(tools, separators=(",", ":"))) < 4 * 1300


def test_a_list_for_a_string_is_told_how_to_give_several(lectern):
    with Session(lectern) as session:
        assert "with ;" in error_of(session.call("ctx_url_read", url="x", section=["1", "4"]))
        assert "use requests" in error_of(session.call("ctx_fetch_and_index", url=["a", "b"]))
        assert "empty" in text_of(session.call("ctx_search", queries=["a"], source=[]))


@pytest.mark.parametrize(
    ("query", "labels"),
    [("[3, 1]", "13"), ("1-2", "12"), ("[2]\N{EN DASH}[3]", "23"), ("2; 9", "2"), ("1962", "3")],
)
def test_a_citation_as_it_is_printed_finds_its_entries(lectern, query, labels):
    reply = lectern.read(SEQUEL, "--mode", "references", "--query", query)
    assert re.findall(r"^- \[(\d)\]", reply, re.M) == list(labels)


@pytest.mark.parametrize(
    ("query", "found"),
    [("$@", "the target"), ("What does `$<` do?", "first input"), ("->", "a member")],
)
def test_a_query_finds_signs(lectern, saved, query, found):
    reply = lectern.read(saved(MANUAL), f"--query={query}")
    assert found in reply and "A variable" not in reply and "not found" not in reply


def test_punctuation_is_no_sign(lectern, saved):
    manual = saved(MANUAL)
    assert "not found" not in lectern.read(manual, "--query", "target -- input ... ?!")
    assert "Words not found: ::." in lectern.read(manual, "--query", "::")
    assert "Signs are not indexed" in search(lectern, "$@")


def test_a_slip_beside_a_long_omission_is_near(lectern, saved):
    def verify(quotation):
        return lectern.read(saved(GARDEN), "--mode", "verify", "--query", quotation)

    near = verify("We sowed the beans in early spring … The first pods came in July")
    assert "**Near" in near and "leaves out “[4]”" in near and "“June”, not “July”" in near
    assert "**Negation:** the quotation leaves out “not”" in near
    far = verify("in early spring … Frost ended the season")
    assert re.search(r"\*\*Absent.*verify each alone", far)


def test_an_abstract_alone_does_not_rule_a_quotation_out(lectern, saved):
    paper = saved(CLOSED.format(ABSTRACT), "closed.tei.xml")
    reply = lectern.read(paper, "--mode", "verify", "--query", "we counted forty boulders")
    assert "**Absent** from the abstract" in reply and "may still say this" in reply


def test_no_reply_sends_its_reader_to_an_empty_index(lectern, saved):
    note = saved("Moss grows in the shade.", "note.txt")
    assert "outline" not in lectern.read(note, "--query", "zebra")
    assert "outline" in lectern.read(saved(MANUAL), "--query", "zebra")
    flat = lectern.read(SEQUEL, "--engine", "flat", "--mode", "outline")
    assert "no headings were found: read with --pages 1" in flat


def test_a_search_without_hits_names_the_cause(lectern, saved):
    assert "--scope online" in search(lectern, "moss")
    lectern.run("add", saved(MANUAL), "--source", "make")
    assert "--scope online" in search(lectern, "zebra")
    assert "or without source." in search(lectern, "zebra", "--source", "make")
    assert "nothing is marked or worded as methods" in search(lectern, "name", "--role", "methods")
    assert "nothing is marked or worded" in search(
        lectern, "--scope", "papers", "--role", "methods"
    )
    assert "that part of each" in lectern.error("search", "--role", "methods", status=2)
    refusal = lectern.error("search", "--scope", "unread", "--role", "methods", status=2)
    assert "cannot be narrowed by role" in refusal


def test_one_call_corrects_thirty_words_at_most(lectern, saved):
    lectern.run("add", saved(MANUAL))
    assert search(lectern, *(f"varaible {n}" for n in range(40))).count("Corrected") == 30


def test_a_hit_cannot_forge_markup(lectern, saved):
    forged = r"\<img src=x> \!\[a\](http://x.example)"
    lectern.run("add", saved(f"# T {forged}\n\n## H {forged}\n\n\\# moss {forged}\n"))
    head, snippet = search(lectern, "moss").splitlines()[2:4]
    escaped = r"\<img src=x> ![a\](http://x.example)"
    assert head.count(escaped) == 2 and snippet == rf"   > \# moss {escaped}"


def test_a_citing_paper_says_once_how_to_read_on(lectern):
    assert "--online asks" in lectern.read(EXAMPLE, "--mode", "cited_by")
    lectern.run("add", SEQUEL)
    reply = lectern.read(EXAMPLE, "--mode", "cited_by")
    assert reply.count("\n- “") == 2 and reply.count("Read on:") == 1


def test_a_link_is_listed_once_whatever_its_scheme(lectern, saved):
    note = saved("See http://example.org/moss and https://example.org/moss today.")
    assert lectern.read(note, "--mode", "links").count("example.org/moss") == 1
