"""The scholarly services, each played by a loopback mirror."""

import json
import sqlite3
import time
from contextlib import ExitStack, closing
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from support.holdings import age_refusals
from support.mcp import Session, request, text_of
from support.replies import cursor_of, follow
from support.servers import HANG_UP, STALL, Reply, Server

ORIGINS = {
    "scholar": "https://api.semanticscholar.org",
    "crossref": "https://api.crossref.org",
    "arxiv": "https://export.arxiv.org",
}
SEARCH = "/graph/v1/paper/search"
MATCH = "/graph/v1/paper/search/match"
REFERENCES = "/graph/v1/paper/DOI:10.5555/moss/references"
CITATIONS = "/graph/v1/paper/DOI:10.5555/ferns/citations"
FEED = "/api/query"
WORKS = "/works"
THROTTLED = Reply(status=429, headers={"Retry-After": 30})

TITLE = "Moss on Stones beside a River"
FERNS = "The growth of ferns in deep shade"
LICHEN = "Counting lichen on northern walls"
ALGAE = "Algae of slow mountain streams"
ENTRIES = [("Fern", FERNS, 2019), ("Wall", LICHEN, 2020), ("Brook", ALGAE, 2018)]


@pytest.fixture
def services(lectern):
    """The three mirrors. Any other origin would be asked through a proxy that answers nothing."""
    with ExitStack() as stack:
        mirrors = {name: stack.enter_context(Server()) for name in ORIGINS}
        elsewhere = stack.enter_context(Server())
        lectern.env["all_proxy"] = elsewhere.origin
        lectern.env["LECTERN_MIRRORS"] = ",".join(
            f"{ORIGINS[name]}={mirror.origin}" for name, mirror in mirrors.items()
        )
        yield SimpleNamespace(**mirrors, all=list(mirrors.values()))
        assert elsewhere.paths == []


@pytest.fixture
def paper(lectern, tmp_path):
    """A stored paper with a DOI, and three entries that have none."""
    entries = "".join(
        f'<biblStruct xml:id="b{n}"><analytic><title level="a">{title}</title><author><persName>'
        f"<forename>Ann</forename><surname>{family}</surname></persName></author></analytic>"
        f'<monogr><imprint><date when="{year}"/></imprint></monogr></biblStruct>'
        for n, (family, title, year) in enumerate(ENTRIES)
    )
    path = tmp_path / "moss.tei.xml"
    path.write_text(
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>'
        f"<titleStmt><title>{TITLE}</title></titleStmt><sourceDesc><biblStruct>"
        '<idno type="DOI">10.5555/moss</idno></biblStruct></sourceDesc></fileDesc></teiHeader>'
        '<text><body><div><head n="1">Introduction</head><p>Ferns like the shade '
        '<ref type="bibr" target="#b0">[1]</ref>.</p></div></body>'
        f'<back><div type="references"><listBibl>{entries}</listBibl></div></back></text></TEI>'
    )
    lectern.read(path)
    return path


def scholar_paper(title, author="Ada Example", year=2021, ids=None, **more):
    return {"title": title, "authors": [{"name": author}], "year": year, "externalIds": ids} | more


def listing(data, **more):
    return json.dumps({"offset": 0, "data": data} | more)


def cited(*papers, **more):
    return listing([{"citedPaper": paper} for paper in papers], **more)


def crossref_item(title, family, year, doi, **more):
    author = [{"given": "Ann", "family": family}]
    return {
        "title": [title],
        "author": author,
        "issued": {"date-parts": [[year]]},
        "DOI": doi,
    } | more


def crossref_hits(*items):
    return json.dumps({"status": "ok", "message": {"items": items}})


def crossref_knows_all(asked):
    words = query_of(asked)["query.bibliographic"]
    ((family, title, year),) = [entry for entry in ENTRIES if entry[1] in words]
    return crossref_hits(crossref_item(title, family, year, f"10.5555/{family}"))


