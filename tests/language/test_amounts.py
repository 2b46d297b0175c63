"""Sums, halves, dice, adjustments and durations, the same on a line and at a prompt."""

import re

import pytest

from aftermath import rules
from tests.sheets import typed_fields


@pytest.fixture
def ada(start):
    return start("steel-age", "add Ada health=60 toughness=8 healing=1 age=30")


SUMS = {
    "7 plus 4": 11,
    "7 and 4": 11,
    "7 minus 2": 5,
    "3 plus 1 doubled": 8,
    "6 twice": 12,
    "7+4": 11,
    "7 + 4": 11,
    "7 +4": 11,
    "7+ 4": 11,
    "12 -3": 9,
    "12 − 3": 9,
    "13/2": 6,
    "13 / 2": 6,
    "13 half": 6,
    "13 HALF": 6,
    "7 + 4 half": 5,
    "7+4/2": 9,
    "(7 + 4)/2": 5,
    "6 x2": 12,
    "6*2": 12,
    "3 - 3": 0,
}


@pytest.mark.parametrize(("typed", "amount"), SUMS.items())
def test_a_sum_is_worked_out_rounding_down(ada, typed, amount):
    assert re.search(rf"takes {amount}: .* = {amount}\] \(an axe\)", ada.play(f"hit Ada {typed} an axe"))
    ada.press("Ada", "hit", typed)
    ada.press("Ada", "hit", f"{typed} an axe")
    assert ada["Ada"]["health"] == 60 - 3 * amount


@pytest.mark.parametrize(
    "typed", ["3 - 5", "3/0", "7 +", "7 4", "7 2 arrows", "7 - axe", "7 fire + 4 cold", "1d4-9", "6/1d4", "(7", "101d6"]
)
def test_what_can_not_be_worked_out_is_refused(ada, typed):
    assert ada.refused(f"hit Ada {typed}")


def test_a_cause_that_looks_like_a_number_needs_quotes_on_a_line_but_not_at_its_prompt(start):
    session = start("iron-and-myth", f"add Wren {typed_fields('iron-and-myth')}")
    assert "(2 arrows)" in session.play('hit Wren 1 "2 arrows"')
    assert session.press("Wren", "attack", "1", "half", "") == 'attack Wren 1 "half"'


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_dice_are_rolled_once_for_a_blow_with_the_working_in_the_log(start, system):
    session = start(system, f"add Ada {typed_fields(system)}", f"add Bo {typed_fields(system)}")
    told = session.play("hit party 2 d2+1")
    first, second, total = map(int, re.search(r"2d2 \((\d) (\d)\) \+ 1 = (\d)", told).groups())
    assert first + second + 1 == total
    assert len(re.findall(rf"(?:takes|loses) {total}\b", told)) == 2


def test_dice_that_may_fall_below_0_stop_there(ada):
    told = [ada.play("hit Ada 1d4-3") for _ in range(12)]
    assert any("= -2, so 0" in each for each in told)


def test_a_preview_throws_no_dice(ada):
    assert "takes 10: Health 60 → 50 [if 2d6+3 rolls 10]" in ada.table.preview("hit Ada 2d6+3").lines[0]


def test_a_field_is_rolled_for_each_character(ada):
    ada.play("npc Rat x12 health=2d6 toughness=4", "set npcs initiative=1d20+2")
    rats = [each for each in ada.status["characters"] if each["npc"]]
    assert len({rat["health"] for rat in rats}) > 2 and len({rat["initiative"] for rat in rats}) > 2
    assert all(2 <= rat["health"] == rat["max_health"] <= 12 for rat in rats)


def test_a_prepared_encounter_keeps_its_dice(ada):
    ada.play("prepare Cellar Rat x12 health=2d6 toughness=4", "encounter Cellar")
    assert len({each["health"] for each in ada.status["characters"] if each["npc"]}) > 2


@pytest.mark.parametrize(
    ("system", "line", "key", "after"),
    [
        ("steel-age", "health=-4", "health", 6),
        ("steel-age", "health=+5/+5", "max_health", 15),
        ("steel-age", "toughness=-1", "toughness", 9),
        ("steel-age", "age=+2", "age", 32),
        ("steel-age", "initiative=-2", "initiative", -2),
        ("steel-age", "health=-1 - 2", "health", 7),
        ("praxis", "fortitude=+2", "fortitude", 12),
        ("iron-and-myth", "health=-3", "health", 17),
        ("heroes-bane", "morale=-3", "morale", 7),
    ],
)
def test_a_sign_adjusts_whatever_can_not_be_negative(start, system, line, key, after):
    session = start(system, f"add Ada {typed_fields(system)} age=30 initiative=5", f"set Ada {line}")
    assert session["Ada"][key] == after


