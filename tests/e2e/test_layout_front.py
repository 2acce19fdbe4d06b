"""What the layout engine reads from a title page."""

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from test_layout import ABSTRACT, BODY, BOLD, ITALIC, TITLE, Paper, texts


@pytest.fixture
def parse(lectern, tmp_path):
    def run(paper):
        paper.section("1 Introduction")
        paper.finish()
        return lectern.export(paper.save(tmp_path / "paper.pdf"), "--engine", "layout")

    return run


def titled():
    """A page with only the title on it."""
    paper = Paper()
    del paper.pages[0][1:]
    paper.y = 620
    return paper


def marked(paper, y, text, size, font=BODY):
    """A line in which what stands between two carets is a superscript."""
    x = 150
    for index, piece in enumerate(text.split("^")):
        rise, scaled = (4, 0.65 * size) if index % 2 else (0, size)
        paper.put(x, y + rise, piece, font, scaled)
        x += stringWidth(piece, font, scaled)


def names(document):
    return [(author["given"], author["family"]) for author in document["authors"]]


def test_authors_lose_their_marks_and_gain_what_the_marks_lead_to(parse):
    paper = titled()
    marked(paper, 695, "Ada B. Example^1,2^, Bo van der Sample^2^* and Cy Test-Case^1^", 11)
    marked(paper, 675, "^1^Garden Institute, Leeds", 9)
    marked(paper, 664, "^2^University of Walls, York", 9)
    paper.put(150, 645, "* bo.sample@example.org", BODY, 9)
    document = parse(paper)
    assert names(document) == [("Ada B.", "Example"), ("Bo", "van der Sample"), ("Cy", "Test-Case")]
    ada, bo, _ = document["authors"]
    assert ada["affiliations"] == ["Garden Institute, Leeds", "University of Walls, York"]
    assert (ada.get("email"), bo["email"]) == (None, "bo.sample@example.org")


def test_an_affiliation_ends_with_its_line_where_line_breaks_are_kept(parse):
    paper = titled()
    marked(paper, 695, "Ada Example^1^ and Bo Sample^2^", 11)
    marked(paper, 675, "^1^Garden Institute, Leeds", 9, "Courier")
    marked(paper, 664, "^2^University of Walls, York", 9, "Courier")
    marked(paper, 653, "https://example.org/snails", 9, "Courier")
    assert [author.get("affiliations") for author in parse(paper)["authors"]] == [
        ["Garden Institute, Leeds"],
        ["University of Walls, York"],
    ]


def test_a_date_under_the_authors_is_no_part_of_a_name(parse):
    paper = titled()
    paper.put(150, 695, "Ada Example, Bo Sample, Cy Tester", BODY, 12)
    paper.put(200, 675, "August 26, 2022", BODY, 12)
    assert names(parse(paper))[-1] == ("Cy", "Tester")


def test_employers_under_a_grid_of_authors_are_no_authors(parse):
    paper = titled()
    for x, name in ((150, "Ada Example"), (350, "Bo Sample, Member, IEEE")):
        paper.put(x, 695, name, BODY, 11)
        paper.put(x, 682, "Acme Widgets", BODY, 11)
    assert names(parse(paper)) == [("Ada", "Example"), ("Bo", "Sample")]


@pytest.mark.parametrize(
    "lines",
    [
        ["Keywords: snails, wet walls, mortar."],
        ["Index Terms—snails; wet walls; mortar"],
        ["Keywords", "snails", "wet walls", "mortar"],
    ],
)
def test_keywords_are_split_and_end_the_abstract(parse, lines):
    paper = Paper()
    for line in lines:
        paper.line(line)
    document = parse(paper)
    assert document["keywords"] == ["snails", "wet walls", "mortar"]
    assert document["abstract"] == ABSTRACT


def test_a_structured_abstract_keeps_all_its_parts(parse):
    parts = ["Background", "Methods", "Results", "Conclusions"]
    paper = titled()
    paper.heading("Abstract")
    for part in parts:
        paper.line(part, BOLD, 9)
        paper.text(ABSTRACT)
    assert parse(paper)["abstract"].split() == " ".join(f"{p} {ABSTRACT}" for p in parts).split()


def test_an_unlabelled_abstract_is_found_past_a_licence(parse):
    licence = "This work is shared under a Creative Commons licence, which lets you use it. " * 5
    paper = titled()
    paper.text(licence)
    paper.y -= 12
    paper.text(f"{ABSTRACT} {ABSTRACT}")
    document = parse(paper)
    assert document["abstract"] == f"{ABSTRACT} {ABSTRACT}"
    assert licence.strip() in texts(document)


def test_the_imprint_gives_the_year_and_doi_but_not_the_title(parse):
    paper = Paper()
    paper.put(72, 775, "Letters on Garden Life 7 (2019) 1-9", BODY, 7)
    paper.put(150, 750, "Letters on Garden Life", ITALIC, 20)
    paper.put(372, 775, "https://doi.org/10.1000/Snail.7", BODY, 7)
    document = parse(paper)
    assert (document["title"], document["year"]) == (TITLE, 2019)
    assert document["doi"] == "10.1000/snail.7"


