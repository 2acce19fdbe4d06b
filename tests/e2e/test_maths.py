"""Mathematics in PDFs that TeX made. tests/typeset has many more formulas, and needs TeX."""

import pytest

from support import formulas
from support.program import ROOT, blocks

FIXTURES = ROOT / "tests" / "fixtures" / "typeset"
PAPER = FIXTURES / "theorems.pdf"
BOUND = r"\|\hat{\theta}-\theta\|_2 \le \frac{\sqrt{\alpha}}{\gamma}+\sqrt{\frac{\ln(1/\delta)}{n}}"


@pytest.fixture
def read(lectern):
    return lambda *args: lectern.read(PAPER, "--engine", "layout", *args)


@pytest.mark.parametrize("font", formulas.FIXTURES)
def test_random_formulas_read_back_as_the_same_tree(lectern, font):
    document = lectern.export(FIXTURES / f"formulas-{font}.pdf", "--engine", "layout")
    assert formulas.misread(document, formulas.FIXTURES[font]) == []


def test_latex_is_written_as_a_person_would(lectern):
    document = lectern.export(PAPER, "--engine", "layout")
    displays = {b.get("label"): b["text"] for b in blocks(document) if b["type"] == "formula"}
    assert displays[None] == BOUND + ","
    assert displays["(1)"] == (
        r"c(s) = \begin{cases} \sqrt{\alpha}/\gamma & \text{if }s \in S, \\ "
        r"0 & \text{otherwise.} \end{cases}"
    )
    assert displays["(2)"] == r"a = \sum_{i=1}^n x_i^2,"
    assert displays["(3)"] == r"b = \int_0^\infty e^{-t}dt."


def test_maths_is_marked_in_headings_abstracts_and_cells_but_plain_in_the_title(read):
    index = read("--mode", "outline")
    assert index.startswith("# Bounds on the Growth of k-Layered Moss\n")
    assert r"the rate $\alpha_t$ at" in index and r"2 The $\ell_1$ Bound" in index
    assert r"| Rate $\alpha$ |" in read("--section", "Table 1")


@pytest.mark.parametrize("mode", ["markdown", "text"])
def test_numbers_with_signs_and_units_stay_text(read, mode):
    text = read("--section", "1", "--mode", mode)
    assert (
        "of −4.5 was given at 37°C in 10 μl, and 12.4 ± 0.3 stones remained with p < 0.05" in text
    )
    assert r"stone $s \notin S$ was" in text


def test_a_formula_that_is_not_understood_says_so_and_names_its_picture(lectern, read):
    assert '(4)  [Unsure: this may be misread; "Equation 4" has its picture]' in read(
        "--section", "2"
    )
    document = lectern.export(PAPER, "--engine", "layout")
    assert [b["label"] for b in blocks(document) if b.get("unsure")] == ["(4)"]


@pytest.mark.parametrize("name", ["Equation 2", "Eq. (2)", "equation (2)"])
def test_an_equation_is_read_by_its_number(read, name):
    text = read("--section", name)
    assert r"$$a = \sum" in text and r"\int" not in text


@pytest.mark.parametrize("name", ["Equation 2", "Theorem 2.1", "Algorithm 1"])
def test_each_has_a_picture(read, tmp_path, name):
    assert f"Picture: {name} (p. " in read("--section", name, "--image", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_theorem_comes_whole_and_with_its_proof_from_the_appendix(read):
    text = read("--section", "Theorem 2.1")
    assert BOUND in text and "number of visits" in text and "triangle inequality" in text
    assert "lichen" not in text


def test_a_proof_ends_at_its_box(read):
    text = read("--section", "Lemma 2.2")
    assert "never shrinks" in text and "eaten by snails" in text and "Liverworts" not in text


def test_an_algorithm_keeps_its_numbers_and_indents(read):
    lines = read("--section", "Algorithm 1").split("```")[1].strip().splitlines()
    assert lines[0] == r"1: for $s \in S$ do" and lines[2] == "3: end for"
    assert lines[1].startswith("2:   ") and lines[1].endswith(r"$n \leftarrow n+c(s)$")


def test_the_index_ends_with_what_can_be_read_by_name(read):
    listed = "Theorem 2.1 (Slow growth); Algorithm 1 (Counting moss); Table 1 (Cover at two sites)"
    assert f"Also by name: {listed}\n" in read("--mode", "outline")


def test_a_section_brings_the_tables_it_discusses_or_names_them(read):
    whole = read("--section", "1")
    assert "| North | 41 | 0.25 |" in whole and "end for" in whole
    short = read("--section", "1", "--max-tokens", "230")
    assert "North" not in short and "printed elsewhere" in short and "Table 1" in short


def test_a_passage_keeps_its_formula(read):
    assert BOUND in read("--query", "Theorem 2.1 slow growth error", "--max-tokens", "400")


@pytest.mark.parametrize("query", ["γ", r"\gamma", "gamma"])
def test_a_greek_letter_is_found_however_it_is_spelt(lectern, read, query):
    assert r"\gamma" in read("--query", query)
    lectern.run("add", PAPER)
    assert r"\gamma" in lectern.run("search", query).stdout


def test_the_names_of_commands_are_no_search_terms(lectern):
    lectern.run("add", PAPER)
    assert "Layered Moss" not in lectern.run("search", "frac sqrt").stdout


@pytest.mark.parametrize(
    ("quotation", "verdict"),
    [
        (f"the error satisfies ${BOUND}$, where $n$ is", "Exact"),
        (BOUND, "Exact"),
        (r"probability at least $1-\delta$, the error", "Exact"),
        ("probability at least 1 − δ, the error", "Exact"),
        ("probability at least 1 - delta, the error", "Exact"),
        ("We bound the rate α_t at which", "Exact"),
        ("We bound the rate α^t at which", "Near"),
        (r"probability at least $1 - \Delta$, the error", "Near"),
        ("probability at least 1 δ, the error", "Near"),
        ("where N is the number of visits", "Near"),
        ("For every stone, with probability at least 1", "Near"),
        (BOUND.replace(r"\frac{\sqrt{\alpha}}{\gamma}", r"\sqrt{\frac{\alpha}{\gamma}}"), "Near"),
        (BOUND.replace(r"\hat{\theta}", r"\theta"), "Near"),
        (BOUND.replace("_2", "^2"), "Near"),
    ],
)
def test_a_changed_formula_is_never_exact(read, quotation, verdict):
    assert f"**{verdict}" in read("--mode", "verify", "--query", quotation)


def test_grobid_gets_the_same_formulas(lectern, grobid):
    by_layout = lectern.export(PAPER, "--engine", "layout")
    by_grobid = lectern.export(PAPER, "--engine", "grobid")
    assert by_grobid["engine"] == "grobid"
    texts = [block["text"] for block in blocks(by_grobid)]
    assert all(b["text"] in texts for b in blocks(by_layout) if "\\" in b["text"])


@pytest.mark.parametrize("budget", [120, 160, 200, 260])
def test_a_page_of_a_reply_never_ends_inside_a_formula(read, budget):
    assert read("--section", "2", "--max-tokens", budget).count("$") % 2 == 0
