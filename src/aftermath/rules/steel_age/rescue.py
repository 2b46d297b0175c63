"""The rounds that someone bleeding out has left, and the chance to save them, under any of the GM's conditions.

Each tick that deals damage is a blow at 0 Health: a Trauma Check, and the end of any Stabilize, begun or finished.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from aftermath.engine.conditions import damage_to_come
from aftermath.engine.conditions.damage_to_come import Running
from aftermath.rules.steel_age import fatigue
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.medicine.stabilize import Finish
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay
from aftermath.rules.steel_age.trauma import TraumaCheck, lives_through

_MOST_ROUNDS = 200


class _Plight(NamedTuple):
    # How many more Aftermaths of bleeding kill.
    left: int
    running: frozenset[Running]
    stabilized: bool = False
    # A blow has ended this round's attempt.
    struck: bool = False


_Chances = dict[_Plight, Fraction]


def rounds_to_live(play: SteelPlay, patient: Fighter, public: bool = False) -> int | None:
    """The most that someone bleeding out has. None if a condition may heal them first.

    With `public`, a condition that is kept from the players is left out.
    """
    left = fatigue.rounds_left(play, patient)
    running = damage_to_come.by_the_round(play, patient, public) if left else []
    healing = sum(each.heals[1] for each in running)
    for each in running:
        if not each.save_owed and play.rules.pool.peril(play, patient, each.least - healing) == "kills":
            return 1
    # The Aftermath that kills comes before any tick.
    return None if healing and left != 1 else left


def chance_to_save(play: SteelPlay, patient: Fighter) -> Fraction | None:
    """The chance to live through any Trauma Check owed, and be stabilized or healed in time.

    It counts one attempt a round, by whoever has begun or else the best who is free. It is None where healing by the
    round may fail, or vies with damage.
    """
    left = fatigue.rounds_left(play, patient) or 1
    lives = Fraction(prod(check.check(play).chance for check in play.owed(TraumaCheck, patient)))
    running = damage_to_come.by_the_round(play, patient)
    hurting = tuple(each for each in running if each.damage)
    if any(each.heals[1] for each in running) and (hurting or left > 1):
        return lives if not hurting and any(each.heals[0] and not each.save_owed for each in running) else None
    attempt = patient.attempt
    if attempt:
        healer, cm, kit = play[attempt.healer], attempt.cm, attempt.kit
    elif free := healers.candidates(play, "stabilize", [patient]):
        healer, cm, kit = free[0], healers.USUAL_CM, healers.kit_for(free[0], "stabilize")
    else:
        return Fraction(0)
    finish = healers.healing_check(healer, cm, kit).chance
    finishes_now = len(play.owed(Finish, patient)) + bool(attempt and attempt.waits)
    return lives * _saved(patient.toughness, left, hurting, finish, finishes_now)


@lru_cache(maxsize=256)
def _saved(toughness: int, left: int, running: tuple[Running, ...], finish: Fraction, finishes_now: int) -> Fraction:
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


def _tick(chances: _Chances, condition: Running, toughness: int) -> _Chances:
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


def _save(chances: _Chances, condition: Running, relief: Fraction) -> _Chances:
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
