import pytest

RATES = "rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1"
NAMES = ("Ash", "Bea", "Cor", "Dov")


@pytest.fixture
def four(start):
    return start("steel-age", RATES, *(f"add {name} health=1/30 toughness=8 kits=physician" for name in NAMES))


def healths(session):
    return [session[name]["health"] for name in NAMES]


def moment(session):
    return session.status["day"], session.status["time"]


def test_a_standing_watch_moves_on_one_place_each_night(four):
    four.play("camp party watch=yes")
    nights = []
    for line in ("days 1", "wait 1d", "days 1", "days 1"):
        four.play(line)
        nights.append(healths(four))
    assert nights == [[2, 1, 1, 2], [3, 2, 1, 2], [3, 3, 2, 2], [3, 3, 3, 3]]


def test_each_place_keeps_its_own_watch_and_the_helpless_keep_none(four):
    four.play("add Eli health=1/30 toughness=8", "camp party watch=yes", "send Eli tower", "days 1")
    assert (healths(four), four["Eli"]["health"]) == ([2, 1, 1, 2], 1)
    four.play("tag Dov unconscious", "days 1")
    assert healths(four) == [2, 1, 1, 3]


def test_sending_someone_off_says_what_is_left_of_the_watches(four):
    said = four.play("camp party watch=yes food=5", "send Dov inn")
    assert "Their camp goes with them: watch and food 5d" in said
    assert "The watch at inn is too small for sleep: Dov will heal on no night" in said


def test_options_overrule_the_camp_for_that_command(four):
    four.play("camp Ash,Bea hardship=yes", "camp Cor,Dov comfort=yes", "days 1 comfort=Ash hardship=Cor")
    assert healths(four) == [3, 1, 1, 3]
    four.play("days 1")
    assert healths(four) == [3, 1, 3, 5]


def test_a_watch_for_one_command_takes_the_place_of_the_standing_one(four):
    four.play("camp party watch=yes", "days 1 watch=Ash")
    assert healths(four) == [1, 2, 2, 2]


def test_comfort_and_hardship_displace_each_other(four):
    four.play("camp Ash hardship=yes underfed=yes", "camp Ash comfort=yes food=3d")
    assert four["Ash"]["camp"] == {"comfort": "yes", "underfed": "yes", "food": "3d"}
    assert "both" in four.refused("camp Ash comfort=yes hardship=yes")


@pytest.mark.parametrize("time", ["06:00", "08:00", "22:00", "23:30"])
def test_food_for_two_days_heals_two_nights(four, time):
    four.play(f"clock {time}", "camp Ash food=2d", "days 5", "resume")
    assert healths(four)[:2] == [3, 6]
    four.play("camp Ash underfed=no", "days 1")
    assert four["Ash"]["health"] == 4


@pytest.mark.parametrize(
    ("onset", "inside", "health"),
    [
        # Woken at 23:00, seven hours are left. At 02:00, neither half is a night's sleep.
        ("15h", [], 4),
        ("18h", [], 3),
        ("21h", [], 4),
        ("15h", ["rest"], 3),
        ("18h", ["sleep"], 4),
        ("22h", ["rest 12"], 3),
        ("22h", ["rest", "rest", "rest"], 4),
    ],
)
def test_an_ambush_leaves_the_same_last_morning(four, onset, inside, health):
    four.play(f"expose Dov wound-rot onset={onset}", "days 3", "fight", "pass", "end", *inside)
    assert four.status["paused"]
    four.play("resume")
    assert (moment(four), four["Ash"]["health"], four.status["skipping"]) == ((4, "06:00"), health, False)


def test_care_and_treatment_run_inside_the_pause(four):
    four.play("expose Dov wound-rot onset=22h", "days 3", "fight", "fail", "hit Ash 2", "2", "end")
    four.play("stabilize Ash", "next", "pass")
    assert "heals nothing until `care`" in four.log[-1]
    four.play("care Ash", "pass", "pass", "treat Dov", "pass", "step")
    assert (moment(four), four.status["paused"]) == ((2, "10:00"), True)
    four.play("resume")
    assert (moment(four), four["Ash"]["health"]) == ((4, "06:00"), 3)


def test_a_rest_that_outlasts_the_journey_ends_it(four):
    four.play("expose Dov wound-rot onset=22h", "days 2", "fight", "pass", "end", "rest 13")
    assert (moment(four), four.status["skipping"]) == ((3, "08:00"), False)
    assert "no healing on day 3" in "".join(four.log)


