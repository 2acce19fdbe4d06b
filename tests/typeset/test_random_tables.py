"""Random tables, set by TeX and by LibreOffice, read back cell for cell."""

import pytest

from random_tables import STYLES, as_latex, as_office, misread, random_tables
from typesetters import office, tex

COUNT = 40


def check(lectern, pdf, tables):
    wrong = misread(lectern.export(pdf, "--engine", "layout"), tables)
    assert len(wrong) <= 0.05 * len(tables), "\n\n".join(wrong)


@pytest.mark.parametrize("style", STYLES)
def test_tables_set_by_tex(lectern, tmp_path, style):
    tables = random_tables(f"tex {style}", COUNT)
    check(lectern, tex(tmp_path / "tex", as_latex(tables, style), passes=3), tables)


@pytest.mark.parametrize("style", STYLES)
def test_tables_set_by_a_word_processor(lectern, tmp_path, style):
    tables = random_tables(f"office {style}", COUNT)
    check(lectern, office(tmp_path / "office", "paper.fodt", as_office(tables, style)), tables)
