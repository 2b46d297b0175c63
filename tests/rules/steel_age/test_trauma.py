import pytest


@pytest.mark.parametrize(("damage", "state"), [(4, "unwounded"), (5, "wounded"), (9, "wounded")])
def test_exactly_half_health_is_wounded(camp, damage, state):
    camp.play(f"hit Oda {damage}")
    assert camp["Oda"]["state"] == state


@pytest.mark.parametrize(("roll", "status"), [("6", "active"), ("7", "dead"), ("pass", "active"), ("fail", "dead")])
def test_the_trauma_check_is_roll_under_and_ties_live(camp, roll, status):
    camp.play("set Oda toughness-mod=3", "hit Oda 12")
    assert camp.owed[0] | {"need": 6, "deadly": True, "chance": 0.4167} == camp.owed[0]
    camp.play(roll)
    assert camp["Oda"]["status"] == status


@pytest.mark.parametrize(
    ("toughness", "damage", "state", "owed"),
    [(8, 17, "dead", 0), (8, 16, "bleeding", 1), (11, 10, "bleeding", 1), (12, 10, "bleeding", 0)],
)
def test_a_threshold_below_2_or_from_12_needs_no_roll(camp, toughness, damage, state, owed):
    camp.play(f"set Oda toughness={toughness}/12", f"hit Oda {damage}")
    assert (camp["Oda"]["state"], len(camp.owed)) == (state, owed)


def test_a_corrected_score_changes_the_owed_check(camp):
    camp.play("hit Oda 12", "set Oda toughness=10")
    assert camp.owed[0]["need"] == 8
    assert "check the modifier" in "".join(camp.log)


def test_healing_leaves_the_trauma_check_behind_the_scars_test(camp):
    camp.play("hit Oda 10", "heal Oda 3")
    assert [item["kind"] for item in camp.owed] == ["scars-test", "trauma"]


def test_a_correction_above_0_drops_the_check(camp):
    camp.play("hit Oda 10", "set Oda health=2")
    assert (camp.owed, camp.status["mode"]) == ([], "free")


def test_damage_at_0_is_a_new_check_that_undoes_the_surgeons_work(fallen):
    fallen.play("stabilize Oda", "finish Oda", "12", "hit Oda 3")
    assert (fallen.owed[0]["need"], fallen["Oda"]["state"]) == (5, "bleeding")
    fallen.play("2", "heal Oda 1")
    assert fallen.owed[0]["need"] == 8


def test_no_damage_calls_no_check(stabilized):
    stabilized.play("hit Oda 0")
    assert (stabilized.owed, stabilized["Oda"]["state"]) == ([], "stabilized")


def test_healing_stops_at_the_maximum(camp):
    camp.play("hit Oda 3", "heal Oda 50")
    assert camp["Oda"]["health"] == 10


def test_npcs_can_simply_die_at_0(camp):
    camp.play("rule npc-at-zero=dead", "npc Rat health=2 toughness=12", "hit Rat,Oda 10")
    assert (camp["Rat"]["status"], [item["who"] for item in camp.owed]) == ("dead", ["Oda"])


def test_an_execution_ends_the_story_of_the_collapse(fallen):
    fallen.play('kill Oda "a mercy stroke"')
    story = fallen.history("Oda").split("#")[-1]
    assert "a boathook" in story
    assert "DIES (a mercy stroke)" in story


def test_the_spared_at_0_are_stabilized(camp):
    camp.play("hit Oda 30", "spare Oda")
    assert (camp["Oda"]["state"], camp.status["mode"]) == ("stabilized", "free")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set Oda health=11", "above the maximum"),
        ("set Oda toughness=11", "above the maximum"),
        ("set Oda state=stabilized", "not at 0"),
        ("add Wick health=0 toughness=5", "maximum of 1 or more"),
        ("add Wick health=5 toughness=5 kits=lute", "healer"),
        ("spare Oda", "alive"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(camp, line, cause):
    assert cause in camp.refused(line)
