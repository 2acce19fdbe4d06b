"""Reading with a query: the best passages, verbatim, within the budget."""

import json
import re
import shlex

import pytest

from support import pdfs
from support.mcp import Session, text_of
from support.replies import headings

LADDERS = "We used 14 ladders of ash wood, each with a padded hook."
RAIN = "Rain halved the harvest on the northern slope."
ABSTRACT = "We count apples in a small orchard, and find that a zeppelin is of no help."


def filler(seed, count=6):
    return "\n\n".join(
        f"Row {seed}{n} had trees that stood in the grass. " * 5 for n in range(count)
    )


PAPER = f"""# Counting Apples

## Abstract

{ABSTRACT}

## Introduction

{filler(1)}

## Methods

{filler(2)}

{LADDERS}

{filler(3)}

## Results

{RAIN}

{filler(4)}
"""


@pytest.fixture
def paper(tmp_path):
    path = tmp_path / "paper.md"
    path.write_text(PAPER)
    return path


@pytest.mark.parametrize("mode", ["auto", "markdown", "text"])
def test_passages_come_verbatim_and_in_order_with_gaps_marked(lectern, paper, mode):
    reply = lectern.read(paper, "--query", "rain ladder", "--mode", mode)
    assert "Counting Apples" in reply.splitlines()[0]
    marks = ["Methods\n\n…", LADDERS, "…\n\n" + ("" if mode == "text" else "## ") + "Results", RAIN]
    places = [reply.index(mark) for mark in marks]
    assert places == sorted(places)
    assert "Introduction" not in reply


def test_the_advice_reads_on(lectern, paper):
    advice = re.search(r"Read on with (.*) and no query", lectern.read(paper, "--query", "hooks"))
    reply = lectern.read(paper, *shlex.split(advice[1]))
    assert LADDERS in reply and filler(2) in reply


def test_a_section_narrows_the_search(lectern, paper):
    reply = lectern.read(paper, "--query", "rain ladder", "--section", "Results")
    assert headings(reply) == ["Results"] and "not found: ladder." in reply


@pytest.mark.parametrize("query", ["What is this paper about?", "zeppelin"])
def test_the_abstract_is_given_when_it_is_the_answer(lectern, paper, query):
    assert ABSTRACT in lectern.read(paper, "--query", query, "--max-tokens", 200)


@pytest.mark.parametrize("query", ["Does caffeine disturb the sleep of mice?", '"*(', "?"])
def test_an_unanswered_query_says_so(lectern, paper, query):
    reply = lectern.read(paper, "--query", query)
    assert "Nothing relevant" in reply and headings(reply) == []


def test_a_query_that_is_mostly_missing_is_doubted_first(lectern, paper):
    reply = lectern.read(paper, "--query", "aluminium ladders")
    assert reply.index("Perhaps not answered here. Words not found: aluminium.") < reply.index(
        LADDERS
    )


def test_a_small_budget_gets_the_best_part_of_a_long_paragraph(lectern, tmp_path):
    path = tmp_path / "long.txt"
    sentences = [f"Plot {n} gave 1,{n:03}.5 kg (±{n}.25)." for n in range(400)]
    sentences[217] = "The *heron* stood still."
    path.write_text(" ".join(sentences))
    reply = lectern.read(path, "--query", "heron", "--max-tokens", 200)
    assert sentences[217] in reply and len(reply) < 600


def test_rows_of_a_long_table_keep_their_header(lectern, tmp_path):
    path = tmp_path / "table.md"
    rows = "".join(f"| tree{n} | {n} |\n" for n in range(600))
    path.write_text(f"| Name | Apples |\n|---|---|\n{rows}")
    reply = lectern.read(path, "--query", "tree421", "--max-tokens", 300)
    assert "| Name | Apples |" in reply and "| tree421 | 421 |" in reply and "tree1 " not in reply


def test_an_item_is_found_in_a_long_json_array(lectern, tmp_path):
    path = tmp_path / "items.json"
    items = [{"id": n, "name": f"item{n}"} for n in range(3000)]
    items[2500]["max_tokens"] = 77
    path.write_text(json.dumps(items))
    reply = lectern.read(path, "--query", "maxTokens", "--max-tokens", 500)
    assert re.search(r'"max_tokens": ?77', reply)


def test_pages_are_marked_and_narrow_the_search(lectern, tmp_path):
    path = tmp_path / "slides.pdf"
    path.write_bytes(pdfs.slides(titles=("Moss", "Lichen", "Ferns")))
    reply = lectern.read(path, "--query", "lichen")
    assert "[p. 2]" in reply and "Lichen" in reply
    assert "Nothing relevant" in lectern.read(path, "--query", "lichen", "--pages", 3)


def test_a_mode_that_has_no_use_for_the_query_says_so(lectern, paper):
    assert "does not use the query" in lectern.read(paper, "--query", "rain", "--mode", "outline")


def test_a_query_over_mcp(lectern, paper):
    lectern.env["LECTERN_ALLOW_DIRS"] = str(paper.parent)
    with Session(lectern) as session:
        reply = text_of(session.call("ctx_url_read", url=str(paper), query="How many ladders?"))
    assert LADDERS in reply and 'section="Methods"' in reply
