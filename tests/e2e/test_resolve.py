"""From a paper's identifier to its full text."""

from urllib.parse import parse_qs, quote, urlsplit

import pytest

from support import pdfs
from support.servers import HANG_UP, STALL, Reply, Server
from support.world import (
    CROSSREF,
    DOI,
    EUROPE_PMC,
    JATS,
    OPEN_DATA,
    OPENALEX,
    PDF,
    TITLE,
    UNPAYWALL,
)

OTHER_PDF = pdfs.paper(title="Lichen on the Walls of Old Towns", authors="Cy Instance")
CHALLENGE = "<html><title>Just a moment...</title><body>Verify you are human</body></html>"
NOT_OPEN = "The full text is not open"
NOT_FETCHED = "The full text could not be fetched"


def landing(pdf="/moss.pdf"):
    tags = {"title": TITLE, "author": "Example, Ada", "doi": DOI, "pdf_url": pdf}
    head = "".join(f'<meta name="citation_{k}" content="{v}">' for k, v in tags.items())
    return f"<html><head>{head}</head><body><p>This is the page about the paper.</p></body></html>"


@pytest.fixture
def open_paper(world):
    world.crossref()
    world.openalex("archive.example/moss.pdf")
    world.on("archive.example/moss.pdf", PDF)


def test_every_spelling_of_a_doi_is_one_source(lectern, world, open_paper):
    assert "2 Method" in lectern.read(DOI)
    asked = world.asked()
    for spelling in (f"doi:{DOI.upper()}", f"http://dx.doi.org/{DOI}?x=1", f"doi.org/{DOI}"):
        assert f"Source: https://doi.org/{DOI}" in lectern.read(spelling)
    assert TITLE in lectern.run("search", "moss", "--source", f"DOI: {DOI}").stdout
    assert world.asked() == asked
    lectern.run("remove", f"https://doi.org/{DOI}")
    assert TITLE not in lectern.run("list").stdout


def test_a_doi_may_hold_the_signs_of_a_url(lectern, world):
    doi = "10.5555/a<1::b>3.0.co;2-#?50%"
    world.crossref(doi)
    assert lectern.export(doi.upper())["title"] == TITLE
    asked = world.asked()
    assert TITLE in lectern.read("https://doi.org/" + quote(doi))
    assert world.asked() == asked


def test_the_metadata_outlasts_a_reparse_and_reaches_a_stored_copy(lectern, open_paper):
    assert lectern.export("https://archive.example/moss.pdf")["doi"] is None
    lectern.read(DOI)
    lectern.run("reparse", "--force")
    paper = lectern.export("https://archive.example/moss.pdf")
    assert (paper["doi"], paper["year"], paper["venue"]) == (DOI, 2021, "Journal of Examples")
    assert paper["authors"][0]["given"] == "Adaline"
    assert paper["abstract"].startswith("We count the moss")


@pytest.mark.parametrize(
    "source",
    [
        DOI,
        "PMC456",
        "pmid:123",
        "https://pubmed.ncbi.nlm.nih.gov/123/",
        "https://www.ncbi.nlm.nih.gov/pmc/articles/PMC456/",
        "https://europepmc.org/article/MED/123",
    ],
)
def test_pmc_gives_jats_under_all_its_identifiers(lectern, world, source):
    world.europe_pmc(pmcid="PMC456")
    world.on(f"{EUROPE_PMC}/PMC456/fullTextXML", JATS)
    assert "This sentence is in the JATS." in lectern.read(source, "--mode", "text")
    asked = world.asked()
    for other in (DOI, "PMC456", "PMID: 123"):
        assert lectern.export(other)["pmid"] == "123"
    assert world.asked() == asked
    assert not world.asked("api.openalex.org")


@pytest.mark.parametrize("first", [Reply(status=404), Reply(status=500), JATS.split("<body>")[0]])
def test_a_manuscript_comes_from_the_open_data(lectern, world, first):
    world.on(f"{EUROPE_PMC}/PMC456/fullTextXML", first)
    files = {"xml_url": "s3://pmc-oa-opendata/a.xml?md5=0", "is_manuscript": True}
    world.on(f"{OPEN_DATA}/metadata/PMC456.1.json", files | {"title": TITLE, "is_retracted": True})
    world.on(f"{OPEN_DATA}/a.xml", JATS)
    reply = lectern.read("PMC456")
    assert "Introduction" in reply and "author's manuscript" in reply and "retracted" in reply


def test_a_search_hit_for_another_paper_is_ignored(lectern, world):
    world.crossref()
    world.europe_pmc(doi="10.5555/other", pmcid="PMC456")
    assert NOT_OPEN in lectern.read(DOI)
    assert not world.asked(f"{EUROPE_PMC}/PMC456")


