"""Held breath and drowning."""

import pytest


@pytest.mark.parametrize(
    ("fortitude", "minutes"),
    [(1, 2), (2, 5), (3, 10), (4, 15), (5, 20), (6, 35), (7, 50), (8, 65), (9, 80), (10, 100), (11, 121)],
)
def test_breath_lasts_as_the_chart_says(ila, fortitude, minutes):
    session = ila(f"fortitude={fortitude}", "submerge Ila", f"wait {minutes - 1}m")
    assert (session["Ila"]["breath"], session.status["mode"]) == (1, "free")
    session.play("wait 1d")
    assert (session.status["mode"], session.table.view.clock.now) == ("hazard", minutes)


def test_each_wound_or_exertion_halves_the_breath_that_is_left(ila):
    session = ila("", "submerge Ila", "wait 2m", "hit Ila 1", "hit Ila 0")
    assert session["Ila"]["breath"] == 6
    session.play("exert Ila", "exert Ila")
    assert session["Ila"]["breath"] == 1
    session.play("exert Ila")
    assert session["Ila"]["drowning"]


def test_drowning_is_3d10_a_round_unsoaked_until_they_surface(ila):
    session = ila("armor=5", "submerge Ila", "wait 15m", "next", "4 5 6")
    assert session["Ila"]["health"] == 85
    session.play("next", "surface Ila")
    assert (session.owed, session.status["mode"]) == ([], "free")


def test_breath_is_frozen_while_away(ila):
    session = ila("", "submerge Ila", "wait 5m", "remove Ila", "wait 1d")
    assert session["Ila"]["breath"] == 10
    session.play("recall Ila", "clock 03:00")
    assert session["Ila"]["breath"] == 10
