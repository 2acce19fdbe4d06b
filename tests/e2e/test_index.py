"""ctx_fetch_and_index and `lectern add`: statuses, previews, labels, the cache and the pipeline."""

import json
import os
import pty
import re
import signal
import sqlite3
import subprocess
import threading
from contextlib import closing, suppress

import pytest

from support import pdfs
from support.mcp import PATIENCE, Session, error_of, official_client, request, text_of
from support.program import EXAMPLE, PROGRAM
from support.servers import STALL, TEI, Reply

TOOL = "ctx_fetch_and_index"
DAY_MS = 24 * 60 * 60 * 1000
CPUS = len(os.sched_getaffinity(0))
CHARACTERS_A_TOKEN = 6  # generous: the filler's words are common ones


def page(title, *paragraphs, heading="Details", **headers):
    opening, *rest = paragraphs or [pdfs.prose(title)]
    body = "".join(f"<p>{paragraph}</p>" for paragraph in rest or [pdfs.prose(heading)])
    html = (
        f"<!doctype html><title>{title}</title><article><h1>{title}</h1><p>{opening}</p>"
        f"<h2>{heading}</h2>{body}</article>"
    )
    return Reply(html, headers={"Content-Type": "text/html"} | headers)


def items(reply):
    """(status, text) for each item of a reply's list, which must be numbered in order."""
    found = re.findall(r"^(\d+)\. (\w+): (.*(?:\n   .*)*)", reply, re.M)
    assert [int(number) for number, _, _ in found] == list(range(1, len(found) + 1))
    return [(status, text) for _, status, text in found]


def statuses(reply):
    return [status for status, _ in items(reply)]


def added(lectern, *args, **options):
    """The sorted statuses that `lectern add` prints."""
    lines = lectern.run("add", *args, **options).stdout.splitlines()
    return sorted(line.split()[0] for line in lines)


def labels(lectern):
    lines = lectern.run("list", "--format", "json").stdout.splitlines()
    return {document["title"]: document["labels"] for document in map(json.loads, lines)}


def sql(lectern, statement):
    with closing(sqlite3.connect(lectern.home / "library.db")) as db, db:
        return db.execute(statement).fetchall()


def notes(folder, *names):
    for name in names:
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# {path.stem}\n\nA note called {name}.\n")


class Crowd:
    """Wraps replies to count the requests that are served at once. The first waits until `expected`
    have gathered, and then a moment longer for any that should not come."""

    def __init__(self, expected):
        self.expected = expected
        self.inside = self.most = 0
        self.open = False
        self.changed = threading.Condition()

    def __call__(self, reply):
        def answer(_):
            with self.changed:
                self.inside += 1
                self.most = max(self.most, self.inside)
                self.changed.notify_all()
                self.changed.wait_for(lambda: self.open or self.most >= self.expected, 30)
                self.changed.wait_for(lambda: self.open or self.most > self.expected, 0.3)
                self.open = True
                self.inside -= 1
            return reply

        return answer


def held(release, reply):
    return lambda _: release.wait(PATIENCE) and reply


def test_each_source_has_a_status_in_input_order(lectern, server):
    moss = server.on("/moss", page("Moss", "Moss grows on stones. " + pdfs.prose(1)))
    requests = [
        {"url": server.on("/paper.pdf", pdfs.paper()), "source": "papers"},
        {"url": server.url("/gone")},
        {"url": moss, "source": "plants"},
        {"url": "no such thing"},
        {"url": moss + "#details", "source": "green"},
    ]
    with Session(lectern) as session:
        first = text_of(session.call(TOOL, requests=requests, url=server.url("/ignored")))
        again = text_of(session.call(TOOL, requests=json.dumps(requests)))
    assert first.startswith("5 sources: 3 indexed, 2 failed.\n")
    assert statuses(first) == ["indexed", "failed", "indexed", "failed", "indexed"]
    texts = [text for _, text in items(first)]
    assert "A Study of Moss on Stones (paper" in texts[0] and "engine layout" in texts[0]
    assert "HTTP 404" in texts[1]
    assert texts[2].startswith(f'url="{moss}" source="plants"')
    assert "Preview: Moss grows on stones." in texts[2]
    assert statuses(again) == ["cached", "failed", "cached", "failed", "cached"]
    assert [text for _, text in items(again)] == texts
    assert sorted(server.paths) == ["/gone", "/gone", "/moss", "/paper.pdf"]
    assert labels(lectern) == {"A Study of Moss on Stones": ["papers"], "Moss": ["green", "plants"]}


