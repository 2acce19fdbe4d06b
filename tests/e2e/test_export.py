"""Mode cite, and exports as BibTeX, CSL-JSON and TEI, read by the programs that they are for."""

import json
import os
import re
import subprocess
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest

from support.program import EXAMPLE, ROOT
from support.servers import Reply

TEI = "{http://www.tei-c.org/ns/1.0}"
TIDES = (
    "Example, A. and Sample, B. (2019). Tides of the northern coast. Journal of Tides, 4(2):1-9."
)
WINDS = "Sample, B. (2020). Winds over open water. In Proceedings of the Wind Conference, 5-8."
STYLE = """ENTRY {author title note} {} {}
FUNCTION {show} { cite$ write$ newline$ author empty$ 'skip$
  { author num.names$ int.to.str$ write$ newline$ author #1 "{vv }{ll}|{f.}" format.name$
    write$ newline$ } if$ }
FUNCTION {article} {show} FUNCTION {misc} {show} READ ITERATE {call.type$}
"""


def paper(folder, title, authors=(("Ada", "Example"),), year=2019, doi="", cites=(), abstract=""):
    names = "".join(
        f"<author><persName><forename>{escape(given)}</forename>"
        f"<surname>{escape(family)}</surname></persName></author>"
        for given, family in authors
    )
    entries = "".join(
        f"<biblStruct><analytic><title>{cited}</title><author><persName><forename>B</forename>"
        f"<surname>Sample</surname></persName></author></analytic>"
        f'<monogr><imprint><date when="{when}"/></imprint></monogr></biblStruct>'
        for cited, when in cites
    )
    path = folder / f"{len(list(folder.glob('*.xml')))}.xml"
    path.write_text(
        f"""<TEI xmlns="{TEI[1:-1]}"><teiHeader><titleStmt><title>{escape(title)}</title>
        </titleStmt><sourceDesc><biblStruct><analytic>{names}</analytic><monogr><imprint>
        <date when="{year}"/></imprint></monogr><idno type="DOI">{doi}</idno></biblStruct>
        </sourceDesc><abstract><p>{abstract}</p></abstract></teiHeader><text><body><p>Text.</p>
        </body><back><listBibl>{entries}</listBibl></back></text></TEI>"""
    )
    return path


def export(lectern, form, *args, **options):
    return lectern.run("export", "--format", form, *args, **options).stdout


def parse(lectern, form, *lines):
    return lectern.run(
        "parse-references", "-", "--format", form, stdin="\n".join(lines).encode()
    ).stdout


def keys(bib):
    return re.findall(r"^@\w+\{(.*),$", bib, re.M)


def pandoc(text, form="bibtex"):
    command = ["pandoc", "--fail-if-warnings", "-f", form, "-t", "csljson"]
    return json.loads(subprocess.check_output(command, input=text.encode()))


def bibtex(folder, bib):
    """Each entry's key, number of authors and first author, as bibtex reads them."""
    (folder / "all.bib").write_text(bib)
    (folder / "show.bst").write_text(STYLE)
    (folder / "all.aux").write_text("\\citation{*}\n\\bibdata{all}\n\\bibstyle{show}\n")
    subprocess.run(
        ["bibtex", "all"],
        cwd=folder,
        env=os.environ | {"BIBINPUTS": ".", "BSTINPUTS": "."},
        check=True,
    )
    return (folder / "all.bbl").read_text().splitlines()


def test_cite_gives_the_entry_of_the_export(lectern):
    entry = export(lectern, "bibtex", EXAMPLE)
    assert f"```bibtex\n{entry}```" in lectern.read(EXAMPLE, "--mode", "cite")
    assert len(pandoc(entry)) == 1


def test_a_page_has_its_url_and_the_day_it_was_read(lectern, server):
    page = "<html><title>Tide tables</title><body><p>High water is at noon.</p></body></html>"
    url = server.on("/a_b%20c", page)
    reply = lectern.read(url, "--mode", "cite")
    assert "@misc{" in reply and f"url = {{{url}}}" in reply
    assert re.search(r"urldate = \{\d{4}-\d\d-\d\d\}", reply)
    (item,) = json.loads(export(lectern, "csl-json", url))
    assert item["type"] == "webpage" and len(item["accessed"]["date-parts"][0]) == 3


