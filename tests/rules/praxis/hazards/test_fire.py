"""Burning, and putting it out."""

import pytest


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


def test_a_fire_whose_check_is_owed_can_only_be_smothered(ila):
    session = ila("", "burn Ila", "douse Ila")
    assert "already owed" in session.refused("douse Ila")
    session.play("douse Ila smother=yes")
    assert (session["Ila"]["burning"], session.owed) == (False, [])


def test_an_attempt_takes_the_round_of_whoever_makes_it(ila):
    session = ila("", "add Oru health=9 fortitude=3", "burn Ila,Oru", "douse Ila", "fail")
    assert "Ila has spent this round" in session.refused("douse Ila")
    assert "Ila has spent this round" in session.refused("douse Oru by=Ila")
    session.play("bleed Ila")
    assert "Ila has spent this round" in session.refused("bandage Ila by=Ila")
    session.play("douse Ila by=Oru", "fail", "next", "1", "1", "douse Ila")
    assert session.owed[0]["kind"] == "douse"


def test_a_new_fire_after_the_rounds_are_over_has_its_own_attempt(ila):
    assert ila("", "burn Ila", "douse Ila", "pass", "burn Ila", "douse Ila").owed[0]["kind"] == "douse"


@pytest.mark.parametrize("action", [["bandage Oru by=Ila", "fail"], ["submerge Ila", "exert Ila"]])
def test_an_attempt_is_refused_after_another_action_in_the_round(ila, action):
    session = ila("", "add Oru health=9 fortitude=3", "rule round-seconds=6", "bleed Oru", *action)
    session.play("burn Oru kind=alchemist")
    assert "Ila has spent this round" in session.refused("douse Oru by=Ila")
    session.play("next", "1", "douse Oru by=Ila")
    assert session.owed[0]["who"] == "Ila"


def test_an_exertion_is_refused_after_an_attempt(ila):
    session = ila("", "burn Ila kind=alchemist", "submerge Ila", "douse Ila", "fail")
    assert "Ila has spent this round" in session.refused("exert Ila")
