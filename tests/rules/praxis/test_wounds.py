"""Attacks, Critical damage, 0 Health, Bleeding, injuries, and the dice of a check."""

import pytest

from aftermath.language.recorded import Line

ORU = "add Oru health=10 fortitude=3 medical=2"


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("weapon=5 spread=5", 5),
        ("weapon=5 spread=6", 6),
        ("weapon=5 spread=0", 3),
        ("weapon=5 spread=-1", 0),
        ("weapon=1 spread=1", 0),
        ("weapon=5 spread=4 armor=0", 7),
    ],
)
def test_an_attack_is_weapon_plus_half_spread_less_armor(ila, line, damage):
    assert ila("armor=2", f"attack Ila {line}")["Ila"]["health"] == 100 - damage


@pytest.mark.parametrize("line", ["hit Ila 6 critical=yes", "critical Ila 6", "acid Ila 6"])
def test_critical_damage_is_unsoaked_and_tallied(ila, line):
    session = ila("armor=2", "hit Ila 1", line)
    assert (session["Ila"]["health"], session["Ila"]["critical"]) == (93, 6)


def test_healing_lowers_the_critical_tally_only_when_told_to(ila):
    session = ila("", "acid Ila 6", "heal Ila 2")
    assert (session["Ila"]["health"], session["Ila"]["critical"]) == (96, 6)
    session.play("heal Ila 50 critical=yes")
    assert (session["Ila"]["health"], session["Ila"]["critical"]) == (100, 0)


def test_stress_counts_up_and_never_below_zero(ila):
    session = ila("stress=2", "stress Ila +3")
    assert session["Ila"]["stress"] == 5
    session.play("stress Ila -9")
    assert session["Ila"]["stress"] == 0


def test_zero_health_is_down_and_not_dead(ila):
    session = ila("", 'hit Ila 500 "a tram"')
    assert (session["Ila"]["health"], session["Ila"]["down"], session["Ila"]["status"]) == (0, True, "active")
    session.play("heal Ila 3")
    assert "DOWN (a tram)\n    Ila heals 3: Health 0 → 3" in session.history("Ila")


def test_bleeding_is_one_unsoaked_point_a_round_and_does_not_stack(ila):
    session = ila("armor=5", "bleed Ila", "bleed Ila", "next 3")
    assert (session["Ila"]["health"], session.status["mode"]) == (97, "medical")
    assert "Ila is Bleeding" in session.refused("wait 1h")


def test_bleeding_holds_the_table_only_above_zero_health(ila):
    session = ila("health=2", "bleed Ila", "next 9")
    assert (session["Ila"]["health"], session["Ila"]["bleeding"], session.status["mode"]) == (0, True, "free")
    session.play("heal Ila 1")
    assert session.status["mode"] == "medical"


@pytest.mark.parametrize(("total", "bleeding"), [("16", True), ("17", False), ("=17", False), ("fail", True)])
def test_a_bandage_is_a_medical_check_at_17(ila, total, bleeding):
    assert ila("", ORU, "bleed Ila", "bandage Ila", total)["Ila"]["bleeding"] is bleeding


def test_the_medic_is_the_best_able_companion_or_else_the_patient(ila):
    session = ila("medical=9", "add Pell health=9 fortitude=3", ORU, "bleed Ila", "bandage Ila")
    assert session.owed[0]["who"] == "Oru"
    assert "already owed" in session.refused("bandage Ila")
    session.play("hit Oru,Pell 10")
    assert session.owed == []
    assert "Oru is down" in session.refused("bandage Ila by=Oru")
    session.play("bandage Ila")
    assert session.owed[0]["who"] == "Ila"


def test_a_treated_wound_may_reopen_on_crossing_below_half(ila):
    session = ila("", "bleed Ila", "bandage Ila", "pass", "hit Ila 50")
    assert session.owed == []
    session.play("hit Ila 1")
    assert session.owed[0]["choices"] == ["yes", "no"]
    session.play("no", "hit Ila 1")
    assert session.owed == []
    session.play("heal Ila 2", "hit Ila 1", "yes")
    assert session["Ila"]["bleeding"]
    assert "The Bleeding stops\n    Ila's wound reopens" in session.history("Ila")


