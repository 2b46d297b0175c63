"""Heat, cold, frostbite and gangrene."""

import pytest

# Frostbitten on the first day, and owing the location at the end of the second.
TO_THE_LOCATION = ("weather -5", "wait 2d", "fail", "pass")


def kinds(session):
    return [item["kind"] for item in session.owed]


@pytest.mark.parametrize("celsius", [0, 20, 40])
def test_0_to_40_degrees_does_nothing(ila, celsius):
    session = ila("", f"weather {celsius}", "wait 30d")
    assert (session["Ila"]["health"], session.owed) == (100, [])


@pytest.mark.parametrize(("celsius", "damage", "need"), [(41, 1, 16), (59, 1, 16), (60, 2, 17), (80, 3, 18)])
def test_heat_is_checked_as_each_day_starts_and_hurts_as_it_ends(ila, celsius, damage, need):
    session = ila("garb=yes", f"weather {celsius}")
    assert (kinds(session), session.owed[0]["need"]) == (["heat"], need)
    session.play("pass", "wait 23h59m")
    assert session["Ila"]["health"] == 100
    session.play("wait 1m")
    assert (session["Ila"]["health"], kinds(session)) == (100 - damage, ["heat"])


@pytest.mark.parametrize(("shelter", "damage"), [(1, 2), (5, 0)])
@pytest.mark.parametrize("lines", [("weather 80", "pass"), ("weather -20",)])
def test_shelter_soaks_the_weather(ila, lines, shelter, damage):
    assert ila(f"shelter={shelter}", *lines, "wait 1d")["Ila"]["health"] == 100 - damage


def test_heat_exhaustion_is_minus_3_to_exertion_for_that_day(ila):
    session = ila("athletics=1", "weather 45", "fail", "fall Ila 5")
    assert "- 3 heat" in session.owed[0]["text"]
    assert session["Ila"]["penalty"] == 0
    assert session["Ila"]["penalties"] == [{"source": "heat", "amount": -3, "applies_to": "exertion"}]
    session.play("pass", "wait 1d")
    assert session["Ila"]["penalties"] == []


def test_a_change_of_temperature_keeps_the_days_count(ila):
    session = ila("garb=no", "weather -5", "wait 12h", "weather -25", "clock 01:00", "wait 12h")
    assert (session["Ila"]["health"], session.owed[0]["need"]) == (97, 18)


def test_heat_is_checked_once_a_day_and_its_penalty_lasts_out_the_day(ila):
    session = ila("", "weather 45", "weather 85")
    assert [item["need"] for item in session.owed] == [18]
    session.play("fail", "weather 20", "weather 65", "wait 4h", "weather 30", "wait 1h", "weather 45", "wait 18h59m")
    assert (session.owed, len(session["Ila"]["penalties"])) == ([], 1)
    assert "Today's heat check is made" in session.refused("heat Ila")
    session.play("wait 1m")
    assert (kinds(session), session["Ila"]["penalties"]) == (["heat"], [])


def test_a_check_that_lapsed_is_owed_when_the_heat_comes_back(ila):
    session = ila("", "weather 45", "weather 20")
    assert session.owed == []
    session.play("wait 1h", "weather 45")
    assert kinds(session) == ["heat"]


@pytest.mark.parametrize(("spell", "rest", "damage"), [("5h59m", "18h1m", 0), ("6h", "18h", 3), ("23h", "1h", 3)])
def test_six_hours_of_cold_land_at_the_days_end_however_warm_it_is_by_then(ila, spell, rest, damage):
    session = ila("", "weather -25", f"wait {spell}", "weather 20")
    assert session["Ila"]["health"] == 100
    session.play(f"wait {rest}")
    assert session["Ila"]["health"] == 100 - damage
    assert [item["need"] for item in session.owed] == ([18] if damage else [])


def test_the_hours_that_make_a_day_are_a_setting(ila):
    assert ila("", "rule exposure-hours=1", "weather -5", "wait 1h", "weather 9", "wait 23h")["Ila"]["health"] == 99


