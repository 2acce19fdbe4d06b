"""The worker's words, the flat reader, and PDFs that are broken or no paper."""

import re
import subprocess

import pytest
from reportlab.pdfbase.pdfmetrics import Font, registerFont, stringWidth

from support import pdfs
from support.pdfs import Bookmark, Picture, Text, placed
from support.program import EXAMPLE, blocks, sections

registerFont(Font("Ligatures", pdfs.ROMAN, "MacRomanEncoding"))

FLAT = ("-", "--engine", "flat", "--no-store")


def text_of(document):
    return "\n".join(block["text"] for block in blocks(document))


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([Text("no", 72), Text("space", 84)], "no space"),
        ([Text("ker", 72), Text("ned", 85)], "kerned"),
        ([Text("12", 72), Text("34", 84)], "12 34"),
        ([Text("SPACED HEADING", tracking=2.5)], "SPACED HEADING"),
        ([Text("a b s t r a c t")], "abstract"),
        ([Text("\ufb01ne \ufb02ow", font="Ligatures")], "fine flow"),
        ([Text("caf", 72), Text("\u00b4", 85), Text("e", 84.3)], "café"),
        ([Text("fall twice", 72), Text("fall twice", 72.3)], "fall twice"),
        ([Text("shown"), Text("beyond", 700), Text("above", 72, -50)], "shown"),
        ([Text("two", 112, 400, angle=90), Text("one", 100, 400, angle=90)], "one\ntwo"),
        (
            [Text("a"), Text("b", y=112), Text("1", 200), Text("2", 200, 112)],
            "a\t1\nb\t2",
        ),
    ],
)
def test_words_come_out_as_they_are_seen(lectern, items, expected):
    assert text_of(lectern.export(*FLAT, stdin=placed(items))) == expected


def test_columns_are_read_in_turn(lectern):
    text = text_of(lectern.export(*FLAT, stdin=pdfs.paper(columns=2)))
    assert pdfs.prose(2) in text
    assert text.index("2 Method") < text.index("3 Results") < text.index("References")


def test_bookmarks_split_a_page_into_sections(lectern):
    page = [
        Text("Preface."),
        Bookmark("Setup", 190),
        Text("1 Setup", y=200),
        Text("Plug it in.", y=220),
        Bookmark("Unprinted", 300, depth=2),
        Text("Turn it on.", y=320),
    ]
    document = lectern.export(*FLAT, stdin=placed(page, title="Kettle Manual"))
    assert document["title"] == "Kettle Manual"
    assert [(d, s["title"] or "", s["blocks"][0]["text"]) for d, s in sections(document)] == [
        (1, "", "Preface."),
        (1, "Setup", "Plug it in."),
        (2, "Unprinted", "Turn it on."),
    ]


def test_a_file_name_is_no_title(lectern):
    pdf = placed([Text("Real Title", size=20), Text("Body.", y=140)], title="my draft.docx")
    assert lectern.export(*FLAT, stdin=pdf)["title"] == "Real Title"


@pytest.mark.parametrize(
    ("build", "kind"),
    [
        (pdfs.slides, "pdf"),
        (pdfs.plain, "pdf"),
        (pdfs.paper, "paper"),
        (EXAMPLE.read_bytes, "paper"),
    ],
)
def test_only_a_paper_is_called_one(lectern, build, kind):
    assert lectern.export("-", "--no-store", stdin=build())["kind"] == kind


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (pdfs.encrypted, "password"),
        (lambda: placed([]), "blank"),
        (lambda: placed(*[[]] * 5001), "5000 pages"),
        (lambda: pdfs.plain()[:60], "truncated"),
    ],
)
def test_an_unreadable_pdf_is_a_clear_error(lectern, build, cause):
    assert cause in lectern.error("export", *FLAT, stdin=build())


def test_scanned_pages_are_named(lectern):
    pdf = placed([Text("Cover")], [Picture()], [Picture()], [Text("End")], [Picture()])
    assert "Pages 2-3, 5" in lectern.export(*FLAT, stdin=pdf)["warnings"][0]


@pytest.mark.parametrize("further", [0, 25, 60, 200])
def test_a_truncated_pdf_keeps_its_first_pages(lectern, further):
    pdf = pdfs.plain(4)
    cut = pdf.index(b"endobj", pdf.index(b"endstream", pdf.index(b"endstream") + 1)) + 7
    document = lectern.export(*FLAT, stdin=pdf[: cut + further])
    assert "This is page 2." in text_of(document)
    assert re.search("(Pages 3-|Page )4 could not be read", " ".join(document["warnings"]))


