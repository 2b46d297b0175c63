import pytest

from aftermath import rules

SHEETS = {
    "steel-age": "health=10 toughness=8 prowess=7",
    "iron-and-myth": "str=10 agi=10 con=10 lor=10 pre=10",
    "praxis": "health=10 fortitude=8 grace=7",
    "heroes-bane": "vigor=10 morale=8",
}
LOSSES = {
    "steel-age": ["Toughness 8 → 5", "Prowess 7 → 5", "maximum Health 10 → 7"],
    "praxis": ["Fortitude 8 → 5", "Grace 7 → 5", "maximum Health 10 → 7"],
}
UNMAPPED = ["-3 Fitness, -2 Dexterity and -3 Wound maximum, for the GM to apply"]
pytestmark = pytest.mark.parametrize("system", SHEETS)


def test_a_coma_brings_years_and_losses_in_the_games_own_terms(start, system):
    session = start(system, f"add Edda {SHEETS[system]} age=30", "wither Edda C", "6 6", "3", "5")
    assert (session["Edda"]["age"], session["Edda"]["tags"]) == (42, ["Coma"])
    for loss in LOSSES.get(system, UNMAPPED):
        assert loss in session.history("Edda")
    session.play("wait 3h")
    assert session["Edda"]["tags"] == []


def test_death_is_final(start, system):
    session = start(system, f"add Edda {SHEETS[system]} age=30", "wither Edda !")
    assert (session["Edda"]["status"], session["Edda"]["age"], session.owed) == ("dead", 130, [])
    assert "Nothing can revive" in session.refused("spare Edda")


def test_an_npcs_dice_are_rolled_at_once(start, system):
    session = start(system, f"npc Ghoul {SHEETS[system]} age=30", "wither Ghoul C")
    assert (32 <= session["Ghoul"]["age"] <= 50, session["Ghoul"]["tags"], session.owed) == (True, ["Coma"], [])


def test_it_takes_no_name_or_key_that_the_rule_set_uses(system):
    game = rules.load(system)

    assert {"wither", "witness", "aging-bands", "aging-wounds"} <= {*game.commands, *game.settings}
    assert [command.name for command in game.commands.values() if command.key == "W"] == ["wither"]


def test_lasting_harm_is_marked_once_and_unapplied_losses_add_up(start, system):
    session = start(system, f"add Edda {SHEETS[system]}", *['wither Edda X "a secret"', "6 6", "3"] * 2)
    losses = [f"{loss} from Rapid Aging" for loss in ("-4 Fitness", "-2 Dexterity", "-4 Wound maximum")]
    unapplied = [] if system in LOSSES else losses
    assert session.character("Edda").lasting_marks == [*unapplied, "a minor stroke", "white hair"]
