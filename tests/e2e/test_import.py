"""A reference manager's library comes in whole, stays the user's, and goes out unchanged."""

import json
import shutil
import subprocess

import pytest

from support import pdfs
from support.holdings import assert_sound
from support.mcp import Session, text_of
from support.program import ROOT
from support.world import PDF, TITLE
from support.zotero import Zotero


@pytest.fixture
def shelf(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "fixtures" / "imports", tmp_path / "shelf")
    (folder / "papers").mkdir()
    (folder / "papers" / "moss.pdf").write_bytes(PDF)
    return folder


def listed(lectern, *flags):
    return lectern.run("list", *flags).stdout.splitlines()


def exported(lectern, format):
    return lectern.run("export", "--all", "--format", format).stdout


def by_pandoc(bibtex):
    command = ["pandoc", "--from", "bibtex", "--to", "csljson"]
    items = json.loads(subprocess.run(command, input=bibtex.encode(), capture_output=True).stdout)
    return {item["id"]: item for item in items}


def by_bibtex(folder, bibtex):
    folder.mkdir()
    (folder / "all.bib").write_text(bibtex)
    (folder / "all.aux").write_text("\\citation{*}\n\\bibdata{all}\n\\bibstyle{plain}\n")
    subprocess.run(["bibtex", "all"], cwd=folder, capture_output=True, check=True)
    return (folder / "all.bbl").read_text()


def test_the_users_fields_outrank_the_pdfs(lectern, shelf):
    lectern.run("add", shelf / "jabref.bib")
    paper = lectern.export("@Müller2019")
    assert (paper["year"], paper["venue"]) == (2019, "Slow Biology Letters")
    assert [author["family"] for author in paper["authors"]] == [
        "Müller",
        "van der Berg",
        "King",
        "Moss Society",
    ]
    assert paper["sections"] and paper["references"]
    assert len(listed(lectern, "--source", "Thesis")) == 1
    assert len(listed(lectern, "--source", "stones")) == 1


def test_an_entry_without_a_file_is_cited_and_searched(lectern, shelf):
    lectern.run("add", shelf / "jabref.bib")
    record = lectern.export("@reed:snails")
    assert (record["title"], record["year"]) == ("Counting snails in CO_2 & rain", 1962)
    assert "@inproceedings{reed:snails," in lectern.read("@reed:snails", "--mode", "cite").lower()
    assert "Counting snails" in lectern.run("search", "gastropods").stdout
    assert "Ask Bo" in lectern.read("@reed:snails", "--mode", "notes")
    assert "citation key" in lectern.error("read", "@nobody")


def test_exported_bibtex_reads_as_the_original_does(lectern, shelf, tmp_path):
    original = (shelf / "jabref.bib").read_text()
    lectern.run("add", shelf / "jabref.bib")
    ours = exported(lectern, "bibtex")
    assert by_pandoc(ours) == by_pandoc(original) != {}
    assert by_bibtex(tmp_path / "a", ours) == by_bibtex(tmp_path / "b", original)
    assert "third from the left" in ours


def test_csl_items_export_unchanged(lectern, shelf):
    lectern.run("add", shelf / "zotero.json")
    original = json.loads((shelf / "zotero.json").read_text())
    ours = sorted(json.loads(exported(lectern, "csl-json")), key=lambda item: item["id"])
    assert ours == [original[0] | {"id": "muller2019"}, original[1]]


