"""Standing conditions, journeys that are broken off, and a party in two places."""

from random import Random

import pytest

from aftermath.engine.time.clock import DAY
from aftermath.rules.heroes_bane.medicine import healing


@pytest.fixture
def road(start):
    def road(*lines, seed=0):
        party = (f"add {name} vigor=10/200 morale=10/200 smithing=5" for name in ("Ada", "Bram"))
        return start("heroes-bane", *party, *lines, seed=seed)

    return road


def gains(session, name="Ada"):
    return session[name]["vigor"] - 10, session[name]["morale"] - 10


def outlook(session, name="Ada", days=7):
    view = session.table.view
    return view.rules.display.road(view, session.character(name), days)


@pytest.mark.parametrize(
    "options", ["food=great", "water=poor", "food=4", "unsafe=yes cold=yes", "in-armor=yes", "modifier=-2", "watch=yes"]
)
@pytest.mark.parametrize("night", ["rest short sleep=yes", "wait 1d"])
def test_a_camp_gives_what_the_same_options_give_a_rest(road, options, night):
    typed = options.replace("in-armor=yes", "in-armor=Ada").replace("watch=yes", "on-watch=Ada")
    camped = road(f"camp Ada {options}", night)
    assert gains(camped) == gains(road(f"rest short sleep=yes {typed}")) != gains(camped, "Bram") == (6, 6)


@pytest.mark.parametrize(
    ("standing", "option", "gained"),
    [
        ("unsafe=yes", "unsafe=no", (12, 12)),
        ("food=feast", "food=good", (14, 14)),
        ("food=none", "food=good", (14, 14)),
        ("food=none", "", (-1, 0)),
        ("modifier=3", "modifier=0", (12, 12)),
        ("watch=yes", "on-watch=Bram", (12, 12)),
        ("sleep=yes", "nap=yes sleep=no", (7, 6)),
    ],
)
def test_a_rest_overrules_the_camp(road, standing, option, gained):
    assert gains(road(f"camp Ada {standing}", f"rest long {option}")) == gained


@pytest.mark.parametrize("days", ["wait 4d", "rest long for=4d sleep=yes"])
def test_watchers_take_a_night_each_in_turn(road, days):
    alone, shared, none = road("camp Ada watch=yes", days), road("camp Ada,Bram watch=yes", days), road(days)
    assert gains(alone)[0] == 0
    assert gains(shared)[0] == gains(shared, "Bram")[0] == gains(none)[0] // 2


def test_a_rest_shows_each_real_sum(road):
    assert "Bram: Vigor and Morale +2 = 3 - 1 unsafe" in road("camp Bram unsafe=yes").play("rest short")


def test_food_runs_out_pauses_and_then_costs_vigor(road):
    session = road("camp Ada food=2d", "wait 5d")
    assert (session.status["paused"], gains(session)) == (True, (12, 12))
    session.play("resume")
    assert gains(session) == (9, 12)
    session.play("camp Ada food=basic", "wait 1d")
    assert gains(session) == (15, 18)


def test_a_full_rest_restores_nothing_once_the_food_is_gone(road):
    assert road("camp Ada food=3d", "rest full", "resume")["Ada"]["vigor"] == 10 + 3 * 12 - 4


@pytest.mark.parametrize("value", ["soggy", "9", "0d"])
def test_food_is_a_tier_or_a_duration(road, value):
    assert road().refused(f"camp Ada food={value}")


def test_a_night_is_slept_across_short_waits(road):
    assert gains(road("wait 12h", "wait 12h sleep=yes")) == (6, 6)
    assert gains(road("wait 12h", "wait 3h", "wait 9h")) == (6, 6)


def test_a_wrecked_project_pauses_and_the_smith_is_told_as_idle(road):
    session = road("craft Ada Helm skill=smithing scale=major", "wait 30d")
    assert "Ada wrecked Helm: `schedule`" in session.play("1")
    account = session.play("resume")
    assert "wrecked Helm on day 4; fit on day 33; Helm 0/4, at a standstill; idle since day 4" in account