def test_a_small_budget_shortens_the_authors(lectern, tmp_path):
    source = paper(tmp_path, "Many hands", [("Ada", f"Example{n}") for n in range(200)])
    reply = lectern.read(source, "--mode", "cite", "--max-tokens", 200)
    assert " and others},\n" in reply and "}\n```" in reply and "all 200 authors" in reply


@pytest.mark.parametrize(
    ("title", "written"),
    [
        ("R&d at 5% of $1 #2 a_b", r"{R}\&d at 5\% of \$1 \#2 a\_b"),
        (
            r"x } \input{y ~ ^",
            r"x \textbraceright{} \textbackslash{}input\textbraceleft{}y "
            r"\textasciitilde{} \textasciicircum{}",
        ),
        ("Some 10^{-3} of CO_2", r"Some 10\textsuperscript{-3} of {CO}\textsubscript{2}"),
        ("Tuning BERT with Bayesian priors", "Tuning {BERT} with {Bayesian} priors"),
        ("Deep Networks for ImageNet", "Deep Networks for {ImageNet}"),
        ("TIDENET: A MODEL OF THE OCEAN'S TIDES", "{TideNet}: A Model of the Ocean's Tides"),
        ("The β decay", r"The {$\beta$} decay"),
        ("潮汐の研究", "潮汐の研究"),
    ],
)
def test_titles(lectern, tmp_path, title, written):
    bib = export(lectern, "bibtex", paper(tmp_path, title, abstract="We present TideNet."))
    assert f"  title = {{{written}}},\n" in bib
    assert bibtex(tmp_path, bib)[0] == pandoc(bib)[0]["id"]


@pytest.mark.parametrize(
    ("given", "family", "read"),
    [
        ("Lena", "van der Example", "van~der Example|L."),
        ("", "Food and Tides, Inc.", "{Food and Tides, Inc.}|"),
        ("Émile", "Müller", r"M{\"u}ller|{\'E}."),
        ("GH", "Sample", "Sample|G.~H."),
        ("J.R.", "SAMPLE", "Sample|J.~R."),
        ("", "山田太郎", "{山田太郎}|"),
    ],
)
def test_names(lectern, tmp_path, given, family, read):
    bib = export(lectern, "bibtex", paper(tmp_path, "Tides", [(given, family), ("Bo", "Sample")]))
    assert bibtex(tmp_path, bib)[1:] == ["2", read]
    assert len(pandoc(bib)[0]["author"]) == 2


@pytest.mark.parametrize(
    ("line", "kind", "field", "csl"),
    [
        (TIDES, "article", "pages = {1--9}", "article-journal"),
        (WINDS, "inproceedings", "booktitle = {Proceedings of the Wind", "paper-conference"),
        ("Example, A. (2001). The Book of Tides. MIT Press.", "book", "{MIT Press}", "book"),
        (
            "A. Example. Tides at sea. PhD thesis, University of Examples, 2012.",
            "phdthesis",
            "school = {University of Examples}",
            "thesis",
        ),
        (
            "A. Example. Tides at sea. arXiv preprint arXiv:2401.00001, 2024.",
            "misc",
            "eprint = {2401.00001}",
            "article",
        ),
        ("??? 100% {", "misc", r"note = {??? 100\% \textbraceleft{}}", "document"),
    ],
)
def test_entry_types(lectern, line, kind, field, csl):
    bib = parse(lectern, "bibtex", line)
    assert bib.startswith(f"@{kind}{{") and field in bib
    (item,) = pandoc(parse(lectern, "csl-json", line), "csljson")
    assert (item["id"], item["type"]) == (pandoc(bib)[0]["id"], csl)


def test_keys_depend_on_the_work_alone(lectern):
    similar = TIDES.replace("northern", "southern")
    alone = [keys(parse(lectern, "bibtex", line))[0] for line in (TIDES, similar, WINDS)]
    together = parse(lectern, "bibtex", TIDES, similar, WINDS, TIDES)
    assert keys(together) == sorted(set(alone)) and len(set(alone)) == 3
    assert parse(lectern, "bibtex", WINDS, similar, TIDES) == together


