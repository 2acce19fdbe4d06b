"""Where TeX has no outline of a font, it sets bitmaps that name no character."""

import pytest

from typesetters import tex

LINES = [
    "Dvořák, Erdős, Łukasiewicz and Şahin met Öberg in the Straße of the œuvre.",
    "It took 5 µl at 20°C and 3×4 ±1 Ω, for 7€ or 6£†.",
    "The office’s staff clarified “flow” on pages 3–5—as we did.",
    "Er sagte „ja“, et elle «non».",
]


@pytest.mark.parametrize("shape", ["rmfamily", "sffamily", "itshape"])
def test_accented_letters_and_signs_are_read(lectern, tmp_path, shape):
    items = "".join(rf"\item {line}" for line in LINES).replace("Ω", r"\textohm")
    source = rf"""\documentclass{{article}}\usepackage[T1]{{fontenc}}\pdfmapfile{{}}
        \begin{{document}}\{shape}\begin{{itemize}}{items}\end{{itemize}}\end{{document}}"""
    reply = lectern.read(tex(tmp_path / "tex", source), "--engine", "layout")
    assert "".join(f"- {line}\n" for line in LINES) in reply
