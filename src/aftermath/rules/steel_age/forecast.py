"""The chance that someone who is bleeding out is saved, worked out with the same checks that resolve play."""

from fractions import Fraction
from math import prod

from aftermath.engine.conditions import damage_to_come
from aftermath.rules.steel_age import fatigue, ordeal
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.medicine.stabilize import Finish
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay
from aftermath.rules.steel_age.trauma import TraumaCheck


def rounds_to_live(play: SteelPlay, patient: Fighter, public: bool = False) -> int | None:
    """The most that someone bleeding out has. With `public`, a condition that is kept from the players is left out."""
    left = fatigue.rounds_left(play, patient)
    for toll in damage_to_come.by_the_round(play, patient) if left else ():
        is_sure = not toll.save_owed and (toll.public or not public)
        if is_sure and play.rules.pool.peril(play, patient, toll.least) == "kills":
            return 1
    return left


def rescue(play: SteelPlay, patient: Fighter) -> Fraction:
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
    chance = healers.healing_check(healer, cm, kit).chance or Fraction(0)
    left = fatigue.rounds_left(play, patient) or 1
    finishes_now = len(play.owed(Finish, patient)) + bool(attempt and attempt.waits)
    lives = prod(check.check(play).chance or 0 for check in play.owed(TraumaCheck, patient))
    return lives * ordeal.rescue(
        patient.toughness, left, tuple(damage_to_come.by_the_round(play, patient)), chance, finishes_now
    )
