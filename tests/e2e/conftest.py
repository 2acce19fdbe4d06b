"""Fixtures for tests of the built program. LECTERN_BUILD names the build folder."""

import pytest

from support.program import Lectern
from support.servers import Grobid, Server
from support.world import HOSTS, World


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


@pytest.fixture
def world(lectern):
    """Every service. A second server is the proxy for other hosts, and must be asked nothing."""
    with Server() as server, Server() as proxy:
        mirrors = ",".join(f"https://{host}={server.origin}/{host}" for host in HOSTS)
        lectern.env |= {"LECTERN_MIRRORS": mirrors, "all_proxy": proxy.origin}
        yield World(server)
        assert proxy.paths == []