def test_an_npc_pauses_nothing(road):
    session = road("npc Smith vigor=5 morale=5 smithing=5", "rule npc-dice=ask")
    session.play("craft Smith Helm skill=smithing scale=major", "wait 30d", "1")
    assert session.status["day"] == 31


@pytest.mark.parametrize(
    ("line", "answer", "said"),
    [
        ("craft Ada Nail skill=smithing scale=quick", "7", "finished Nail: `craft`"),
        ("train Ada riding cost=20", "12", "raised Riding to 1 (cost 20): `train`"),
        ("train Ada riding", "2", "gained nothing in Riding: `train`"),
        ("train Ada riding marks=2", "12", "it takes 2 Marks"),
    ],
)
def test_the_end_of_work_pauses(road, line, answer, said):
    assert said in road(line, "wait 30d").play(answer)


def test_work_that_no_roll_can_pass_any_longer_pauses(road):
    session = road("craft Ada Helm skill=smithing scale=major dc=17", "camp Bram food=1d", "wait 30d")
    assert "got stuck on Helm" in session.play("set Ada smithing=4")


def test_work_does_not_guess_between_long_projects(road):
    session = road("craft Ada Gate skill=smithing scale=great-work", "craft Ada Nail skill=smithing scale=quick")
    assert "1 Gate or 2 Nail" in session.refused("work Ada")
    session.press("Ada", "work", "", "")
    assert "Ada works on Gate for 30d" in session.log[0]


def paused_in(road, journey, after):
    """Ada has a slow wound, and time is paused by Bram's water, which he is then given again."""
    session = road("rule party-dice=auto", "rule excellent-result=time", "set Ada restoration=9")
    session.play("injure Ada 9 part=arms type=burn")
    session.play(*["tend Ada skip=yes"] * 3, f"camp Bram water={after}", journey, "camp Bram water=plenty")
    assert session.status["paused"]
    return session


def rest_had(session):
    injury = session.character("Ada").injuries[0]
    return (injury.healed + 1) * DAY - healing.rest_to_next_check(session.table.view, injury)


@pytest.mark.parametrize("journey", ["wait 6d", "rest long for=6d", "rest long for=6d who=Bram"])
@pytest.mark.parametrize("after", ["2h", "13h", "21h", "22h", "1d", "4d12h"])
@pytest.mark.parametrize("inner", ["work Bram for=9h", "work Bram for=30h", "tend Bram for=26h"])
def test_time_in_another_skip_is_counted_once(road, journey, after, inner):
    whole = paused_in(road, journey, after)
    whole.play("resume")
    session = paused_in(road, journey, after)
    session.play("craft Bram Gate skill=smithing scale=great-work every=never dc=2", "set Bram field-medicine=12")
    session.play("injure Bram 4 part=arms type=burn", inner, "resume")
    assert (gains(session), rest_had(session), session.status["day"]) == (gains(whole), rest_had(whole), 7)


@pytest.mark.parametrize("after", ["14h", "1d14h"])
@pytest.mark.parametrize("journey", ["wait 6d", "rest long for=6d"])
def test_a_night_slept_inside_a_journey_is_not_paid_again(road, journey, after):
    session = paused_in(road, journey, after)
    session.play("rest short sleep=yes", "resume")
    assert (gains(session), rest_had(session)) == (((72, 72), 6 * DAY) if "rest" in journey else ((36, 36), 2 * DAY))


@pytest.mark.parametrize(("after", "hours"), [("13h", 49), ("16h", 50)])
def test_a_sleep_at_another_hour_costs_a_journey_nothing(road, after, hours):
    resting, waiting = paused_in(road, "rest long for=6d", after), paused_in(road, "wait 6d", after)
    for session in (resting, waiting):
        session.play("rest short sleep=yes", "resume")
    assert (gains(resting), rest_had(resting)) == ((72, 72), 6 * DAY)
    assert 36 <= gains(waiting)[0] <= 39
    assert 48 * 60 <= rest_had(waiting) <= hours * 60


def test_a_short_rest_inside_a_full_one_does_not_spoil_it(road):
    session = paused_in(road, "rest full", "2d")
    session.play("rest short", "resume")
    assert (session["Ada"]["vigor"], rest_had(session)) == (200, 7 * DAY)


