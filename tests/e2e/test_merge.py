"""GROBID's TEI, with its usual faults, repaired from the PDF that it was made from."""

import textwrap

import pytest
from reportlab.pdfgen.canvas import Canvas

from support.program import blocks, sections

TITLE = "Foretelling Harbour Tides from Old Ledgers"
ABSTRACT = (
    "Harbour tides can be foretold from the ledgers that pilots kept. We read two centuries of old "
    "ledgers and find that the highest water has come later in every decade."
)
OPENING = (
    "Pilots have written down the height of the water ever since the north quay was built [1], "
    "and their notebooks now fill a whole room above the customs house. Nobody has read them from "
    "end to end, although a few pages were copied out for an almanac [2]."
)
AIM = (
    "Our aim is to learn whether such humble records are good enough for a forecast. We expected "
    "gaps in the winter months, when the steps were icy and the lamp often blew out, but the "
    "keepers turned out to be far more stubborn than the weather ever was."
)
METHOD = (
    "Each page was photographed under a raking light and then typed in by two readers who worked "
    "apart. Where they disagreed, a third reader looked at the paper itself and settled the matter "
    "with the help of a magnifying glass and the entries on either side [3]."
)
GAUGES = (
    "The first gauge was a painted plank, which the carpenter renewed whenever the worms had eaten "
    "through it. A float in a stone well replaced the plank much later, and for eleven years both "
    "were read side by side, so that one scale can be turned into the other."
)
RESULT = (
    "High water now arrives nine minutes later than it did when the records begin. The delay grew "
    "fastest in the years after the channel was dredged, and it has hardly changed since the outer "
    "breakwater was finished and the sandbank stopped wandering about."
)
ENTRIES = [
    ("Ada", "Quay", "A history of the northern pier", 1990),
    ("Bo", "Keel", "An almanac for coastal waters", 1995),
    ("Cy", "Mast", "Reading faded ink by lamplight", 2004),
]
PARTS = [
    ("1 Introduction", [OPENING, AIM]),
    ("2 Methods", [METHOD]),
    ("2.1 Gauges", [GAUGES]),
    ("3 Results", [RESULT]),
]
TREE = [(1, "Introduction"), (1, "Methods"), (2, "Gauges"), (1, "Results")]
TEXTS = [[OPENING, AIM], [METHOD], [GAUGES], [RESULT]]


def typeset(path, last_lines=(), entries=ENTRIES):
    """Two pages, the second from section 2.1 on. "^" raises the rest of a word."""
    canvas = Canvas(str(path), pagesize=(612, 792))
    text = canvas.beginText(72, 720)

    def put(lines, font="Times-Roman", size=10):
        for line in lines:
            before, _, rest = line.partition("^")
            raised, space, after = rest.partition(" ")
            for words, scale, rise in ((before, 1, 0), (raised, 0.7, 4), (space + after, 1, 0)):
                text.setFont(font, size * scale, size + 2)
                text.setRise(rise)
                text.textOut(words)
            text.textLine()
        text.textLine()

    put([TITLE], "Times-Bold", 18)
    for heading, paragraphs in [("Abstract", [ABSTRACT]), *PARTS]:
        if heading.startswith("2.1"):
            canvas.drawText(text)
            canvas.showPage()
            text = canvas.beginText(72, 720)
        put([heading], "Times-Bold", 12)
        for paragraph in paragraphs:
            put(textwrap.wrap(paragraph, 80))
    put(last_lines)
    put(["References"], "Times-Bold", 12)
    put(
        f"[{number}] {given} {family}. {title}. Harbour Letters, {year}."
        for number, (given, family, title, year) in enumerate(entries, 1)
    )
    canvas.drawText(text)
    canvas.save()
    return path


def div(heading, *paragraphs):
    return f"<div><head>{heading}</head>{''.join(f'<p>{p}</p>' for p in paragraphs)}</div>"


def person(given, family):
    name = f"<forename>{given}</forename><surname>{family}</surname>"
    return f"<author><persName>{name}</persName></author>"


