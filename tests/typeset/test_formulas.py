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