def test_a_rest_that_is_overtaken_ends_with_what_it_earned(road):
    session = paused_in(road, "rest long for=4d", "2h")
    session.play("craft Bram Gate skill=smithing scale=great-work every=never dc=2", "work Bram for=4d2h")
    assert (session.table.view.campaign.skip, gains(session), rest_had(session)) == (None, (48, 48), 4 * DAY)


@pytest.mark.parametrize("journey", ["wait 12d", "rest long for=5d", "rest full for=12d who=Ada"])
@pytest.mark.parametrize("seed", range(6))
def test_a_journey_broken_anywhere_equals_the_unbroken_one(road, journey, seed):
    def travel(stops):
        session = road("rule party-dice=auto", "rule excellent-result=time", "camp Ada food=3d unsafe=yes", seed=seed)
        session.play("injure Ada 3 part=arms type=burn", "injure Bram 3 part=legs type=nephrotoxin")
        session.play("train Ada riding weeks=2", "craft Bram Helm skill=smithing scale=major every=1d")
        session.play("add Cael vigor=5 morale=5", *(f"camp Cael water={hours}h" for hours in stops[:1]), journey)
        while session.table.view.campaign.skip:
            if session.character("Cael").lacking:
                stops = stops[1:]
                session.play(f"camp Cael water={stops[0]}h" if stops else "camp Cael water=plenty")
                session.play(*(("fight", "end") if len(stops) % 2 else ()))
            session.attempt("resume")
        return [session.character(name).model_dump() for name in ("Ada", "Bram")], session.table.view.clock.now

    random = Random(seed)
    assert travel([random.choice((22, 24, random.randint(1, 30))) for _ in range(4)]) == travel([])


def test_a_rest_is_for_those_here_and_those_named(road):
    session = road("send Bram Mill", "camp Bram food=good", "rest long food=feast unsafe=yes")
    assert (gains(session), gains(session, "Bram")) == ((16, 16), (8, 8))
    session.play("rest long who=Bram")
    assert (gains(session), gains(session, "Bram")) == ((22, 22), (22, 22))


def test_a_patient_left_behind_can_stay_in_bed_until_recalled(road):
    session = road("set Bram restoration=9", "injure Bram 3 part=arms type=burn")
    assert "camp Bram rest=yes" in session.play("send Bram Mill")
    session.play("camp Bram rest=yes", "wait 2d", "wait 1d sleep=no")
    assert (gains(session, "Bram"), session["Bram"]["injuries"]) == ((36, 36), [])
    session.play("recall Bram", "wait 1d")
    assert gains(session, "Bram") == (42, 42)


def test_a_watch_left_to_one_says_so_at_once(road):
    assert "Ada will heal on no night" in road("camp Ada,Bram watch=yes").play("send Bram Mill")


def test_more_food_is_added_to_the_stock(road):
    assert road("camp Ada food=2d", "camp Ada food=+2d", "wait 9d").status["day"] == 5


def test_each_reason_for_a_pause_is_withdrawn_only_by_its_own_remedy(road):
    session = road("tame Ada Mule basic-obedience", "craft Ada Restraint skill=smithing scale=quick", "wait 9d", "7")

    def reasons(line):
        session.play(line)
        return [reason.text for reason in session.table.view.campaign.skip.reasons]

    assert "finished Restraint" in reasons("train Ada riding")[0]
    assert reasons("craft Ada Nail skill=smithing scale=quick") == []
    session.play("resume", "1")
    assert "wrecked Nail" in reasons("schedule Ada pace Mule")[0]
    assert reasons("abandon Ada Nail") == []


def test_those_left_out_of_a_long_rest_have_their_nights(road):
    assert gains(road("rest long for=3d who=Ada"), "Bram") == (18, 18)
    assert gains(road("rest short sleep=yes who=Ada"), "Bram") == (0, 0)


def test_help_needs_the_same_place(road):
    session = road("injure Ada 5 part=arms type=burn", "attend Ada by=Bram", "gear Bram Axe 5/5", "send Ada,Bram Mill")
    assert session["Ada"]["attended_by"] == "Bram"
    assert "no longer attended" in session.play("recall Bram")
    for line in ("tend Ada by=Bram", "attend Ada by=Bram", "give Bram Axe to=Ada"):
        assert "Ada is at Mill" in session.refused(line)


