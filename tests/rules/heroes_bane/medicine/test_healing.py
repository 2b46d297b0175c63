import pytest


def injury(session):
    return session["Ada"]["injuries"][0]


def test_the_healing_clock_by_severity(camp):
    session = camp(*(f"injure Ada {severity} part=arms type=burn" for severity in range(1, 13)))
    assert [each["needed"] for each in session["Ada"]["injuries"]] == [1, 2, 3, 3, 7, 10, 10, 20, 30, 30, 90, None]
    session.play("rule healing-days=1,1,1,2,2,2,3,3,3,4,4")
    assert session["Ada"]["injuries"][10]["needed"] == 4
    assert "eleven numbers" in session.refused("rule healing-days=1,2")


def test_a_rest_check_heals_stalls_or_complicates(healing):
    session = healing(9, "rest full")
    assert (session.owed[0]["kind"], session.owed[0]["who"], session.owed[0]["need"]) == ("rest-check", "Ada", 5)
    session.play("5", "2", "1")
    assert (injury(session)["healed"], session.owed[0]["kind"], session.status["day"]) == (1, "complication", 4)


def test_only_a_treated_injury_at_rest_heals(camp, healing):
    assert "Not healing until tended: Ada" in camp("injure Ada 4 part=arms type=burn").play("rest long")
    assert healing(2, "wait 3d sleep=no", "rest short for=5h").owed == []


def test_nights_add_up_to_a_rest_check(healing):
    session = healing(2, "rest short sleep=yes", "rest short sleep=yes")
    assert session.owed == []
    session.play("rest short sleep=yes")
    assert session.owed[0]["kind"] == "rest-check"


def test_checks_can_come_twice_a_day_but_not_for_radiation(healing):
    assert healing(5, "rule rest-check-hours=12", "rest long").status["time"] == "20:00"
    assert healing(5, "rule rest-check-hours=12", "rest long", wound="part=arms type=radiation").status["day"] == 2


def test_a_long_rest_offers_to_roll_on_and_ends_when_healed(healing):
    session = healing(11, "set Ada restoration=5", "rest recovery")
    assert "keep-rolling" in session.owed[0]["text"]
    session.play("keep-rolling")
    assert (session["Ada"]["injuries"], session["Ada"]["vigor"], session.status["day"]) == ([], 40, 91)


def test_medical_attention_gives_advantage_or_half_the_time(healing):
    session = healing(9, "attend Ada", "rest full")
    assert (session.owed[0]["who"], session.owed[0]["dice"], session.owed[0]["need"]) == ("Bram", "2d12", 1)
    session.play("attend Ada benefit=half-time", "1")
    assert injury(session)["healed"] == 2


def test_a_check_dropped_with_its_healer_is_owed_by_the_patient(healing):
    session = healing(9, "attend Ada", "rest full", "remove Bram")
    assert (session.owed[0]["who"], session.owed[0]["dice"], session.status["day"]) == ("Ada", "1d12", 2)


def test_an_injury_treated_during_a_rest_begins_to_heal_in_it(healing):
    session = healing(1, "injure Bram 4 part=arms type=burn", "rest full", "tend Bram step=treat", "pass", "pass")
    assert (session.owed[0]["who"], session.status["day"]) == ("Bram", 3)


COMPLICATIONS = (
    "fever infection rebleed shock pus-buildup organ-stress necrosis limb-stiffness nerve-damage scarring sepsis "
    "critical-collapse"
)


@pytest.mark.parametrize(("die", "name"), list(enumerate(COMPLICATIONS.split(), 1)))
def test_the_complication_table(healing, die, name):
    assert injury(healing(5, "filth Ada", str(die)))["complications"] == [name]


def test_fever_costs_one_vigor_a_day_until_cured(healing):
    session = healing(5, "complicate Ada fever", "complicate Ada fever", "wait 3d sleep=no", "cure Ada")
    assert (session["Ada"]["vigor"], session.owed[0]["need"]) == (7, 1)
    session.play("1", "wait 3d sleep=no")
    assert (session["Ada"]["vigor"], injury(session)["complications"]) == (7, [])