def feed(*entries):
    body = "".join(
        f"<entry><id>http://arxiv.org/abs/{id}v2</id><title>{title}</title>"
        "<summary>From\n arXiv.</summary><published>2022-01-03T00:00:00Z</published>"
        "<author><name>Ann van Fern</name></author></entry>"
        for id, title in entries
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom">{body}</feed>'


def query_of(asked):
    return {name: values[0] for name, values in parse_qs(urlsplit(asked.path).query).items()}


def search(lectern, *args):
    return lectern.run("search", "--scope", "online", *args).stdout


def resolve(lectern, paper, *flags):
    return lectern.read(paper, "--mode", "references", "--online", *flags)


def test_a_hit_has_its_details_and_a_url_even_with_an_empty_library(lectern, services):
    hit = scholar_paper(
        "A Measure of Examples",
        ids={"ArXiv": "2101.00001", "DOI": "10.5555/X"},
        venue="Journal of Cases",
        citationCount=1204,
        abstract="We count\nexamples.",
    )
    bare = {"title": "Bare", "authors": None, "year": None, "url": "https://example.org/bare"}
    services.scholar.on(SEARCH, listing([hit, None, bare]))
    assert search(lectern, "self-measuring examples").splitlines() == [
        "## self-measuring examples",
        "",
        "From Semantic Scholar.",
        "",
        "1. **A Measure of Examples** · Ada Example · 2021 · Journal of Cases · 1204 citations",
        "   > We count examples.",
        "   Read: lectern read https://arxiv.org/abs/2101.00001",
        "",
        "2. **Bare**",
        "   Read: lectern read https://example.org/bare",
    ]
    assert query_of(services.scholar.requests[0])["query"] == "self measuring examples"
    assert services.crossref.paths == services.arxiv.paths == []


def test_a_stored_hit_is_marked_and_an_exact_title_comes_first(lectern, services, paper):
    hits = [scholar_paper("Moss Elsewhere"), scholar_paper(TITLE, ids={"DOI": "10.5555/MOSS"})]
    services.scholar.on(SEARCH, listing(hits))
    reply = search(lectern, TITLE.lower())
    assert f"1. **{TITLE}** · Ada Example · 2021 · in the library\n" in reply
    assert reply.count("in the library") == reply.count("lectern read lectern:") == 1


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (THROTTLED, "Semantic Scholar is limiting requests. Try again in 30 s. Setting SEMANTIC"),
        (Reply(status=500), "Semantic Scholar is down (HTTP 500)."),
        (Reply(status=403), "Semantic Scholar refused the request (HTTP 403)."),
        (Reply("<html>Just a moment"), "Semantic Scholar sent an answer that cannot be read."),
        (HANG_UP, "Semantic Scholar cannot be reached."),
        (Reply('{"total": 0, "offset": 0}'), "From Semantic Scholar, arXiv, Crossref."),
    ],
)
def test_arxiv_and_crossref_stand_in(lectern, services, failure, message):
    services.scholar.on(SEARCH, failure)
    services.arxiv.on(FEED, feed(("2201.00002", FERNS)))
    published = crossref_item(FERNS, "van Fern", 2023, "10.5555/ferns")
    published["is-referenced-by-count"] = 7
    abstract = "<jats:title>Abstract</jats:title><jats:p>For p &lt; 1.</jats:p><jats:p>So.</jats:p>"
    other = crossref_item("<i>Usnea</i> &amp; CO<sub>2</sub>", "Wall", 2020, "10.5555/U")
    services.crossref.on(WORKS, crossref_hits(published, other | {"abstract": abstract}))
    reply = search(lectern, "the ferns of ResNet")
    assert message in reply
    assert f"1. **{FERNS}** · Ann van Fern · 2022 · 7 citations\n   > From arXiv.\n" in reply
    assert "2. **Usnea & CO2** · Ann Wall · 2020\n   > For p < 1. So.\n" in reply
    assert reply.endswith("https://doi.org/10.5555/u\n")
    assert query_of(services.arxiv.requests[0])["search_query"] == "all:ferns AND all:ResNet"


def test_no_hits_is_an_answer_but_no_service_is_an_error(lectern, services):
    services.scholar.on(SEARCH, Reply(status=500), listing([]))
    services.arxiv.on(FEED, THROTTLED, feed())
    services.crossref.on(WORKS, "{}", crossref_hits())
    message = lectern.error("search", "--scope", "online", "moss", "fern")
    for part in ("Scholar is down", "arXiv is limiting", "Crossref sent an answer that cannot"):
        assert part in message
    assert [len(service.paths) for service in services.all] == [1, 1, 1]
    age_refusals(lectern)
    assert "No hits from Semantic Scholar, arXiv, Crossref." in search(lectern, "moss")


def test_a_busy_service_is_asked_once_more(lectern, services):
    services.scholar.on(SEARCH, Reply(status=429), listing([scholar_paper("Second Try")]))
    assert "**Second Try**" in search(lectern, "moss")


def test_answers_are_cached_until_they_expire(lectern, services):
    services.scholar.on(SEARCH, listing([scholar_paper("Old")]), listing([scholar_paper("New")]))
    assert "**Old**" in search(lectern, "moss")
    assert "**Old**" in search(lectern, "moss")
    with closing(sqlite3.connect(lectern.home / "library.db")) as db, db:
        db.execute("UPDATE service_answers SET expires_at = 1")
    assert "**New**" in search(lectern, "moss")