@pytest.mark.parametrize(
    "bad",
    [
        OTHER_PDF,
        pdfs.paper(title="Correction to: " + TITLE),
        CHALLENGE,
        Reply(CHALLENGE, 403),
        b"%PDF-1.4 and no more",
        HANG_UP,
    ],
    ids=["other", "erratum", "challenge", "refusal", "broken", "hang-up"],
)
def test_a_bad_copy_gives_way_to_the_next(lectern, world, open_paper, bad):
    world.openalex("press.example/bad.pdf", "archive.example/moss.pdf")
    world.on("press.example/bad.pdf", bad)
    assert lectern.export(DOI)["url"] == "https://archive.example/moss.pdf"
    assert world.asked("press.example")


@pytest.mark.parametrize(("printed", "fits"), [(DOI + ".", True), (DOI + "2", False)])
def test_the_doi_on_the_first_page_vouches_for_a_copy(lectern, world, open_paper, printed, fits):
    world.on("archive.example/moss.pdf", pdfs.paper(title="Moos auf Steinen", authors=printed))
    reply = lectern.read(DOI)
    assert ("2 Method" in reply, "was passed over" in reply) == (fits, not fits)


def test_arxiv_serves_when_the_publisher_refuses(lectern, world):
    world.crossref()
    world.openalex("arxiv.org/pdf/2401.00001v1", version="submittedVersion")
    world.publisher(Reply(status=403))
    world.on("arxiv.org/pdf/2401.00001", PDF)
    paper = lectern.export(DOI)
    assert (paper["arxiv"], paper["doi"]) == ("2401.00001", DOI)
    assert "preprint" in paper["warnings"][0]


def test_unpaywall_needs_an_address_and_secrets_stay_with_their_services(lectern, world):
    world.crossref()
    world.on(UNPAYWALL, {"oa_locations": [{"url_for_landing_page": "https://archive.example/a"}]})
    world.on("archive.example/a", landing())
    world.on("archive.example/moss.pdf", PDF)
    assert NOT_OPEN in lectern.read(DOI)
    assert not world.asked("api.unpaywall.org")

    lectern.env |= {"LECTERN_EMAIL": "reader@lab.example", "OPENALEX_API_KEY": "sesame"}
    assert "2 Method" in lectern.read(DOI, "--force")
    query = parse_qs(urlsplit(world.asked("api.unpaywall.org")[0]).query)
    assert query == {"email": ["reader@lab.example"]}

    def told(secret):
        requests = world.server.requests
        return {r.path.split("/")[1] for r in requests if secret in r.path + str(r.headers)}

    assert told("lab.example") - {"api.crossref.org"} == {"api.unpaywall.org"}
    assert told("sesame") == {"api.openalex.org"}


def test_a_doi_leads_through_its_landing_page(lectern, world):
    world.publisher(landing())
    world.on("press.example/moss.pdf", PDF)
    assert lectern.export(DOI)["url"] == "https://press.example/moss.pdf"


def test_a_closed_paper_is_its_abstract(lectern, world):
    world.europe_pmc()
    world.publisher(landing())
    world.on("press.example/moss.pdf", "<html><body>Buy this article for 39.95.</body></html>")
    reply = lectern.read("pmid:123")
    assert reply.startswith(f"# {TITLE}\n") and NOT_OPEN in reply
    assert "Aims: To count. Results: Much moss." in reply
    asked = world.asked()
    assert NOT_OPEN in lectern.read("pmid:123", "--mode", "markdown")
    assert world.asked() == asked


def test_a_closed_paper_says_why_it_has_no_sections(lectern, world):
    world.crossref()
    assert "not its full text" in lectern.error("read", DOI, "--section", "Methods")


def test_a_closed_paper_is_the_copy_that_the_user_added(lectern, world, tmp_path):
    world.crossref()
    assert NOT_OPEN in lectern.read(DOI)
    (tmp_path / "mine.pdf").write_bytes(PDF)
    lectern.run("add", tmp_path / "mine.pdf")
    assert "2 Method" in lectern.read(DOI, "--force")
    assert lectern.export(tmp_path / "mine.pdf")["doi"] == DOI
    assert lectern.run("list").stdout.count(TITLE) == 1


def test_openalex_spells_out_an_abstract(lectern, world):
    world.openalex(abstract_inverted_index={"moss": [1, 3], "Much": [0], "on": [2], "x": [-1]})
    assert lectern.export(DOI)["abstract"] == "Much moss on moss"


FAILURES = [Reply(status=429), Reply(status=500), "<html>", HANG_UP]


