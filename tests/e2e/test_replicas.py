"""Several GROBID servers: how requests are spread, and what a busy or dead one costs."""

import json
import os
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack

import pytest

from support import pdfs
from support.program import EXAMPLE, PROGRAM
from support.servers import HANG_UP, STALL, TEI, Grobid, Reply

PAPERS = 20
ROOM = 4
NAME = "grobid.test"


class Replica(Grobid):
    """Parses one PDF at a time. The others queue, or get a 503 if it `refuses`."""

    def __init__(self, refuses=False, **options):
        super().__init__(**options)
        self.refuses = refuses
        self.worker = threading.Lock()
        self.parsed = self.present = self.most_present = 0
        self.work = lambda: time.sleep(0.05)
        self.answer(self.parse)

    def parse(self, _):
        self.count(+1)
        try:
            if not self.worker.acquire(blocking=not self.refuses):
                return Reply(status=503)
            if not self.stopped.is_set():
                self.work()
            reply = HANG_UP if self.stopped.is_set() else TEI
            self.parsed += reply is TEI
            self.worker.release()
            return reply
        finally:
            self.count(-1)

    def count(self, change):
        with self.lock:
            self.present += change
            self.most_present = max(self.most_present, self.present)


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    for number in range(PAPERS):
        (folder / f"{number}.pdf").write_bytes(pdfs.paper(title=f"Moss on Stone {number}"))
    return folder


@pytest.fixture
def stack():
    with ExitStack() as servers:
        yield servers


@pytest.fixture
def listed(lectern, stack):
    """Starts replicas, and lists them in GROBID_URL."""

    def start(count, **options):
        replicas = [stack.enter_context(Replica(**options)) for _ in range(count)]
        lectern.env["GROBID_URL"] = ",".join(replica.origin for replica in replicas)
        return replicas

    return start


def add_all(lectern, papers, replicas):
    """Checks that `add` itself had GROBID parse every paper. Only a replica that is slow makes
    another parse one again."""
    lectern.run("add", papers)
    copies = ROOM * (len(replicas) - 1)
    assert PAPERS <= sum(replica.parsed for replica in replicas) <= PAPERS + copies
    lectern.env["GROBID_URL"] = ""
    lines = lectern.run("export", "--all", "--format", "json").stdout.splitlines()
    assert [json.loads(line)["engine"] for line in lines] == ["grobid"] * PAPERS


def hold_until(replicas, condition):
    """No PDF is finished before `condition` has held once."""
    reached = threading.Event()

    def work():
        deadline = time.monotonic() + 30
        while not (reached.wait(0.01) or condition()) and time.monotonic() < deadline:
            pass
        reached.set()

    for replica in replicas:
        replica.work = work


both_kinds = pytest.mark.parametrize("refuses", [False, True], ids=["queues", "refuses"])


@both_kinds
def test_all_replicas_work_at_once(lectern, papers, listed, refuses):
    replicas = listed(4, refuses=refuses)
    hold_until(replicas, lambda: all(replica.present for replica in replicas))
    add_all(lectern, papers, replicas)
    assert all(replica.parsed for replica in replicas)


def test_a_replica_gets_a_few_at_a_time(lectern, papers, listed):
    (replica,) = replicas = listed(1)
    replica.work = lambda: time.sleep(0.15)
    add_all(lectern, papers, replicas)
    assert 1 < replica.most_present <= ROOM


@pytest.mark.concurrent
def test_refusals_that_we_cause_lose_no_paper_and_soon_stop(lectern, papers, listed):
    (replica,) = replicas = listed(1, refuses=True)
    add_all(lectern, papers, replicas)
    assert len(replica.uploads) < PAPERS + 2 * ROOM


@both_kinds
@pytest.mark.concurrent
def test_stopping_a_replica_midway_loses_no_paper(lectern, papers, listed, refuses):
    doomed, *others = replicas = listed(4, refuses=refuses)
    doomed.work = lambda: doomed.parsed and doomed.stop()
    hold_until(others, doomed.stopped.is_set)
    add_all(lectern, papers, replicas)
    assert doomed.parsed == 1 and len(doomed.uploads) > 1


@pytest.mark.parametrize("reply", [Reply(status=503), Reply(status=502)], ids=["busy", "failing"])
def test_a_replica_that_serves_nobody_loses_no_paper(lectern, papers, listed, reply):
    replicas = listed(2)
    replicas[0].answer(reply)
    add_all(lectern, papers, replicas)


@pytest.mark.concurrent
def test_papers_on_a_frozen_replica_go_to_an_idle_one(lectern, papers, listed):
    """Waiting for the frozen one would take longer than a test may."""
    frozen, stranger, live = listed(3)
    frozen.answer(STALL)
    stranger.on("/api/isalive", Reply(status=404))
    hold_until([live], lambda: frozen.uploads)
    add_all(lectern, papers, [frozen, live])
    assert frozen.uploads and not stranger.uploads


def test_a_busy_replica_is_tried_again(lectern, papers, listed):
    busy, other = replicas = listed(2)
    busy.answer(*[Reply(status=503)] * (ROOM + 1), busy.parse)
    hold_until([other], lambda: busy.parsed)
    add_all(lectern, papers, replicas)
    assert busy.parsed


def test_a_dead_replica_is_tried_again(lectern, papers, listed):
    late, other = replicas = listed(2)
    late.on("/api/isalive", Reply("false", 503), "true")
    hold_until([other], lambda: late.parsed)
    add_all(lectern, papers, replicas)
    assert late.parsed


