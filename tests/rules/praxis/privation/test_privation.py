"""Dehydration, starvation, marasmus and the Tamaa."""

import pytest


def standing(session):
    return tuple(session["Ila"][key] for key in ("starvation", "penalty", "health"))


@pytest.mark.parametrize(("fortitude", "hours"), [(1, 12), (2, 24), (3, 36), (4, 48), (5, 60), (10, 120)])
def test_water_can_be_done_without_for_half_of_fortitude_in_days(ila, fortitude, hours):
    session = ila(f"fortitude={fortitude} water=no", "wait 30d")
    assert (session.table.view.clock.now, session.owed[0]["need"]) == (hours * 60, 15)
    session.play("pass")
    assert (session.table.view.clock.now, session.owed[0]["need"]) == ((hours + 24) * 60, 17)


@pytest.mark.parametrize("first", [15, 17])
def test_each_dry_day_is_2_harder(ila, first):
    session = ila("water=no", f"rule thirst-difficulty={first}", "wait 9d")
    for day in range(3):
        assert (session.owed[0]["need"], session["Ila"]["health"]) == (first + 2 * day, 100 - day)
        session.play("pass")


@pytest.mark.parametrize(("soak", "health"), [("none", 97), ("shelter", 98), ("armor", 99)])
def test_a_failed_dry_day_is_3_damage_and_minus_3_for_the_day(ila, soak, health):
    session = ila("water=no shelter=1 armor=5", f"rule thirst-soak={soak}", "wait 2d", "fail")
    assert standing(session) == (0, -3, health)
    session.play("wait 1d")
    assert session["Ila"]["penalty"] == 0


def test_drinking_resets_the_count(ila):
    session = ila("water=no", "wait 3d", "pass", "rations Ila water=yes")
    assert session.owed == []
    assert "Ila drinks after 3 days" in session.history("Ila")
    session.play("set Ila water=no", "wait 9d")
    assert (session.status["day"], session.owed[0]["need"]) == (6, 15)


def test_a_corrected_fortitude_moves_the_first_check(ila):
    assert ila("water=no", "wait 1d", "set Ila fortitude=8", "wait 9d").status["day"] == 5
    assert ila("fortitude=10 water=no", "wait 60h", "set Ila fortitude=2").owed[0]["need"] == 15


def test_thirst_and_hunger_are_frozen_while_away_and_ignore_clock_corrections(ila):
    session = ila("water=no food=none", "wait 1d", "remove Ila", "wait 20d", "recall Ila", "clock 08:00 day=1")
    session.play("wait 30d")
    assert (session.status["day"], session.owed[0]["kind"]) == (2, "dehydration")
    session.play("set Ila water=yes")
    assert (session.status["day"], session.owed[0]["kind"]) == (7, "starvation")


@pytest.mark.parametrize(("leave", "come_back"), [("remove", "recall"), ("kill", "spare")])
def test_a_want_set_while_they_are_gone_starts_when_they_are_back(ila, leave, come_back):
    session = ila("", f"{leave} Ila", "set Ila water=no", "wait 10d", f"{come_back} Ila", "wait 9d")
    assert (session.status["day"], session.owed[0]["need"]) == (13, 15)


def test_a_week_without_food_is_a_check_at_17_until_one_fails(ila):
    session = ila("food=none", "wait 14d", "17")
    assert (standing(session), session.status["day"]) == ((0, -1, 100), 15)
    assert "- 1 hunger" in session.owed[0]["text"]
    session.play("16")
    assert standing(session) == (1, -3, 100)


@pytest.mark.parametrize(
    ("weeks", "row"), [(1, (1, -3, 91)), (2, (2, -5, 41)), (3, (3, -10, 1)), (4, (4, -10, 1))], ids=str
)
def test_the_starvation_chart(ila, weeks, row):
    session = ila("health=91/101 food=none", f"wait {7 * weeks}d", "fail")
    assert (standing(session), session.owed) == (row, [])


def test_phase_1_can_be_played_as_printed(ila):
    assert ila("starvation=1", "rule phase-1-penalty=-13")["Ila"]["penalty"] == -13


def test_short_food_holds_and_enough_improves_with_no_health_back(ila):
    session = ila("food=none", "wait 14d", "fail", "set Ila food=short", "wait 70d")
    assert standing(session) == (2, -5, 50)
    session.play("set Ila food=enough", "wait 7d")
    assert standing(session) == (1, -3, 50)
    session.play("wait 7d")
    assert standing(session) == (0, 0, 50)


def test_phase_3_does_not_raise_someone_who_is_down(ila):
    assert standing(ila("health=0/10 starvation=2 food=none", "wait 7d")) == (3, -10, 0)


def test_a_change_of_diet_starts_the_week_again(ila):
    session = ila("food=none", "wait 6d", "set Ila food=short", "set Ila food=none", "wait 3d", "set Ila food=none")
    session.play("wait 30d")
    assert session.status["day"] == 14


@pytest.mark.parametrize("face", range(1, 11))
def test_marasmus_kills_each_day_on_anything_but_10(ila, face):
    session = ila("starvation=4 food=none", "wait 1d")
    assert [session.owed[0][key] for key in ("kind", "dice", "need", "chance", "deadly")] == [
        *("marasmus", "1d10", 10, 0.1, True)
    ]
    session.play(str(face))
    assert session["Ila"]["status"] == ("active" if face == 10 else "dead")


def test_feeding_someone_out_of_marasmus_takes_seven_rolls(ila):
    session = ila("starvation=4", "wait 7d")
    assert "1 in 10 million" in session.owed[0]["text"]
    session.play(*["10"] * 7)
    assert (session["Ila"]["starvation"], session.owed) == (3, [])


def test_feeding_can_suspend_the_marasmus_roll(ila):
    session = ila("starvation=4", "wait 7d", "rule feeding-suspends-marasmus=yes")
    assert (session["Ila"]["starvation"], session.owed) == (3, [])


def test_starving_to_death_is_one_story_and_sparing_does_not_feed(ila):
    session = ila("food=none", "wait 29d", "fail", "3")
    story = session.history("Ila").split("#")[-1]
    assert all(words in story for words in ("Phase 1", "Phase 2", "Phase 3", "Marasmus", "DIES: cardiac arrest"))
    session.play("spare Ila", "wait 1d")
    assert session.owed[0]["kind"] == "marasmus"


def test_a_tamaa_grows_feral_instead_of_starving_and_still_needs_water(ila):
    session = ila("tamaa=yes food=none", "wait 30d")
    assert (standing(session), session["Ila"]["feral_weeks"]) == ((0, 0, 100), 0)
    session.play("set Ila emotions=no", "wait 21d")
    assert (standing(session), session["Ila"]["feral_weeks"]) == ((0, 0, 100), 3)
    session.play("rations Ila emotions=yes water=no", "wait 2d")
    assert (session["Ila"]["feral_weeks"], session.owed[0]["kind"]) == (0, "dehydration")


def test_penalties_stack_and_bear_on_fortitude_checks(ila):
    session = ila("starvation=2 food=short water=no", "injure Ila ribs penalty=-1", "wait 2d", "fail", "weather 45")
    assert session["Ila"]["penalty"] == -9
    assert "+ 4 Fortitude - 3 thirst - 5 starvation - 1 ribs against" in session.owed[0]["text"]
