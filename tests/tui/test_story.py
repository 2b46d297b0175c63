"""The Chronicle's scars and folded list, and the recap's key."""

import pyperclip
import pytest

from tests.reports.test_story import FIGHT, SCARRING


@pytest.fixture
def screen(duo, show):
    duo.play(*FIGHT, *SCARRING)
    screen = show(duo)
    screen.type("<escape>")
    return screen


def test_the_chronicle_opens_on_the_scars_and_the_lifeline(screen):
    text = screen.type("/Oda<enter><tab><tab>")
    assert "Scars" in screen.rows[2]
    assert "-1 maximum Mind · Day 1 · a fang · saved by Tam" in screen.rows[3]
    assert "▲ collapse" in text


def test_minor_npcs_are_folded_and_can_be_reached(screen):
    text = screen.type("/Wolf 3<enter><tab><tab>")
    assert ("3 minor NPCs" in text, "a fang" in text, "Wolf" in text) == (True, True, False)
    assert "Wolf 3" in screen.type("<end>")
    screen.type("<home>j/wolf 2<enter>")
    assert screen.selected == "Wolf 2"


def test_the_recap_takes_a_cause_and_a_line_and_copies_them(screen, monkeypatch):
    copied = []
    monkeypatch.setattr("pyperclip.copy", copied.append)
    screen.app.copy_to_clipboard = copied.append
    assert "fang" not in screen.type("pr<enter>")
    assert "public  Day 1  Oda collapsed: a fang" in screen.type("y<enter>")
    screen.type("<escape>+The pack fled.<enter>")
    assert "Copied it" in screen.type("c")
    assert copied == [copied[0]] * 2
    assert "round 1 (a fang)" in copied[0]
    assert "The pack fled." in copied[0]


def test_with_no_system_clipboard_the_terminal_is_still_asked(screen, monkeypatch):
    copied = []
    screen.app.copy_to_clipboard = copied.append
    monkeypatch.setattr("pyperclip.copy", pyperclip.init_no_clipboard()[0])
    assert "s saves it" in screen.type(":recap<enter>c")
    assert len(copied) == 1


def test_a_recap_is_never_saved_over_another(screen, home):
    assert "Saved" in screen.type("pr<enter>s1<enter>")
    screen.type("s1<enter>")
    assert len(list((home / "recaps").glob("*.html"))) == 2


@pytest.mark.parametrize("word", ['"yes', '"yeah', '"say', '"the road', '"cause'])
def test_a_quoted_word_tells_the_players_nothing(screen, word):
    step = screen.ui.table.step
    screen.type(f"{word}<enter>")
    assert screen.ui.table.step == step


def test_enter_saves_the_recap_as_a_page(screen, home):
    screen.type("pr<enter>s<enter>")
    assert len(list((home / "recaps").glob("*.html"))) == 1