def test_a_preview_is_never_the_body(lectern, server):
    paragraphs = [pdfs.prose(seed) for seed in range(30)] + ["The closing words."]
    urls = [server.on(f"/{n}", page(f"Page {n} " + "long " * 60, *paragraphs)) for n in range(100)]
    with Session(lectern) as session:
        alone = text_of(session.call(TOOL, url=urls[0]))
        batch = text_of(session.call(TOOL, requests=urls, concurrency=8))
        assert "limit of 100" in error_of(session.call(TOOL, requests=[*urls, urls[0]]))
    ((_, preview),) = items(alone)
    assert "Sections: Details" in preview and paragraphs[0][:40] in preview
    assert 600 < len(preview) < 300 * CHARACTERS_A_TOKEN
    assert statuses(batch) == ["cached"] + ["indexed"] * 99
    assert max(len(text) for _, text in items(batch)) < 80 * CHARACTERS_A_TOKEN
    assert "closing words" not in alone + batch


def test_a_preview_starts_where_the_substance_does(lectern, server):
    byline = "# Moss\n\nAda Example, 3 May\n\n"
    urls = [
        server.on("/post.md", byline + "Moss is soft."),
        server.on("/study.md", byline + "Open access.\n\n## Abstract\n\nMoss is soft."),
    ]
    with Session(lectern) as session:
        reply = text_of(session.call(TOOL, requests=urls))
    assert reply.count("Preview: Moss is soft.") == 2


def test_wrong_calls_are_errors(lectern, server):
    with Session(lectern) as session:
        assert "Give url, or requests" in error_of(session.call(TOOL, requests=[]))
        assert "HTTP 404" in error_of(session.call(TOOL, url=server.url("/gone")))
        assert "ttl" in error_of(session.call(TOOL, url=server.url("/"), ttl=-1))
        assert "shorter" in error_of(session.call(TOOL, url=server.url("/"), source="x" * 300))
        assert "LECTERN_ALLOW_DIRS" in error_of(session.call(TOOL, url=str(EXAMPLE)))
    assert "--from" in lectern.error("add", status=2)
    assert "concurrency" in lectern.error("add", EXAMPLE, "--concurrency", "many", status=2)


def test_a_url_that_cannot_be_shown_reads_on_by_handle(lectern, server):
    server.on("/p", page("Moss"))
    urls = [server.url("/p?" + "a1=b2&" * 80), f"http://me:secret@{server.host}/p"]
    with Session(lectern) as session:
        reply = text_of(session.call(TOOL, requests=[*urls, f"http://me:secret@{server.host}/no"]))
        assert "secret" not in reply
        for _, text in items(reply)[:2]:
            handle = re.match(r'url="(lectern:\w+)"', text)[1]
            assert text_of(session.call("ctx_url_read", url=handle)).startswith("# Moss")


