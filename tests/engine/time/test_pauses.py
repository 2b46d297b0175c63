import pytest

from aftermath import rules
from tests.engine.camp.test_places import SHEETS


def moment(session):
    status = session.status
    return status["day"], status["time"], status["paused"]


@pytest.fixture(params=rules.SYSTEMS)
def stranded(request, start):
    """In each game, a wait of ten days that has paused on the third, as Ash's food ran out."""
    adding = (f"add {name} {SHEETS[request.param]}" for name in ("Ash", "Bea"))
    return start(request.param, *adding, "camp Ash food=2d", "wait 10d")


def test_time_stops_as_food_runs_out_and_says_what_is_likely_next(stranded):
    assert moment(stranded) == (3, "08:00", True)
    assert "Ash ran out of food: `camp`" in stranded.log[-1]
    assert "ran out" not in stranded.play("camp Ash food=plenty")
    stranded.play("resume")
    assert moment(stranded) == (11, "08:00", False)


def test_a_fight_pauses_a_journey_and_does_not_end_it(stranded):
    stranded.play("camp Ash clear=yes", "fight", "next")
    assert "fight is on" in stranded.refused("resume")
    stranded.play("end")
    stranded.reopen()
    assert "Ash: " in stranded.play("resume")
    assert moment(stranded) == (11, "08:00", False)


def test_a_new_wait_replaces_the_journey_and_says_so(stranded):
    assert "replaces what was paused, which would have run until Day 11 08:00" in stranded.play("wait 1h")
    assert "nothing to resume" in stranded.refused("resume")


def test_an_npcs_food_pauses_nothing(duo):
    duo.play("npc Mule health=3/9 toughness=5", "camp Mule food=1d", "days 3")
    assert (moment(duo), duo["Mule"]["health"]) == ((4, "06:00", False), 4)


def test_a_supply_stands_still_for_the_removed(duo):
    duo.play("camp Oda food=2d", "remove Oda", "days 5")
    assert duo["Oda"]["camp"] == {"food": "2d"}
    duo.play("recall Oda")
    assert duo["Oda"]["camp"] == {"food": "2d"}


def test_a_player_character_who_reaches_0_pauses_it_once(start):
    session = start("praxis", "add Ila health=2 fortitude=2", "rations Ila water=no", "wait 4d")
    assert "Ila is down at 0 Health" in session.play("fail")
    assert moment(session) == (2, "08:00", True)
    session.play("resume", "fail")
    assert moment(session) == (4, "08:00", False)


def test_a_skip_paused_by_hand_is_paused_there_again_by_a_fix(duo):
    duo.play("set Oda health=1/40", "hit Tam 1")
    duo.table.wants_pause = lambda play: play.clock.day == 4
    duo.play("days 9")
    duo.table.wants_pause = None
    duo.play("fix -2 hit Tam 2")
    assert (moment(duo), duo["Oda"]["health"]) == ((4, "06:00", True), 4)


@pytest.mark.parametrize(
    ("time", "line", "health"),
    [("20:00", "wait 12h", 4), ("23:00", "until 07:00", 3), ("23:00", "until 07:00 sleep=yes", 4)],
)
def test_whoever_is_up_after_22_stays_up_until_told(duo, time, line, health):
    said = duo.play("set Oda health=3", f"clock {time}", line)
    assert (duo["Oda"]["health"], "add sleep=yes" in said) == (health, health == 3)


def test_the_prompt_offers_sleep_to_those_who_are_up_at_night(duo):
    assert duo.press("Oda", "wait", "12h") == "wait 12h"
    assert duo.press("Oda", "wait", "3h", "no") == "wait 3h sleep=no"
    assert duo.press("Oda", "wait", "8h", "") == "wait 8h sleep=yes"


@pytest.mark.parametrize("when", ["day 5 02:00", "3d18h"])
def test_an_alarm_pauses_a_journey_for_an_ambush_on_a_chosen_night(duo, when):
    duo.play("set Oda health=1/40", f"alarm {when}", "days 21")
    assert moment(duo) == (5, "02:00", True)
    duo.play("fight", "end", "resume")
    assert (moment(duo), duo["Oda"]["health"]) == ((22, "06:00", False), 21)


def test_alarms_can_be_dropped(duo):
    duo.play("alarm 2d", "alarm 3d", "alarm none", "days 5")
    assert moment(duo) == (6, "06:00", False)