def test_infection_is_a_flat_two_on_daily_checks(healing):
    assert healing(5, "complicate Ada infection", "rest full", "pass", "pass").owed[0]["need"] == 5


def test_rebleed_costs_a_d6(healing):
    assert healing(5, "complicate Ada rebleed", "4")["Ada"]["vigor"] == 6


def test_shock_costs_two_morale_and_a_faint(healing):
    session = healing(5, "complicate Ada shock")
    assert (session["Ada"]["morale"], session["Ada"]["tags"]) == (8, ["fainted"])


def test_pus_adds_three_to_treat(camp):
    assert camp("injure Ada 2 part=arms type=cutting", "complicate Ada pus", "tend Ada").owed[0]["need"] == 7


def test_necrosis_lengthens_the_clock_and_stops_at_twelve(healing):
    assert [injury(healing(9, "complicate Ada necrosis"))[key] for key in ("severity", "steps")] == [10, []]
    worst = injury(healing(11, "complicate Ada necrosis", "complicate Ada necrosis"))
    assert (worst["severity"], worst["steps"]) == (12, ["surgery"])


def test_nerve_damage_is_one_off_their_checks(healing):
    assert healing(5, "complicate Ada nerve-damage", "rest long").owed[0]["need"] == 4


def test_healing_ends_tags_but_scarring_stays(healing):
    session = healing(5, *(f"complicate Ada {name}" for name in ("organ", "limb", "critical", "scarring")))
    assert (session["Ada"]["tags"], session["Ada"]["status"]) == (
        ["organ stress", "limb stiffness", "NEAR DEATH"],
        "active",
    )
    session.play("mend Ada all")
    assert (session["Ada"]["tags"], session["Ada"]["max_morale"]) == ([], 39)


def test_sepsis_is_an_extra_daily_check_at_eight(healing):
    session = healing(5, "complicate Ada sepsis", "rest long")
    assert (session.owed[0]["kind"], session.owed[0]["need"]) == ("save", 8)
    session.play("7")
    assert (session["Ada"]["vigor"], session.owed[0]["kind"]) == (21, "rest-check")


def test_a_critical_collapse_pauses_a_skip(healing):
    session = healing(9, "rest full", "1")
    assert "Time is paused" in session.play("12")
    assert (session.status["day"], session.owed) == (2, [])


def test_acid_deepens_hourly_until_stabilized(camp):
    session = camp("injure Ada 2 part=arms type=acid", "wait 3h", "resume", "resume", "tend Ada", "pass", "wait 3h")
    assert injury(session)["severity"] == 5
    assert injury(camp("set Ada npc=yes", "injure Ada 2 part=arms type=acid", "wait 20h"))["severity"] == 12


def test_lightning_calls_for_hourly_saves_until_stabilized(camp):
    session = camp("injure Ada 6 part=arms type=lightning", "wait 2h", "3")
    assert (session.status["time"], session.owed[0]["need"]) == ("10:00", 3)
    session.play("2")
    assert session["Ada"]["tags"] == ["HEART OR BREATH FAILING"]
    session.play("tend Ada", "pass", "wait 5h")
    assert (session["Ada"]["tags"], session.owed) == ([], [])


def test_lightning_saves_run_out(camp):
    session = camp("rule lightning-saves=2", "injure Ada 2 part=arms type=lightning", "wait 9h", "pass", "pass")
    assert (session.status["time"], session.owed) == ("17:00", [])


@pytest.mark.parametrize(("type", "pools"), [("radiation", (10, 8)), ("nephrotoxin", (8, 10))])
def test_radiation_and_nephrotoxin_are_checked_daily(camp, type, pools):
    session = camp(f"injure Ada 4 part=arms type={type}", "wait 3d sleep=no", "fail", "pass", "fail")
    assert (session["Ada"]["vigor"], session["Ada"]["morale"], session.owed) == (*pools, [])