def test_the_cache_window(lectern, server):
    def answer(request):
        return Reply(status=304) if request.headers["If-None-Match"] else page("Moss", ETag='"1"')

    url = server.on("/moss", answer)
    assert added(lectern, url) == ["indexed"]
    sql(lectern, "UPDATE sources SET checked_at = checked_at - 60000")
    assert added(lectern, url) == ["cached"]
    assert len(server.requests) == 1
    assert added(lectern, url, "--ttl", 30000) == ["cached"]
    assert added(lectern, url, "--ttl", 0) == ["indexed"]
    assert added(lectern, url, "--force") == ["indexed"]
    assert [r.headers["If-None-Match"] for r in server.requests] == [None, '"1"', None, None]

    server.stop()
    sql(lectern, f"UPDATE sources SET checked_at = checked_at - {2 * DAY_MS}")
    with Session(lectern) as session:
        ((status, text),) = items(text_of(session.call(TOOL, url=url)))
    assert status == "cached" and "may be stale" in text
    assert added(lectern, url, "--ttl", 0, status=1) == ["failed"]


def test_labels_are_added_on_a_hit_and_follow_a_source(lectern, server):
    url = server.on("/news", page("Monday"), page("Tuesday"))
    for label in ("news", "daily notes", "NEWS"):
        added(lectern, url, "--source", label)
    assert labels(lectern) == {"Monday": ["daily notes", "news"]}
    lectern.read(url, "--force")
    assert labels(lectern) == {"Tuesday": ["daily notes", "news"]}
    assert "[daily notes]  [news]" in lectern.run("list").stdout


@pytest.mark.parametrize("asked", [1, 2, 8])
@pytest.mark.concurrent
def test_downloads_are_bounded(lectern, server, asked):
    crowd = Crowd(min(asked, CPUS, 4))
    urls = [server.on(f"/{n}", crowd(page(f"Page {n}"))) for n in range(10)]
    assert added(lectern, *urls, "--concurrency", asked) == ["indexed"] * 10
    assert crowd.most == crowd.expected


@pytest.mark.concurrent
def test_arxiv_is_asked_one_request_at_a_time_across_calls(lectern, server):
    lectern.env["LECTERN_MIRRORS"] = f"https://arxiv.org={server.origin}"
    crowd = Crowd(1)
    ids = [f"2401.0000{n}v1" for n in range(4)]
    for id in ids:
        server.on(f"/pdf/{id}", crowd(pdfs.paper(title=f"A Study of Paper {id}")))
    calls = [(TOOL, {"requests": ids[:3], "concurrency": 8}), ("ctx_url_read", {"url": ids[3]})]
    with Session(lectern) as session:
        for number, (name, arguments) in enumerate(calls):
            session.send(request(number, "tools/call", name=name, arguments=arguments))
        replies = {reply["id"]: text_of(reply["result"]) for reply in session.finish()}
    assert statuses(replies[0]) == ["indexed"] * 3
    assert (crowd.most, len(server.requests)) == (1, 4)


@pytest.mark.concurrent
def test_any_host_is_asked_a_few_requests_at_a_time(lectern, server):
    crowd = Crowd(4)
    with Session(lectern) as session:
        for n in range(6):
            url = server.on(f"/{n}", crowd(page(f"Page {n}")))
            session.send(request(n, "tools/call", name="ctx_url_read", arguments={"url": url}))
        assert len([text_of(reply["result"]) for reply in session.finish()]) == 6
    assert crowd.most == 4


@pytest.mark.concurrent
def test_waiting_for_grobid_holds_up_no_download_or_parse(lectern, server, grobid):
    count = min(CPUS + 2, 16)
    release = threading.Event()
    grobid.answer(held(release, TEI))
    urls = [server.on(f"/{n}.pdf", pdfs.paper(title=f"A Study of Moss {n}")) for n in range(count)]
    urls[-1] = server.on("/last", page("Last"))
    command = [PROGRAM, "add", *urls]
    with subprocess.Popen(command, env=lectern.env, stdout=subprocess.PIPE, text=True) as process:
        assert "Last" in process.stdout.readline()
        with Session(lectern) as session:  # the library is not locked meanwhile
            assert statuses(text_of(session.call(TOOL, url=urls[-1]))) == ["cached"]
        release.set()
        assert len(process.stdout.readlines()) == count - 1
    assert process.returncode == 0
    assert sql(lectern, "SELECT count(*) FROM parses WHERE engine = 'grobid'") == [(count - 1,)]


