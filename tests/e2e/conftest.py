"""Fixtures for tests of the built program. LECTERN_BUILD names the build folder."""

import pytest

from support.program import Lectern
from support.servers import Grobid, Server


@pytest.fixture
def lectern(tmp_path):
    """The program, with an empty library of its own and GROBID off."""
    return Lectern(tmp_path / "home")


@pytest.fixture
def server(lectern):
    """A scriptable loopback server that the program is allowed to reach."""
    with Server() as running:
        lectern.env["LECTERN_ALLOW_HOSTS"] = running.host
        yield running


@pytest.fixture
def grobid(lectern):
    """A stand-in for GROBID that the program is set to use."""
    with Grobid() as running:
        lectern.env["GROBID_URL"] = running.origin
        yield running