def test_a_day_goes_by_its_worst_temperature_but_not_by_one_that_took_no_time(ila):
    session = ila("", "weather -5", "wait 1h", "weather -250", "weather -25", "wait 1m", "weather -5", "wait 22h59m")
    assert (session["Ila"]["health"], session.owed[0]["need"]) == (97, 18)


def test_a_day_may_hold_both_heat_and_cold(ila):
    session = ila("", "weather -10", "wait 8h", "weather 80", "pass", "wait 8h", "weather 20", "wait 8h")
    assert (session["Ila"]["health"], kinds(session)) == (100 - 2 - 3, ["frostbite"])


def test_a_day_that_held_nothing_never_began(ila):
    session = ila("", "weather -5", "weather 5", "wait 20h", "weather -5", "wait 1d")
    assert (session["Ila"]["health"], session.status["time"]) == (99, "04:00")


@pytest.mark.parametrize(
    ("fields", "change", "health", "owed"),
    [
        ("", "set Ila garb=yes", 97, ["frostbite"]),
        ("", "set Ila shelter=9", 97, ["frostbite"]),
        ("garb=yes wet=yes", "set Ila wet=no", 100, ["frostbite"]),
        ("garb=yes", "set Ila garb=no", 100, []),
    ],
)
def test_a_last_hour_in_other_gear_does_not_decide_the_day(ila, fields, change, health, owed):
    session = ila(fields, "weather -20", "wait 23h", change, "wait 1h")
    assert (session["Ila"]["health"], kinds(session)) == (health, owed)


@pytest.mark.parametrize(("before", "away", "health"), [("1h", "21h", 100), ("6h", "16h", 97)])
def test_only_hours_in_play_count(ila, before, away, health):
    session = ila("", "weather -20", f"wait {before}", "remove Ila", f"wait {away}", "recall Ila")
    session.play("add Oru health=9 fortitude=3", "wait 2h")
    assert (session["Ila"]["health"], session["Oru"]["health"]) == (health, 9)


def test_a_latecomer_shares_the_weathers_day_and_the_absent_are_spared(ila):
    session = ila("", "weather 45", "pass", "wait 6h", "remove Ila", "add Oru health=9 fortitude=3")
    assert session.owed == []
    session.play("heat Oru", "fail", "wait 18h")
    assert (session["Ila"]["health"], session["Oru"]["health"], session["Oru"]["penalties"]) == (100, 8, [])


@pytest.mark.parametrize(("celsius", "damage", "need"), [(-1, 1, 16), (-9, 1, 16), (-10, 2, 17), (-30, 4, 19)])
def test_cold_hurts_as_each_day_ends_and_then_frostbite_is_checked(ila, celsius, damage, need):
    session = ila("", "add Oru health=9 fortitude=3", f"weather {celsius}", "wait 1d")
    assert (session["Ila"]["health"], session["Oru"]["health"]) == (100 - damage, 9 - damage)
    assert [(item["kind"], item["need"]) for item in session.owed] == [("frostbite", need)] * 2
    session.play("fail", "pass")
    assert (session["Ila"]["health"], session["Oru"]["health"]) == (99 - damage, 9 - damage)


@pytest.mark.parametrize(("wet", "owed"), [("no", []), ("yes", ["frostbite"])])
def test_garb_exempts_from_the_cold_but_wet_skin_still_risks_frostbite(ila, wet, owed):
    session = ila(f"garb=yes wet={wet}", "weather -40", "wait 1d")
    assert (session["Ila"]["health"], kinds(session), session.status["day"]) == (100, owed, 2)


@pytest.mark.parametrize(("rule", "health"), [("checks", 196), ("damage", 200 - 24 * 4)])
def test_below_minus_30_the_check_is_hourly(ila, rule, health):
    session = ila("health=200", f"rule extreme-cold={rule}", "weather -31", "wait 1d", *["pass"] * 24)
    assert (session["Ila"]["health"], session.owed, session.status["day"]) == (health, [], 2)


def test_the_hourly_check_counts_only_time_below_minus_30(ila):
    session = ila("", "weather -20", "wait 55m", "weather -40", "wait 40m", "weather -20", "wait 2h", "weather -40")
    session.play("wait 19m")
    assert session.owed == []
    session.play("wait 1m")
    assert [(item["kind"], item["need"]) for item in session.owed] == [("frostbite", 20)]


