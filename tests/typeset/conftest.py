"""Real typesetters make the PDFs of these tests. scripts/test-typeset installs and runs them."""

import pytest

from support.program import Lectern


@pytest.fixture
def lectern(tmp_path):
    return Lectern(tmp_path / "home")
