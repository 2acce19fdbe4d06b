"""Downloads, against loopback servers: redirects, limits, retries, the guard, proxies, mirrors."""

import base64
import gzip
import io
import ssl
import subprocess
import time
from email.utils import formatdate

import pytest
from reportlab.pdfgen.canvas import Canvas

from support.servers import HANG_UP, STALL, Reply, Server, redirect

MIB = 1024 * 1024
WORDS = "These words came over the wire."


def pdf(text=WORDS):
    out = io.BytesIO()
    canvas = Canvas(out, invariant=True, pageCompression=0)
    canvas.drawString(72, 720, text)
    canvas.save()
    return out.getvalue()


PDF = pdf()


def gzipped(body):
    return Reply(gzip.compress(body, 1), headers={"Content-Encoding": "gzip"})


@pytest.fixture
def other():
    """A second server, which the program is not allowed to reach."""
    with Server() as running:
        yield running


def allow(lectern, host):
    lectern.env["LECTERN_ALLOW_HOSTS"] += f",{host}"


def test_a_download_says_who_asks(lectern, server):
    assert WORDS in lectern.read(server.on("/a.pdf", PDF) + "#anchor")
    (request,) = server.requests
    assert request.path == "/a.pdf"
    assert request.headers["User-Agent"].startswith("lectern/")


def test_bytes_decide_the_type(lectern, server):
    url = server.on("/page.html", Reply(PDF, headers={"Content-Type": "text/html"}))
    assert WORDS in lectern.read(url)


def test_html_at_a_pdf_url_is_not_stored_as_the_paper(lectern, server):
    page = "<!DOCTYPE html><html><body>Checking your browser</body></html>"
    url = server.on("/a.pdf", Reply(page, headers={"Content-Type": "application/pdf"}), PDF)
    assert "HTML" in lectern.error("read", url)
    assert WORDS in lectern.read(url)


def test_compression_is_undone(lectern, server):
    assert WORDS in lectern.read(server.on("/a.pdf", gzipped(PDF)))
    assert "gzip" in server.requests[0].headers["Accept-Encoding"]


def test_damaged_compression_is_an_error(lectern, server):
    url = server.on("/a.pdf", Reply(PDF, headers={"Content-Encoding": "gzip"}))
    assert "cannot be read" in lectern.error("read", url)


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirect_is_followed_on_the_same_connection(lectern, server, status):
    server.on("/files/my%20paper.pdf", PDF)
    assert WORDS in lectern.read(server.on("/go/a", redirect("../files/my paper.pdf", status)))
    assert len({request.client_port for request in server.requests}) == 1


def test_ten_redirects_are_the_limit(lectern, server):
    server.on("/0", PDF)
    for step in range(1, 12):
        server.on(f"/{step}", redirect(f"/{step - 1}"))
    assert "10 redirects" in lectern.error("read", server.url("/11"))
    assert WORDS in lectern.read(server.url("/10"))


def test_a_cookie_lasts_for_one_chain_of_redirects(lectern, server):
    challenge = Reply(status=302, headers={"Location": "/a.pdf", "Set-Cookie": "seen=1"})
    url = server.on("/a.pdf", lambda request: PDF if request.headers["Cookie"] else challenge)
    assert WORDS in lectern.read(url)
    lectern.read(url, "--force")
    assert [request.headers["Cookie"] for request in server.requests] == [None, "seen=1"] * 2


def test_a_password_stays_with_its_origin(lectern, server, other):
    allow(lectern, other.host)
    server.on("/a", redirect("/b"))
    server.on("/b", redirect(other.on("/c", PDF)))
    assert "sesame" not in lectern.read(f"http://ada:sesame@{server.host}/a")
    login = "Basic " + base64.b64encode(b"ada:sesame").decode()
    assert [request.headers["Authorization"] for request in server.requests] == [login, login]
    assert other.requests[0].headers["Authorization"] is None


@pytest.mark.parametrize(
    ("status", "words"),
    [(404, "not found"), (403, "forbidden"), (500, "Try again later"), (304, "no document")],
)
def test_a_failure_is_explained_and_not_remembered(lectern, server, status, words):
    url = server.on("/a.pdf", Reply(status=status), PDF)
    message = lectern.error("read", url)
    assert f"HTTP {status}" in message and words in message
    assert WORDS in lectern.read(url)


