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
    assert (session["Ila"]["breath"], session["Ila"]["breath_seconds"]) == (6, 390)


def test_a_minute_of_breath_halves_to_30_seconds_and_never_to_nothing(ila):
    session = ila("fortitude=1", "submerge Ila", "exert Ila")
    assert "1m → 30s" in session.play("exert Ila")
    session.play(*["exert Ila"] * 9)
    assert (session["Ila"]["breath_seconds"], session["Ila"]["drowning"]) == (1, False)


def test_part_of_a_minute_lasts_until_that_minute_ends(ila):
    session = ila("", "submerge Ila", "exert Ila", "wait 7m")
    assert (session["Ila"]["breath_seconds"], session["Ila"]["drowning"]) == (30, False)
    session.play("wait 1m")
    assert session["Ila"]["drowning"]


def test_rounds_use_up_breath_and_the_first_asks_how_long_it_was(ila):
    session = ila("fortitude=1", "fight", "next", "submerge Ila", "next 30")
    assert [item["kind"] for item in session.owed] == ["setting"]
    session.refused("0")
    session.play("6")
    assert session["Ila"]["breath_seconds"] == 114
    session.play("next 19")
    assert (session["Ila"]["drowning"], session.owed) == (True, [])
    session.play("next")
    assert [item["kind"] for item in session.owed] == ["drowning"]


def test_only_those_who_were_under_lose_the_round_that_was_asked_about(ila):
    session = ila("", "add Oru health=9 fortitude=1", "fight", "submerge Ila", "next", "submerge Oru", "10")
    assert (session["Ila"]["breath_seconds"], session["Oru"]["breath_seconds"]) == (890, 120)


def test_the_length_of_a_round_is_not_asked_once_they_have_surfaced(ila):
    assert ila("", "fight", "submerge Ila", "next", "surface Ila").owed == []


def test_the_down_do_not_exert_themselves(ila):
    assert "Ila is down" in ila("health=0/9", "submerge Ila").refused("exert Ila")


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


def test_a_conditions_tick_does_not_halve_a_held_breath(ila):
    session = ila("", "rule round-seconds=6", "condition venom damage=1", "submerge Ila", "tag Ila venom", "next")
    assert (session["Ila"]["health"], session["Ila"]["breath_seconds"]) == (99, 894)
