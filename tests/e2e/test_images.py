"""Figures, tables and pages by name: their pictures, and the sentences that mention them."""

import base64
import io
import random
import struct
import sys

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from support import pdfs
from support.mcp import Session
from support.pdfs import BOLD, Flow, Text, placed, prose
from support.program import BUILD
from support.servers import Reply

RED, BLUE = (255, 0, 0), (0, 0, 255)


def patch(colour, left, top, width, height):
    def draw(canvas, page_height):
        canvas.setFillColorRGB(*(part / 255 for part in colour))
        canvas.rect(left, page_height - top - height, width, height, stroke=0, fill=1)

    return draw


def paper(*sentences, labels=("Figure 1", "Figure 2")):
    """Page 2 has a red figure of 200 by 100 points, and page 3 a blue one."""
    flow = Flow()
    flow.banner("A Study of Moss on Stones", BOLD, 18)
    flow.heading("Abstract")
    flow.paragraph(prose(0))
    for number, title in enumerate(["Introduction", "Method", "Results"], 1):
        flow.heading(f"{number} {title}")
        flow.paragraph(prose(number, 9))
    flow.paragraph(" ".join([prose(4, 1), *sentences, prose(5, 1)]))
    for label, colour in zip(labels, (RED, BLUE), strict=True):
        flow.new_page()
        flow.paragraph(prose(6))
        flow.pages[-1] += [
            patch(colour, 200, 200, 200, 100),
            Text(f"{label}: Moss by season.", 240, 318, size=9),
        ]
        flow.y = 350
        flow.paragraph(prose(7))
    return placed(*flow.pages)


def extent(image, colour):
    """The box, in pixels, around all of one colour."""
    mask = Image.new("1", image.size)
    mask.putdata([pixel == colour for pixel in image.convert("RGB").getdata()])
    return mask.getbbox()


def assert_is_crop(image, colour):
    left, top, right, bottom = extent(image, colour)
    assert (right - left, bottom - top) == (600, 300)
    assert 0 < left < 30 and 0 < top < 30 and image.width - right < 30
    assert 60 < image.height - bottom < 100  # the caption


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "paper.pdf"
    path.write_bytes(paper("Fig. 2b shows the shade."))
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.png"


@pytest.mark.parametrize("flags", [(), ("--no-store",)])
def test_a_figure_is_cropped(lectern, source, out, flags):
    for label, colour in (("Figure 1", RED), ("Figure 2", BLUE)):
        text = lectern.read(source, "--section", label, "--image", out, *flags)
        assert_is_crop(Image.open(out), colour)
    assert "Moss by season." in text
    assert "- Fig. 2b shows the shade. (3 Results, p. 1)" in text
    assert "Picture: Figure 2 (p. 3)" in text