def test_a_work_comes_once_and_keeps_its_key(lectern, tmp_path):
    first = paper(tmp_path, "First", cites=[("Winds over open water", 2019)])
    second = paper(tmp_path, "Second", cites=[("Winds Over Open Water", 2020), ("Rain", 2001)])
    (key,) = keys(export(lectern, "bibtex", "--references", first))
    both = export(lectern, "bibtex", "--references", second, first)
    assert key in keys(both) and len(keys(both)) == 2
    assert export(lectern, "bibtex", "--references", "--all") == both
    for form in ("markdown", "text", "json", "tei", "csl-json"):
        assert export(lectern, form, "--references", "--all").lower().count("open water") == 1


def test_a_whole_library_is_one_file(lectern, tmp_path):
    assert json.loads(export(lectern, "csl-json", "--all")) == []
    lectern.run("add", EXAMPLE, ROOT / "tests/fixtures/orchard.tei.xml")
    assert len(pandoc(export(lectern, "csl-json", "--all"), "csljson")) == 2
    corpus = ElementTree.fromstring(export(lectern, "tei", "--all"))
    assert corpus.tag == f"{TEI}teiCorpus" and len(corpus.findall(f"{TEI}TEI")) == 2
    ids = [value for node in corpus.iter() for name, value in node.items() if name.endswith("}id")]
    assert ids and len(ids) == len(set(ids))


def test_a_source_that_fails_leaves_a_whole_file(lectern, tmp_path):
    sources = (EXAMPLE, tmp_path / "missing.pdf")
    assert len(json.loads(export(lectern, "csl-json", *sources, status=1))) == 1
    assert ElementTree.fromstring(export(lectern, "tei", *sources, status=1)).find(f"{TEI}TEI")


@pytest.mark.parametrize(
    "source",
    [
        EXAMPLE,
        ROOT / "tei/README.md",
        ROOT / "tests/fixtures/orchard.tei.xml",
        *sorted((ROOT / "tei/cases").glob("*.xml")),
    ],
    ids=lambda path: path.name,
)
def test_tei_reads_back(lectern, source):
    tei = export(lectern, "tei", "--no-store", source)
    original = lectern.export(source, "--no-store")
    original.pop("fallback", None)
    assert lectern.export("-", "--no-store", stdin=tei.encode()) == original


def test_stored_tei_keeps_the_url_that_it_names(lectern, server):
    url = server.on("/paper.pdf", EXAMPLE.read_bytes())
    handle = lectern.export("-", stdin=export(lectern, "tei", url).encode())["handle"]
    assert lectern.export(handle)["url"] == url


def test_online_corrects_the_fields_and_keeps_the_key(lectern, server, tmp_path):
    lectern.env["LECTERN_MIRRORS"] = f"https://api.crossref.org={server.origin}"
    record = {
        "DOI": "10.1000/tides",
        "type": "proceedings-article",
        "title": ["Tides of the Northern Coast"],
        "author": [{"given": "Ada", "family": "Example"}],
        "container-title": ["Coasts 2020"],
        "issued": {"date-parts": [[2020]]},
    }
    for path in ("/works/10.1000/tides", "/works/10.1000%2Ftides"):
        server.on(path, json.dumps({"message": record}))
    source = paper(tmp_path, "Tides of the northern coast", doi="10.1000/tides")
    stored = export(lectern, "bibtex", source)
    assert server.paths == []
    corrected = export(lectern, "bibtex", source, "--online")
    assert "booktitle = {Coasts 2020}" in corrected and keys(corrected) == keys(stored)
    assert corrected in lectern.read(source, "--mode", "cite", "--online")


def test_a_failing_service_is_named_and_the_stored_entry_is_given(lectern, server, tmp_path):
    lectern.env["LECTERN_MIRRORS"] = f"https://api.crossref.org={server.origin}"
    for path in ("/works/10.1000/tides", "/works/10.1000%2Ftides"):
        server.on(path, Reply(status=500))
    source = paper(tmp_path, "Tides of the northern coast", doi="10.1000/tides")
    done = lectern.run("export", source, "--format", "bibtex", "--online")
    assert done.stdout == export(lectern, "bibtex", source)
    assert "Crossref" in done.stderr and "Corrected 0 of 1" in done.stderr
    reply = lectern.read(source, "--mode", "cite", "--online")
    assert done.stdout in reply and re.search("Not corrected: .*Crossref", reply)
