"""Values at the edges of what is accepted."""

import pytest


@pytest.mark.parametrize("dice", ["0d6", "2d1", "11d6", "1d101"])
def test_check_dice_that_cannot_be_thrown_or_are_past_the_limit_are_refused(start, dice):
    assert dice in start("praxis").refused(f"rule check-dice={dice}")


@pytest.mark.parametrize("dice", ["1d2", "10d100"])
def test_check_dice_at_the_limits_are_accepted(start, dice):
    assert dice in start("praxis").play(f"rule check-dice={dice}")


def test_a_rolled_length_is_counted_in_whole_days(duo):
    duo.play("days 1d2 weeks")
    assert duo.status["day"] in (8, 15)


def test_a_cause_that_begins_with_and_or_holds_a_number_is_not_added_to_the_damage(duo):
    assert "(and a curse)" in duo.play("hit Oda 3 and a curse")
    assert "(from 2 arrows)" in duo.play("hit Tam 3 from 2 arrows")
    assert (duo["Oda"]["health"], duo["Tam"]["health"]) == (7, 6)


@pytest.mark.parametrize("line", ["wait 1d1 hours", "wait 0d6 hours", "tag Oda slow 1d1r"])
def test_a_length_in_dice_that_cannot_be_thrown_is_refused_in_words(duo, line):
    assert "won't do. Type a duration" in duo.refused(line)