def test_a_truncated_linearized_pdf_starts_at_its_start_and_names_the_lost_pages(lectern, tmp_path):
    (tmp_path / "in.pdf").write_bytes(pdfs.plain(9))
    subprocess.run(["qpdf", "--linearize", "in.pdf", "out.pdf"], cwd=tmp_path, check=True)
    pdf = (tmp_path / "out.pdf").read_bytes()
    document = lectern.export(*FLAT, stdin=pdf[: len(pdf) * 6 // 10])
    assert text_of(document).startswith("This is page 1.")
    assert re.search(r"Pages \d-9 could not be read", " ".join(document["warnings"]))


@pytest.mark.parametrize(
    ("eight", "nine", "claims"),
    [("eight", "9", ""), ("a56", "a57", "/ToUnicode 6 0 R")],
    ids=["named as a tab", "claimed as dingbats"],
)
def test_a_bitmap_font_keeps_its_digits(lectern, eight, nine, claims):
    font = (
        "/Subtype/Type3/FontBBox[0 0 500 700]/FontMatrix[.001 0 0 .001 0 0]/FirstChar 56"
        f"/LastChar 57/Widths[500 500]/Encoding<</Differences[56/{eight}/{nine}]>>"
        f"/CharProcs<</{eight} 5 0 R/{nine} 5 0 R>>{claims}"
    )
    pdf = f"""%PDF-1.4
    1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
    3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
    /Resources<</Font<</F<</Type/Font{font}>>>>>>>>endobj
    4 0 obj<<>>stream\nBT/F 10 Tf 72 700 Td(8998)Tj ET\nendstream endobj
    5 0 obj<<>>stream\n500 0 0 0 500 700 d1 0 0 450 700 re f\nendstream endobj
    6 0 obj<<>>stream\n1 begincodespacerange<00><ff>endcodespacerange
    1 beginbfrange<38><39><273d>endbfrange\nendstream endobj
    trailer<</Root 1 0 R>>"""
    assert text_of(lectern.export(*FLAT, stdin=pdf.encode())) == "8998"


def test_the_narrow_spaces_of_an_overfull_line_are_spaces(lectern):
    line, x, texts = "The source can be downloaded from the garden", 72, []
    for word in line.split():
        texts.append(Text(word, x))
        x += stringWidth(word, pdfs.ROMAN, texts[-1].size) + 0.11 * texts[-1].size
    assert text_of(lectern.export(*FLAT, stdin=placed(texts))) == line


@pytest.mark.parametrize(
    ("font", "claimed", "shown"),
    [("CMEX10", "X", "∑"), ("LMMathSymbols10-Regular", "k", "‖"), ("CMMI10", "@", "∂")],
)
def test_a_character_that_a_font_of_tex_has_not_is_read_as_a_code(lectern, font, claimed, shown):
    pdf = placed([Text(claimed)]).replace(b"/Times-Roman", f"/{font}".encode())
    assert text_of(lectern.export(*FLAT, stdin=pdf)) == shown


def test_letters_with_no_width_are_not_taken_for_repeats(lectern):
    widths = b"/FirstChar 0 /LastChar 255 /Widths [" + b"0 " * 256 + b"] /BaseFont /Lost"
    pdf = placed([Text("Attention")]).replace(b"/BaseFont /Times-Roman", widths)
    assert text_of(lectern.export(*FLAT, stdin=pdf)) == "Attention"


def test_a_link_over_a_whole_page_has_a_short_name(lectern):
    def link(canvas, height):
        canvas.linkURL("https://example.org/", (0, 0, 612, height))

    lines = [Text(pdfs.prose(n, 1), y=40 + 12 * n) for n in range(60)]
    reply = lectern.read("-", "--mode", "links", stdin=placed([*lines, link]))
    assert "https://example.org/" in reply
    assert pdfs.prose(0, 1)[:20] in reply and pdfs.prose(59, 1) not in reply


def test_flat_text_shortens_the_leaders_of_a_table_of_contents(lectern):
    lines = (f"Moss{' .' * 60} iv", f"Stones {'.' * 110}12", "And so on . . . . . . for ever")
    page = [Text(line, y=100 + 12 * n) for n, line in enumerate(lines)]
    text = text_of(lectern.export(*FLAT, stdin=placed(page)))
    assert text == f"Moss … iv\nStones … 12\n{lines[2]}"


def test_flat_text_keeps_real_hyphens(lectern):
    lines = (
        "The mosses of this damp valley are a well-",
        "known sight to all those who have trav-",
    )
    page = [Text(line, y=100 + 12 * n) for n, line in enumerate((*lines, "elled there."))]
    text = text_of(lectern.export(*FLAT, stdin=placed(page)))
    assert "a well-known sight" in text
    assert "have travelled there" in text


def handmade(content, page="", to_unicode=None):
    """One page in Helvetica, whose letters `to_unicode` may map to other characters."""

    def stream(data):
        return f"<</Length {len(data)}>>stream\n{data}\nendstream"

    pairs = [
        f"<{ord(code):02x}> <{text.encode('utf-16-be', 'surrogatepass').hex()}>"
        for code, text in (to_unicode or {}).items()
    ]
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{page}/Contents 4 0 R"
        "/Resources<</Font<</F 5 0 R>>>>>>",
        stream(f"BT /F 10 Tf {content} ET"),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 6 0 R"
        "/Encoding<</Differences[1/fi/beta/quotedblleft/quotedblright]>>>>",
        stream(
            "begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
            f"{len(pairs)} beginbfchar {' '.join(pairs)} endbfchar endcmap"
        ),
    ]
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n".encode()


@pytest.mark.parametrize(
    ("drawn", "to_unicode", "expected"),
    [
        ("cba 12 ed", dict(zip("abcde", "אבגדה", strict=True)), "דה 12 אבג"),
        ("a b", {" ": "\t\r \xa0"}, "a b"),
        ("\\001ne", {"\x01": "f"}, "fine"),
        ("\\003so\\004", {"\x03": "―", "\x04": "‖"}, "“so”"),
        ("\\001ne", {"\x01": "昀椀"}, "fine"),
        ("o\\003ce", {"\x03": "昀케"}, "office"),
        ("in \\001gure", {"\x01": "i"}, "in figure"),
        ("a;", {";": "\u037e"}, "a;"),
        ("\\002 cells", {"\x02": "´"}, "β cells"),
        ("M = 4", {"M": "\U0001d440"}, "M = 4"),
        ("M = 4", {"M": "\U0001d4b3\ufe00"}, "\U0001d4b3 = 4"),
        ("a/b", {"/": "\ud835"}, "a/b"),
        ("AxB", {"A": "\uf8eb", "B": "\uf8f6"}, "(x)"),
    ],
)
def test_mapped_characters_are_read_as_meant(lectern, drawn, to_unicode, expected):
    pdf = handmade(f"72 700 Td ({drawn}) Tj", to_unicode=to_unicode)
    assert text_of(lectern.export(*FLAT, stdin=pdf)) == expected


@pytest.mark.parametrize(
    ("font", "drawn", "expected"),
    [("AdvP4C4E74", "j fg", "| {}"), ("AdvP4C4E46", "X", "∑"), ("MT2SYT", "D C", "= +")],
)
def test_a_maths_font_that_labels_its_signs_as_letters_is_corrected(lectern, font, drawn, expected):
    pdf = handmade(f"72 700 Td ({drawn}) Tj").replace(b"Helvetica", font.encode())
    assert text_of(lectern.export(*FLAT, stdin=pdf)) == expected


@pytest.mark.parametrize(
    ("angle", "matrix"), [(90, "0 1 -1 0"), (180, "-1 0 0 -1"), (270, "0 -1 1 0")]
)
def test_a_rotated_page_is_read_as_it_is_shown(lectern, angle, matrix):
    content = f"{matrix} 300 400 Tm (below) Tj 0 12 Td (above) Tj"
    pdf = handmade(content, page=f"/Rotate {angle}")
    assert text_of(lectern.export(*FLAT, stdin=pdf)) == "above\nbelow"


def test_flat_text_has_a_running_head_once(lectern):
    def page(number):
        head = [Text("Chapter 2: Mosses", y=50), Text(str(number + 10), 520, 50)]
        return [*head, Text(pdfs.prose(number, 1)), Text(str(number), 300, 750)]

    document = lectern.export(*FLAT, stdin=placed(*map(page, range(1, 9))))
    head, *rest = [block["text"] for block in blocks(document)]
    assert head == "Chapter 2: Mosses\t11"
    assert rest == [pdfs.prose(number, 1) for number in range(1, 9)]


def test_flat_text_keeps_repeated_titles_and_totals(lectern):
    def page(number):
        total = Text(f"Total {7 * number}", y=750)
        return [Text("Results", y=60, size=24), Text(pdfs.prose(number, 1), y=200), total]

    text = text_of(lectern.export(*FLAT, stdin=placed(*map(page, range(1, 9)))))
    assert text.count("Results") == text.count("Total") == 8