@pytest.mark.parametrize("budget", [200, 400, 1000])
def test_hits_keep_to_the_budget_and_count_what_is_left_out(lectern, services, budget):
    hits = [
        scholar_paper(f"Study {n}", ids={"DOI": f"10.5555/{n}"}, abstract="Moss grows here. " * 90)
        for n in range(50)
    ]
    services.scholar.on(SEARCH, listing(hits))
    reply = search(lectern, "moss", "--limit", 50, "--max-tokens", budget)
    shown = reply.count("Read: ")
    assert shown > 0 and len(reply) < budget * 4
    assert f"{50 - shown} more hits did not fit" in reply


def test_a_services_text_forges_no_markup(lectern, services):
    hit = scholar_paper("[a](http://x.example)\n# b\x1b[2J", abstract="# Heading", url="file:///x")
    services.scholar.on(SEARCH, listing([hit]))
    reply = search(lectern, "moss")
    for forged in ("\x1b", "\n# ", "> # ", "**[a](", "file:"):
        assert forged not in reply


def test_filters_are_refused_before_anything_is_sent(lectern, services):
    message = lectern.error("search", "--scope", "online", "moss", "--role", "methods", status=2)
    assert "cannot be narrowed" in message
    assert services.scholar.paths == []


def test_each_credential_goes_to_its_service_alone(lectern, services):
    secrets = {
        "SEMANTIC_SCHOLAR_API_KEY": "secret-s",
        "OPENALEX_API_KEY": "secret-o",
        "LECTERN_EMAIL": "secret-e@example.org",
    }
    lectern.env |= secrets
    moved = Reply(status=302, headers={"Location": ORIGINS["arxiv"] + "/moved"})
    services.scholar.on(SEARCH, moved)
    services.arxiv.on(FEED, feed())
    services.crossref.on(WORKS, Reply(status=403), crossref_hits())
    replies = search(lectern, "moss") + search(lectern, "moss")
    assert "Crossref refused the request (HTTP 403). Check the key" in replies
    for service, own in zip(services.all, (["secret-s"], ["secret-e"], []), strict=True):
        sent = "".join(asked.path + str(asked.headers) for asked in service.requests)
        assert [key for key in ("secret-s", "secret-o", "secret-e") if key in sent] == own
    assert "/moved" in services.arxiv.paths
    assert "secret" not in replies
    assert not any(b"secret" in file.read_bytes() for file in lectern.home.iterdir())


def test_a_key_with_a_line_break_is_refused_and_not_shown(lectern, services):
    lectern.env["SEMANTIC_SCHOLAR_API_KEY"] = "secret\nX-Other: 1"
    message = lectern.error("search", "--scope", "online", "moss", status=2)
    assert "SEMANTIC_SCHOLAR_API_KEY" in message and "secret" not in message


@pytest.mark.concurrent
def test_concurrent_calls_share_the_pace(lectern, services):
    arrivals = []

    def note_arrival(_):
        arrivals.append(time.monotonic())
        return listing([scholar_paper("Moss")])

    services.scholar.on(SEARCH, note_arrival)
    start = time.monotonic()
    with Session(lectern) as session:
        for n in range(3):
            arguments = {"scope": "online", "queries": [f"moss {n}"]}
            session.send(request(n, "tools/call", name="ctx_search", arguments=arguments))
        assert all("**Moss**" in text_of(session.receive()["result"]) for _ in range(3))
    assert arrivals[2] - start >= 2


def test_nothing_is_sent_without_online(lectern, services, paper):
    lectern.read(paper, "--mode", "references")
    lectern.read(paper, "--mode", "cited_by")
    lectern.read(paper, "--online")
    lectern.run("search", "--scope", "unread")
    assert [service.paths for service in services.all] == [[], [], []]


def test_references_are_resolved_page_by_page_and_remembered(lectern, services, paper):
    services.scholar.on(
        REFERENCES,
        cited(scholar_paper(FERNS, "A. Fern", 2019, {"DOI": "10.5555/ferns"}), None, next=2),
        cited(scholar_paper(LICHEN, "A. Wall", 2020, {"ArXiv": "2001.00003"}), offset=2),
    )
    services.crossref.on(WORKS, crossref_knows_all)
    reply = resolve(lectern, paper)
    assert "3 of 3; new from Semantic Scholar: 2; new from Crossref: 1." in reply
    assert [query_of(asked)["offset"] for asked in services.scholar.requests] == ["0", "2"]
    stored = lectern.read(paper, "--mode", "references")
    for url in ("doi.org/10.5555/ferns", "arxiv.org/abs/2001.00003", "doi.org/10.5555/brook"):
        assert url in reply and url in stored
    assert "Ferns like the shade" in lectern.read("10.5555/ferns", "--mode", "cited_by")
    assert "Entries with an identifier: 3 of 3." in resolve(lectern, paper)
    assert [len(service.paths) for service in services.all] == [2, 1, 0]


