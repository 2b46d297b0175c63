"""What the players can infer about NPCs."""

import pytest

from aftermath import rules
from aftermath.reports import players, status
from tests.sheets import typed_fields

SHEET = "health=8 toughness=9"


def names(session):
    return [name for name, _ in players.look(session.table).others]


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_an_npc_first_shows_when_a_fight_is_on_and_then_stays(start, system):
    session = start(system, f"npc Guard {typed_fields(system)}", "hit Guard 1")
    assert "Guard" not in "".join(players.as_text(players.look(session.table)))
    assert "The players see Dog." in session.play("fight", f"npc Dog {typed_fields(system)}", "end")
    assert names(session) == ["Guard", "Dog"]


def test_the_gms_word_shows_an_npc_at_once(duo):
    duo.play(f"npc Guard {SHEET} hidden=no", f"npc Dog {SHEET}", f"npc Cat {SHEET}", "set Dog hidden=no")
    assert names(duo) == ["Guard", "Dog"]


@pytest.mark.parametrize(
    "lines",
    [
        [f"npc Guard x2 {SHEET} hidden=yes", f"npc Guard {SHEET}", "fight"],
        ["fight", f"npc Guard x3 {SHEET}", "set guard1,guard2 hidden=yes"],
        [f"npc Guard x2 {SHEET}", "remove npcs", "fight", f"npc Guard {SHEET}"],
    ],
)
def test_a_number_does_not_betray_the_hidden(duo, lines):
    duo.play(*lines)
    assert names(duo) == ["Guard"]
    assert any("Guard 3" in row and "seen as Guard" in row for row in status.as_text(duo.table))


def test_those_revealed_are_numbered_on_from_those_already_seen(duo):
    duo.play(f"npc Guard x2 {SHEET} hidden=yes", f"npc Guard x2 {SHEET}", "fight", "set guard1 hidden=no")
    assert [duo.character(f"Guard {number}").known_as for number in (3, 4, 1)] == ["Guard 1", "Guard 2", "Guard 3"]


def test_an_alias_is_numbered_among_those_who_share_it(duo):
    duo.play(f"npc Wolf x2 {SHEET} hidden=yes", f"npc Wolf x2 {SHEET} alias=Dog", "fight")
    assert names(duo) == ["Dog 1", "Dog 2"]


def test_with_nobody_hidden_the_players_use_the_gms_numbers_from_fight_to_fight(duo):
    duo.play(
        f"npc Rat x2 {SHEET}", "fight", "kill npcs", "end", f"npc Rat x2 {SHEET}", f'npc "Legion 9" {SHEET}', "fight"
    )
    assert names(duo) == ["Rat 3", "Rat 4", "Legion 9"]


def test_rounds_that_only_the_hidden_held_are_not_counted(duo):
    duo.play("npc Spy health=0/4 toughness=30 hidden=yes", "next 6", "set Oda health=0")
    assert (duo.status["round"], players.look(duo.table).round) == (7, "Medical Round 1")
    duo.play("next")
    assert players.look(duo.table).round == "Medical Round 2"


def test_a_crowd_is_folded_with_the_odd_one_out_first(duo):
    duo.play(f"npc Goblin x20 {SHEET}", f"npc Chief {SHEET}", "fight", "hit Chief 5", "hit goblin7 1")
    assert players.look(duo.table).others == [("Goblin 7", "hurt"), ("Chief", "wounded"), ("Goblin x19", "unhurt")]


@pytest.mark.parametrize("keys", ["cnWolf<enter>2", "fnDen"])
def test_both_prompts_offer_hiding_and_preview_what_the_players_will_see(duo, show, keys):
    duo.play(f"npc Wolf {SHEET}", "template Wolf", "prepare Den Wolf x2", "fight")
    screen = show(duo)
    assert "The players see Wolf 2 and Wolf 3." in screen.type(keys)
    assert "hide them" in screen.text
    assert "The players will not see them." in screen.type("<shift+tab>")
    screen.type("<enter>")
    assert (screen["Wolf 2"].hidden, screen["Wolf 3"].hidden) == (True, True)


def test_a_number_stays_once_the_players_know_it(duo):
    duo.play(f"npc Wolf x3 {SHEET}", "fight", "next", "set wolf1 hidden=yes", f"npc Wolf {SHEET}")
    assert names(duo) == ["Wolf 2", "Wolf 3", "Wolf 4"]