def test_a_figure_that_only_grobid_found_gives_its_page(lectern, grobid, tmp_path, out):
    path = tmp_path / "plain.pdf"
    path.write_bytes(paper())
    tei = f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
        <title>A Study of Moss on Stones</title></titleStmt></fileDesc></teiHeader><text><body>
        <div><head n="1">Introduction</head><p>{prose(1, 9)}</p></div>
        <div><head n="2">Method</head><p>{prose(2, 9)}</p></div>
        <figure coords="2,0,0,0,0"><head>Figure 7:</head><label>7</label>
        <figDesc>Figure 7: Quartz veins.</figDesc></figure></body></text></TEI>"""
    grobid.answer(Reply(body=tei.encode()))
    flags = ("--engine", "grobid", "--image", out)
    assert "all of page 2" in lectern.read(path, "--section", "Figure 7", *flags)
    assert Image.open(out).height > 1400
    lectern.read(path, "--section", "Figure 1", *flags)
    assert_is_crop(Image.open(out), RED)


def test_a_caption_without_its_figure_gives_its_page(lectern, out):
    sections = (*pdfs.SECTIONS, ("5 Legends", [prose(1), "Figure 1: Moss by season.", prose(2)]))
    pdf = pdfs.paper(sections=sections)
    text = lectern.read("-", "--section", "Figure 1", "--image", out, stdin=pdf)
    assert "as the place of Figure 1 on it is unknown" in text
    assert Image.open(out).height > 1400


def test_the_flag_is_hinted_at(lectern, source):
    assert "--image FILE" in lectern.read(source, "--section", "Figure 1")
    assert "--image" not in lectern.read(source, "--section", "Method")
    assert "--image" not in lectern.read(source, "--pages", "2")


@pytest.mark.parametrize(
    ("label", "mentions", "others"),
    [
        (
            "Figure 2",
            ["Fig. 2b", "Figures 1 and 2", "Figs. 1-3", "Figures 5, 7, and 2", "Figs. 1(a) & 2(b)"],
            ["Figure 20", "Figure S2", "Table 2", "Figures 3-5", "Figure 1, 2 times", "Figure 2.1"],
        ),
        ("Figure S2", ["Figures S1-S3", "Figs. S1-3"], ["Figures 1-3", "Figure 2"]),
        ("Figure IV", ["Figures II-V", "Figures I and IV"], ["Figures I-III", "Figure VI"]),
    ],
)
def test_mentions(lectern, label, mentions, others):
    pdf = paper(*(f"We see {name} here." for name in mentions + others), labels=("Figure 9", label))
    text = lectern.read("-", "--section", label, stdin=pdf)
    listed = [line for line in text.splitlines() if line.startswith("- ")]
    assert listed == [f"- We see {name} here. (3 Results, p. 1)" for name in mentions]


def test_mentions_keep_to_the_budget(lectern):
    pdf = paper(*(f"Figure 2 shows the moss of stone {number}." for number in range(30)))
    text = lectern.read("-", "--section", "Figure 2", "--max-tokens", 200, stdin=pdf)
    shown = text.count("- Figure 2 shows")
    assert 0 < shown < 10
    assert f"[{30 - shown} more did not fit; raise --max-tokens.]" in text


def test_a_web_page_has_mentions_and_no_picture(lectern, out):
    page = f"""<!doctype html><title>Moss</title><article><h2>Counts</h2>
        <p>{prose(1)} Table 1 has the counts.</p><table><caption>Table 1: Counts.</caption>
        <tr><th>Site<th>Stones<tr><td>North<td>120</table></article>""".encode()
    text = lectern.read("-", "--section", "Table 1", stdin=page)
    assert "| North | 120 |" in text
    assert "- Table 1 has the counts. (Counts)" in text
    assert "--image" not in text


def test_a_rotated_page_is_drawn_as_it_is_shown(lectern, out):
    sideways = placed([patch(RED, 0, 0, 100, 50), Text(prose(1, 1), 300, 700, angle=90)])
    turned = sideways.replace(b"/Rotate 0 ", b"/Rotate 90")
    lectern.read("-", "--section", "Page 1", "--image", out, stdin=turned)
    image = Image.open(out)
    left, top, right, bottom = extent(image, RED)
    assert image.height < image.width <= 1500
    assert top == 0 and right >= image.width - 1 and bottom > 1.9 * (right - left)


@pytest.mark.parametrize(("angle", "y", "on_top"), [(90, 700, True), (-90, 100, False)])
def test_sideways_print_is_turned_upright(lectern, out, angle, y, on_top):
    pdf = placed([patch(RED, 0, 0, 100, 50), Text(prose(1, 1), 300, y, angle=angle)])
    lectern.read("-", "--section", "Page 1", "--image", out, stdin=pdf)
    image = Image.open(out)
    left, top, _, _ = extent(image, RED)
    assert image.height < image.width <= 1500
    assert (top < 2, left < 2) == (on_top, not on_top)


def test_a_photograph_is_shrunk_to_fit(lectern, out):
    noise = Image.frombytes("RGB", (900, 900), random.Random(1).randbytes(900 * 900 * 3))
    page = [
        lambda canvas, _: canvas.drawImage(ImageReader(noise), 0, 0, 612, 700),
        Text("Moss", y=40),
    ]
    lectern.read("-", "--section", "Page 1", "--image", out, stdin=placed(page))
    assert out.stat().st_size < 750_000
    assert Image.open(out).height > 500


def test_several_pictures_up_to_a_limit(lectern, tmp_path, out):
    text = lectern.read("-", "--section", "Pages 1-6", "--image", out, stdin=pdfs.plain(6))
    assert "This is page 6." in text
    assert "at most 4 pictures" in text
    names = {path.name for path in tmp_path.glob("*.png")}
    assert names == {"out.png", "out-2.png", "out-3.png", "out-4.png"}


def test_a_figure_and_a_page_together(lectern, source):
    text = lectern.read(source, "--section", "Figure 1; Figure 2; Page 3")
    assert text.count("Moss by season.") == 2
    assert prose(7) in text


def test_mcp_has_images_after_the_text(lectern, source):
    lectern.env["LECTERN_ALLOW_DIRS"] = str(source.parent)
    with Session(lectern) as session:

        def content(**arguments):
            return session.call("ctx_url_read", url=str(source), **arguments)["content"]

        text, *images = content(section="Figure 2; Figure 1")
        assert "Pictures: Figure 2 (p. 3); Figure 1 (p. 2)" in text["text"]
        for image, colour in zip(images, (BLUE, RED), strict=True):
            assert (image["type"], image["mimeType"]) == ("image", "image/png")
            png = base64.b64decode(image["data"], validate=True)
            assert_is_crop(Image.open(io.BytesIO(png)), colour)
        first, _ = content(section="Page 1", max_tokens=200)
        cursor = first["text"].split('cursor="')[1].split('"')[0]
        assert len(content(cursor=cursor, section="Page 1")) == 1
        assert len(content(pages="2")) == 1
        assert len(content(section="Page 2", mode="quotes")) == 1


def test_what_cannot_be_saved_is_an_error(lectern, source, out, tmp_path):
    def refusal(section, path, status=1):
        return lectern.run(
            "read", source, "--section", section, "--image", path, status=status
        ).stderr

    assert "no picture to save" in refusal("Method", out)
    assert not out.exists()
    assert "Cannot write" in refusal("Figure 1", tmp_path / "absent" / "out.png")
    assert "name of a file" in refusal("Figure 1", "-", status=2)
    assert "is not a PNG" in refusal("Figure 1", source)
    assert source.read_bytes().startswith(b"%PDF")


def record(payload):
    return struct.pack("II", 6, len(payload)) + payload


def png_of(size):
    file = io.BytesIO()
    Image.new("1", size).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    "output", [b"", record(b"<html>"), record(png_of((1, 9000))), record(png_of((9, 9))[:-1])]
)
def test_a_failed_drawing_leaves_the_text(lectern, source, tmp_path, out, output):
    worker = tmp_path / "worker"
    worker.write_text(
        f"#!{sys.executable}\nimport os, sys\n"
        f"if len(sys.argv) == 2: os.execv({str(BUILD / 'lectern-pdf')!r}, sys.argv)\n"
        f"os.write(1, {output!r})\n"
    )
    worker.chmod(0o755)
    lectern.env["LECTERN_PDF_WORKER"] = str(worker)
    done = lectern.run("read", source, "--section", "Figure 1", "--image", out, status=1)
    assert "Moss by season." in done.stdout
    assert "Warning: There is no picture of Figure 1 (p. 2)." in done.stdout
    assert not out.exists()