@pytest.mark.parametrize("failure", [*FAILURES, "{}", STALL])
@pytest.mark.parametrize("service", [CROSSREF, f"{EUROPE_PMC}/search", OPENALEX, UNPAYWALL])
def test_a_failing_service_is_skipped(lectern, world, service, failure):
    lectern.env["LECTERN_EMAIL"] = "reader@lab.example"
    world.publisher(landing())
    world.on("press.example/moss.pdf", PDF)
    world.on(service, failure)
    assert "2 Method" in lectern.read(DOI, "--timeout-secs", "5")


@pytest.mark.parametrize("failure", FAILURES)
def test_an_abstract_is_not_final_when_a_service_failed(lectern, world, open_paper, failure):
    world.on(OPENALEX, failure)
    reply = lectern.read(DOI)
    assert NOT_FETCHED in reply and "OpenAlex" in reply and NOT_OPEN not in reply
    world.openalex("archive.example/moss.pdf")
    assert "2 Method" in lectern.read(DOI)
    assert lectern.run("list").stdout.count(TITLE) == 1


def test_an_open_copy_behind_a_challenge_is_named(lectern, world, open_paper):
    world.on("archive.example/moss.pdf", CHALLENGE)
    reply = lectern.read(DOI)
    assert NOT_FETCHED in reply and "https://archive.example/moss.pdf is said to be open" in reply


def test_a_dead_link_does_not_make_a_paper_closed(lectern, world, open_paper):
    world.on("archive.example/moss.pdf", Reply(status=404))
    reply = lectern.read(DOI)
    assert "listed as open at https://archive.example/moss.pdf" in reply and NOT_OPEN not in reply


def test_a_full_text_is_not_given_up_for_its_abstract(lectern, world, open_paper):
    lectern.read(DOI)
    world.on("archive.example/moss.pdf", Reply(status=404))
    reply = lectern.read(DOI, "--force")
    assert "2 Method" in reply and "could not be fetched again" in reply


@pytest.mark.parametrize("source", [DOI, "PMC456", "pmid:123", "aclanthology.org/P18-1023"])
def test_an_unknown_identifier_is_an_error(lectern, world, source):
    assert "No paper is known as https://" in lectern.error("read", source)


def test_failed_services_do_not_make_a_doi_unknown(lectern, world):
    world.on(CROSSREF, Reply(status=503))
    world.on(f"doi.org/{DOI}", STALL)
    message = lectern.error("read", DOI, "--timeout-secs", "3")
    assert "Crossref is down" in message and "No paper is known" not in message


def test_a_doi_may_be_that_of_a_plain_page(lectern, world):
    world.publisher("<html><title>Moss counts</title><p>A table of counts.</p></html>")
    assert "A table of counts." in lectern.read(DOI)


@pytest.mark.parametrize(
    ("server", "doi"),
    [("biorxiv", "10.1101/2024.01.31.123456"), ("medrxiv", "10.64898/2026.01.31.26123456")],
)
def test_a_preprint_is_read_in_the_version_asked_for(lectern, world, server, doi):
    page = f"www.{server}.org/content/{doi}"
    entry = {"title": TITLE, "authors": "Example, A.", "jatsxml": f"https://{page}.source.xml"}
    versions = [entry | {"version": version} for version in "12"]
    world.on(f"api.biorxiv.org/details/{server}/{doi}/na/json", {"collection": versions})
    world.on(f"{page}.source.xml", Reply(CHALLENGE, 403))
    world.on(f"{page}v1.full.pdf", PDF)
    world.on(f"{page}v2.full.pdf", pdfs.paper(abstract="The second version. " + pdfs.ABSTRACT))
    assert "The second version." in lectern.read(doi)
    assert "The second version." not in lectern.read(f"https://{page}v1.full")
    assert "The second version." in lectern.read(f"https://{page}")
    assert "No paper is known" in lectern.error("read", f"https://{page}v3")


@pytest.mark.parametrize("failure", [*FAILURES, {"collection": []}])
def test_a_preprint_version_needs_no_catalogue(lectern, world, failure):
    world.on("api.biorxiv.org/details/biorxiv/10.1101/123456/na/json", failure)
    world.on("www.biorxiv.org/content/10.1101/123456v1.full.pdf", PDF)
    assert lectern.export("www.biorxiv.org/content/10.1101/123456v1")["doi"] == "10.1101/123456"


