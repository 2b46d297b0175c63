import pytest

from aftermath.reports import overview
from aftermath.rules.steel_age.poison import ladder


def moment(camp):
    return camp.status["day"], camp.status["time"]


@pytest.mark.parametrize(
    ("poison", "cm", "onset", "first_tick", "worst"),
    [
        ("tainted-water", 8, (1, "09:00"), (1, "11:00"), 2),
        ("spoiled-meat", 8, (1, "10:00"), (1, "12:00"), 2),
        ("marsh-fever", 10, (2, "08:00"), (3, "06:00"), 2),
        ("wound-rot", 12, (2, "08:00"), (3, "08:00"), 3),
    ],
)
def test_the_timed_profiles(camp, poison, cm, onset, first_tick, worst):
    camp.play(f"expose Oda {poison}", "wait 9d")
    assert (camp.owed[0]["need"], moment(camp), camp["Oda"]["poisons"]) == (cm, onset, {})
    camp.play("fail")
    assert moment(camp) == first_tick
    camp.play("fail", "fail")
    assert (camp["Oda"]["poisons"], camp.owed[0]["deadly"]) == ({poison: worst}, worst == 3)
    camp.play("fail")
    assert (camp["Oda"]["status"] == "dead") == (worst == 3)


@pytest.mark.parametrize(("poison", "cm"), [("serpent-venom", 12), ("assassins-draught", 14)])
def test_the_venoms_tick_every_round(camp, poison, cm):
    camp.play("set Oda toughness-mod=2", f"expose Oda {poison}", "fail", "next")
    assert (camp.owed[0]["kind"], camp.owed[0]["need"], camp.status["mode"]) == ("tick", cm - 2, "hazard")
    camp.play("pass")
    assert (camp["Oda"]["poisons"], camp.status["mode"]) == ({}, "free")


def ticks(camp, *answers):
    for answer in answers:
        camp.play("next", answer)


def test_lingering_fatigue_comes_on_every_entry_to_sickened_and_outlasts_a_cure(camp):
    camp.play("expose Oda serpent-venom", "fail")
    ticks(camp, "fail", "fail", "pass")
    camp.play("cure Oda")
    assert (camp["Oda"]["lingering"], camp["Oda"]["poisons"]) == (2, {})
    assert "Sickened → Coma\n    Oda is cured of Serpent Venom" in camp.history("Oda")


def test_two_coma_failures_are_counted_afresh_on_each_coma(camp):
    camp.play("rule coma-failures=2", "expose Oda serpent-venom", "fail")
    ticks(camp, "fail", "fail", "fail", "pass", "fail", "fail")
    assert camp["Oda"]["status"] == "active"
    ticks(camp, "fail")
    assert camp["Oda"]["cause"] == "Serpent Venom"


def test_coma_without_a_death_rule_never_kills(camp):
    camp.play('poison "Grey Sleep" cm=10 onset=now tick=round max=3', "expose Oda grey", "fail")
    ticks(camp, *["fail"] * 6)
    assert (camp["Oda"]["poisons"], camp["Oda"]["state"]) == ({"grey-sleep": 3}, "unwounded")
    assert "reaches Coma" in camp.refused("poison Nettle cm=8 onset=now tick=2h max=2 dies=1")


def test_a_second_dose_is_a_step_worse_at_its_own_cm_and_never_kills(camp):
    camp.play("expose Oda wound-rot onset=now", "fail", "wait 1h")
    for _ in range(3):
        camp.play("expose Oda wound-rot onset=now cm=8")
        assert (camp.owed[0]["need"], camp.owed[0]["deadly"]) == (8, False)
        camp.play("fail")
    camp.play("wait 2d")
    assert (camp["Oda"]["poisons"], camp.owed[0]["need"], moment(camp)) == ({"wound-rot": 3}, 12, (2, "08:00"))


def test_different_poisons_run_apart_and_are_cured_apart(camp):
    camp.play(
        "expose Oda wound-rot onset=now", "fail", "expose Oda tainted-water onset=now", "fail", "expose Oda marsh-fever"
    )
    assert "Say which" in camp.refused("treat Oda")
    camp.play("cure Oda marsh-fever", "cure Oda tainted-water", "wait 23h")
    assert (camp["Oda"]["poisons"], camp.owed) == ({"wound-rot": 1}, [])


def test_a_cure_drops_the_owed_tick_and_the_log_says_so(camp):
    camp.play("expose Oda serpent-venom", "fail", "next")
    assert "No longer owed" in camp.play("cure Oda")
    assert camp.owed == []


