"""These tests have real typesetters make their PDFs. scripts/test-typeset installs and runs them."""

import pytest

from support.program import Lectern


@pytest.fixture
def lectern(tmp_path):
    return Lectern(tmp_path / "home")
