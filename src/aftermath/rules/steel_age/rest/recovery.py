"""The recovery forecast: the nights to come, under the standing conditions and those of any journey under way."""

from functools import lru_cache
from typing import NamedTuple

from aftermath.engine.camp import camps
from aftermath.engine.camp.nights import NIGHT
from aftermath.engine.conditions import damage_to_come
from aftermath.engine.time.clock import DAY
from aftermath.rules.steel_age.rest import watches
from aftermath.rules.steel_age.rest.night import Conditions, Sleep, natural_healing, until_bedtime
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

# A sleep under way may end at any hour. After it and the next, one night follows another.
_IRREGULAR_NIGHTS = 2


class Morning(NamedTuple):
    day: int
    health: int
    # Why that night heals nothing.
    obstacle: str = ""


class Recovery(NamedTuple):
    # The first few, up to the one on which they are fit.
    mornings: list[Morning]
    fit: int | None = None
    # Why they never will be, as things stand.
    obstacle: str = ""


class _Routine(NamedTuple):
    """How one character spends each night of a stretch."""

    adjustment: int
    underfed: bool
    # For each night of the watch's round, from the coming one: why they lose it, if they do.
    lost: tuple[str, ...]

    def night(self, number: int, health: int, max_health: int, fed: bool) -> tuple[int, str]:
        """The gain, or why there is none."""
        if awake := self.lost[number % len(self.lost)]:
            return 0, awake
        if self.underfed or not fed:
            return 0, "Underfed"
        gain = natural_healing(health, max_health, self.adjustment)
        return gain, "" if gain or health == max_health else "Hardship"


def forecast(play: SteelPlay, patient: Fighter, most: int) -> Recovery:
    """For someone who is hurt, and neither at 0 Health nor Starving. It gives at most so many mornings."""
    clock, journey = play.clock, _journey(play)
    now, health, healing_day = clock.now, patient.health, patient.healing_day
    harms = damage_to_come.of(play, patient)
    if unsure := next((toll for toll in harms if not toll.is_certain), None):
        return Recovery([], None, unsure.name)
    whole_toll, taken = sum(toll.whole for toll in harms), 0
    food = camps.runs_out(patient, "food")
    journey_ends = journey.last_minute(play) if journey else now
    on_journey = _routine(play, patient, journey.conditions) if journey else None
    standing = _routine(play, patient, Conditions())
    mornings: list[Morning] = []
    # How many nights the standing watch has moved on.
    turned = 0
    if journey and journey.due is not None and journey.asleep_since is not None:
        now, day = journey.due, clock.day_at(journey.due)
        taken = sum(toll.dealt_by(now) for toll in harms)
        health -= taken
        if health <= 0:
            return Recovery([Morning(day, 0, harms[0].name)], None, harms[0].name)
        sleeper = patient.model_copy(update={"health": health}) if taken else patient
        outcome = journey.outcome(play, sleeper, journey.asleep_until(now), day)
        fed = (food is None or now <= food) and patient.id not in journey.latecomers
        health += outcome.gain if fed else 0
        healing_day = day if outcome.spends_the_day else healing_day
        mornings.append(Morning(day, health, outcome.obstacle))
        turned = int(any(patient.id in watch for watch in journey.standing_watches))
    moves_on = not (journey and _has_its_own_watch(play, patient, journey.conditions))
    while taken < whole_toll or (
        health < patient.max_health and (len(mornings) < max(most, _IRREGULAR_NIGHTS) or now < journey_ends)
    ):
        now += until_bedtime(now + clock.offset) + NIGHT
        day, within = clock.day_at(now), on_journey is not None and now <= journey_ends
        dealt = sum(toll.dealt_by(now) for toll in harms)
        health, taken = health - (dealt - taken), dealt
        if health <= 0:
            return Recovery([*mornings, Morning(day, 0, harms[0].name)][:most], None, harms[0].name)
        routine = on_journey if on_journey and within else standing
        gain, obstacle = routine.night(turned, health, patient.max_health, fed=food is None or now <= food)
        if day != healing_day:
            health, healing_day = health + gain, day
        turned += moves_on or not within
        mornings.append(Morning(day, health, obstacle))
    if health == patient.max_health:
        return Recovery(mornings[:most], mornings[-1].day if mornings else clock.day)
    nights, obstacle = _nights_to_full(health, patient.max_health, standing, turned)
    if not obstacle and food is not None and food < now + nights * DAY:
        obstacle = "the food runs out"
    return Recovery(mornings[:most], None if obstacle else mornings[-1].day + nights, obstacle)


@lru_cache(maxsize=256)
def _nights_to_full(health: int, max_health: int, routine: _Routine, turned: int) -> tuple[int, str]:
    """Or what stops them. A whole round of the watch that heals nothing will be followed by others like it."""
    nights = barren = 0
    while health < max_health:
        gain, obstacle = routine.night(turned + nights, health, max_health, fed=True)
        health, nights, barren = health + gain, nights + 1, 0 if gain else barren + 1
        if barren >= len(routine.lost) and (all(routine.lost) or obstacle not in routine.lost):
            return nights, obstacle
    return nights, ""


def _journey(play: SteelPlay) -> Sleep | None:
    return next((skip for skip in play.campaign.skips if isinstance(skip, Sleep)), None)


def _has_its_own_watch(play: SteelPlay, sleeper: Fighter, conditions: Conditions) -> bool:
    return any(play[id].place == sleeper.place for id in conditions.watch)


def _routine(play: SteelPlay, sleeper: Fighter, conditions: Conditions) -> _Routine:
    if sleeper.id in conditions.awake:
        lost = ["awake"]
    else:
        nights = _watches(play, sleeper, conditions)
        lost = ["awake on watch" if watches.costs_the_night(watch, sleeper.id) else "" for watch in nights]
    return _Routine(conditions.adjustment(sleeper), conditions.is_underfed(sleeper), tuple(lost))


def _watches(play: SteelPlay, sleeper: Fighter, conditions: Conditions) -> list[list[int]]:
    """The watch in their place, for each night until it comes round again."""
    if _has_its_own_watch(play, sleeper, conditions):
        return [[id for id in conditions.watch if play[id].place == sleeper.place and not play[id].helpless]]
    if "watch" not in sleeper.camp:
        return [[]]
    watch = watches.standing(play).get(sleeper.place, [])
    return [watch[night:] + watch[:night] for night in range(len(watch))] or [[]]


def can_heal(patient: Fighter) -> bool:
    return 0 < patient.health < patient.max_health and not patient.starving