def test_a_server_that_is_down(lectern, server):
    server.stop()
    assert f"Could not connect to {server.host}" in lectern.error("read", server.url("/a.pdf"))


@pytest.mark.parametrize(
    "reply", [STALL, Reply(PDF[:100], headers={"Content-Length": len(PDF)}, then="stall")]
)
def test_a_stalled_download_times_out(lectern, server, reply):
    message = lectern.error("read", server.on("/a.pdf", reply), "--timeout-secs", 1)
    assert "timed out after 1 s" in message


def test_one_deadline_covers_all_redirects(lectern, server):
    def slowly(_):
        time.sleep(0.4)
        return redirect("/a")

    assert "timed out" in lectern.error("read", server.on("/a", slowly), "--timeout-secs", 1)
    assert len(server.requests) <= 3


@pytest.mark.parametrize(
    "failure",
    [Reply(status=502), HANG_UP, Reply(PDF[:99], headers={"Content-Length": 999}, then="close")],
)
def test_a_passing_failure_is_retried(lectern, server, failure):
    assert WORDS in lectern.read(server.on("/a.pdf", failure, PDF))


def test_retries_end(lectern, server):
    assert "HTTP 503" in lectern.error("read", server.on("/a.pdf", Reply(status=503)))
    assert len(server.requests) == 3


def test_retry_after_is_waited_out(lectern, server):
    asked = []

    def throttled(_):
        asked.append(time.monotonic())
        too_soon = asked[-1] - asked[0] < 0.99
        return Reply(status=429, headers={"Retry-After": 1}) if too_soon else PDF

    assert WORDS in lectern.read(server.on("/a.pdf", throttled))
    assert len(asked) == 2


@pytest.mark.parametrize(
    "wait", [3600, formatdate(time.time() + 7200, usegmt=True)], ids=["seconds", "date"]
)
def test_a_wait_past_the_deadline_is_reported_instead(lectern, server, wait):
    url = server.on("/a.pdf", Reply(status=429, headers={"Retry-After": wait}))
    assert "Try again in" in lectern.error("read", url)
    assert len(server.requests) == 1


@pytest.mark.parametrize(("start", "limit"), [(b"%PDF-1.7\n", 100), (b"plain text", 20)])
def test_sizes_count_after_decompression(lectern, server, start, limit):
    message = lectern.error("read", server.on("/a", gzipped(start + b" " * limit * MIB)))
    assert "too large" in message and f"{limit} MiB" in message


def test_an_announced_size_is_refused_without_waiting_for_it(lectern, server):
    reply = Reply(PDF, headers={"Content-Length": 100 * MIB + 1}, then="stall")
    assert "too large" in lectern.error("read", server.on("/a.pdf", reply))


def test_a_pdf_may_be_larger_than_other_documents(lectern, server):
    padded = PDF + b"\n" * 21 * MIB + PDF[PDF.rindex(b"startxref") :]
    assert WORDS in lectern.read(server.on("/a.pdf", padded))


@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "2130706433", "0177.0.0.1", "0x7f.1", "[::ffff:127.0.0.1]"]
)
def test_the_guard_refuses_loopback_however_spelled(lectern, other, host):
    message = lectern.error("read", f"http://{host}:{other.server_port}/a.pdf")
    assert "loopback" in message and "LECTERN_ALLOW_HOSTS" in message
    assert other.requests == []


def test_the_guard_watches_redirects(lectern, server, other):
    message = lectern.error("read", server.on("/a", redirect(other.on("/b", PDF))))
    assert f"Refused to connect to {other.host}" in message
    assert other.requests == []


def test_a_redirect_cannot_lead_to_a_file(lectern, server, tmp_path):
    (tmp_path / "a.pdf").write_bytes(PDF)
    url = server.on("/a", redirect((tmp_path / "a.pdf").as_uri()))
    assert "no http or https URL" in lectern.error("read", url)


def test_the_guard_holds_for_a_connection_that_is_already_open(lectern, server, other):
    lectern.env["LECTERN_MIRRORS"] = f"https://papers.test={other.origin}"
    other.on("/a", redirect(server.on("/b", redirect(other.on("/c", PDF)))))
    assert "Refused" in lectern.error("read", "https://papers.test/a")
    assert other.paths == ["/a"]


