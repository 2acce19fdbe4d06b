"""Usage: python3 scripts/check-survey.py PROGRAM LEAST FOLDER

Asks four questions of ten papers in FOLDER with one call of scope each, and checks that at least
the share LEAST of the answers that exist is in the reply. The sheet is model-labelled from images
of the pages. A cell is a pattern that the answer must match, or None where no answer was seen.
"""

import os
import re
import subprocess
import sys
import tempfile

QUESTIONS = ("sample size", "funding", "data availability", "limitations")
SHEET = {
    "bmc-jner-stimulation": ("Eight", "16SV5824", None, "complete finger|monopolar|correlation"),
    "bmc-microbiome-viruses": (r"191|ninety-one", "2205744", "NCBI|Zenodo", None),
    "bmc-public-health-19490": ("45,? ?484", "82192900", "reasonable request", "self-reported"),
    "elife-15600": (r"[nN] ?= ?\d", "1353044", None, None),
    "frontiers-fpsyg-01582": (None, "P21244", None, None),
    "peerj-19428": ("395", "Ministry of Science", "Supplementary Files", None),
    "peerj-5504": (None, "246911", "Data S1", None),
    "plos-pone-0323994": (r"\b85\b", "Ngorongoro", "(?i)zenodo", None),
    "scielo-bjmbr-e11439": ("thirty patients", "FAPESP", None, "sample size"),
    "wiley-age-70005": (None, None, "No new data", None),
}


def survey(program: str, folder: str) -> list[str]:
    """The reply's part for each paper, in the sheet's order."""
    with tempfile.TemporaryDirectory() as home:
        env = os.environ | {"GROBID_URL": "", "LECTERN_HOME": home}
        for name in SHEET:
            add = [program, "add", f"{folder}/{name}/paper.pdf"]
            subprocess.run(add, env=env, check=True, capture_output=True)
        search = [program, "search", "--scope", "each", *QUESTIONS]
        reply = subprocess.run(search, env=env, check=True, capture_output=True, text=True)
    return re.split(r"^## ", reply.stdout, flags=re.MULTILINE)[1:]


def main(program: str, least: str, folder: str) -> int:
    parts = survey(program, folder)
    parts += [""] * (len(SHEET) - len(parts))
    existing = given = 0
    for (name, cells), part in zip(SHEET.items(), parts, strict=True):
        for question, pattern in zip(QUESTIONS, cells, strict=True):
            line = re.search(f"^- {question}(.*)", part, re.MULTILINE)
            answer = line[1] if line else ""
            is_given = bool(pattern and re.search(pattern, answer))
            existing += pattern is not None
            given += is_given
            if not is_given and (pattern or "none found" not in answer):
                print(f"{name}, {question}, {'missed' if pattern else 'unlabelled'}{answer[:300]}")
    print(f"{given} of {existing} answers")
    return 0 if given >= float(least) * existing else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
