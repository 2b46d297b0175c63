"""Falls, crushing, fire, breath, illness and poison."""

import pytest


@pytest.mark.parametrize(("metres", "damage"), [(0, 0), (2, 0), (5, 0), (6, 1), (10, 5)])
def test_a_hard_fall_is_metres_past_two_less_the_better_of_grace_and_power(ila, metres, damage):
    session = ila("grace=1 power=3", f"fall Ila {metres}")
    assert (session["Ila"]["health"], session.owed) == (100 - damage, [])


@pytest.mark.parametrize(("metres", "need"), [(4, 16), (5, 17), (9, 17), (10, 18), (30, 22)])
def test_the_fall_check_is_16_and_1_for_each_5_metres(ila, metres, need):
    assert ila("athletics=1", f"fall Ila {metres}").owed[0]["need"] == need


@pytest.mark.parametrize(
    ("fields", "how", "answer", "soak"),
    [
        ("athletics=2", "", "fail", 3),
        ("athletics=2", "", "pass", 6),
        ("athletics=2", "prepared=yes", "fail", 5),
        ("athletics=2", "prepared=yes", "pass", 8),
        ("", "surface=soft", "fail", 8),
        ("", "surface=soft", "pass", 16),
        ("athletics=2", "surface=soft", "fail", 12),
        ("athletics=2", "surface=soft", "pass", 24),
        ("athletics=2", "surface=soft prepared=yes", "pass", 24),
    ],
)
def test_the_soak_of_a_fall(ila, fields, how, answer, soak):
    assert ila(f"grace=3 power=1 {fields}", f"fall Ila 32 {how}", answer)["Ila"]["health"] == 70 + soak


def test_a_fall_that_is_all_soaked_needs_no_check(ila):
    assert ila("grace=3 athletics=1", "fall Ila 5").owed == []


@pytest.mark.parametrize(("metres", "kinds"), [(7, []), (8, ["break"])])
def test_bones_are_at_risk_past_half_of_maximum_health_even_if_all_is_soaked(ila, metres, kinds):
    session = ila("health=3/10 grace=9", f"fall Ila {metres}")
    assert (session["Ila"]["health"], [item["kind"] for item in session.owed]) == (3, kinds)


@pytest.mark.parametrize("face", range(1, 11))
def test_a_bone_breaks_on_1_or_10(ila, face):
    assert ila("", "fall Ila 60", str(face))["Ila"]["injuries"] == ["broken bone"] * (face in (1, 10))


@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        (["crush Ila 3", "21"], 21),
        (["crush Ila 3d10 armor=yes", "7 7 7"], 19),
        (["crush Ila 3 reaction=15", "14", "21"], 21),
        (["crush Ila 3 reaction=15", "15", "14", "21"], 21),
        (["crush Ila 3 reaction=15 dodge=12", "15", "12", "avoid"], 0),
        (["crush Ila 3 dodge=12 armor=yes", "12", "half", "21"], 8),
    ],
)
def test_crushing_with_its_reaction_and_dodge(ila, lines, damage):
    session = ila("armor=2", *lines)
    assert (session["Ila"]["health"], session.owed) == (100 - damage, [])


@pytest.mark.parametrize("dice", ["0", "11", "3d6", "11d10"])
def test_crushing_is_1d10_to_10d10(ila, dice):
    assert "10d10" in ila().refused(f"crush Ila {dice}")


def test_the_reaction_is_grace_and_intuition(ila):
    assert "+ 3 Grace + 2 Intuition" in ila("grace=3 intuition=2", "crush Ila 1 reaction=9").owed[0]["text"]


@pytest.mark.parametrize(("kind", "critical", "need"), [("fire", 1, 14), ("alchemist", 2, 18)])
def test_fire_is_critical_damage_and_stress_each_round_until_put_out(ila, kind, critical, need):
    session = ila("armor=5", f"burn Ila kind={kind}")
    assert (session["Ila"]["health"], session.status["mode"]) == (100, "hazard")
    session.play("douse Ila", str(need - 1), "next 5")
    assert [(item["kind"], item["dice"]) for item in session.owed] == [("stress", "1d10")]
    session.play("7", "fight", "douse Ila", str(need), "next")
    found = session["Ila"]
    assert (found["health"], found["critical"], found["stress"]) == (100 - critical, critical, 7)
    assert "The fire is out after 1 round" in session.history("Ila")


@pytest.mark.parametrize(("fields", "skill"), [("athletics=3 survival=1", "3 Athletics"), ("survival=2", "2 Survival")])
def test_putting_out_a_fire_uses_the_better_skill(ila, fields, skill):
    assert f"1 Grace + {skill}" in ila(f"grace=1 {fields}", "burn Ila", "douse Ila").owed[0]["text"]


@pytest.mark.parametrize("line", ["submerge Ila", "douse Ila smother=yes"])
@pytest.mark.parametrize(("kind", "burning"), [("fire", False), ("alchemist", True)])
def test_submersion_fails_on_alchemists_fire(ila, line, kind, burning):
    assert ila("", f"burn Ila kind={kind}", line)["Ila"]["burning"] is burning


def test_the_worse_fire_prevails(ila):
    assert ila("", "burn Ila", "burn Ila kind=alchemist", "burn Ila")["Ila"]["fire"] == "alchemist"


def test_someone_down_needs_another_to_put_them_out(ila):
    session = ila("", "add Oru health=9 fortitude=3", "burn Ila", "hit Ila 100")
    assert "by=" in session.refused("douse Ila")
    session.play("douse Ila by=Oru", "14")
    assert not session["Ila"]["burning"]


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


@pytest.mark.parametrize(("fortitude", "value", "damage"), [(4, 7, 5), (5, 7, 5), (10, 3, 0)])
def test_poison_is_its_value_less_half_fortitude(ila, fortitude, value, damage):
    session = ila(f"fortitude={fortitude} armor=3", f"sicken Ila {value}", "wait 9d")
    assert session["Ila"]["health"] == 100 - damage


def test_an_illness_strikes_now_and_at_each_interval_until_cured(ila):
    session = ila("", "sicken Ila 5 every=6h name=ague", "sicken Ila 3 every=1d", "wait 1d")
    assert session["Ila"]["health"] == 100 - 5 * 3 - 2
    session.play("cure Ila ague", "kill Ila", "spare Ila", "wait 1d")
    assert (session["Ila"]["health"], session["Ila"]["sicknesses"]) == (82, ["sickness"])


def test_a_poison_by_the_round_holds_the_table_until_it_has_run_its_course(ila):
    session = ila("", "sicken Ila 5 every=2r times=3")
    assert session.status["mode"] == "hazard"
    session.play("next 3")
    assert session["Ila"]["health"] == 94
    session.play("next 9")
    assert (session["Ila"]["health"], session.status["mode"]) == (91, "free")
