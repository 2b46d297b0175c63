"""What is coming, worked out with the same functions that resolve play."""

from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from aftermath.engine.state.clock import DAY
from aftermath.rules.steel_age import fatigue
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.medicine.stabilize import Finish
from aftermath.rules.steel_age.rest.night import NIGHT, natural_healing, sleep_of, until_bedtime
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay
from aftermath.rules.steel_age.trauma import TraumaCheck

# A sleep under way may end at any hour. After it and the next, one night follows another.
_IRREGULAR_NIGHTS = 2


class Morning(NamedTuple):
    day: int
    health: int


def recovery(play: SteelPlay, patient: Fighter, most: int) -> list[Morning]:
    """Each waking until full Health, on plain nights after this one. Empty for the well, and those who can't heal.

    Of more than `most`, it gives the first ones and the last.
    """
    if patient.health in (0, patient.max_health) or patient.starving:
        return []
    clock = play.clock
    now, health, healing_day = clock.now, patient.health, patient.healing_day
    mornings = []
    sleep = sleep_of(play, patient)
    if sleep and sleep.due is not None and sleep.asleep_since is not None:
        now, day = sleep.due, clock.day_at(sleep.due)
        outcome = sleep.outcome(patient, now - sleep.asleep_since, day)
        health += outcome.gain
        if outcome.spends_the_day:
            healing_day = day
        mornings.append(Morning(day, health))
    while health < patient.max_health and len(mornings) < max(most, _IRREGULAR_NIGHTS):
        now += until_bedtime((now + clock.offset) % DAY) + NIGHT
        day = clock.day_at(now)
        if day != healing_day:
            health, healing_day = health + natural_healing(health, patient.max_health), day
        mornings.append(Morning(day, health))
    last = Morning(mornings[-1].day + _nights_to_full(health, patient.max_health), patient.max_health)
    return [*mornings[:-1][: most - 1], last]


@lru_cache(maxsize=256)
def _nights_to_full(health: int, max_health: int) -> int:
    nights = 0
    while health < max_health:
        health += natural_healing(health, max_health)
        nights += 1
    return nights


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
    lives = prod(check.check(play).chance or 0 for check in play.owed(TraumaCheck, patient))
    return lives * (1 - (1 - chance) ** min(tries, 200))
