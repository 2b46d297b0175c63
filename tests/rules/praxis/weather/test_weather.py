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


def test_a_new_heat_as_the_day_starts_is_checked_afresh_but_never_twice_at_once(ila):
    session = ila("", "weather 45", "pass", "weather 45")
    assert session.owed == []
    session.play("weather 65", "weather 85")
    assert [item["need"] for item in session.owed] == [18]
    session.play("weather 20")
    assert session.owed == []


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


def test_the_hours_of_extreme_cold_are_the_weathers_own(ila):
    session = ila("", "weather -40", "remove Ila", "wait 90m", "add Oru health=9 fortitude=3", "recall Ila", "wait 1d")
    assert (session.status["time"], kinds(session)) == ("10:00", ["frostbite"] * 2)


def test_hourly_checks_pause_for_someone_down_and_frostbitten(ila):
    session = ila("health=1", "weather -40", "wait 5h", "fail")
    assert (session.owed, session.status["time"]) == ([], "13:00")
    session.play("heal Ila 1", "wait 1h")
    assert kinds(session) == ["frostbite"]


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
