"""Falls, and the bones that they break."""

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


def test_the_down_can_not_break_a_fall(ila):
    assert ila("health=0/100 grace=3 athletics=2", "fall Ila 9").owed == []


@pytest.mark.parametrize(("hazard", "then"), [("fall Ila 20", "break"), ("crush Ila 2 reaction=9", "crush")])
def test_going_down_while_the_check_is_owed_fails_it_and_the_harm_still_comes(ila, hazard, then):
    session = ila("health=10 athletics=2", hazard)
    assert ": Ila is down" in session.play("hit Ila 10")
    assert [item["kind"] for item in session.owed] == [then]