def tei(body=None, title=TITLE, abstract=ABSTRACT, authors="", entries=ENTRIES):
    body = body or "".join(div(heading, *paragraphs) for heading, paragraphs in PARTS)
    bibliography = "".join(
        f'<biblStruct xml:id="b{index}"><analytic><title level="a">{name}</title>'
        f'{person(given, family)}</analytic><monogr><imprint><date when="{year}"/></imprint>'
        "</monogr></biblStruct>"
        for index, (given, family, name, year) in enumerate(entries)
    )
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>'
        f"<titleStmt><title>{title}</title></titleStmt><sourceDesc><biblStruct><analytic>{authors}"
        "</analytic></biblStruct></sourceDesc></fileDesc><profileDesc>"
        f"<abstract><p>{abstract}</p></abstract></profileDesc></teiHeader><text><body>{body}</body>"
        f"<back><div><listBibl>{bibliography}</listBibl></div></back></text></TEI>"
    ).encode()


@pytest.fixture
def repair(lectern, grobid, tmp_path):
    def run(answer, last_lines=(), entries=ENTRIES):
        grobid.answer(answer)
        path = typeset(tmp_path / "paper.pdf", last_lines, entries)
        return lectern.export(path, "--engine", "grobid")

    return run


def tree(document):
    return [(depth, section["title"]) for depth, section in sections(document)]


def texts(document):
    return [[block["text"] for block in section["blocks"]] for _, section in sections(document)]


def cited(document):
    titles = {entry["id"]: entry["title"] for entry in document["references"]}
    return [titles[c["reference"]] for block in blocks(document) for c in block["citations"]]


