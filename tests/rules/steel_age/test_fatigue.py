from fractions import Fraction

import pytest

from aftermath.reports import overview
from aftermath.rules.steel_age import rescue


def test_bleeding_is_one_fatigue_a_round_and_kills_at_toughness(fallen):
    fallen.play("next 7")
    assert (fallen["Oda"]["fatigue"], fallen["Oda"]["rounds_left"]) == (7, 1)
    fallen.play("next 5")
    assert (fallen["Oda"]["status"], fallen["Oda"]["fatigue"], fallen.status["round"]) == ("dead", 8, 0)


def test_the_standing_wounded_tire_in_medical_rounds_but_not_for_a_hazard(fallen):
    fallen.play("hit Isa 4", "next", "set Oda health=10", "expose Tam serpent-venom", "2", "next")
    assert (fallen.status["mode"], fallen["Isa"]["fatigue"]) == ("hazard", 1)


def test_the_mode_is_judged_as_the_round_ends(fallen):
    fallen.play("hit Isa 4", "set Oda fatigue=7", "next")
    assert (fallen["Oda"]["status"], fallen["Isa"]["fatigue"]) == ("dead", 1)


def test_the_standing_live_past_toughness_and_then_have_one_round(camp):
    camp.play("fatigue Oda +9")
    assert camp["Oda"]["status"] == "active"
    camp.play("hit Oda 10", "2")
    assert camp["Oda"]["rounds_left"] == 1
    camp.play("stabilize Oda", "finish Oda", "12", "fight", "next")
    assert camp["Oda"]["state"] == "stabilized"


def test_added_fatigue_kills_the_stabilized(stabilized):
    stabilized.play("fatigue Oda +7")
    assert stabilized["Oda"]["status"] == "active"
    stabilized.play("fatigue Oda +1")
    assert stabilized["Oda"]["status"] == "dead"


def test_fatigue_never_falls_below_0(camp):
    camp.play("fatigue Oda +2", "fatigue Oda -5")
    assert camp["Oda"]["fatigue"] == 0


@pytest.mark.parametrize(("setting", "left"), [("no", 8), ("yes", 5)])
def test_lingering_fatigue_kills_only_by_a_setting(fallen, setting, left):
    fallen.play(f"rule lingering-kills={setting}", "set Oda lingering=3")
    assert fallen["Oda"]["rounds_left"] == left
    fallen.play("next 20")
    assert fallen["Oda"]["fatigue"] == left


def test_ticks_are_owed_in_table_order_and_then_the_finishes(fallen):
    fallen.play("expose Isa,Tam serpent-venom", "2", "2", "stabilize Oda", "set Isa initiative=5", "next")
    assert [(item["kind"], item["who"]) for item in fallen.owed] == [
        ("tick", "Isa"),
        ("tick", "Tam"),
        ("stabilize", "Tam"),
    ]


def test_the_round_clock_foretells_the_aftermath(fallen):
    fallen.play("set Oda fatigue=7", "hit Isa 4")
    view = fallen.table.view
    assert [[span.text for span in overview.upcoming(view, each)] for each in view.cast.in_play] == [
        ["Fatigue 8: DIES"],
        [],
        ["Fatigue 1"],
    ]


@pytest.mark.parametrize(
    ("kit", "need"), [("healer", 8), ("physician", 8), ("surgeon", 8), ("herbalist", 10), ("none", 10)]
)
def test_stabilizing_without_a_fitting_kit_is_cm_plus_2(fallen, kit, need):
    fallen.play(f"stabilize Oda kit={kit}", "finish Oda")
    assert fallen.owed[0]["need"] == need
    assert ("2 no kit" in fallen.owed[0]["text"]) == (need == 10)


def test_a_finish_before_the_aftermath_costs_no_fatigue(fallen):
    fallen.play("fight", "stabilize Oda cm=8", "finish Oda", "6", "next")
    assert (fallen["Oda"]["state"], fallen["Oda"]["fatigue"]) == ("stabilized", 0)


def test_a_failed_finish_is_begun_again_at_no_penalty(fallen):
    fallen.play("stabilize Oda", "next", "7")
    fallen.refused("finish Oda")
    fallen.play("stabilize Oda", "next")
    assert fallen.owed[0]["need"] == 8


@pytest.mark.parametrize(
    "line", ["cancel Oda", "kill Tam", "remove Tam", "set Tam health=0", "hit Oda 1", "heal Oda 1"]
)
def test_an_interruption_cancels_the_attempt_and_its_finish(fallen, line):
    fallen.play("stabilize Oda", "next", line)
    assert "stabilize" not in [item["kind"] for item in fallen.owed]
    assert fallen.character("Oda").attempt is None


def test_a_healer_tends_one_patient_at_a_time(fallen):
    fallen.play("npc Rat health=0/2 toughness=9", "stabilize Oda")
    assert "already stabilizing Oda" in fallen.refused("stabilize Rat by=Tam")
    assert "Isa begins" in fallen.play("stabilize Rat")


@pytest.mark.parametrize(("fatigue", "tries"), [(7, 0), (6, 1), (4, 3)])
def test_the_chance_of_rescue_counts_the_finishes_that_come_in_time(fallen, fatigue, tries):
    fallen.play(f"set Oda fatigue={fatigue}")
    view = fallen.table.view
    assert rescue.chance_to_save(view, fallen.character("Oda")) == 1 - Fraction(21, 36) ** tries
    failed = 0
    while fallen.attempt("stabilize Oda") and fallen.attempt("next") and fallen.attempt("fail"):
        failed += 1
    assert (failed, fallen["Oda"]["status"]) == (tries, "dead")


def test_the_chance_of_rescue_counts_the_trauma_check_still_owed(camp):
    def chance():
        view = camp.table.view
        return rescue.chance_to_save(view, camp.character("Oda"))

    camp.play("hit Oda 12")
    before = chance()
    camp.play("pass")
    assert before == Fraction(15, 36) * chance()


@pytest.mark.parametrize(("line", "reminded"), [("hit Tam 1", True), ("hit Isa 1", False), ("hit Tam 9", False)])
def test_a_blow_to_a_healer_who_can_go_on_is_a_reminder_to_cancel(fallen, line, reminded):
    fallen.play("stabilize Oda")
    assert ("`cancel`" in fallen.play(line)) == reminded


def test_a_patient_who_leaves_play_frees_their_healer_for_good(fallen):
    fallen.play("npc Rat health=0/2 toughness=9", "stabilize Oda", "remove Oda", "stabilize Rat by=Tam", "recall Oda")
    assert fallen.character("Oda").attempt is None