def test_a_latecomer_has_a_whole_hour(ila):
    session = ila("garb=yes", "weather -40", "wait 55m", "add Oru health=9 fortitude=3", "wait 1d")
    assert (session.status["time"], kinds(session)) == ("09:55", ["frostbite"])


def test_a_warm_day_wipes_out_part_of_an_hour(ila):
    assert ila("", "weather -40", "wait 55m", "weather 9", "wait 1d", "weather -40", "wait 59m").owed == []


@pytest.mark.parametrize("health", [1, 100])
def test_below_minus_30_each_later_failure_rolls_a_location(ila, health):
    session = ila(f"health={health}", "weather -40", "wait 3h", "fail", *(["resume"] if health == 1 else []), "pass")
    assert kinds(session) == ["frostbite"]
    session.play("fail", "5")
    assert session["Ila"]["necrosis"] == ["nose"]


def test_frostbite_eases_only_after_a_whole_day_unexposed(ila):
    session = ila("", "weather -5", "wait 1d", "fail", "weather 20", "wait 23h", "weather -5", "wait 1h", "weather 20")
    session.play("wait 23h59m")
    assert session["Ila"]["frostbite"]
    session.play("wait 1m")
    assert not session["Ila"]["frostbite"]


def test_saving_an_extremity_ends_the_frostbite_too(ila):
    assert not ila("", *TO_THE_LOCATION, "5", "treat Ila", "16")["Ila"]["frostbite"]


@pytest.mark.parametrize(
    ("face", "parts"),
    [
        (1, []),
        (2, ["left-hand-fingers"]),
        (3, ["left-foot-toes"]),
        (4, ["left-ear"]),
        (5, ["nose"]),
        (6, ["right-ear"]),
        (7, ["cheeks"]),
        (8, ["right-foot-toes"]),
        (9, ["right-hand-fingers"]),
        (10, []),
    ],
)
def test_frostbite_locations(ila, face, parts):
    assert ila("", *TO_THE_LOCATION, str(face))["Ila"]["necrosis"] == parts


@pytest.mark.parametrize("relief", [["set Ila garb=yes"], ["weather 5"], ["treat Ila", "16"]])
def test_mitigated_frostbite_kills_no_tissue(ila, relief):
    session = ila("", "weather -5", "wait 1d", "fail", *relief, "wait 1d")
    assert not session["Ila"]["frostbite"]
    assert "necrosis" not in kinds(session)


@pytest.mark.parametrize(
    ("lines", "injuries"),
    [
        (["treat Ila", "16", "wait 9d"], []),
        (["treat Ila", "15"], ["gangrenous nose"]),
        (["wait 23h"], []),
        (["wait 1d"], ["gangrenous nose"]),
        (["remove Ila", "wait 9d", "recall Ila", "wait 23h"], []),
        (["kill Ila", "spare Ila", "wait 1d"], ["gangrenous nose"]),
    ],
)
def test_gangrene_follows_a_failed_treatment_or_another_day(ila, lines, injuries):
    assert ila("", *TO_THE_LOCATION, "5", "weather 10", *lines)["Ila"]["injuries"] == injuries


def test_an_extremity_is_lost_once_and_in_one_story(ila):
    session = ila("", *TO_THE_LOCATION, "4", "wait 1d", "pass", "4")
    assert (session["Ila"]["necrosis"], session["Ila"]["injuries"]) == ([], ["gangrenous left ear"])
    (story,) = [story for story in session.history("Ila").split("#") if "frostbitten" in story]
    assert "necrosis of the left ear" in story
    assert "gangrene of the left ear, a lasting injury that affects Perception" in story


@pytest.mark.parametrize(("hours", "health"), [(1, 90), (6, 88)])
def test_hours_in_full_shelter_are_no_exposure(start, hours, health):
    session = start("praxis", "add Ma health=90 fortitude=2 shelter=5", "weather -12", f"wait {24 - hours}h")
    session.play("set Ma shelter=0", f"wait {hours}h")
    assert session["Ma"]["health"] == health
