import pytest

from aftermath.language.guide import Guide


@pytest.fixture
def two_down(stabilized):
    stabilized.play("add Wick health=0/9 toughness=7", "set Wick state=stabilized", "set Tam,Isa,Oda fatigue=3")
    return stabilized


def test_care_takes_two_hours_and_rests_all_but_the_healer(two_down):
    two_down.play("care Oda cm=8")
    assert (two_down.status["time"], two_down.owed[0]["need"]) == ("10:00", 6)
    assert [two_down[name]["fatigue"] for name in ("Oda", "Tam", "Isa")] == [2, 3, 2]


@pytest.mark.parametrize(("kit", "need"), [("healer", 8), ("physician", 8), ("surgeon", 10), ("herbalist", 10)])
def test_care_needs_a_healers_or_physicians_kit(stabilized, kit, need):
    stabilized.play(f"care Oda kit={kit}")
    assert stabilized.owed[0]["need"] == need


def offered_cm(session, command):
    view = session.table.view
    return (
        Guide.start(view, view.game.commands[command], [session.character("Oda")]).answered(view, "").ask.offer.default
    )


def test_after_a_failed_treatment_the_prompt_offers_the_cm_last_used_plus_2(camp):
    camp.play("expose Oda wound-rot onset=now", "fail", "treat Oda cm=8", "fail")
    assert offered_cm(camp, "treat") == "10"
    camp.play("treat Oda", "pass", "bonus")
    assert offered_cm(camp, "treat") == "12"


def test_after_care_fails_the_prompt_offers_the_cm_last_used_plus_2_that_day_and_a_line_does_not(stabilized):
    stabilized.play("care Oda cm=8", "2")
    assert offered_cm(stabilized, "care") == "10"
    stabilized.play("care Oda cm=12", "2", "care Oda")
    assert stabilized.owed[0]["need"] == 8
    stabilized.play("2")
    assert offered_cm(stabilized, "care") == "12"
    stabilized.play("days 1")
    assert offered_cm(stabilized, "care") == "10"


def test_two_healers_share_the_same_two_hours(two_down):
    two_down.play("care Oda,Wick by=Isa,Tam")
    assert [(item["who"], item["for"]) for item in two_down.owed] == [("Isa", "Oda"), ("Tam", "Wick")]
    assert two_down.status["time"] == "10:00"


def test_during_takes_the_segment_just_ended_and_its_healer_forgoes_the_rest(two_down):
    two_down.play("care Oda", "2")
    assert "another patient" in two_down.refused("care Wick by=Tam during=yes")
    assert "had a healer" in two_down.refused("care Oda by=Isa during=yes")
    two_down.play("care Wick during=yes")
    assert (two_down.status["time"], two_down.owed[0]["who"], two_down["Isa"]["fatigue"]) == ("10:00", "Isa", 3)
    two_down.play("2", "wait 1m")
    assert "No Rest Segment" in two_down.refused("care Wick during=yes")


def test_care_is_only_for_the_stabilized(fallen):
    assert "Stabilize" in fallen.refused("care Oda")
    assert "is for the Stabilized" in fallen.refused("care Isa")


def test_care_that_is_stopped_owes_no_check(stabilized):
    stabilized.play("expose Isa tainted-water", "care Oda", "stop", "12")
    assert (stabilized.status["time"], stabilized.owed) == ("09:00", [])


def test_the_rest_rate_is_asked_once_and_after_the_healing_check(start):
    camp = start("steel-age", "add Oda health=0/9 toughness=8 fatigue=5", "add Tam health=9 toughness=7")
    camp.play("set Oda state=stabilized", "care Oda")
    assert [item["kind"] for item in camp.owed] == ["care", "setting"]
    assert "who" not in camp.owed[1]
    camp.play("2", "2", "rest")
    assert (camp["Oda"]["fatigue"], camp.owed) == (1, [])


def test_the_infirmary_says_who_is_best_placed(stabilized):
    page = stabilized.details("Oda")
    assert "Best placed: Tam (+2, a Physician's Kit, 42%)" in page
    assert "Isa (+1, no kit, 8%)" in page


def test_the_default_healer_has_the_best_odds_with_their_kit(stabilized):
    stabilized.play("set Tam healing=1 kits=none", "set Isa healing=0 kits=healer")
    page = stabilized.details("Oda")
    assert "Best placed: Isa (+0, a Healer's Kit, 17%)" in page
    assert "or: Tam (+1, no kit, 8%)" in page
    stabilized.play("care Oda")
    assert (stabilized.owed[0]["who"], stabilized.owed[0]["need"]) == ("Isa", 10)


def test_a_kit_that_is_named_goes_to_the_best_hands(stabilized):
    stabilized.play("set Tam healing=1 kits=none", "set Isa healing=0 kits=healer", "care Oda kit=healer")
    assert (stabilized.owed[0]["who"], stabilized.owed[0]["need"]) == ("Tam", 9)