def test_the_acl_anthology(lectern, world):
    world.on("aclanthology.org/P18-1023/", landing("https://aclanthology.org/P18-1023.pdf"))
    world.on("aclanthology.org/P18-1023.pdf", PDF)
    assert lectern.export("https://www.aclweb.org/anthology/p18-1023.pdf")["doi"] == DOI
    assert "2 Method" in lectern.read("https://aclanthology.org/P18-1023/")
    assert len(world.asked()) == 2
    assert "2 Method" in lectern.read("10.18653/v1/P18-1023")


def test_openreview(lectern, world):
    world.on("openreview.net/forum?id=aB_1", Reply(status=403))
    world.on("openreview.net/pdf?id=aB_1", Reply(status=403), PDF)
    source = "https://openreview.net/forum?noteId=x&id=aB_1"
    assert "save it from a browser" in lectern.error("read", source)
    assert "2 Method" in lectern.read(source)


def test_a_landing_page_leads_to_its_pdf(lectern, world):
    world.on("press.example/moss", landing())
    world.on("press.example/moss.pdf", Reply(status=503), PDF)
    reply = lectern.read("https://press.example/moss")
    assert "the page about the paper" in reply and "HTTP 503" in reply
    paper = lectern.export("https://press.example/moss")
    assert (paper["kind"], paper["doi"], paper["engine"]) == ("paper", DOI, "layout")


@pytest.mark.parametrize(
    "pdf", [Reply(status=403), CHALLENGE, OTHER_PDF], ids=["refusal", "challenge", "other"]
)
def test_a_landing_page_without_an_open_pdf_is_a_page(lectern, world, pdf):
    world.on("press.example/moss", landing())
    world.on("press.example/moss.pdf", pdf)
    for _ in range(2):
        assert "the page about the paper" in lectern.read("https://press.example/moss")
    assert len(world.asked()) == 2


def test_a_page_cannot_point_past_the_guard(lectern, world):
    with Server() as private:
        world.on("press.example/moss", landing(private.on("/moss.pdf", PDF)))
        assert "the page about the paper" in lectern.read("https://press.example/moss")
        assert private.paths == []


def test_an_arxiv_html_url_reads_that_page(lectern, world):
    world.on("arxiv.org/html/2401.00001v2", "<html><title>Moss</title><p>In HTML.</p></html>")
    assert "In HTML." in lectern.read("arxiv.org/html/2401.00001v2/", "--mode", "text")
    assert lectern.export("http://www.arxiv.org/html/2401.00001v2")["arxiv"] == "2401.00001"
    assert world.asked() == ["/arxiv.org/html/2401.00001v2"]


def test_a_closed_article_is_not_asked_of_europe_pmc(lectern, world):
    world.europe_pmc(pmcid="PMC456", isOpenAccess="N")
    world.on(f"{EUROPE_PMC}/PMC456/fullTextXML", Reply(status=500))
    reply = lectern.read("PMC456")
    assert NOT_OPEN in reply and "again" not in reply


def test_pmc_gives_its_latest_version_and_is_cited_by_its_page(lectern, world):
    folders = "".join(
        f"<CommonPrefixes><Prefix>PMC456.{n}/</Prefix></CommonPrefixes>" for n in (10, 2)
    )
    world.on(f"{OPEN_DATA}/", f"<ListBucketResult>{folders}</ListBucketResult>")
    files = {"xml_url": "s3://pmc-oa-opendata/PMC456.10/PMC456.10.xml", "title": TITLE}
    world.on(f"{OPEN_DATA}/metadata/PMC456.10.json", files)
    world.on(f"{OPEN_DATA}/PMC456.10/PMC456.10.xml", JATS)
    assert "Introduction" in lectern.read("PMC456")
    entry = lectern.read("PMC456", "--mode", "cite")
    assert "url = {https://pmc.ncbi.nlm.nih.gov/articles/PMC456/}" in entry


def test_a_paper_from_europe_pmc_is_cited_by_its_page(lectern, world):
    world.on(f"{EUROPE_PMC}/PMC456/fullTextXML", JATS)
    entry = lectern.run("export", "PMC456", "--format", "bibtex").stdout
    assert "url = {https://pmc.ncbi.nlm.nih.gov/articles/PMC456/}" in entry


def test_a_withdrawn_arxiv_paper_gives_its_last_readable_version(lectern, world):
    world.on("arxiv.org/pdf/2401.00001v1", OTHER_PDF)
    world.on("arxiv.org/pdf/2401.00001v2", PDF)
    reply = lectern.read("2401.00001")
    assert TITLE in reply and "arXiv:2401.00001v2" in reply and "withdrawn" in reply
    assert "withdrawn" in lectern.read("2401.00001", "--section", "2")
    assert "no PDF of version 3" in lectern.error("read", "2401.00001v3")
    assert "withdrawn" not in lectern.error("read", "2401.00002")