@pytest.mark.concurrent
def test_slow_work_is_pending_and_goes_on(lectern, server):
    lectern.env["LECTERN_MCP_WAIT_SECS"] = "1"
    release = threading.Event()
    quick = server.on("/quick", page("Quick"))
    slow = [server.on(f"/{n}", held(release, page(f"Slow {n}"))) for n in range(2)]
    added(lectern, quick)
    with Session(lectern) as session:
        first = text_of(session.call(TOOL, requests=[*slow, quick], source="late"))
        assert statuses(first) == ["pending", "pending", "cached"]
        assert "same call again" in first
        assert statuses(text_of(session.call(TOOL, url=slow[0]))) == ["pending"]
        release.set()
        for _ in range(PATIENCE):
            later = text_of(session.call(TOOL, requests=[*slow, quick], source="late"))
            if "pending" not in statuses(later):
                break
    assert "Slow 0" in later and "Slow 1" in later
    assert sorted(server.paths) == ["/0", "/1", "/quick"]
    assert labels(lectern) == {"Quick": ["late"], "Slow 0": ["late"], "Slow 1": ["late"]}


@pytest.mark.concurrent
def test_the_server_ends_with_a_batch_under_way(lectern, server):
    lectern.env["LECTERN_MCP_WAIT_SECS"] = "1"
    urls = [server.on(f"/{n}", STALL) for n in range(20)]
    with Session(lectern) as session:
        assert statuses(text_of(session.call(TOOL, requests=urls))) == ["pending"] * 20
    assert labels(lectern) == {}


def test_an_interrupted_add_resumes(lectern, server, tmp_path):
    notes(tmp_path, "a.md", "b.md")
    asked = threading.Event()
    url = server.on("/slow", lambda _: asked.set() or STALL, page("Slow"))
    sources = [tmp_path / "a.md", url, tmp_path / "b.md"]
    command = [PROGRAM, "add", *sources]
    with subprocess.Popen(command, env=lectern.env, stdout=subprocess.PIPE, text=True) as process:
        assert [process.stdout.readline().split()[0] for _ in range(2)] == ["indexed"] * 2
        assert asked.wait(PATIENCE)
        process.send_signal(signal.SIGTERM)
    assert added(lectern, *sources) == ["cached", "cached", "indexed"]


def test_folders_are_read_recursively(lectern, tmp_path):
    folder = tmp_path / "my notes"
    notes(folder, "a.md", "deep/er/b.TXT", ".hidden/c.md", "picture.png")
    notes(folder, *(f"many/n{n}.md" for n in range(120)))
    (folder / "deep" / "loop").symlink_to(folder)
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    done = lectern.run("add", folder, status=1)
    assert f"failed   {folder}/broken.pdf" in done.stdout.splitlines()
    assert "skipped 1 file of other types" in done.stderr
    assert done.stderr.endswith("123 sources: 122 indexed, 1 failed.\n")
    assert "\x1b" not in done.stderr
    (tmp_path / "empty").mkdir()
    assert "has no PDF" in lectern.run("add", tmp_path / "empty", status=1).stderr


def test_a_forced_engine_is_used(lectern):
    added(lectern, EXAMPLE, "--engine", "flat")
    assert sql(lectern, "SELECT engine FROM parses") == [("flat",)]


