"""Runs TeX and LibreOffice, each in a folder of the test's own."""

import os
import subprocess

STEADY = os.environ | {"SOURCE_DATE_EPOCH": "0", "FORCE_SOURCE_DATE": "1"}


def run(folder, *command):
    done = subprocess.run(
        command, cwd=folder, env=STEADY, stdin=subprocess.DEVNULL, capture_output=True, timeout=300
    )
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-1500:]


def tex(folder, source, engine="pdflatex", passes=1):
    """The path of the PDF that an engine makes of a source."""
    folder.mkdir(exist_ok=True)
    (folder / "paper.tex").write_text(source)
    for _ in range(passes):
        run(folder, engine, "-interaction=nonstopmode", "-halt-on-error", "paper.tex")
    return folder / "paper.pdf"


def paper_in(folder, setting):
    """The path of the PDF of a manuscript in a class, with its bibliography."""
    folder.mkdir(exist_ok=True)
    (folder / "works.bib").write_text(setting.manuscript.bibtex())
    tex(folder, setting.source())
    subprocess.run(["bibtex", "paper"], cwd=folder, capture_output=True, check=False, timeout=60)
    return tex(folder, setting.source(), passes=2)


def office(folder, name, source):
    """The path of the PDF that LibreOffice makes of a file, such as "paper.fodt"."""
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(source)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run(folder, "soffice", profile, "--headless", "--convert-to", "pdf", name)
    return (folder / name).with_suffix(".pdf")