def test_a_wound_healed_in_full_does_not_reopen(ila):
    assert ila("", "bleed Ila", "next", "bandage Ila", "pass", "heal Ila 1", "hit Ila 60").owed == []


def test_a_correction_stops_bleeding_and_fire(ila):
    session = ila("", "set Ila bleeding=yes burning=alchemist")
    assert (session["Ila"]["bleeding"], session["Ila"]["fire"]) == (True, "alchemist")
    session.play("set Ila bleeding=no burning=no")
    assert session.status["mode"] == "free"


def test_death_ends_bleeding_fire_and_drowning(ila):
    session = ila("", "submerge Ila breath=0", "bleed Ila", "burn Ila kind=alchemist", "kill Ila", "spare Ila")
    assert session.status["mode"] == "free"


@pytest.mark.parametrize(
    ("typed", "overall", "shown"),
    [
        ("-2", -2, "-2 to all activities"),
        ("2", -2, "-2 to all activities"),
        ('"-2 Grace"', 0, "-2 to Grace"),
        ('"Grace -2"', 0, "-2 to Grace"),
        ("Appearance", 0, "affects Appearance"),
        ("none", 0, "no penalty"),
    ],
)
def test_an_injury_has_the_penalty_that_the_gm_gives_it(ila, typed, overall, shown):
    session = ila("", f'injure Ila "cracked ribs" penalty={typed}')
    assert session["Ila"]["penalty"] == overall
    assert f"1. cracked ribs, day 1: {shown}" in session.history("Ila")


def test_an_injury_is_one_story_until_it_is_mended(ila):
    session = ila("", "injure Ila concussion", "penalize Ila 1 penalty=-4")
    assert session["Ila"]["penalty"] == -4
    assert "only 1 injury" in session.refused("mend Ila 2")
    session.play("mend Ila 1")
    assert (session["Ila"]["penalty"], session["Ila"]["injuries"]) == (0, [])
    assert "-4 to all activities\n    Ila's injury has healed" in session.history("Ila")


def test_a_penalty_bears_only_on_the_checks_that_it_names(ila):
    session = ila("medical=3", 'injure Ila limp penalty="-2 Grace"', 'injure Ila tremor penalty="-1 medical"')
    session.play("bleed Ila", "bandage Ila")
    assert "roll + 3 Medical - 1 tremor against" in session.owed[0]["text"]


def test_the_first_roll_of_a_check_asks_for_the_dice(ila):
    session = ila("medical=2", "bleed Ila", "bandage Ila")
    assert (session.owed[0]["dice"], session.owed[0]["chance"]) == (None, None)
    session.play("roll", "answer Ila roll")
    assert [item["kind"] for item in session.owed] == ["setting", "bandage"]
    assert "who" not in session.owed[0]
    session.refused("banana")
    assert "against 17" in session.play("2d10")
    assert session.owed == []
    session.play("bleed Ila", "bandage Ila")
    assert (session.owed[0]["dice"], session.owed[0]["need"], session.owed[0]["chance"]) == ("2d10", 17, 0.21)


def test_with_known_dice_one_number_is_still_the_total_and_two_are_the_dice(ila):
    session = ila("medical=2", "rule check-dice=2d10", "bleed Ila", "bandage Ila", "15")
    assert session["Ila"]["bleeding"]
    session.play("bandage Ila", "7 8")
    assert not session["Ila"]["bleeding"]


def test_the_question_of_the_dice_leaves_once_the_total_is_typed(ila):
    assert ila("", "bleed Ila", "bandage Ila", "roll", "answer Ila 17").owed == []


def test_an_npcs_check_waits_for_a_total_until_the_dice_are_known(start):
    session = start("praxis", "npc Guard health=9 fortitude=3", "weather 45")
    assert session.owed[0]["who"] == "Guard"
    session.play("rule check-dice=d20")
    assert session.owed == []


def test_rapid_aging_takes_fortitude_grace_and_maximum_health(ila):
    session = ila("grace=1", "set Ila water=no")
    session.table.act("aging", lambda play: play.rules.weaken(play, play.cast.named("Ila"), 2, 2, 2), Line(do="age"))
    assert [session["Ila"][key] for key in ("fortitude", "grace", "health", "max_health")] == [2, 0, 98, 98]
    session.play("wait 1d")
    assert session.owed[0]["kind"] == "dehydration"
