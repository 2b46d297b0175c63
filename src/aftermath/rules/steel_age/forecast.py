"""The chance that someone who is bleeding out is saved, worked out with the same checks that resolve play."""

from fractions import Fraction
from math import prod

from aftermath.rules.steel_age import fatigue
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.medicine.stabilize import Finish
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay
from aftermath.rules.steel_age.trauma import TraumaCheck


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
    # A Finish comes after an Aftermath, and none comes after the one that kills.
    tries = (fatigue.rounds_left(play, patient) or 1) - 1 + len(play.owed(Finish, patient))
    if attempt and attempt.waits:
        tries += 1
    lives = prod(check.check(play).chance or 0 for check in play.owed(TraumaCheck, patient))
    return lives * (1 - (1 - chance) ** min(tries, 200))