INTRODUCTION = div("1 Introduction", OPENING, AIM)
METHODS = div("2 Methods", METHOD) + div("2.1 Gauges", GAUGES)
RESULTS = div("3 Results", RESULT)
FAULTS = {
    "none": INTRODUCTION + METHODS + RESULTS,
    "missed heading": INTRODUCTION + div("2 Methods", METHOD, GAUGES) + RESULTS,
    "missed parent": div("1 Introduction", OPENING, AIM, METHOD)
    + div("2.1 Gauges", GAUGES)
    + RESULTS,
    "swallowed heading": INTRODUCTION + div("2 Methods", f"{METHOD} 2.1 Gauges {GAUGES}") + RESULTS,
    "false heading": div("1 Introduction", OPENING)
    + div("Our aim", AIM.removeprefix("Our aim "))
    + METHODS
    + RESULTS,
    "misplaced section": INTRODUCTION + div("Results", RESULT) + METHODS,
    "dropped paragraph": div("1 Introduction", OPENING) + METHODS + RESULTS,
    "dropped words": div(
        "1 Introduction", OPENING, AIM.replace(AIM[AIM.index("We") : AIM.index("but")], "")
    )
    + METHODS
    + RESULTS,
    "paragraph as a figure": div("1 Introduction", OPENING)
    + METHODS
    + RESULTS
    + f"<figure><figDesc>{AIM}</figDesc></figure>",
    "paragraph twice": INTRODUCTION + METHODS + div("3 Results", RESULT, AIM),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_every_paragraph_ends_up_once_in_the_section_that_prints_it(repair, fault):
    document = repair(tei(FAULTS[fault]))
    assert document["engine"] == "grobid"
    assert tree(document) == TREE
    assert texts(document) == TEXTS
    assert [block["page"] for block in blocks(document)] == [1, 1, 1, 2, 2]


def test_text_that_no_page_shows_is_left_out(repair):
    extra = "This sentence was legible to one reader of the file and to nobody else at all."
    document = repair(tei(INTRODUCTION + METHODS + div("3 Results", RESULT, extra)))
    assert texts(document)[-1] == [RESULT]


def test_scripts_come_back_and_citations_move_with_their_words(repair):
    line = "The mean level rises by 10^-9 metres a second, as the keepers had guessed [2]."
    flat = line.replace("^", " ").replace("[2]", '<ref type="bibr" target="#b1">[2]</ref>')
    document = repair(tei(INTRODUCTION + METHODS + div("3 Results", RESULT, flat)), [line])
    last = list(blocks(document))[-1]
    assert last["text"] == line.replace("^-9", "^{-9}")
    assert [last["text"][c["start"] : c["end"]] for c in last["citations"]] == ["[2]"]


@pytest.mark.parametrize("title", ["", "Original Research Paper", "Foretelling Harbour Tides"])
def test_a_wrong_title_is_corrected(repair, title):
    assert repair(tei(title=title))["title"] == TITLE


def test_a_title_that_the_abstract_echoes_stands(repair):
    assert repair(tei(title="Ledgers of Harbour Pilots"))["title"] == "Ledgers of Harbour Pilots"


@pytest.mark.parametrize("abstract", ["", f"{ABSTRACT} {OPENING}"], ids=["empty", "overlong"])
def test_a_wrong_abstract_is_corrected(repair, abstract):
    document = repair(tei(div("1 Introduction", AIM) + METHODS + RESULTS, abstract=abstract))
    assert document["abstract"] == ABSTRACT
    assert texts(document) == TEXTS


def test_an_institution_is_no_author(repair):
    document = repair(tei(authors=person("Di", "Sail") + person("Harbour", "University")))
    assert [author["family"] for author in document["authors"]] == ["Sail"]


def test_a_lost_entry_is_added_and_citations_keep_their_entries(repair):
    method = METHOD.replace("[3]", '<ref type="bibr" target="#b1">[3]</ref>')
    body = INTRODUCTION + div("2 Methods", method) + div("2.1 Gauges", GAUGES) + RESULTS
    document = repair(tei(body, entries=[ENTRIES[0], ENTRIES[2]]))
    entries = document["references"]
    assert [(entry["label"], entry["page"]) for entry in entries] == [("1", 2), ("2", 2), ("3", 2)]
    assert entries[1]["raw"] == "Bo Keel. An almanac for coastal waters. Harbour Letters, 1995."
    assert cited(document) == [title for _, _, title, _ in ENTRIES]


def test_an_entry_loses_the_identifier_and_year_of_its_neighbour(repair):
    answer = tei().replace(b"<monogr>", b'<idno type="DOI">10.5555/next</idno><monogr>', 1)
    first = repair(answer.replace(b'when="1990"', b'when="1995"'))["references"][0]
    assert (first["title"], first["doi"], first["year"]) == (ENTRIES[0][2], None, 1990)


def test_a_spurious_entry_goes(repair):
    document = repair(tei(entries=[*ENTRIES, ("", "", "Printed on recycled paper", "")]))
    assert [entry["title"] for entry in document["references"]] == [e[2] for e in ENTRIES]


def test_grobids_tree_stands_where_the_pdf_shows_no_headings(lectern, grobid, tmp_path):
    canvas = Canvas(str(tmp_path / "plain.pdf"))
    for paragraph in (OPENING, RESULT):
        for row, line in enumerate(textwrap.wrap(paragraph, 80)):
            canvas.drawString(72, 750 - 14 * row, line)
        canvas.showPage()
    canvas.save()
    grobid.answer(tei(div("1 Introduction", OPENING) + div("2 Results", RESULT)))
    document = lectern.export(tmp_path / "plain.pdf", "--engine", "grobid")
    found = [(section["title"], section["page"]) for _, section in sections(document)]
    assert found == [("Introduction", 1), ("Results", 2)]
    assert texts(document) == [[OPENING], [RESULT]]


def results_with(sentence):
    return INTRODUCTION + METHODS + div("3 Results", RESULT, sentence)


def test_dashes_quotation_marks_and_spaces_are_those_of_the_print(repair):
    printed = "The keeper’s log—our best source—calls it “slack water” (Quay, 1990; Keel, 1995)."
    flat = 'The keeper\'s log-our best source-calls it "slack water" (Quay, 1990;Keel, 1995).'
    assert texts(repair(tei(results_with(flat)), [printed]))[-1] == [RESULT, printed]


def test_a_few_stray_words_of_a_list_leave_the_sentence_that_they_fell_into(repair):
    printed = "The spring tides were measured again during the following summer by the same crew."
    mixed = printed.replace("during", "0.973 metres during")
    document = repair(tei(results_with(mixed)), [printed, "", "• 0.973 metres", "• 0.5 fathoms"])
    assert texts(document)[-1] == [RESULT, printed, "0.973 metres", "0.5 fathoms"]


def test_names_that_grobid_mixed_up_and_a_url_that_ran_on_are_read_again(repair):
    title = "Reading faded ink by lamplight"
    entry = (
        "Cyril P Mast and Dora",
        "Helm",
        f"{title}. https://example.org/ink. Open to all",
        2004,
    )
    answer = tei(entries=[*ENTRIES[:2], ("Dora", "Mast", title, 2004)]).replace(
        b'<date when="2004"/></imprint>',
        b'<date when="2004"/></imprint><ptr target="https://example.org/ink.Opentoall"/>',
    )
    last = repair(answer, entries=[*ENTRIES[:2], entry])["references"][-1]
    assert [(a["given"], a["family"]) for a in last["authors"]] == [
        ("Cyril P", "Mast"),
        ("Dora", "Helm"),
    ]
    assert last["url"] == "https://example.org/ink"
