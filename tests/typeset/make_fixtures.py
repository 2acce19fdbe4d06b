"""Typesets the PDFs in tests/fixtures/typeset again, so that the plain tests need no TeX.

Run it from the project's root, with PYTHONPATH=tests/e2e.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

from support import classes, formulas
from typesetters import paper_in, tex

FIXTURES = Path("tests/fixtures/typeset")

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for source in FIXTURES.glob("*.tex"):
        shutil.copy(tex(folder, source.read_text(), passes=2), source.with_suffix(".pdf"))
    for font, pairs in formulas.FIXTURES.items():
        pdf = tex(folder, formulas.paper(font, pairs), formulas.FONTS[font][0])
        shutil.copy(pdf, FIXTURES / f"formulas-{font}.pdf")
    for setting in classes.FIXTURES:
        pdf = paper_in(folder / str(setting), setting)
        bare = ["--deterministic-id", "--object-streams=generate", "--empty", "--pages", pdf, "--"]
        subprocess.run(["qpdf", *bare, FIXTURES / f"{setting}.pdf"], check=True)
