"""Over MCP, no path leads out of LECTERN_ALLOW_DIRS, and no special file holds a call up."""

import os
import socket
import threading
from urllib.parse import quote

import pytest

from support.mcp import Session, error_of, text_of
from support.servers import Reply

SECRET = "Quinces"


@pytest.fixture
def allowed(lectern, tmp_path):
    """Beside it lie `allowed-not` and `outside`, each with a `note.txt` that holds the secret."""
    for name, text in [("allowed", "Pears"), ("allowed-not", SECRET), ("outside", SECRET)]:
        (tmp_path / name / "inner").mkdir(parents=True)
        (tmp_path / name / "note.txt").write_text(f"{text} keep well.")
        (tmp_path / name / "inner" / "note.txt").write_text(f"{text} ripen late.")
    lectern.env["LECTERN_ALLOW_DIRS"] = str(tmp_path / "allowed")
    return tmp_path / "allowed"


def answers(session, path):
    """What each tool and argument that takes a source says of it."""
    results = [
        session.call("ctx_url_read", url=path),
        session.call("ctx_url_read", url=path, mode="cited_by"),
        session.call("fetch-text", url=path),
        session.call("ctx_fetch_and_index", url=path),
        session.call("ctx_fetch_and_index", requests=[{"url": path}]),
        session.call("ctx_search", queries=["keep"], source=path),
    ]
    return [result["content"][0]["text"] for result in results]


def test_a_home_that_is_not_set_is_not_the_root(lectern, allowed):
    lectern.env["LECTERN_ALLOW_DIRS"] = "~/"
    with Session(lectern) as session:
        assert "Pears" not in error_of(session.call("ctx_url_read", url=str(allowed / "note.txt")))


def test_no_path_leads_outside(lectern, allowed):
    outside = allowed.parent / "outside"
    (allowed / "file").symlink_to(outside / "note.txt")
    (allowed / "folder").symlink_to("../outside")
    (allowed / "chain").symlink_to("file")
    (allowed / "loop").symlink_to("loop")
    paths = [
        f"{outside}/note.txt",
        f"{allowed}-not/note.txt",
        f"{allowed}/../outside/note.txt",
        f"{allowed}/inner/../../outside/note.txt",
        *(f"{allowed}/{name}" for name in ("file", "folder/note.txt", "chain", "loop")),
        f"{allowed}/folder/../outside/note.txt",
        f"{allowed}/note.txt\0/../../outside/note.txt",
        f'"{allowed}/..\\/outside/note.txt"',
        f"file://{allowed}/%2e%2e%2foutside/note.txt",
        f"file://localhost{quote(str(outside))}/note.txt#top",
        f"file://{outside}/note.txt?/../../allowed/gone.txt",
        "~/outside/note.txt",
        "-",
    ]
    lectern.env["HOME"] = str(allowed.parent)
    with Session(lectern) as session:
        for path in paths:
            said = answers(session, path)
            assert "LECTERN_ALLOW_DIRS" in said[0], path
            assert SECRET not in "".join(said), path
    assert lectern.run("list").stdout == ""


def test_paths_that_stay_inside_are_read(lectern, allowed):
    (allowed / "link").symlink_to("inner/../note.txt")
    (allowed.parent / "alias").symlink_to(allowed)
    lectern.env["LECTERN_ALLOW_DIRS"] = f"{allowed.parent}/alias/"
    with Session(lectern) as session:
        for path in ("link", "inner/../note.txt", "../alias/./note.txt"):
            for url in (f"{allowed}/{path}", f"'file://{allowed}/{path}'"):
                assert "Pears keep well." in text_of(session.call("ctx_url_read", url=url))
        assert "no file" in error_of(session.call("ctx_url_read", url=f"{allowed}/gone.txt"))


def test_an_answer_does_not_tell_what_exists_outside(lectern, allowed):
    target = allowed.parent / "maybe"
    (allowed / "link").symlink_to(target)
    paths = [str(target), f"{allowed}/link", f"{target}/../allowed/gone.txt"]
    with Session(lectern) as session:
        before = [answers(session, path) for path in paths]
        target.mkdir()
        assert [answers(session, path) for path in paths] == before


def test_special_files_and_folders_are_refused(lectern, allowed, monkeypatch):
    os.mkfifo(allowed / "pipe")
    lectern.env["LECTERN_ALLOW_DIRS"] += ",/dev"
    monkeypatch.chdir(allowed)  # a socket's path must be short
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("socket")
    with Session(lectern) as session:
        for path in (f"{allowed}/pipe", f"{allowed}/socket", "/dev/null", "/dev/zero"):
            assert "pipe, socket or device" in error_of(session.call("ctx_url_read", url=path))
        assert "is a folder" in error_of(session.call("ctx_url_read", url=f"{allowed}/inner"))


def swap_file_for_link(inner):
    (inner / "note.txt").unlink()
    (inner / "note.txt").symlink_to("../../outside/note.txt")


def swap_folder_for_link(inner):
    inner.rename(inner.with_name("moved"))
    inner.symlink_to("../outside/inner")


def swap_file_for_pipe(inner):
    (inner / "note.txt").unlink()
    os.mkfifo(inner / "note.txt")


@pytest.mark.parametrize("swap", [swap_file_for_link, swap_folder_for_link, swap_file_for_pipe])
def test_what_is_swapped_in_after_the_check_is_not_read(lectern, server, allowed, swap):
    """A batch checks all its sources first, and the file then waits behind the downloads."""

    def swap_and_fail(_):
        with once:
            if not swapped:
                swapped.append(swap(allowed / "inner"))
        return Reply(status=404)

    once, swapped = threading.Lock(), []
    urls = [server.on(f"/{number}", swap_and_fail) for number in range(99)]
    requests = [{"url": url} for url in [*urls, f"{allowed}/inner/note.txt"]]
    with Session(lectern) as session:
        reply = session.call("ctx_fetch_and_index", requests=requests)["content"][0]["text"]
    assert "was replaced by a link" in reply and SECRET not in reply
    assert lectern.run("list").stdout == ""
