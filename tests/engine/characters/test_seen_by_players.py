"""When the players meet an NPC, and the number that they give them."""

import pytest

from aftermath.reports import players

SHEET = "health=8 toughness=9"


def names(session):
    return [name for name, _ in players.look(session.table).others]


@pytest.mark.parametrize(
    ("hiding", "told"),
    [
        ("", "The players will see them once a fight is on."),
        ("hidden=yes", "The players will not see them."),
        ("hidden=no", "The players see Rat."),
    ],
)
def test_the_gm_is_told_one_thing_of_what_the_players_see_of_a_newcomer(duo, hiding, told):
    duo.play(f"npc Rat {SHEET} {hiding}")
    assert [line for line in duo.log if "The players" in line] == [told]


def test_the_gm_is_told_which_part_of_an_encounter_is_hidden(duo):
    duo.play(f"npc Rat {SHEET}", "template Rat", f"npc Spy {SHEET}", "template Spy", "remove npcs")
    duo.play("prepare Den Rat", "prepare Den Spy hidden=yes")
    told = "The players will see Rat 2 once a fight is on. The players will not see Spy 2."
    assert told in duo.play("encounter Den")


def test_one_who_stayed_hidden_through_a_round_is_numbered_like_any_newcomer(duo):
    duo.play(f"npc Guard x2 {SHEET} hidden=yes", "fight", "next", "set guard2 hidden=no")
    assert names(duo) == ["Guard"]
    duo.play("set guard1 hidden=no")
    assert names(duo) == ["Guard 2", "Guard 1"]


def test_a_newcomer_is_numbered_on_from_one_whom_the_players_know_by_a_bare_name(duo):
    duo.play(f"npc Guard x2 {SHEET} hidden=yes", "fight", "set guard2 hidden=no", "next", f"npc Guard {SHEET}")
    assert names(duo) == ["Guard", "Guard 2"]


def test_the_first_of_a_name_is_bare_only_while_the_players_count_them_first(duo):
    duo.play(f"npc Guard {SHEET} hidden=yes", f"npc Guard x2 {SHEET}", "fight", "set Guard hidden=no")
    assert names(duo) == ["Guard 3", "Guard 1", "Guard 2"]


def test_the_first_of_a_name_keeps_it_bare_when_a_second_comes(duo):
    duo.play("fight", f"npc Guard {SHEET}", f"npc Guard {SHEET}")
    assert names(duo) == ["Guard", "Guard 2"]


def test_those_who_share_an_alias_are_all_numbered(duo):
    duo.play(f"npc Ann {SHEET} alias=Monk", f"npc Zed {SHEET} alias=Monk", "fight")
    assert names(duo) == ["Monk 1", "Monk 2"]


@pytest.mark.parametrize("name", ["Spy", "Spy 3", "Spy 9"])
def test_a_number_that_is_part_of_an_alias_is_kept(duo, name):
    duo.play(f'npc "{name}" {SHEET} alias="Agent 7"', "fight")
    assert names(duo) == ["Agent 7"]


def test_a_number_is_part_of_a_name_unless_someone_has_the_one_before(duo):
    duo.play(f'npc "Legion 4" {SHEET}', f'npc "Legion 9" {SHEET}', "fight")
    assert names(duo) == ["Legion 4", "Legion 9"]
