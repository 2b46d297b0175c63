import pytest

from aftermath import rules

SHEETS = {
    "steel-age": "health=10 toughness=8 prowess=7",
    "iron-and-myth": "str=10 agi=10 con=10 lor=10 pre=10",
    "praxis": "health=10 fortitude=8 grace=7",
    "srd-5": "health=10",
    "cairn": "health=10",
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
    assert [command.name for command in game.commands.values() if command.key == "m g"] == ["wither"]


def test_each_time_leaves_one_mark_with_none_of_the_gms_words(start, system):
    session = start(system, f"add Edda {SHEETS[system]}", 'wither Edda C "a secret"', "6 6", "3", "5")
    session.play("wait 1d", "wither Edda L", "1")
    losses = ", ".join(LOSSES.get(system, ["-3 Fitness, -2 Dexterity and -3 Wound maximum"]))
    first, second = session.character("Edda").lasting_marks
    assert first.what == first.public == f"Rapid Aging: white hair, {losses}, 12 years older, a major stroke"
    assert (first.day, second.day, second.what.endswith(", 1 year older")) == (1, 2, True)