def test_a_severe_wound_ignored_for_a_day_has_a_complication(camp):
    assert camp("injure Ada 6 part=arms type=burn", "wait 3d").owed == []
    assert camp("rule neglect-after=never", "injure Ada 7 part=arms type=burn", "wait 3d").owed == []
    session = camp("injure Ada 7 part=arms type=burn", "wait 12h", "tend Ada", "fail", "wait 9d")
    assert (session.owed[0]["kind"], session.status["day"], session.status["time"]) == ("complication", 2, "20:00")
    session.play("8")
    assert session.owed == []


@pytest.mark.parametrize(("leave", "back"), [("remove Ada", "recall Ada"), ("kill Ada", "spare Ada")])
def test_every_timer_waits_for_someone_away_or_dead(camp, leave, back):
    session = camp(
        "injure Ada 2 part=arms type=acid",
        "madness Ada disturbance for=2h",
        "train Ada riding",
        "craft Ada Nail skill=smithing scale=quick every=3h",
        *(leave, "wait 30d", back, "clock 00:00 day=3", "wait 1h"),
    )
    assert (injury(session)["severity"], len(session["Ada"]["madness"]), session.owed) == (3, 1, [])
    session.play("mend Ada all", "wait 8d")
    assert (session["Ada"]["madness"], session.owed[0]["kind"], session.status["time"]) == ([], "craft", "03:00")
    session.play("pass", "resume")
    assert (session.owed[0]["kind"], session.status["day"]) == ("training", 10)


def test_years_of_sepsis_do_not_flood_the_chronicle(camp):
    session = camp("npc Beggar vigor=5 morale=5", "injure Beggar 8 part=legs type=burn", "complicate Beggar sepsis")
    session.play("wait 730d")
    assert len(session.log) < 120
    assert len(session.timeline("Beggar")) < 30


def test_a_repeated_complication_is_chronicled_if_it_leaves_a_mark(camp):
    session = camp("injure Ada 8 part=arms type=cutting")
    for die in (7, 7, 10, 10, 1, 1):
        session.play("filth Ada", str(die))
    history = session.history("Ada")
    assert "Necrosis again, severity 9 → 10" in history
    assert "Scarring again, Morale cap 39 → 38" in history
    assert "Fever again" not in history


def test_a_healed_injury_remembers_what_was_cured(healing):
    session = healing(5, "complicate Ada fever", "cure Ada", "pass", "complicate Ada scarring", "mend Ada all")
    assert "after fever (cured) and scarring" in session.history("Ada")


def test_fever_is_silent_once_no_vigor_is_left(healing):
    assert healing(5, "complicate Ada fever").play("wait 20d sleep=no").count("Fever") == 10


@pytest.mark.parametrize("roll_on", [("rest recovery", "keep-rolling"), ("rule party-dice=auto", "rest recovery")])
@pytest.mark.parametrize(("die", "pauses"), [(1, True), (7, True), (10, False)])
def test_the_trackers_rolling_pauses_when_a_wound_gets_worse(healing, monkeypatch, roll_on, die, pauses):
    session = healing(9)
    dice = iter([12, 1, die])
    monkeypatch.setattr(session.dice, "randint", lambda *_: next(dice, 12))
    assert ("Time is paused at Day 3" in session.play(*roll_on)) is pauses
    assert bool(session["Ada"]["injuries"]) is pauses


def test_typed_dice_and_npcs_never_pause_for_a_complication(healing):
    session = healing(9, "rest full", "1", "1")
    assert (session.status["day"], session.owed[0]["kind"]) == (3, "rest-check")
    session.play("stop", "pass", "mend Ada all", "rule party-dice=auto", "npc Beggar vigor=5 morale=5")
    session.play("injure Beggar 8 part=legs type=burn", "complicate Beggar sepsis")
    assert "paused" not in session.play("wait 90d")