LIST = """# My reading

  a.md  \t
"with space.md"
- 'sub/b.md',
2. sub\\c.md   # the third
// and from the web
[A page]({url}) is good
<{url}>
“é.md”\tanother column
- d #1.md
---
"""


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [
        ("utf-8", "\n"),
        ("utf-8-sig", "\r\n"),
        ("utf-16", "\r\n"),
        ("cp1252", "\r\n"),
        ("utf-8", "\r"),
    ],
)
def test_lists_as_people_write_them(lectern, server, tmp_path, encoding, newline):
    notes(tmp_path, "a.md", "with space.md", "sub/b.md", "sub/c.md", "é.md", "d #1.md")
    text = LIST.format(url=server.on("/p", page("Page"))).replace("\n", newline)
    (tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert added(lectern, "--from", tmp_path / "list.txt", cwd="/") == ["indexed"] * 8
    assert set(labels(lectern)) == {"a", "with space", "b", "c", "é", "d #1", "Page"}
    assert added(lectern, "--from=-", stdin=text.encode(encoding), cwd=tmp_path) == ["cached"] * 8


def test_what_is_no_list_is_refused(lectern, tmp_path):
    assert "leave out --from" in lectern.error("add", "--from", EXAMPLE)
    assert "names no sources" in lectern.error("add", "--from", "-", stdin=b"# nothing\n\n")
    assert "missing.txt" in lectern.error("add", "--from", tmp_path / "missing.txt")


def test_a_terminal_gets_a_progress_bar(lectern, tmp_path):
    notes(tmp_path, "a.md", "b.md")
    ours, theirs = pty.openpty()
    command = [PROGRAM, "add", tmp_path / "a.md", tmp_path / "b.md"]
    subprocess.run(command, env=lectern.env, stdout=subprocess.PIPE, stderr=theirs, check=True)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
        while chunk := terminal.read(4096):
            shown += chunk
    assert re.search(rb"\[#+\] 2/2\r\x1b\[Klectern: 2 sources", shown)


def test_index_search_and_read_on_through_the_official_client(lectern, server):
    kiln = "A bisque firing stops at 1,000 degrees, which leaves the clay porous."
    payload = {"buoys": [{"name": "Skerry", "remark": "The anemometer iced over in January."}]}
    pages = {
        "pottery": page("Kilns", pdfs.prose(1), kiln, pdfs.prose(2), heading="First firing"),
        "bees": page("Hives", pdfs.prose(3), "A colony swarms in May.", pdfs.prose(4)),
        "bread": page("Ovens", pdfs.prose(5), "Steam makes the crust shine.", pdfs.prose(6)),
    }
    requests = [{"url": server.on(f"/{name}", pages[name]), "source": name} for name in pages]
    requests += [
        {"url": server.url("/gone"), "source": "lost"},
        {"url": server.on("/buoys.json", json.dumps(payload)), "source": "weather"},
        {"url": server.on("/paper.pdf", pdfs.paper()), "source": "papers"},
    ]
    calls = [
        (TOOL, {"requests": requests, "concurrency": 4}),
        ("ctx_search", {"queries": ["bisque firing", "iced anemometer"], "limit": 1}),
        ("ctx_search", {"queries": ["bisque colony"], "source": "bees"}),
    ]
    indexed, found, narrowed = official_client(lectern, calls)["results"]
    assert statuses(text_of(indexed)) == ["indexed"] * 3 + ["failed"] + ["indexed"] * 2
    assert any(note["message"].endswith("of 6 sources done") for note in indexed["progress"])
    assert "swarms" in text_of(narrowed) and "porous" not in text_of(narrowed)
    assert "porous" in text_of(found) and "January" in text_of(found)

    def read_on(reply):
        lines = [line for line in reply.splitlines() if 'url="' in line]
        return [dict(re.findall(r'\b(url|section|pages)="([^"]*)"', line)) for line in lines]

    hits, previews = read_on(text_of(found)), read_on(text_of(indexed))
    assert (len(hits), len(previews)) == (2, 5)
    reads = official_client(lectern, [("ctx_url_read", each) for each in hits + previews])
    texts = [text_of(result) for result in reads["results"]]
    assert hits[0]["section"] == "First firing" and kiln in texts[0]
    assert "The anemometer iced over in January." in texts[1]
    assert texts[-1].startswith("# A Study of Moss on Stones")
    assert len(server.requests) == 6