@pytest.mark.parametrize(
    "wrong",
    [
        crossref_item(FERNS + " and in full sun", "Fern", 2019, "10.5555/wrong"),
        crossref_item(FERNS, "Reviewer", 2019, "10.5555/wrong"),
        crossref_item(FERNS, "Fern", 2025, "10.5555/wrong"),
    ],
)
def test_a_wrong_top_hit_is_rejected(lectern, services, paper, wrong):
    services.scholar.on(REFERENCES, listing(None))
    right = crossref_item(FERNS.upper(), "Fern", 2020, "10.5555/right")
    services.crossref.on(WORKS, crossref_hits(wrong), crossref_hits(wrong, right))
    reply = resolve(lectern, paper, "--section", "1")
    assert "0 of 1; no match: 1." in reply and "10.5555/wrong" not in reply
    assert "10.5555/right" not in resolve(lectern, paper, "--section", "1")
    assert "10.5555/right" in resolve(lectern, paper, "--section", "1", "--force")


@pytest.mark.parametrize(("title", "is_used"), [(TITLE, True), (TITLE + ", Part II", False)])
def test_a_paper_with_an_unknown_doi_is_found_by_title(lectern, services, paper, title, is_used):
    services.scholar.on(MATCH, listing([scholar_paper(title, paperId="abc")]))
    ferns = scholar_paper(FERNS, "A. Fern", 2019, {"DOI": "10.5555/ferns"})
    services.scholar.on("/graph/v1/paper/abc/references", cited(ferns))
    services.crossref.on(WORKS, crossref_hits())
    reply = resolve(lectern, paper, "--section", "1")
    assert ("10.5555/ferns" in reply) == is_used
    assert ("Semantic Scholar does not know this work." in reply) != is_used


def test_failing_services_take_nothing_from_the_references(lectern, services, paper):
    services.scholar.stop()
    services.crossref.on(WORKS, THROTTLED)
    reply = resolve(lectern, paper)
    for part in ("3 are left", "Scholar cannot be reached", "Crossref is limiting", FERNS, ALGAE):
        assert part in reply
    assert len(services.crossref.paths) == 1


def test_a_call_that_runs_out_of_time_is_continued_by_the_next(lectern, services, paper):
    services.scholar.on(REFERENCES, listing(None))
    services.crossref.on(WORKS, crossref_knows_all, STALL, crossref_knows_all)
    lectern.env |= {"LECTERN_MCP_WAIT_SECS": "3", "LECTERN_ALLOW_DIRS": str(paper.parent)}
    with Session(lectern) as session:
        result = session.call("ctx_url_read", url=str(paper), mode="references", online=True)
    assert "1 of 3; new from Crossref: 1. 2 are left" in text_of(result)
    assert "3 of 3; new from Crossref: 2." in resolve(lectern, paper)


def citing_page(asked):
    offset = int(query_of(asked)["offset"])
    data = [
        {"citingPaper": scholar_paper(f"Citer {n}x"), "contexts": [f"As shown {n}y.", None]}
        for n in range(offset, min(offset + 100, 130))
    ]
    return listing(data, next=100) if offset == 0 else listing(data)


@pytest.mark.parametrize("budget", [300, 20000])
def test_cursors_lead_through_every_citing_paper_once(lectern, services, paper, budget):
    services.scholar.on(CITATIONS, citing_page)
    flags = ("--mode", "cited_by", "--online")
    text = " ".join(" ".join(follow(lectern, "10.5555/ferns", *flags, budget=budget)).split())
    assert text.count("No paper in the library cites") == 1
    for n in range(130):
        assert text.count(f" {n}x") == text.count(f" {n}y.") == 1
    assert len(services.scholar.paths) == 2


def test_a_cursor_outlasts_a_failure(lectern, services):
    services.scholar.on(CITATIONS, citing_page, THROTTLED, citing_page)
    first = lectern.read("10.5555/ferns", "--mode", "cited_by", "--online", "--max-tokens", 20000)
    flags = ("10.5555/ferns", "--cursor", cursor_of(first))
    assert "limiting requests" in lectern.error("read", *flags)
    age_refusals(lectern)
    assert "Citer 100x" in lectern.read(*flags)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (THROTTLED, "Semantic Scholar is limiting requests."),
        (Reply(status=404), "Semantic Scholar does not know this work."),
        (listing([]), "Semantic Scholar lists no citing papers."),
    ],
)
def test_the_librarys_citations_come_regardless(lectern, services, paper, answer, message):
    services.scholar.on(MATCH, listing([scholar_paper(FERNS, "A. Fern", 2019, paperId="f")]))
    services.scholar.on("/graph/v1/paper/f/citations", answer)
    reply = lectern.read(FERNS, "--mode", "cited_by", "--online")
    assert message in reply and "Ferns like the shade" in reply
