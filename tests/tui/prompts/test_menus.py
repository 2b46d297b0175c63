"""Few keys, and menus that hold the rest."""

import pytest

from aftermath import rules
from aftermath.tui import help_entries
from aftermath.tui.config.keymap import ACTIONS, Keymap

FORBIDDEN = set("`'\"^~{}[]|\\@#$&(_")
KEPT = {
    "d": "hit",
    "h": "heal",
    "g": "tag",
    "n": "next",
    ".": "turn",
    "u": "undo",
    "U": "redo",
    "r": "roll-shown",
    "j": "down",
    "k": "up",
    "V": "log",
    "<": "first",
    "space": "mark",
    ":": "line",
    "/": "find",
    "?": "help",
    "tab": "next-screen",
    "q": "quit",
}
# Reached at the prompt of an owed roll or of `order`, in the list that mends the past, or on the recap.
IN_A_PROMPT = {"answer", "settle", "initiative", "steps", "fix", "omit", "strike", "branches", "branch", "postscript"}
GAME = """
[game]
format = 1
title = "Lantern"

[pools.health]

[states.down]
when = "health == 0"
down = true
public = true
"""


def keymap_of(system):
    return Keymap(rules.load(system))


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_game_has_at_most_32_single_keys_and_none_that_is_hard_to_reach(system):
    keymap = keymap_of(system)
    single = {key for keys in keymap.keys.values() for key in keys if len(key) == 1} | {"space", "tab", "="}
    letters = {letter for _, letter in keymap.places.values()}
    assert len(single) <= 32
    assert FORBIDDEN.isdisjoint(single | letters)
    assert [key for key, name in KEPT.items() if name not in keymap.names(key)] == []


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_everything_has_a_key_or_a_place_of_its_own_in_a_menu_that_fits(system):
    keymap, commands = keymap_of(system), rules.load(system).commands
    assert {name for name in keymap.keys if not keymap.ways(name)} == IN_A_PROMPT
    for menu in map(keymap.menu, keymap.menus):
        assert len(menu) <= 16
        shared = [name for names in menu.values() if len(names) > 1 for name in names]
        assert all(name not in ACTIONS and commands[name].when for name in shared)


def test_a_key_or_a_menus_letter_means_the_same_in_every_game_or_nothing():
    meanings = {}
    for keymap in map(keymap_of, rules.SYSTEMS):
        for name in keymap.keys:
            for way in keymap.ways(name):
                meanings.setdefault(way, set()).add(name)
    by_state = [{"next", "resume"}, {"fight", "end"}, {"stabilize", "cancel"}, {"submerge", "surface"}]
    differing = [way for way, names in meanings.items() if len(names) > 1 and names not in by_state]
    assert [way for way in differing if not way.startswith("x ")] == []


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_each_menu_shows_whole_at_80x24_and_no_item_acts_before_enter(system, show):
    screen = show(lambda app: app.play_demo(system))
    ui, scene = screen.ui, screen.app.scene
    place = ui.table.place
    for menu in ui.keymap.menus:
        key = ui.keymap.key(menu)
        assert f"{key} {menu.removesuffix('-menu')}" in screen.rows[-1]
        for letter in ui.keymap.menu(menu):
            assert f"│ {letter}  " in screen.type(key)
            screen.type(f"{letter}<escape><escape>")
            assert (ui.table.place, ui.sharing, screen.app.scene) == (place, None, scene)


def test_what_does_not_apply_says_why_and_what_is_typed_for_it_answers_no_roll(duo, show):
    duo.play("fight", "hit Oda 12")
    screen = show(duo)
    assert "(No time is being skipped" in screen.type("t")
    screen.type("w2<enter>")
    assert screen.ui.shown.kind == "trauma"


def test_the_mouse_opens_a_menu_picks_an_item_and_confirms_it(duo, show):
    screen = show(duo)
    screen.click("t time")
    screen.type("<left>")
    screen.click("Start a fight")
    assert not screen.ui.campaign.fight
    screen.click("Enter accept")
    assert screen.ui.campaign.fight


def test_the_arrows_go_through_the_menus_and_their_items(duo, show):
    assert "add · Name" in show(duo).type("f<right><right><down><enter>")


def test_a_wrong_letter_leaves_the_menu_open(duo, show):
    screen = show(duo)
    assert "z is not in this menu" in screen.type("f<pause>z")
    screen.type("f<enter>")
    assert screen.ui.campaign.fight


def test_an_item_with_a_key_of_the_gms_own_keeps_its_place(duo, show, home):
    (home / "keys.toml").write_text('wait = "w"\ntime-menu = "T"\nkill = "c"', encoding="utf-8")
    screen = show(duo)
    screen.type("w1h<enter>Tw1h<enter>")
    assert "Day 1 10:00" in screen.rows[0]
    assert "Oda DIES" in screen.type("c")
    assert "Characters" in screen.type("<escape>T<right>")


def test_initiative_is_one_prompt_for_the_party_or_for_the_marked(duo, show):
    screen = show(duo)
    screen.type("fi9 3<enter>j fi12<enter>")
    assert (screen["Oda"].present_initiative, screen["Tam"].present_initiative) == (9, 12)


@pytest.fixture
def with_a_command(start, show, tmp_path):
    """The app on a small game in a file, which has one command of this name."""

    def opened(name):
        command = f'[commands.{name}]\nhelp = "Roll vs. poison. Once a day"\nkey = "v"\ndo = [{{ say = "Done" }}]\n'
        path = tmp_path / "lantern.toml"
        path.write_text(f"{GAME}\n{command}", encoding="utf-8")
        return show(start(str(path), "add Ada health=8"))

    return opened


def test_an_item_shows_the_first_sentence_of_its_help(with_a_command):
    shown = with_a_command("resist").type("x")
    assert ("Roll vs. poison" in shown, "Once a day" in shown) == (True, False)


def test_an_action_keeps_its_key_from_a_command_of_the_same_name(with_a_command):
    screen = with_a_command("mark")
    screen.type(" ")
    assert screen.ui.marks == {1}


@pytest.mark.parametrize("name", ["mark", "log", "down", "quit"])
def test_a_command_named_like_an_action_keeps_its_letter_in_the_menu(with_a_command, name):
    screen = with_a_command(name)
    assert f"v  {name} WHO" in screen.type("x")
    assert "Done" in screen.type("v<enter>")
    assert (screen.ui.prompt, screen.ui.marks) == (None, set())


def test_the_help_gives_such_a_command_its_own_keys(with_a_command):
    keys = {entry.help: entry.keys for entry in help_entries.entries(with_a_command("mark").ui)}
    assert keys["Roll vs. poison. Once a day"] == ("x v",)
