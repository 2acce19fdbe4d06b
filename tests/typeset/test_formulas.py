"""Random formulas, set by TeX in several fonts, read back as the same tree."""

import pytest

from support.formulas import FONTS, misread, paper, random_formulas
from typesetters import tex

PAIRS = 300


@pytest.mark.parametrize("font", FONTS)
def test_formulas_read_back(lectern, tmp_path, font):
    pairs = random_formulas(font, PAIRS)
    pdf = tex(tmp_path / "tex", paper(font, pairs), FONTS[font][0])
    wrong = misread(lectern.export(pdf, "--engine", "layout"), pairs)
    assert len(wrong) <= 0.01 * 2 * PAIRS, "\n\n".join(f"{a}\n{b}" for a, b in wrong)


@pytest.mark.parametrize("fraction", ["sfrac", "nicefrac"])
def test_the_words_after_a_slanted_fraction_stay_words(lectern, tmp_path, fraction):
    parts = [("g_3^a", "g_1^b"), ("1", "N^2"), ("x", "y"), ("a+b", "c")]
    source = paper("latin-modern", [(rf"\{fraction}{{{a}}}{{{b}}}", "x") for a, b in parts])
    source = source.replace("{amsmath}", "{amsmath,xfrac,nicefrac}")
    text = lectern.read(tex(tmp_path / "tex", source, "pdflatex"), "--engine", "layout")
    for a, b in parts:
        top = f"({a})" if "+" in a else a
        assert f"starts from ${top}/{b}$ which holds for every stone" in text


def read_on_last_page(lectern, folder, page, package="amsmath"):
    source = paper("latin-modern", [("a+b", "x")] * 4).replace(
        "{amsmath}", f"{{amsmath,{package}}}"
    )
    source = source.replace(r"\end{document}", rf"\clearpage {page}\end{{document}}")
    return lectern.read(tex(folder / "tex", source), "--engine", "layout")


def test_a_letter_in_another_face_among_bold_words_is_no_formula(lectern, tmp_path):
    page = r"\textbf{Counting in \textsf{R} with care.} So we do."
    assert "Counting in R with care" in read_on_last_page(lectern, tmp_path, page)


@pytest.mark.parametrize("lines", [2, 3])
def test_the_lines_beside_a_drop_cap_are_not_its_scripts(lectern, tmp_path, lines):
    words = "of size $x$ climb the wet walls of old gardens at night, and " * 6 + "so on."
    page = rf"\lettrine[lines={lines}]{{S}}{{nails}} {words}"
    assert f"snails {words}" in read_on_last_page(lectern, tmp_path, page, "lettrine").lower()


def test_a_tower_of_scripts_in_the_last_case_is_unsure(lectern, tmp_path):
    tower = "x^{" * 40 + "y" + "}" * 40
    page = rf"So $$\begin{{cases}} z \\ {tower}\end{{cases}}$$ it is."
    assert "may be misread" in read_on_last_page(lectern, tmp_path, page)


def test_cases_that_are_nested_without_end_are_left_as_characters(lectern, tmp_path):
    cases = r"\Bigg\{\rlap{\raise9pt\hbox{$Q$}}\lower7pt\hbox{$" * 45 + "y" + "$}" * 45
    text = read_on_last_page(lectern, tmp_path, f"So $${cases}$$ it is.")
    assert (text.count("Q"), text.count("begin{cases}")) == (45, 0)
