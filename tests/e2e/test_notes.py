"""The reader's highlights and comments are kept, found, and never taken for the author's."""

from reportlab.pdfbase.pdfmetrics import stringWidth

from support import pdfs
from support.holdings import put

LINE = "Moss grows on the north side of stones."
TOP = 700


def paper(annotated):
    def annotate(canvas, height):
        left, width = pdfs.MARGIN + stringWidth("Moss grows on the ", pdfs.ROMAN, 10), 41
        box = (left, height - TOP - 3, left + width, height - TOP + 9)
        canvas.highlightAnnotation("Doubtful in Tasmania", box)
        canvas.freeTextAnnotation("Ask about gutters", "(/Helv 10 Tf)", (300, 20, 500, 50))

    flow = pdfs.Flow()
    flow.banner("A Study of Moss on Stones", pdfs.BOLD, 18)
    for number, title in enumerate(("Introduction", "Method", "Results"), 1):
        flow.heading(f"{number} {title}")
        flow.paragraph(pdfs.prose(number))
    flow.pages[0] += [pdfs.Text(LINE, pdfs.MARGIN, TOP), *[annotate] * annotated]
    return pdfs.placed(*flow.pages)


def test_notes_have_the_words_that_they_cover(lectern, tmp_path):
    file = put(tmp_path, "marked.pdf", paper(True))
    notes = lectern.read(file, "--mode", "notes")
    assert (
        "- Highlighted (p. 1): “north side”\n    - Reader's comment: Doubtful in Tasmania" in notes
    )
    assert "Reader's comment (p. 1): Ask about gutters" in notes
    text = lectern.read(file, "--mode", "markdown")
    assert "gutters" not in text and "Tasmania" not in text and "--mode notes" in text
    assert "Absent" in lectern.read(file, "--mode", "verify", "--query", "Ask about gutters")
    hit = lectern.run("search", "Tasmania").stdout
    assert "the reader's note" in hit and "--mode notes" in hit


def test_an_annotated_copy_is_the_stored_paper(lectern, tmp_path):
    clean = put(tmp_path, "clean.pdf", paper(False))
    assert "no highlights" in lectern.read(clean, "--mode", "notes")
    lectern.run("add", put(tmp_path, "marked.pdf", paper(True)))
    assert len(lectern.run("list").stdout.splitlines()) == 1
    assert "Tasmania" in lectern.read(clean, "--mode", "notes")
    lectern.run("reparse", clean)
    assert "Tasmania" in lectern.run("search", "Tasmania").stdout
    lectern.run("remove", clean)
    assert b"Tasmania" not in (lectern.home / "library.db").read_bytes()
