"""The rounds that someone bleeding out has left, and the chance to save them, under any of the GM's conditions.

Each tick that deals damage is a blow at 0 Health: a Trauma Check, and the end of any Stabilize, begun or finished.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from aftermath.engine.conditions import damage_to_come
from aftermath.engine.conditions.damage_to_come import ConditionDamage
from aftermath.rules.steel_age import fatigue
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.medicine.stabilize import Finish
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay
from aftermath.rules.steel_age.trauma import TraumaCheck, lives_through

_MOST_ROUNDS = 200


class _Plight(NamedTuple):
    # How many more Aftermaths of bleeding kill.
    left: int
    running: frozenset[ConditionDamage]
    stabilized: bool = False
    # A blow has ended this round's attempt.
    struck: bool = False


_Chances = dict[_Plight, Fraction]


def rounds_to_live(play: SteelPlay, patient: Fighter, public: bool = False) -> int | None:
    """The most that someone bleeding out has. With `public`, a condition that is kept from the players is left out."""
    left = fatigue.rounds_left(play, patient)
    for each in damage_to_come.by_the_round(play, patient) if left else ():
        is_sure = not each.save_owed and (each.public or not public)
        if is_sure and play.rules.pool.peril(play, patient, each.least) == "kills":
            return 1
    return left


def chance_to_save(play: SteelPlay, patient: Fighter) -> Fraction:
    """The chance to live through any Trauma Check owed, and be stabilized in time.

    It counts one attempt a round, by whoever has begun or else the best who is free.
    """
    attempt = patient.attempt
    if attempt:
        healer, cm, kit = play[attempt.healer], attempt.cm, attempt.kit
    elif free := healers.candidates(play, "stabilize", [patient]):
        healer, cm, kit = free[0], healers.USUAL_CM, healers.kit_for(free[0], "stabilize")
    else:
        return Fraction(0)
    finish = healers.healing_check(healer, cm, kit).chance or Fraction(0)
    left = fatigue.rounds_left(play, patient) or 1
    finishes_now = len(play.owed(Finish, patient)) + bool(attempt and attempt.waits)
    lives = prod(check.check(play).chance or 0 for check in play.owed(TraumaCheck, patient))
    return lives * _saved(
        patient.toughness, left, tuple(damage_to_come.by_the_round(play, patient)), finish, finishes_now
    )


@lru_cache(maxsize=256)
def _saved(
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