def test_stop_drops_what_runs_inside_before_the_journey(four):
    four.play("camp Ash food=1d", "camp Bea food=25h", "days 5", "rest 2", "stop")
    assert (moment(four), four.status["paused"]) == ((2, "09:00"), True)
    four.play("stop")
    assert not four.status["skipping"]


def test_a_treatment_repeats_until_the_sickness_ends(four):
    four.play("expose Ash wound-rot onset=now tick=9d", "fail", "treat Ash by=Bea every=1d", "fail", "days 5")
    assert (moment(four), four.owed[0]["who"], four.owed[0]["for"]) == ((2, "10:00"), "Bea", "Ash")
    four.play("fail")
    assert moment(four) == (3, "10:00")
    assert "recovered from Wound-Rot on day 3" in four.play("pass", "step")
    assert moment(four) == (6, "06:00")


@pytest.mark.parametrize("line", ["kill Bea", "send Bea town", "tag Bea unconscious", "camp Ash clear=yes"])
def test_a_treatment_stops_when_the_healer_cannot(four, line):
    four.play("expose Ash wound-rot onset=now tick=9d", "fail", "treat Ash by=Bea every=1d", "fail")
    assert "no longer repeats" in four.play(line, "days 3")
    assert moment(four) == (4, "06:00")


def test_a_healer_who_is_up_in_the_night_loses_it(four):
    four.play("expose Ash wound-rot onset=now tick=9d", "fail", "treat Ash by=Bea every=17h", "fail", "days 1")
    assert "up with a patient" in four.play("fail")
    assert healths(four) == [2, 1, 2, 2]


def test_one_healer_treats_one_patient_at_a_time(four):
    four.play("expose Ash,Cor wound-rot onset=now tick=9d", "fail", "fail", "set Bea healing=3")
    four.play("camp Ash,Cor treat=1d", "wait 9h")
    assert (moment(four), len(four.owed)) == ((1, "10:00"), 1)
    four.play("fail")
    assert (moment(four), four.owed[0]["for"]) == ((1, "12:00"), "Cor")


def test_the_account_tells_what_healed_what_did_not_and_what_is_needed(four):
    four.play("set Cor,Dov health=30", "camp Bea hardship=yes", "send Ash town", "days 3")
    assert four.log[-3:] == [
        "Ash (at town): Health 1/30 → 4/30; fit on day 23",
        "Bea: Health still 1/30; no healing on days 2-4 (Hardship); needs an end to Hardship",
        "No change for Cor and Dov",
    ]


def test_the_ambush_shows_who_is_on_watch_and_who_was_asleep(four):
    said = four.play("camp party watch=yes", "alarm day 2 02:00", "days 2")
    assert "On watch: Cor. Asleep: Ash, Bea and Dov." in said
    four.play("fight")
    assert four.status["on_watch"] == ["Cor"]


def test_sending_a_latecomer_to_bed_leaves_the_sleepers_and_their_watches_alone(four):
    four.play("camp party watch=yes", "wait 18h", "add Eli health=1/30 toughness=8", "wait 4h sleep=yes")
    assert healths(four) == [2, 1, 1, 2]
    four.play("kill Eli", "days 1")
    assert healths(four) == [3, 2, 1, 2]


@pytest.mark.parametrize("inside", [["sleep 1h"], ["alarm 1h", "rest", "stop"]])
def test_resume_sends_them_back_to_bed_whatever_ran_in_the_pause(four, inside):
    four.play("alarm 22:30", "days 1", "fight", "end", *inside, "resume")
    assert healths(four) == [2] * 4


def test_a_journey_resumed_after_22_has_that_nights_watches(four):
    four.play("camp party watch=yes", "alarm 21:00", "days 1", "rest", "alarm 3h", "resume")
    assert four.status["on_watch"] == ["Cor"]


def test_a_whole_sleep_after_an_ambush_is_not_told_as_a_lost_night(four):
    four.play("alarm day 2 02:00", "days 2", "fight", "end", "sleep")
    assert "no healing" not in four.play("resume")
    assert healths(four) == [3] * 4


def test_those_woken_from_a_sleep_by_day_still_lie_down_at_night(four):
    four.play("wait 7h", "wait 1h sleep=yes", "fight", "end", "wait 14h")
    assert healths(four) == [2] * 4