def test_grobid_s_address_is_no_source(lectern, grobid):
    assert "Refused" in lectern.error("read", grobid.on("/a.pdf", PDF))


@pytest.mark.parametrize("variable", ["http_proxy", "HTTP_PROXY", "all_proxy"])
def test_a_proxy_is_used(lectern, other, variable):
    lectern.env |= {variable: other.origin, "LECTERN_ALLOW_HOSTS": "papers.test"}
    other.on("http://papers.test/a.pdf", PDF)
    assert WORDS in lectern.read("http://papers.test/a.pdf")


def test_a_proxy_that_refuses_a_tunnel(lectern, other):
    lectern.env |= {"https_proxy": other.origin, "LECTERN_ALLOW_HOSTS": "papers.test"}
    other.on("papers.test:443", Reply(status=403))
    message = lectern.error("read", "https://papers.test/a.pdf")
    assert "through the proxy" in message and "403" in message


def test_loopback_goes_around_the_proxy(lectern, server, other):
    lectern.env["http_proxy"] = other.origin
    assert WORDS in lectern.read(server.on("/a.pdf", PDF))
    assert other.requests == []


def test_the_guard_judges_an_address_before_the_proxy_gets_it(lectern, server, other):
    lectern.env["http_proxy"] = server.origin
    assert "loopback" in lectern.error("read", f"http://[::ffff:127.0.0.1]:{other.server_port}/a")
    assert server.requests == other.requests == []


def test_no_proxy_is_obeyed(lectern, server, other):
    host = f"[::ffff:127.0.0.1]:{server.server_port}"
    allow(lectern, host)
    lectern.env["http_proxy"] = other.origin
    server.on("/a.pdf", PDF)
    assert "HTTP 404" in lectern.error("read", f"http://{host}/a.pdf")
    lectern.env["no_proxy"] = f"example.test, {host}"
    assert WORDS in lectern.read(f"http://{host}/a.pdf")
    assert len(other.requests) == 1


def test_certificates_are_verified(lectern, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Server(tls) as secure:
        lectern.env["LECTERN_ALLOW_HOSTS"] = secure.host
        url = secure.on("/a.pdf", PDF)
        assert "is not trusted" in lectern.error("read", url)
        lectern.env["SSL_CERT_FILE"] = str(certificate)
        assert WORDS in lectern.read(url)


@pytest.fixture
def arxiv(lectern, other):
    lectern.env["LECTERN_MIRRORS"] = f"https://arxiv.org={other.origin}/mirror"
    return other


def test_every_arxiv_spelling_is_one_download(lectern, arxiv):
    arxiv.on("/mirror/pdf/2401.00001", PDF)
    for spelling in (
        "2401.00001",
        "arXiv:2401.00001",
        "https://arxiv.org/abs/2401.00001",
        "https://arxiv.org/pdf/2401.00001.pdf",
        "10.48550/arXiv.2401.00001",
        "https://doi.org/10.48550/arXiv.2401.00001",
    ):
        assert lectern.export(spelling)["url"] == "https://arxiv.org/pdf/2401.00001"
    assert len(arxiv.requests) == 1


def test_arxiv_versions_are_kept_apart(lectern, arxiv):
    arxiv.on("/mirror/pdf/hep-th/9901001v1", pdf("The first draft of this work."))
    arxiv.on("/mirror/pdf/hep-th/9901001v2", pdf("The second draft of this work."))
    for _ in range(2):
        assert "first draft" in lectern.read("hep-th/9901001v1")
        assert "second draft" in lectern.read("arXiv:hep-th/9901001v2")
    assert len(arxiv.requests) == 2


@pytest.mark.parametrize("location", ["{}/mirror/moved", "/mirror/moved", "/moved", "../moved"])
def test_a_mirror_s_redirect_stays_in_the_mirror(lectern, arxiv, location):
    arxiv.on("/mirror/pdf/2401.00001", redirect(location.format(arxiv.origin)))
    assert "https://arxiv.org/moved answered HTTP 404" in lectern.error("read", "2401.00001")
    assert arxiv.paths[1] == "/mirror/moved"