@pytest.mark.parametrize("title", ["Wall CNN", "Snail Normalization"])
def test_a_short_title_is_known_by_the_names_under_it(parse, title):
    paper = titled()
    del paper.pages[0][0]
    paper.put(150, 720, title, BOLD, 14)
    paper.put(150, 695, "Ada Example and Bo Sample", BODY, 12)
    document = parse(paper)
    assert (document["title"], names(document)) == (title, [("Ada", "Example"), ("Bo", "Sample")])


def test_a_logo_is_no_title_though_the_title_looks_like_a_name(parse):
    paper = titled()
    del paper.pages[0][0]
    paper.put(150, 750, "Garden", BOLD, 19)
    paper.put(150, 720, "Snail Trail Networks", BOLD, 16)
    paper.put(150, 695, "Ada Example and Bo Sample", BODY, 11)
    assert parse(paper)["title"] == "Snail Trail Networks"


def test_a_very_large_name_of_a_journal_is_no_title(parse):
    paper = Paper()
    paper.put(100, 765, "Journal of Garden Life", ITALIC, 30)
    paper.put(100, 748, "August 2019, Volume 7, Issue 3", ITALIC, 9)
    assert parse(paper)["title"] == TITLE


def test_a_small_bold_abstract_with_wide_leading_is_whole(parse):
    rows = ["Snails climb the wet walls of old gardens at night, and we counted them in"]
    rows += ["the dark with a small lamp and a pencil, as the rain ran down the walls of"] * 3
    rows += ["Leeds over three summers, on brick and on stone, with and without mortar."]
    paper = titled()
    for number, row in enumerate(rows):
        paper.put(72, 690 - 12 * number, row, BOLD, 7.5)
    assert parse(paper)["abstract"] == " ".join(rows)


def test_a_word_that_often_follows_an_abstract_may_also_stand_in_it(parse):
    rows = ["We counted the snails on the wet walls of old gardens, and asked who holds the"]
    rows += ["Copyright in the trails that they leave on brick and on stone in a wet summer."]
    paper = titled()
    paper.heading("Abstract")
    for row in rows:
        paper.line(row)
    assert parse(paper)["abstract"] == " ".join(rows)


def test_the_year_of_the_volume_beats_that_of_the_copyright(parse):
    paper = Paper()
    paper.put(72, 775, "Letters on Garden Life (2019) 7, 1-9", BODY, 7)
    paper.put(72, 60, "© 2018 The Walls Society", BODY, 7)
    assert parse(paper)["year"] == 2019


def test_identifiers_in_the_running_text_are_not_the_papers_own(parse):
    paper = Paper()
    paper.heading("1 Introduction")
    paper.text("We follow the counts of doi:10.1000/other and of arXiv:2001.00001v2 throughout.")
    document = parse(paper)
    assert (document["doi"], document["arxiv"]) == (None, None)


def test_the_arxiv_stamp_gives_the_id_and_year(parse):
    paper = Paper()
    paper.put(72, 770, "arXiv:2103.00001v2 [q-bio.PE] 4 May 2021", BODY, 8)
    document = parse(paper)
    assert (document["arxiv"], document["year"]) == ("2103.00001", 2021)


def test_a_repositorys_cover_is_passed_over(parse):
    paper = Paper()
    cover = [
        (72, 700, "Garden Research Online Archive", BOLD, 24),
        (72, 600, "This is a repository copy of a published paper.", BODY, 10),
    ]
    paper.pages.insert(0, cover)
    document = parse(paper)
    assert (document["title"], names(document)) == (TITLE, [("Ada", "Example")])


def opening_and_introduction(parse, *foot):
    """Each of `foot` is (text, size), printed under the introduction on the title page."""
    paper = Paper()
    for index, (text, size) in enumerate(foot):
        paper.put(72, 72 - 10 * index, text, BODY, size)
    opening, *others = parse(paper)["sections"]
    body = [block["text"] for section in others for block in section["blocks"]]
    return " ".join(block["text"] for block in opening["blocks"]), " ".join(body)


@pytest.mark.parametrize(
    "foot",
    [
        [("Corresponding author: Ada Example, of the Garden Institute", 8)],
        [("© 2024 The Walls Society", 10)],
        [("Manuscript received May 1, 2024.", 8), ("The Walls Society paid for it.", 7)],
    ],
)
def test_notes_on_the_paper_go_with_its_byline(parse, foot):
    opening, body = opening_and_introduction(parse, *foot)
    assert all(text in opening and text not in body for text, _ in foot)


def test_other_small_print_stays_where_it_is(parse):
    opening, body = opening_and_introduction(parse, ("Slugs were left out of the count.", 8))
    assert "Slugs" in body and "Slugs" not in opening