@pytest.mark.parametrize("name", ["jabref.bib", "endnote.ris", "zotero.json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_as_windows_saves_it(lectern, shelf, name, encoding):
    text = (shelf / name).read_text().replace("\n", "\r\n")
    (shelf / name).write_bytes(text.encode(encoding))
    lectern.run("add", shelf / name)
    assert "Müller" in lectern.run("search", "--scope", "papers").stdout
    assert sum("Counting snails" in line for line in listed(lectern)) == 1


@pytest.mark.parametrize(
    "field",
    [
        "{folder}/papers/moss.pdf",
        "Full Text PDF:papers/moss.pdf:application/pdf;Snapshot:a.html:text/html",
        r":C$\backslash$:/Users/ann/papers/moss.pdf:pdf",
        r"Full Text:C\:\\Users\\ann\\papers\\moss.pdf:application/pdf",
        ":{relative}/papers/moss.pdf:pdf",
    ],
)
def test_each_programs_file_field(lectern, shelf, field):
    path = field.format(folder=shelf, relative=str(shelf)[1:])
    (shelf / "a.bib").write_text(f"@article{{a, title={{{TITLE}}}, file={{{path}}}}}")
    lectern.run("add", shelf / "a.bib")
    assert lectern.export("@a")["sections"]


def test_importing_again_updates_and_duplicates_nothing(lectern, shelf):
    bib = shelf / "jabref.bib"
    lectern.run("add", bib)
    assert "3 cached" in lectern.run("add", bib).stderr
    bib.write_text(
        bib.read_text().replace("2019,\n  month", "2020,\n  month").replace("Thesis", "Old")
    )
    lectern.run("add", bib)
    assert lectern.export("@Müller2019")["year"] == 2020
    assert (len(listed(lectern)), len(listed(lectern, "--source", "Old"))) == (3, 1)
    assert not any("Thesis" in line for line in listed(lectern))
    assert_sound(lectern)


def test_a_record_gives_way_to_its_pdf(lectern, shelf):
    pdf = shelf / "papers" / "moss.pdf"
    pdf.unlink()
    assert "moss.pdf was not found" in lectern.run("add", shelf / "endnote.ris").stderr
    pdf.write_bytes(PDF)
    lectern.run("add", shelf / "endnote.ris")
    assert len(listed(lectern)) == 2
    assert "Introduction" in lectern.read(pdf)


def test_a_bad_entry_is_named_and_the_rest_come_in(lectern, tmp_path):
    bib = tmp_path / "a.bib"
    bib.write_text(
        "@article{a, title={First}}\n\n@article{b, title={Never closed, year=2020\n\n"
        "@article{c, title={Third}}\n@article{a, title={Again}}\n"
    )
    done = lectern.run("add", bib, status=1)
    assert "line 3" in done.stderr and "line 6" in done.stderr and "same key" in done.stderr
    assert [lectern.export(key)["title"] for key in ("@a", "@c")] == ["First", "Third"]


def test_fetch_completes_a_record_from_an_open_copy(lectern, world, shelf):
    lectern.run("add", shelf / "zotero.json")
    assert world.asked() == []
    world.crossref()
    world.openalex("archive.example/moss.pdf")
    world.on("archive.example/moss.pdf", PDF)
    lectern.run("add", shelf / "zotero.json", "--fetch")
    paper = lectern.export("@muller2019")
    assert paper["sections"] and paper["year"] == 2019
    assert len(listed(lectern)) == 2


def test_zotero_while_it_runs(lectern, tmp_path):
    zotero = Zotero(tmp_path / "Zotero")
    moss = zotero.item(
        "journalArticle",
        "MOSS2345",
        [("Jörg", "Müller")],
        title=TITLE,
        date="2019-03-00 March 2019",
        extra="Citation Key: muller2019",
    )
    zotero.highlight(zotero.attach(moss, "FILE2345", PDF), 1, "moss", "Check the gutters")
    zotero.insert("itemNotes", zotero.item("note", "NOTE2345"), moss, "<p>Read <b>twice</b></p>")
    zotero.insert("itemTags", moss, zotero.insert("tags", None, "to read"), 0)
    thesis = zotero.insert("collections", None, "Thesis", None)
    zotero.insert("collectionItems", zotero.insert("collections", None, "Part 2", thesis), moss)
    zotero.insert("deletedItems", zotero.item("book", "BIN23456", title="Thrown away"))
    files = {path: path.read_bytes() for path in zotero.folder.glob("zotero.*")}

    lectern.run("add", zotero.folder)
    assert {path: path.read_bytes() for path in zotero.folder.glob("zotero.*")} == files
    assert len(listed(lectern)) == 1
    for label in ("to read", "Thesis", "Part 2"):
        assert listed(lectern, "--source", label)
    notes = lectern.read("@muller2019", "--mode", "notes")
    assert "Highlighted (p. 1): “moss”" in notes and "Check the gutters" in notes
    assert "Read twice" in notes
    zotero.db.close()


def test_over_mcp_files_obey_the_allowed_folders(lectern, shelf, tmp_path):
    secret = tmp_path / "secret.pdf"
    secret.write_bytes(pdfs.paper(title="A Secret Paper"))
    (shelf / "papers" / "link.pdf").symlink_to(secret)
    (shelf / "a.bib").write_text(f"@article{{a, title={{Plain}}, file={{{secret}}}}}")
    lectern.env["LECTERN_ALLOW_DIRS"] = str(shelf)
    with Session(lectern) as session:
        reply = text_of(session.call("ctx_fetch_and_index", url=str(shelf / "a.bib")))
        assert "LECTERN_ALLOW_DIRS" in reply
        reply = text_of(session.call("ctx_fetch_and_index", url=str(shelf / "papers")))
        assert "1 source: 1 indexed" in reply
    assert lectern.export("@a")["sections"] == []
    assert not any("Secret" in line for line in listed(lectern))


def test_an_entry_pasted_from_a_web_page(lectern, tmp_path):
    (tmp_path / "a.bib").write_text("@book{a,\n  title = {Moss}\n}".replace(" ", "\xa0"))
    lectern.run("add", tmp_path / "a.bib")
    assert lectern.export("@a")["title"] == "Moss"


def test_list_sorts(lectern, shelf):
    lectern.run("add", shelf / "jabref.bib")
    assert "Moss" in listed(lectern, "--sort", "year")[0]
    assert "Proceedings" in listed(lectern, "--sort", "title")[-1]
