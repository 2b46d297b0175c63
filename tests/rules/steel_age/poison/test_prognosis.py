"""The chance that a sickness kills, against icepool's solution of the same ladder."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from aftermath.rules.steel_age.poison.ladder import DEAD, Ladder, Rung, chance_to_die
from aftermath.rules.steel_age.sheet import COMA, CURED, NOXIOUS


def solved(ladder, rung, treated):
    def tick(state, failures, bonus):
        if state in (CURED, DEAD):
            return state, failures, bonus
        chance = ladder.chance(bonus)
        outcomes = [(*ladder.after_tick(Rung(state, failures), passed), False) for passed in (True, False)]
        return icepool.Die(outcomes, times=[chance.numerator, chance.denominator - chance.numerator])

    ends = icepool.Die([(*rung, treated)]).map(tick, star=True, repeat="inf")
    ways = [(end[0], count) for end, count in ends.items() if count]
    deaths = sum(count for state, count in ways if state == DEAD)
    return Fraction(deaths, ends.denominator()), any(state not in (CURED, DEAD) for state, _ in ways)


@pytest.mark.parametrize("cm", [2, 9, 13, 15])
def test_the_prognosis_is_exact(cm):
    rungs = [Rung(NOXIOUS), Rung(COMA - 1), Rung(COMA), Rung(COMA, 2)]
    for worst, failures, rung, treated in product((COMA - 1, COMA), (0, 3), rungs, (False, True)):
        ladder = Ladder(cm, 0, worst, failures)
        death, is_endless = solved(ladder, rung, treated)
        assert chance_to_die(ladder, rung, treated) == death
        # Only a poison that reaches Coma has the Death Rule.
        if worst == COMA or not failures:
            assert ladder.is_endless == is_endless