def test_acid_pauses_keep_rolling(camp):
    session = camp("injure Ada 2 part=arms type=acid", "brew Bram weak-toxin every=30m needed=99", "wait 9h")
    session.play("rule excellent-result=time", "keep-rolling")
    assert (session.status["time"], injury(session)["severity"]) == ("09:00", 3)


def test_every_failed_lightning_save_pauses(camp):
    session = camp("injure Ada 6 part=arms type=lightning", "wait 9h", "fail", "resume")
    assert "Time is paused" in session.play("fail")


def test_a_changed_rule_retimes_neglect(camp):
    session = camp("injure Ada 7 part=arms type=burn", "wait 12h", "rule neglect-after=3d", "wait 9d")
    assert (session.owed[0]["kind"], session.status["day"], session.status["time"]) == ("complication", 4, "08:00")


def test_a_minor_injury_heals_by_rest_with_no_treatment(camp):
    session = camp("injure Ada 3 part=arms type=cutting", "rest long for=3d", "pass", "pass", "pass")
    assert session["Ada"]["injuries"] == []


@pytest.mark.parametrize(("severity", "alone", "attended"), [(2, 14, 14), (8, 20, 14), (9, 30, 15)])
def test_radiation_takes_fourteen_days_however_attended(healing, severity, alone, attended):
    skilled = ("rule sure-checks=settle", "set Ada restoration=6 focus=6")
    for days, care in ((alone, "none"), (attended, "half-time")):
        session = healing(severity, *skilled, f"attend Ada benefit={care}", wound="part=arms type=radiation")
        assert f"about {days} days of rest" in session.details("Ada")
        assert f"{days}d passed" in session.play("rest recovery")


def test_infection_is_on_monitor_and_not_on_the_sepsis_check(camp, healing):
    session = camp("injure Ada 10 part=arms type=burn", "complicate Ada infection", "tend Ada step=monitor")
    assert session.owed[0]["need"] == 5 + 2 - 4
    assert healing(5, "complicate Ada infection", "complicate Ada sepsis", "rest long").owed[0]["need"] == 8


@pytest.mark.parametrize("end", ["mend Ada all", "amend Ada erase=yes"])
def test_the_log_names_each_complication_that_ends_with_its_injury(healing, end):
    session = healing(5, *(f"complicate Ada {name}" for name in ("fever", "scarring", "nerve")))
    assert "Fever and Nerve Damage end with the injury" in session.play(end)


def test_the_better_of_patient_and_attendant_rolls(healing):
    session = healing(11, "set Ada restoration=5 herbalism=4", "complicate Ada sepsis", "attend Ada", "rest long")
    assert (session["Ada"]["attended_by"], session.owed[0]["who"], session.owed[0]["need"]) == ("Bram", "Ada", 4)
    session.play("pass")
    assert (session.owed[0]["who"], session.owed[0]["dice"]) == ("Ada", "2d12")


def test_a_patient_at_no_vigor_still_rolls_and_an_attendant_at_none_does_not(healing):
    session = healing(9, "attend Ada", "rest long", "hit Ada,Bram 99")
    assert (session.owed[0]["who"], session.owed[0]["dice"]) == ("Ada", "1d12")


def test_a_run_of_sure_checks_is_one_line(healing):
    session = healing(8, "rule sure-checks=settle", "set Ada restoration=3", "rest recovery")
    [line] = [line for line in session.log if "Rest Check" in line]
    assert line.endswith("no roll can fail. Healing 20/20 (20 in a row)")
    assert (session.owed, session.status["day"]) == ([], 21)


@pytest.mark.parametrize(("sdl", "owed"), [(2, []), (3, ["treat"]), (16, ["treat"]), (17, ["complication"])])
def test_a_check_settles_itself_only_if_every_face_gives_the_same(camp, sdl, owed):
    session = camp("rule sure-checks=settle", "injure Ada 2 part=arms type=burn", f"tend Ada sdl={sdl}")
    assert [item["kind"] for item in session.owed] == owed