@pytest.mark.parametrize("standing", ["food=great", "food=2d", "watch=yes", "water=spoiled cold=yes"])
def test_the_road_foretells_each_morning(road, standing):
    session = road(f"camp Ada {standing}")
    levels = outlook(session).levels
    for day in range(2, 8):
        session.play("wait 1d")
        assert levels[day].text == str(session["Ada"]["vigor"])


def test_the_road_marks_the_day_of_fitness_and_the_end_of_work(road):
    session = road("set Ada vigor=188", "craft Ada Helm skill=smithing scale=major dc=12", "train Ada riding")
    assert {sign.letter: day for day, sign in outlook(session).marks} == {"✓": 3, "P": 25, "L": 8}


def test_the_road_marks_the_day_on_which_an_injury_has_healed_too(road):
    session = road("set Ada vigor=200", "injure Ada 2 part=arms type=burn")
    assert {sign.letter: day for day, sign in outlook(session).marks} == {"✓": 7}
    assert outlook(road("injure Ada 5 part=arms type=burn")).marks == []


def test_what_is_remembered_follows_a_calendar_added_later(road):
    session = road("injure Ada 2 part=arms type=burn", "mend Ada all", "calendar gregorian", 'date "3 March 1203"')
    assert "burn 2 (arms), 3 March 1203 to 3 March 1203" in session.history("Ada")


@pytest.mark.parametrize(
    "lines",
    [
        ["rest long for=84h", "rest long for=84h"],
        ["rest long for=3d", "rest short", "rest respite", "rest long for=4d"],
        ["send Ada inn", "camp Ada rest=yes", "wait 167h", "recall Ada", "rest long"],
    ],
)
def test_an_unbroken_week_of_rest_fills_the_pools_however_it_is_cut(road, lines):
    assert gains(road(*lines)) == (190, 190)


@pytest.mark.parametrize("between", [["wait 1h"], ["rest short", "hit Ada 1"]])
def test_a_march_or_a_blow_begins_the_week_again(road, between):
    assert gains(road("rest long for=84h", *between, "rest long for=84h"))[0] < 100


@pytest.mark.parametrize("supply", ["food", "water"])
def test_days_of_going_without_are_no_part_of_a_full_rest(road, supply):
    session = road(f"camp Ada {supply}=none", "rest long for=6d", f"camp Ada {supply}=plenty", "rest long")
    assert gains(session) == (-6 + 12, 12)


def test_spoiled_water_costs_less_than_poor_over_a_night(road):
    """The book forces this exception to better care restoring more: the one takes 1 Vigor, and the other halves."""
    session = road("camp Ada water=spoiled", "camp Bram water=poor", "wait 1d")
    assert (gains(session), gains(session, "Bram")) == ((5, 6), (3, 6))


def test_an_npcs_camp_does_not_turn_the_partys_short_rest_into_a_sleep(road):
    session = road("npc Mule vigor=9 morale=9", "camp Mule sleep=yes", "rest short")
    assert (gains(session), session.status["time"]) == ((3, 3), "09:00")


def test_an_open_injury_is_no_scar(road):
    session = road("injure Ada 1 part=torso type=blunt")
    assert session.character("Ada").scars == []
    assert "Blunt 1 (torso)" not in session.history("Ada")


@pytest.mark.parametrize("back_to_bed", ["wait 9h sleep=yes", "rest short sleep=yes"])
def test_going_back_to_bed_after_an_ambush_keeps_the_nights_watcher(road, back_to_bed):
    session = road("camp party watch=yes", "wait 15h", "fight", "end", back_to_bed)
    assert (gains(session)[0], gains(session, "Bram")[0]) == (0, 6)
    session.play("wait 1d")
    assert (gains(session)[0], gains(session, "Bram")[0]) == (6, 6)


def test_an_alarm_is_no_reason_for_the_pause_once_its_moment_has_passed(road):
    session = road("alarm 18h")
    assert "`alarm`" in session.play("wait 2d")
    assert "`alarm`" not in session.play("rest short")