@pytest.mark.concurrent
def test_a_probe_holds_up_no_request_to_another_replica(lectern, listed):
    """Were its probe awaited, the first replica would be up just in time, and be chosen."""
    silent, live = listed(2)
    uploaded = threading.Event()

    def answer_late(_):
        uploaded.wait(0.7)
        return "true"

    silent.on("/api/isalive", answer_late)
    live.work = uploaded.set
    assert lectern.export(EXAMPLE)["engine"] == "grobid"
    assert (silent.parsed, live.parsed) == (0, 1)


@pytest.mark.concurrent
def test_doctor_lists_every_replica(lectern, listed):
    live, loading, dead = listed(3)
    loading.on("/api/isalive", Reply("false", 503))
    dead.stop()
    report = lectern.run("doctor").stdout
    assert f"ok: {live.origin}, version 0.9.1\n" in report
    assert f"down: {loading.origin} is not ready\n" in report
    assert f"down: {dead.origin} is not reachable\n" in report
    assert "layout engine" not in report


def test_localhost_is_one_replica(lectern, grobid):
    lectern.env["GROBID_URL"] = url = f"http://localhost:{grobid.server_port}"
    lines = [line for line in lectern.run("doctor").stdout.splitlines() if "GROBID" in line]
    assert lines == [f"GROBID      ok: {url}, version 0.9.1"]


@pytest.fixture
def hosts(tmp_path, monkeypatch):
    """A file that is the program's only source of names, in a mount namespace of its own."""
    file, switch, wrapper = (tmp_path / name for name in ("hosts", "nsswitch.conf", "lectern"))
    file.touch()
    switch.write_text("hosts: files\n")
    mounts = f'mount --bind "{file}" /etc/hosts && mount --bind "{switch}" /etc/nsswitch.conf'
    wrapper.write_text(
        "#!/bin/sh\nexport RESOLV_MULTI=on\n"
        f"""exec unshare -rm sh -c '{mounts} && exec "$0" "$@"' "{PROGRAM}" "$@"\n"""
    )
    wrapper.chmod(0o755)
    if subprocess.run([wrapper, "--version"], capture_output=True).returncode:
        pytest.skip("a private mount namespace is not allowed here")
    monkeypatch.setattr("support.program.PROGRAM", wrapper)
    return file


@pytest.fixture
def named(lectern, stack, hosts):
    """Starts replicas on one port of 127.0.0.2 and up, with one name for them all."""

    def start(count, tls=None):
        replicas, port = [], 0
        for number in range(count):
            replica = Replica(address=(f"127.0.0.{number + 2}", port), tls=tls)
            replicas.append(stack.enter_context(replica))
            port = replica.server_port
        lectern.env["GROBID_URL"] = f"{'https' if tls else 'http'}://{NAME}:{port}"
        publish(hosts, replicas)
        return replicas

    return start


def publish(hosts, replicas):
    hosts.write_text("".join(f"{replica.server_address[0]} {NAME}\n" for replica in replicas))


def test_every_address_of_a_name_is_a_replica(lectern, papers, named):
    replicas = named(3)
    report = lectern.run("doctor").stdout
    assert all(f"ok: {lectern.env['GROBID_URL']} (127.0.0.{n})," in report for n in (2, 3, 4))
    hold_until(replicas, lambda: all(replica.present for replica in replicas))
    add_all(lectern, papers, replicas)
    for replica in replicas:
        asked_as = {upload.headers["Host"] for upload in replica.uploads}
        assert asked_as == {f"{NAME}:{replica.server_port}"}


def test_a_certificate_is_checked_against_the_name(lectern, named, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test"
    options = ["-addext", f"subjectAltName=DNS:{NAME}", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    named(2, tls)
    assert lectern.run("doctor").stdout.count("GROBID      down") == 2
    lectern.env["SSL_CERT_FILE"] = str(certificate)
    assert lectern.export(EXAMPLE)["engine"] == "grobid"


def test_a_replica_may_join_midway(lectern, papers, named, hosts):
    first, second = replicas = named(2)
    publish(hosts, [first])
    first.on("/api/isalive", lambda _: publish(hosts, replicas) or "true")
    hold_until([first], lambda: second.parsed)
    add_all(lectern, papers, replicas)
    assert second.parsed


@pytest.mark.concurrent
def test_the_only_replica_may_be_replaced_midway(lectern, papers, named, hosts):
    old, new = replicas = named(2)
    publish(hosts, [old])
    old.work = lambda: publish(hosts, [new]) or old.stop()
    add_all(lectern, papers, replicas)
    assert old.uploads


def test_a_name_that_does_not_resolve(lectern, hosts, grobid):
    lectern.env["GROBID_URL"] = f"http://{NAME}"
    assert "does not resolve" in lectern.read(EXAMPLE)
    lectern.env["GROBID_URL"] += f",{grobid.origin}"
    assert lectern.export(EXAMPLE)["engine"] == "grobid"


@pytest.mark.concurrent
def test_a_resolver_that_never_answers(lectern, hosts, grobid):
    hosts.unlink()
    os.mkfifo(hosts)
    lectern.env["GROBID_URL"] = f"http://{NAME}"
    assert "slow to resolve" in lectern.read(EXAMPLE)
    lectern.env["GROBID_URL"] += f",{grobid.origin}"
    assert lectern.export(EXAMPLE)["engine"] == "grobid"
