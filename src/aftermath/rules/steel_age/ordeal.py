"""The rounds of bleeding out, under any conditions of the GM's that strike each round.

Each tick that deals damage is a blow at 0 Health: a Trauma Check, and the end of any Stabilize, begun or finished.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from aftermath.engine.conditions import damage_to_come
from aftermath.engine.conditions.damage_to_come import ConditionDamage
from aftermath.engine.rolls.dice import Dice

_MOST_ROUNDS = 200


class _Plight(NamedTuple):
    # How many more Aftermaths of bleeding kill.
    left: int
    running: frozenset[ConditionDamage]
    stabilized: bool = False
    # A blow has ended this round's attempt.
    struck: bool = False


_Chances = dict[_Plight, Fraction]


def lives_through(toughness: int, margin: int) -> Fraction:
    return Dice(2, 6).chance(lambda natural: natural <= toughness - margin)


@lru_cache(maxsize=256)
def rescue(
    toughness: int, left: int, running: tuple[ConditionDamage, ...], finish: Fraction, finishes_now: int
) -> Fraction:
    """The chance to be alive and stabilized once the conditions are over, with one attempt a round."""
    chances = {_Plight(left, frozenset(running)): Fraction(1)}
    for condition in running:
        if condition.save_owed:
            chances = _save(chances, condition, condition.relief)
    for _ in range(finishes_now):
        chances = _finish(chances, finish)
    saved = Fraction(0)
    for round in range(1, _MOST_ROUNDS + 1):
        going_on: _Chances = defaultdict(Fraction)
        for plight, chance in chances.items():
            if not plight.running:
                # A Finish comes after an Aftermath, and none comes after the one that kills.
                saved += chance if plight.stabilized else chance * (1 - (1 - finish) ** min(plight.left - 1, 200))
            elif plight.stabilized:
                going_on[plight._replace(struck=False)] += chance
            elif plight.left > 1:
                going_on[plight._replace(left=plight.left - 1, struck=False)] += chance
        chances = going_on
        if sum(chances.values()) < Fraction(1, 10**9):
            break
        for condition in running:
            chances = _tick(chances, condition, toughness)
            chances = _save(chances, condition, Fraction(1) if condition.ticks == round else condition.relief)
        chances = _finish(chances, finish)
    return saved


def _tick(chances: _Chances, condition: ConditionDamage, toughness: int) -> _Chances:
    odds = damage_to_come.odds(condition.damage)
    harmless = sum(chance for damage, chance in odds if not damage)
    survived = sum(chance * lives_through(toughness, damage) for damage, chance in odds if damage)
    after: _Chances = defaultdict(Fraction)
    for plight, chance in chances.items():
        if condition in plight.running:
            after[plight] += chance * harmless
            after[plight._replace(stabilized=False, struck=True)] += chance * survived
        else:
            after[plight] += chance
    return {plight: chance for plight, chance in after.items() if chance}


def _save(chances: _Chances, condition: ConditionDamage, relief: Fraction) -> _Chances:
    after: _Chances = defaultdict(Fraction)
    for plight, chance in chances.items():
        after[plight._replace(running=plight.running - {condition})] += chance * relief
        after[plight] += chance * (1 - relief)
    return after


def _finish(chances: _Chances, finish: Fraction) -> _Chances:
    after: _Chances = defaultdict(Fraction)
    for plight, chance in chances.items():
        passed = Fraction(0) if plight.struck else finish
        after[plight._replace(stabilized=True)] += chance * passed
        after[plight] += chance * (1 - passed)
    return after