@pytest.mark.parametrize(
    ("bedtime", "options", "tick"),
    [("20:00", "", "04:00"), ("23:00", "", "07:00"), ("23:00", "awake=Oda", "06:00"), ("22:00", "", "06:00")],
)
def test_marsh_fever_ticks_once_a_day_on_waking_or_at_6(camp, bedtime, options, tick):
    camp.play(f"clock {bedtime}", "expose Oda marsh-fever onset=now", "fail", f"sleep {options}")
    assert moment(camp) == (2, tick)
    camp.play("fail", "sleep 1h", "wait 2d")
    assert moment(camp) == (3, "06:00")


def test_the_spared_lose_the_poison_that_killed_and_restart_the_others(camp):
    camp.play("expose Oda wound-rot onset=now", "fail", "wait 5h", "expose Oda serpent-venom", "fail")
    ticks(camp, "fail", "fail", "fail")
    camp.play("spare Oda", "wait 2d")
    assert (camp["Oda"]["poisons"], moment(camp)) == ({"wound-rot": 1}, (2, "13:00"))


@pytest.fixture
def rotting(camp):
    camp.play("expose Oda wound-rot onset=now", "fail")
    return camp


@pytest.mark.parametrize(("options", "need"), [("", 10), ("by=Isa", 11), ("kit=healer", 12), ("by=Oda cm=8", 10)])
def test_treatment_is_against_the_poisons_cm_with_a_herbalists_or_physicians_kit(rotting, options, need):
    rotting.play(f"treat Oda {options}")
    assert (rotting.owed[0]["need"], moment(rotting)) == (need, (1, "10:00"))


def test_the_bonus_does_not_stack_and_is_spent_by_the_next_check(rotting):
    rotting.play("treat Oda", "pass", "bonus", "treat Oda", "pass", "1", "wait 2d")
    assert rotting.owed[0]["need"] == 10
    rotting.play("fail")
    assert rotting.owed[0]["need"] == 12


def test_each_effect_shows_the_chance_of_death_that_it_leaves(rotting):
    rotting.play("treat Oda", "pass")
    assert rotting.owed[0]["choices"] == ["bonus", "step"]
    assert "next Tick; 83% to die" in rotting.owed[0]["text"]
    assert "to Cured; 0% to die" in rotting.owed[0]["text"]


def test_an_owed_tick_can_be_treated_once_with_no_time_passing(rotting):
    rotting.play("set Oda fatigue=2", "wait 1d sleep=no", "treat Oda", "fail")
    assert (moment(rotting), rotting["Oda"]["fatigue"]) == ((2, "08:00"), 2)
    assert "already had a healer" in rotting.refused("treat Oda")


def test_a_treatments_check_comes_before_a_tick_of_the_same_minute(rotting):
    rotting.play("wait 22h", "treat Oda")
    assert rotting.owed[0]["kind"] == "treat"
    rotting.play("pass", "step")
    assert rotting.owed == []


def test_a_venom_is_too_fast_to_treat(camp):
    camp.play("expose Oda serpent-venom", "fail")
    assert "cure" in camp.refused("treat Oda")


def test_a_sickness_that_cannot_end_says_so(camp):
    camp.play("expose Oda spoiled-meat onset=now cm=16", "fail")
    assert "never ends" in camp.details("Oda")


@pytest.mark.parametrize(("cm", "percents"), [(12, [94, 83, 67, 45]), (14, [100, 100, 94, 83])])
def test_the_lethality_of_one_untreated_exposure(cm, percents):
    exact = [ladder.lethality(ladder.Ladder(cm, modifier, 3, 1)) for modifier in range(4)]
    assert [round(100 * chance) for chance in exact] == percents


@pytest.mark.parametrize(("cm", "modifier", "dies"), [(12, 0, 1), (12, 2, 1), (12, 3, 1), (14, 3, 1), (12, 3, 2)])
def test_seeded_play_agrees_with_the_exact_lethality(start, cm, modifier, dies):
    camp = start(
        "steel-age", f"rule coma-failures={dies}", f"npc Victim x500 health=5 toughness=8 toughness-mod={modifier}"
    )
    camp.play(f"expose all serpent-venom cm={cm}")
    while camp.attempt("next 100"):
        pass
    dead = sum(each["status"] == "dead" for each in camp.status["characters"]) / 500
    exact = float(ladder.lethality(ladder.Ladder(cm, modifier, 3, dies)))
    assert dead == pytest.approx(exact, abs=3 * (exact * (1 - exact) / 500) ** 0.5)


@pytest.mark.parametrize(("line", "penalty"), [("fight", "Noxious -5 ft"), ("wait 1m", "Noxious -25% move")])
def test_sickness_slows_by_5_feet_in_combat_and_a_quarter_outside_it(rotting, line, penalty):
    rotting.play(line)
    assert penalty in [span.text for span in overview.states(rotting.table.view, rotting.character("Oda"))]
