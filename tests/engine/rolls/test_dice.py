from fractions import Fraction
from itertools import product

import pytest

from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import percent


@pytest.mark.parametrize("dice", [Dice(2, 6), Dice(3, 8, keep=2), Dice(3, 6, keep=2, worst=True), Dice(2, 12, keep=1)])
def test_the_odds_agree_with_counting_every_throw(dice):
    sums = [dice.showing(faces).natural for faces in product(range(1, dice.sides + 1), repeat=dice.count)]
    for need in range(dice.lowest, dice.highest + 1):
        assert dice.chance(need.__le__) == Fraction(sum(natural >= need for natural in sums), len(sums))


def test_only_what_is_certain_reads_0_or_100_percent():
    chances = (0, Fraction(1, 1000), Fraction(15, 36), Fraction(999, 1000), 1)
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "42%", ">99%", "100%"]


@pytest.mark.parametrize("answer", ["13", "1", "0 5", "7 1", "1 2 3", "=", "=3 4", "3x", "-4"])
def test_impossible_dice_are_refused(duo, answer):
    duo.play("hit Oda 10")
    assert duo.refused(answer)


@pytest.mark.parametrize(("answer", "poisons"), [("10", 0), ("5 5", 0), ("9", 1), ("=12", 0), ("=11", 1), ("=20", 0)])
def test_dice_take_the_modifier_and_a_total_does_not(duo, answer, poisons):
    duo.play("set Oda toughness-mod=2", "expose Oda serpent-venom", answer)
    assert len(duo["Oda"]["poisons"]) == poisons


def test_a_ruling_is_logged_as_one(duo):
    assert "ruling" in duo.play("hit Oda 10", "pass")


def test_a_free_roll_is_logged_and_limited(duo):
    assert 5 <= int(duo.play("roll 3d10+2").split()[2]) <= 32
    assert "limit" in duo.refused("roll 101d6")