def test_a_modifiers_sign_is_part_of_its_value(ada):
    ada.play("set Ada healing=+2")
    assert ada["Ada"]["healing"] == 2


def test_a_skill_is_adjusted_from_its_rank(start):
    session = start("heroes-bane", "add Wen vigor=9 morale=9 juggling=3", "set Wen juggling=+1 medicine=+2")
    assert session.character("Wen").skills == {"juggling": 4, "field-medicine": 2}


@pytest.mark.parametrize(("line", "why"), [("health=-61", "below 0"), ("health=+1", "maximum"), ("mind=+1", "unknown")])
def test_an_adjustment_that_makes_no_sense_is_refused(ada, line, why):
    assert why in ada.refused(f"set Ada {line}")


@pytest.mark.parametrize(
    ("line", "day", "time"),
    [
        ("wait 2 hours", 1, "10:00"),
        ("wait half an hour", 1, "08:30"),
        ("wait 1.5h", 1, "09:30"),
        ("wait 1 day and two hours", 2, "10:00"),
        ("wait 1d4h", 2, "12:00"),
        ("days 13w", 92, "06:00"),
        ("days 2 weeks", 15, "06:00"),
        ("rest 4 hours", 1, "12:00"),
        ("sleep 6 hours watch=Ada", 1, "14:00"),
    ],
)
def test_a_duration_may_be_in_words_and_may_stand_for_a_count(ada, line, day, time):
    ada.play(line)
    assert (ada.status["day"], ada.status["time"]) == (day, time)


@pytest.mark.parametrize("line", ["wait 1 moon", "wait 2", "wait 3r", "days 36h", "rest 3h", "wait 21 years"])
def test_a_duration_that_does_not_fit_is_refused(ada, line):
    assert ada.refused(line)


def test_a_duration_may_be_rolled(ada):
    hours = int(re.search(r"= (\d)\]", ada.play("wait 1d4 hours"))[1])
    assert ada.status["time"] == f"{8 + hours:02}:00"


@pytest.mark.parametrize(
    ("typed", "text"), [("burning 3r", "burning"), ("on fire 3 rounds", "on fire"), ("Doom 2 for 3r", "Doom 2")]
)
def test_a_tag_takes_its_duration_at_the_same_prompt(ada, typed, text):
    ada.play("fight")
    ada.press("Ada", "tag", typed)
    assert [(tag.text, tag.rounds) for tag in ada.character("Ada").tags] == [(text, 3)]


def test_a_count_can_follow_an_npcs_name_at_its_prompt(ada):
    assert ada.press("Ada", "npc", "Bog Rat x3", "4", "4", "", "", "").startswith('npc "Bog Rat" x3 ')


@pytest.mark.parametrize(
    ("first", "second", "rounds", "minutes"),
    [
        ("3d", "1r", None, 4320),
        ("1r", "3d", None, 4320),
        ("5r", "2r", 5, 0),
        ("1h", "2h", None, 120),
        ("", "1r", None, 0),
    ],
)
def test_a_tag_put_on_again_ends_with_the_later_of_the_two(ada, first, second, rounds, minutes):
    ada.play("fight", f"tag Ada Lame {first}", f"tag Ada lame {second}")
    bearer = ada.character("Ada")
    assert [tag.rounds for tag in bearer.tags] == [rounds]
    assert [timer.due for timer in bearer.timers if timer.kind == "tag-ends"] == [minutes] * bool(minutes)


def test_a_tag_in_minutes_warns_that_rounds_do_not_move_the_clock(ada):
    assert "do not move the clock" not in ada.play("tag Ada Blessed 1m")
    ada.play("fight")
    assert "do not move the clock" in ada.table.preview("tag Ada Hasted 1m").cautions[0]
    assert "do not move the clock" in ada.play("tag Ada Hasted 1m")


def test_a_total_may_be_a_sum(ada):
    assert "Lives" in ada.play("hit Ada 60", "=3 + 4")
