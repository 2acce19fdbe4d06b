"""The PDF worker as a process: its confinement, and what its failure costs."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from support import pdfs
from support.mcp import PATIENCE, Session, error_of, text_of
from support.program import BUILD, PROGRAM, blocks

FLAT = ("-", "--engine", "flat", "--no-store")
WORKER = BUILD / "lectern-pdf"

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs seccomp and /proc")
unsanitized = pytest.mark.skipif(
    "LECTERN_SANITIZE:STRING=\n" not in (BUILD / "CMakeCache.txt").read_text(),
    reason="sanitizer builds are not confined",
)

# Passes on the real worker's records, but fails in place of one. Page N is record N.
FAULTY = """
data = subprocess.run([WORKER, *sys.argv[1:]], stdout=subprocess.PIPE).stdout
first = int(sys.argv[1])
number = first - 1
while data:
    kind, size = struct.unpack_from("II", data)
    is_facts = kind == 7
    if number == {record} and number >= first and not is_facts:
        {fault}
    os.write(1, data[: 8 + size])
    data, number = data[8 + size :], number + (not is_facts)
"""
CRASH = "os.kill(os.getpid(), 9)"
GARBAGE = "os.write(1, b'nonsense' * 9)"
HALF_A_RECORD = "os.write(1, data[:20]); os._exit(0)"
FLOOD = "while True: os.write(1, b'\\xff' * 65536)"
BOOKMARK_FLOOD = "while True: os.write(1, struct.pack('7I', 4, 20, 1, 0, 0, 0, 0) * 2000)"

# Becomes the real worker, on an input that never ends, and leaves its process id in a file.
WAITING = """
reading, writing = os.pipe()
os.dup2(reading, 0)
os.set_inheritable(writing, True)
open({path!r}, "w").write(str(os.getpid()))
os.execv(WORKER, [WORKER, *sys.argv[1:]])
"""


@pytest.fixture
def stand_in(lectern, tmp_path):
    """Makes a Python script the worker."""

    def install(body):
        script = tmp_path / "worker"
        head = f"#!{sys.executable}\nimport os, struct, subprocess, sys, time\n"
        script.write_text(f"{head}WORKER = {str(WORKER)!r}\n{body}")
        script.chmod(0o755)
        lectern.env["LECTERN_PDF_WORKER"] = str(script)

    return install


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def status_of(process):
    """The fields of /proc/PID/status; none once the process is gone."""
    try:
        lines = Path(f"/proc/{process}/status").read_text().splitlines()
    except OSError:
        return {}
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


def children_of(process):
    everyone = (name for name in os.listdir("/proc") if name.isdigit())
    return [other for other in everyone if status_of(other).get("PPid") == str(process)]


def is_waiting(process):
    status = status_of(process)
    return status.get("Name") == "lectern-pdf" and status["State"].startswith("S")


@on_linux
@unsanitized
@pytest.mark.parametrize("order", ["1", "1 0 0 0 0"], ids=["text", "picture"])
def test_the_worker_is_confined_before_it_has_a_byte(order):
    filters = int(status_of("self").get("Seccomp_filters", -1))  # a container has one already
    command = [WORKER, *order.split()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        wait_for(lambda: is_waiting(worker.pid))
        status = status_of(worker.pid)
        output, _ = worker.communicate(pdfs.plain(1))
    assert (status["Seccomp"], status["NoNewPrivs"]) == ("2", "1")
    assert int(status.get("Seccomp_filters", 0)) == filters + 1
    assert worker.returncode == 0
    assert (b"page" if order == "1" else b"PNG") in output


@on_linux
def test_the_worker_dies_with_its_parent(lectern, stand_in, tmp_path):
    note, pdf = tmp_path / "pid", tmp_path / "a.pdf"
    pdf.write_bytes(pdfs.plain())
    stand_in(WAITING.format(path=str(note)))
    with subprocess.Popen([PROGRAM, "export", pdf, "--no-store"], env=lectern.env) as parent:
        wait_for(lambda: note.exists() and is_waiting(note.read_text()))
        parent.send_signal(signal.SIGKILL)
    wait_for(lambda: status_of(note.read_text()).get("State", "Z").startswith("Z"))


@pytest.mark.parametrize("fault", [CRASH, GARBAGE, HALF_A_RECORD, FLOOD, "time.sleep(99)"])
def test_a_worker_that_fails_on_a_page_costs_that_page(lectern, stand_in, fault):
    stand_in(FAULTY.format(record=2, fault=fault))
    document = lectern.export(*FLAT, stdin=pdfs.plain(3))
    assert {block["page"] for block in blocks(document)} == {1, 3}
    assert document["warnings"] == ["Page 2 could not be read."]


@on_linux
@pytest.mark.parametrize("lost", [2, 5, 6, 10])
def test_two_workers_share_the_pages_and_either_may_fail(lectern, stand_in, tmp_path, lost):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("with one processor there is one worker")
    # The first holds its pages back until the second has started, on the later half.
    sign = str(tmp_path / "relieved")
    announce = f"if sys.argv[1] == '6': open({sign!r}, 'w')"
    hold = f"\n    while number == 1 and not os.path.exists({sign!r}): time.sleep(0.01)"
    stand_in(announce + FAULTY.format(record=lost, fault=CRASH + hold))
    document = lectern.export(*FLAT, stdin=pdfs.plain(10))
    openings = [b["text"].split(".")[0] for b in blocks(document) if b["text"].startswith("This")]
    assert openings == [f"This is page {n}" for n in range(1, 11) if n != lost]
    assert document["warnings"] == [f"Page {lost} could not be read."]


@pytest.mark.parametrize("fault", [CRASH, BOOKMARK_FLOOD])
def test_a_worker_that_fails_after_the_pages_costs_the_bookmarks(lectern, stand_in, fault):
    stand_in(FAULTY.format(record=4, fault=fault))
    document = lectern.export(*FLAT, stdin=pdfs.plain(3))
    assert {block["page"] for block in blocks(document)} == {1, 2, 3}
    assert document["warnings"] == ["The PDF's bookmarks could not all be read."]


@pytest.mark.parametrize("fault", [CRASH, GARBAGE, FLOOD, "pass"])
def test_a_worker_that_fails_at_once_costs_the_document(lectern, stand_in, fault):
    stand_in(fault)
    unread = pdfs.plain() + b" " * 3_000_000  # more than a pipe holds
    assert "lectern doctor" in lectern.error("export", *FLAT, stdin=unread)


@pytest.mark.parametrize("fault", [CRASH, GARBAGE, FLOOD])
def test_a_worker_that_fails_to_draw_costs_the_picture(lectern, stand_in, tmp_path, fault):
    stand_in(f"if len(sys.argv) == 2: os.execv(WORKER, [WORKER, sys.argv[1]])\n{fault}")
    picture = tmp_path / "page.png"
    options = ("--section", "Page 1", "--image", picture)
    done = lectern.run("read", "-", *options, stdin=pdfs.plain(), status=1)
    assert "This is page 1." in done.stdout and "failed on the page" in done.stdout
    assert not picture.exists()


@on_linux
def test_the_server_outlives_its_workers_and_leaves_no_zombie(lectern, stand_in, tmp_path):
    pdf = tmp_path / "a.pdf"
    pdf.write_bytes(pdfs.plain())
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path)
    stand_in("pass")
    with Session(lectern) as session:
        for fault in (CRASH, FLOOD, "os.close(1); time.sleep(99)"):
            stand_in(fault)
            assert "PDF reader" in error_of(session.call("ctx_url_read", url=str(pdf)))
            assert children_of(session.process.pid) == []
        stand_in("os.execv(WORKER, [WORKER, *sys.argv[1:]])")
        assert "This is page 2." in text_of(session.call("ctx_url_read", url=str(pdf)))


def test_a_missing_worker_is_named(lectern, tmp_path):
    lectern.env["LECTERN_PDF_WORKER"] = str(tmp_path / "absent")
    assert "LECTERN_PDF_WORKER" in lectern.error("export", *FLAT, stdin=pdfs.plain())


def test_a_worker_that_is_no_program_is_named(lectern, stand_in, tmp_path):
    stand_in("")
    (tmp_path / "worker").write_bytes(b"\0no program")
    assert "Cannot start" in lectern.error("export", *FLAT, stdin=pdfs.plain())
