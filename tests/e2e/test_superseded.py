"""A copy that a newer one replaced stays out of the list until its source gives it again."""

import pytest

from support.holdings import assert_sound, handle_of, holdings, notes, put

pytestmark = pytest.mark.store


def test_parsing_an_old_copy_anew_does_not_bring_it_back(lectern, tmp_path):
    for seed in [1, 2]:
        lectern.run("add", put(tmp_path, "notes.md", notes(seed)))
    lectern.run("reparse", handle_of(notes(1)), "--force")
    assert list(holdings(lectern)) == ["Notes 2"]
    assert_sound(lectern)

    lectern.run("add", put(tmp_path, "notes.md", notes(1)))
    assert [(title, held.is_found) for title, held in holdings(lectern).items()] == [
        ("Notes 1", True)
    ]
    assert_sound(lectern)
