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


def test_a_letter_in_another_face_among_bold_words_is_no_formula(lectern, tmp_path):
    source = paper("latin-modern", [("a+b", "x")] * 4).replace(
        r"\end{document}", r"\par\textbf{Counting in \textsf{R} with care.} So we do.\end{document}"
    )
    text = lectern.read(tex(tmp_path / "tex", source, "pdflatex"), "--engine", "layout")
    assert "Counting in R with care" in text


@pytest.mark.parametrize("lines", [2, 3])
def test_the_lines_beside_a_drop_cap_are_not_its_scripts(lectern, tmp_path, lines):
    words = "of size $x$ climb the wet walls of old gardens at night, and " * 6 + "so on."
    opening = rf"\clearpage\lettrine[lines={lines}]{{S}}{{nails}} {words}\end{{document}}"
    source = paper("latin-modern", [("a+b", "x")] * 4).replace(r"\end{document}", opening)
    pdf = tex(tmp_path / "tex", source.replace("{amsmath}", "{amsmath,lettrine}"))
    assert f"snails {words}" in lectern.read(pdf, "--engine", "layout").lower()
