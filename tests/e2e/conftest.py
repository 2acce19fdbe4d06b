"""Fixtures for tests of the built program. LECTERN_BUILD names the build folder."""

import pytest

from support.program import Lectern


@pytest.fixture
def lectern(tmp_path):
    """The program, with an empty library of its own and GROBID off."""
    return Lectern(tmp_path / "home")
