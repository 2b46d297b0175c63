"""Bleeding, bandages and wounds that reopen."""

import pytest

from aftermath.reports import player

ORU = "add Oru health=10 fortitude=3 medical=2"


def test_bleeding_is_one_unsoaked_point_a_round_and_does_not_stack(ila):
    session = ila("armor=5", "bleed Ila", "bleed Ila", "next 3")
    assert (session["Ila"]["health"], session.status["mode"]) == (97, "medical")
    assert "Ila is Bleeding" in session.refused("wait 1h")


def test_bleeding_holds_the_table_only_above_zero_health(ila):
    session = ila("health=2", "bleed Ila", "next 9")
    assert (session["Ila"]["health"], session["Ila"]["bleeding"], session.status["mode"]) == (0, True, "free")
    session.play("heal Ila 1")
    assert session.status["mode"] == "medical"


@pytest.mark.parametrize(("total", "bleeding"), [("16", True), ("17", False), ("=17", False), ("fail", True)])
def test_a_bandage_is_a_medical_check_at_17(ila, total, bleeding):
    assert ila("", ORU, "bleed Ila", "bandage Ila", total)["Ila"]["bleeding"] is bleeding


def test_the_medic_is_whoever_is_able_and_has_the_best_odds(ila):
    session = ila("medical=2", "add Pell health=9 fortitude=3", ORU, "bleed Ila", "bandage Ila")
    assert session.owed[0]["who"] == "Oru"
    assert "already owed" in session.refused("bandage Ila")
    session.play("hit Oru,Pell 10")
    assert session.owed == []
    assert "Oru is down" in session.refused("bandage Ila by=Oru")
    session.play("bandage Ila")
    assert session.owed[0]["who"] == "Ila"


def test_a_treated_wound_may_reopen_on_crossing_below_half(ila):
    session = ila("", "bleed Ila", "bandage Ila", "pass", "hit Ila 50")
    assert session.owed == []
    session.play("hit Ila 1")
    assert session.owed[0]["choices"] == ["yes", "no"]
    session.play("no", "hit Ila 1")
    assert session.owed == []
    session.play("heal Ila 2", "hit Ila 1", "yes")
    assert session["Ila"]["bleeding"]
    assert "The Bleeding stops\n    Ila's wound reopens" in session.history("Ila")


def test_their_player_sees_that_a_reopening_is_owed_and_cannot_answer_it(ila):
    session = ila("", "bleed Ila", "bandage Ila", "pass", "hit Ila 51")
    _, shown = player.first_roll(session.table.view, session.character("Ila"))
    assert (shown.title, shown.choices, shown.dice) == ("Does the wound reopen?", (), None)
    session.play("no")
    assert player.first_roll(session.table.view, session.character("Ila")) is None


def test_a_wound_healed_in_full_does_not_reopen(ila):
    assert ila("", "bleed Ila", "next", "bandage Ila", "pass", "heal Ila 1", "hit Ila 60").owed == []


def test_a_correction_stops_bleeding_and_fire(ila):
    session = ila("", "set Ila bleeding=yes burning=alchemist")
    assert (session["Ila"]["bleeding"], session["Ila"]["fire"]) == (True, "alchemist")
    session.play("set Ila bleeding=no burning=no")
    assert session.status["mode"] == "free"


def test_death_ends_bleeding_fire_and_drowning(ila):
    session = ila("", "submerge Ila breath=0", "bleed Ila", "burn Ila kind=alchemist", "kill Ila", "spare Ila")
    assert session.status["mode"] == "free"
