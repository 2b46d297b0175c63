"""Cutting text and lists short."""

import pytest

from aftermath.engine.text import listed, shortened


@pytest.mark.parametrize(("text", "shown"), [("Oda", "Oda"), ("Freyja", "Freyja"), ("Caldrin", "Caldr…")])
def test_only_text_that_does_not_fit_is_cut_and_then_it_fills_its_room(text, shown):
    assert shortened(text, 6) == shown


@pytest.mark.parametrize(("words", "shown"), [("abc", "a, b and c"), ("abcdefg", "a, b and 5 more")])
def test_a_list_cut_short_counts_all_that_it_leaves_out(words, shown):
    assert listed(words, most=3) == shown
