"""Printed code keeps its lines, whichever cuts of a typewriter face it is set in."""

import pytest

from support.formulas import paper
from typesetters import tex


@pytest.mark.parametrize("cut", ["bfseries", "slshape", "itshape"])
def test_keywords_in_another_cut_do_not_end_a_listing(lectern, tmp_path, cut):
    code = rf"\par{{\ttfamily\noindent{{\{cut} while}} (wet)\\{{\{cut} return}} snail;\par}}"
    source = paper("latin-modern", [("a+b", "x")] * 4).replace(
        r"\end{document}", code + r"\end{document}"
    )
    text = lectern.read(tex(tmp_path / "tex", source), "--engine", "layout")
    assert "```\nwhile (wet)\nreturn snail;\n```" in text
