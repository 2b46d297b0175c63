"""Searching the help, and what it puts on top."""

import pytest

from aftermath import rules
from aftermath.tui import help_entries


@pytest.fixture
def screen(duo, show):
    return show(duo)


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_everything_is_found_first_by_its_name_and_is_found_by_its_keys_and_aliases(start, show, system):
    entries = help_entries.entries(show(start(system)).ui)
    for entry in filter(lambda entry: entry.name, entries):
        assert help_entries.search(entries, entry.name.upper())[0] == entry
        for text in (*entry.keys, *entry.aliases):
            assert entry in help_entries.search(entries, text)[:3], text


@pytest.mark.parametrize(
    ("text", "name"),
    [("posion", "poison"), ("poisoned", "poison"), ("initative", "order"), ("hti", "hit"), ("how do I undo", "undo")],
)
def test_a_slip_or_a_sentence_is_understood(screen, text, name):
    assert name in [entry.name for entry in help_entries.search(help_entries.entries(screen.ui), text)[:3]]


@pytest.mark.parametrize("word", ["poison", "initiative", "KILL", "next", "undo", "quit", "roll", "end", "zzz", "7"])
def test_a_search_and_its_enter_change_nothing(duo, show, word):
    duo.play("fight", "hit Oda 12")
    screen = show(duo)
    place = screen.ui.table.place
    assert f"Search the help: {word}" in screen.type(f"?{word}")
    screen.type("<enter>")
    assert (screen.ui.table.place, screen.left) == (place, False)


def test_enter_begins_what_was_found(screen):
    screen.type("?hit<enter>3<enter>")
    assert screen["Oda"].health == 7
    assert "Enter confirms" in screen.type("?undo<enter>")
    screen.type("<enter>")
    assert screen["Oda"].health == 10


def test_the_help_line_explains_a_command_and_searches_for_anything_else(screen):
    assert "Key: d" in screen.type(":help hit<enter>")
    assert "found" in screen.type("<escape>:help damage dice<enter>")
    assert "Key: d" in screen.type("<ctrl+u>hit<tab>")


def test_it_scrolls_and_closes(screen):
    assert "On this screen: Table" in screen.type("?")
    assert "On this screen" not in screen.type("<pagedown>")
    assert "On this screen" not in screen.type("<pageup><down>")
    assert "Quit." in screen.type("<end>")
    assert "Help:" not in screen.type("<escape>")


def test_what_applies_now_is_on_top(duo, show):
    duo.play("set Oda initiative=9", "set Tam initiative=3", "fight", "turn", "hit Oda 12")
    page = show(duo, (120, 40)).type("?")
    assert page.index("Now owed: Oda") < page.index("Now up: Tam") < page.index("On this screen")