def test_the_options_of_days_hold_while_a_rest_runs_in_its_pause(four):
    four.play("alarm day 2 05:00", "days 2 underfed=Ash comfort=Bea", "rest")
    assert healths(four) == [1, 3, 2, 2]


def test_a_rest_segment_reaches_only_its_own_place_and_no_sleeper(four):
    four.play(
        "set party fatigue=5", "send Cor,Dov inn", "set Dov health=0 state=stabilized", "rest", "care Dov", "fail"
    )
    assert [four[name]["fatigue"] for name in NAMES] == [4, 4, 5, 4]
    four.play("wait 10h", "wait 1m sleep=yes", "rest", "fight")
    assert four["Ash"]["fatigue"] == 3


def test_care_elsewhere_keeps_nobody_up_here(four):
    four.play("send Cor,Dov inn", "set Dov health=0 state=stabilized", "wait 13h", "care Dov", "fail", "wait 7h")
    assert healths(four)[:2] == [2, 2]


def test_a_healer_was_not_asleep_in_the_two_hours_before_a_tick(four):
    four.play("expose Ash wound-rot onset=now tick=18h", "fail", "days 1", "treat Ash by=Bea", "fail", "pass")
    assert healths(four) == [2, 1, 2, 2]


def test_a_bystander_who_is_hurt_in_the_night_had_lain_down_with_the_rest(four):
    four.play("npc Mule health=9 toughness=5", "alarm day 3 02:00", "days 2", "hit Mule 3", "resume")
    assert four["Mule"]["health"] == 8


def test_a_week_without_food_is_told_once_with_its_line(four):
    assert four.play("camp Ash food=none", "wait 20d").count("a week without food. ") == 1
    assert "set Ash starving=yes" in "".join(four.log)


def test_a_newcomer_eats_and_watches_with_the_party(four):
    four.play("camp party watch=yes food=5d", "wait 1d", "add Eli health=9 toughness=8")
    assert four["Eli"]["camp"] == {"watch": "yes", "food": "4d"}


@pytest.mark.parametrize("moment_reached", ["23:00", "02:00", "05:00"])
def test_days_begun_in_the_night_go_on_with_that_night_and_its_watches(four, moment_reached):
    four.play("camp party watch=yes", f"until {moment_reached}", "days 3")
    assert (healths(four), moment(four)) == ([3, 3, 2, 2], (4, "06:00"))


def test_a_faint_of_minutes_is_no_change_in_the_standing_watch(four):
    four.play("camp party watch=yes")
    assert "watch" not in four.play("tag Ash unconscious 10m")
    assert "too small for sleep" in four.play("tag Bea unconscious")


def test_a_successor_eats_what_the_party_now_has(four):
    four.play("camp party food=3d", "camp Ash watch=yes", "contact Ash Kit trusted", "kill Ash", "wait 2d")
    four.play("camp party food=30d", "succeed Ash Kit health=9 toughness=7")
    assert four["Kit"]["camp"] == {"watch": "yes", "food": "30d"}


def test_a_successor_does_not_bring_the_camp_of_another_place(four):
    four.play("send Ash inn", "contact Ash Kit trusted", "camp Ash comfort=yes", "camp party watch=yes food=5d")
    four.play("kill Ash", "succeed Ash Kit health=9 toughness=7")
    assert four["Kit"]["camp"] == {"watch": "yes", "food": "5d"}


def test_the_forecast_begins_with_a_morning_that_is_still_to_come(four):
    four.play("until 02:00")
    view = four.table.view
    assert view.rules.display.road(view, four.character("Ash"), 7).levels[2].text == "2"


def test_the_account_tells_a_death_before_a_fall(four):
    four.play("alarm 1d", "days 3", "set Ash health=0 state=stabilized", "kill Dov")
    told = four.play("resume")
    assert told.index("Dov: DIED") < told.index("Ash: ")


def test_treatment_in_camp_with_no_healer_gives_a_line_that_works(four):
    four.play("expose Ash tainted-water onset=now", "fail", "send Ash inn")
    assert "treat Ash by=NAME every=1d" in four.refused("camp Ash treat=1d")


@pytest.mark.parametrize("name", NAMES)
def test_a_watcher_whose_food_will_run_out_is_advised_food(four, name):
    four.play("camp party watch=yes food=5d")
    view = four.table.view
    assert view.rules.display.needs(view, four.character(name)).text == "food"
