"""The scenarios of the official MCP conformance suite that apply to a server with only tools."""

import shutil
import subprocess

import pytest

from support.endpoint import Endpoint
from support.mcp import MODERN, PATIENCE
from support.program import ROOT

FOLDER = ROOT / "tests" / "conformance"
SUITE = FOLDER / "node_modules" / ".bin" / "conformance"
OLDEST_NODE = 22
LEGACY = "2025-11-25"
SCENARIOS = [
    (LEGACY, "server-initialize"),
    (LEGACY, "ping"),
    (LEGACY, "tools-list"),
    (LEGACY, "dns-rebinding-protection"),
    (MODERN, "tools-list"),
    (MODERN, "http-header-validation"),
    (MODERN, "dns-rebinding-protection"),
    (MODERN, "server-stateless"),
    (MODERN, "caching"),
]


@pytest.fixture(scope="module")
def suite():
    if not SUITE.exists() or not shutil.which("node"):
        pytest.skip("the conformance suite is not installed; scripts/test installs it")
    if (
        int(subprocess.check_output(["node", "-p", "parseInt(process.versions.node)"]))
        < OLDEST_NODE
    ):
        pytest.skip(f"the conformance suite needs Node {OLDEST_NODE}; scripts/test installs it")
    return [SUITE, "server", "--expected-failures", FOLDER / "expected-failures.yml"]


@pytest.mark.parametrize(("revision", "scenario"), SCENARIOS)
def test_scenario(lectern, suite, tmp_path, revision, scenario):
    with Endpoint(lectern) as endpoint:
        command = [
            *suite,
            "--url",
            endpoint.url,
            "--scenario",
            scenario,
            "--spec-version",
            revision,
        ]
        done = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE
        )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "SUCCESS" in done.stdout
