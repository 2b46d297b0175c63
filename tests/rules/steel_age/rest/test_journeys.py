import itertools
from random import Random

import pytest

from aftermath.rules.steel_age.rest import recovery
from tests.session import Session

RATES = "rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1"
NAMES = ("Ash", "Bea", "Cor", "Dov")
CAMPAIGNS = itertools.count()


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
    assert four["Ash"]["camp"] == {"comfort": "yes", "food": "3d"}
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
        "Well throughout: Cor and Dov",
    ]


def _party(random):
    lines = [RATES, "rule party-dice=auto", f"clock {random.randrange(24)}:30"]
    for name in (*NAMES, "Eli", "Fay"):
        lines.append(f"add {name} health={random.randint(1, 20)}/20 toughness=8 toughness-mod=3 kits=physician")
        for option in ("watch=yes", random.choice(["hardship=yes", "comfort=yes"]), f"food={random.randint(1, 30)}d"):
            if random.random() < (0.8 if option == "watch=yes" else 0.3):
                lines.append(f"camp {name} {option}")
    return [*lines, *(["send Eli,Fay tower"] if random.random() < 0.5 else [])]


def _run_out(session, between=lambda: None):
    while session.status["skipping"]:
        if session.owed:
            session.play("bonus")
        else:
            between()
            session.play("resume")


@pytest.mark.parametrize("seed", range(12))
def test_a_journey_paused_and_resumed_anywhere_equals_the_unbroken_one(start, seed):
    random = Random(seed)
    lines = [*_party(random), "expose Ash,Cor marsh-fever onset=now cm=13", "expose Bea spoiled-meat onset=30h"]
    journey = random.choice(["days 12", "wait 12d5h"])
    whole, broken = (start("steel-age", *lines, seed=seed) for _ in range(2))
    for session in (whole, broken):
        session.attempt("camp Ash treat=1d")
    broken.table.wants_pause = lambda play: random.random() < 0.3

    def skirmish():
        # A fight in the night would break their sleep.
        if "06:00" <= broken.status["time"] < "22:00" and broken.table.view.campaign.skip.asleep_since is None:
            broken.play("fight", "end")

    whole.play(journey)
    _run_out(whole)
    broken.play(journey)
    _run_out(broken, skirmish)
    assert broken.table.step > whole.table.step + 4
    assert broken.records == whole.records
    assert broken.log[-6:] == whole.log[-6:]


@pytest.mark.parametrize("seed", range(20))
def test_the_forecast_is_what_the_standing_conditions_then_give(seed):
    random = Random(seed)
    session = Session.new(f"Road {next(CAMPAIGNS)}")
    with session.table:
        session.play(*_party(random), "days 1")
        _run_out(session)
        hurt = [each for each in session.table.view.cast.in_play if recovery.can_heal(each)]
        foretold = {each.name: recovery.forecast(session.table.view, each, most=5) for each in hurt}
        seen = {name: {} for name in foretold}
        for _ in range(70):
            session.play("days 1")
            _run_out(session)
            for name in foretold:
                seen[name][session.table.view.clock.day] = session.character(name).health
    for name, outlook in foretold.items():
        assert [(day, seen[name][day]) for day, _, _ in outlook.mornings] == [each[:2] for each in outlook.mornings]
        assert outlook.fit == next((day for day, health in seen[name].items() if health == 20), None)
