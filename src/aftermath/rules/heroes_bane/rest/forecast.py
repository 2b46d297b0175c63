"""Recovery to expect: through the rest that is under way, and then night by night in their own camp."""

from math import ceil
from typing import NamedTuple

from aftermath.engine.camp import camps
from aftermath.engine.conditions import damage_to_come
from aftermath.engine.state.sleep import NIGHT
from aftermath.engine.time.clock import DAY
from aftermath.rules.heroes_bane.medicine import healing
from aftermath.rules.heroes_bane.medicine.medical import heals_by_rest
from aftermath.rules.heroes_bane.rest import benefits, nights, resting
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero

# How many days it looks ahead for the one on which their Vigor is full.
_HORIZON = 120


class Recovery(NamedTuple):
    # By day, for as long as it is short of full or may fall.
    vigor: dict[int, int]
    # When their Vigor is full and their injuries have healed, if that is in sight.
    fit: int | None


def _rest_of(play: BanePlay, hero: Hero) -> resting.Rest | None:
    return next((rest for rest in reversed(resting.under_way(play)) if hero.id in rest.had and not rest.paid), None)


def _payments(play: BanePlay, hero: Hero, rest: resting.Rest | None, last: int) -> list[tuple[int, int | None]]:
    """Each minute at which they regain Vigor, with how long they will have rested by then, or None for a night."""
    now = play.clock.now
    payments: list[tuple[int, int | None]] = []
    if rest:
        start, ends = now - rest.rested(play, hero), min(last, rest.last_minute(play))
        payments += [(at, at - start) for at in range(start + DAY, ends + 1, DAY) if at > now]
        if benefits.earned(ends - start) in ("respite", "short"):
            payments.append((ends, ends - start))
        now = max(now, ends)
    dawns = range(nights.dawn_after(play, now), last + 1, DAY)
    return payments + [(dawn, None) for dawn in dawns if not (rest and rest.takes_night(hero, dawn))]


def forecast(play: BanePlay, hero: Hero, days: int) -> Recovery:
    clock, rest = play.clock, _rest_of(play, hero)
    harms, taken = damage_to_come.of(play, hero), 0
    if not all(toll.is_certain for toll in harms):
        return Recovery({}, None)
    whole_toll = sum(toll.whole for toll in harms)
    supplies = {supply: camps.runs_out(hero, supply) for supply in ("food", "water")}
    fevers = sum("fever" in injury.complications for injury in hero.injuries)
    level, levels, stuck = hero.vigor, {}, False
    full = clock.day if level == hero.max_vigor and not harms else None
    for at, rested in _payments(play, hero, rest, clock.now + max(days, _HORIZON) * DAY):
        day = clock.day_at(at)
        if day > clock.day + days and (full is not None or stuck):
            break
        dealt = sum(toll.dealt_by(at) for toll in harms)
        level, taken = max(0, level - (dealt - taken)), dealt
        gone = [supply for supply, ends in supplies.items() if ends is not None and ends < at]
        then = hero.model_copy(update={"lacking": [*hero.lacking, *gone], "vigor": level})
        before, level = level, max(0, level - fevers)
        if rest and rested:
            kind, conditions = benefits.earned(rested) or "respite", rest.conditions_of(play, then, rested)
            fed = rest.fed_for.get(hero.id, min((supplies[supply] or 0 for supply in gone), default=0) - (at - rested))
            gain = benefits.regained(
                play, kind, conditions, "vigor", rested, hero.max_vigor - level, max(0, fed)
            ).amount
        else:
            gain = benefits.regained(play, "short", nights.conditions(play, then, at), "vigor", DAY).amount
        level = max(0, min(hero.max_vigor, level + gain))
        stuck = rested is None and level <= before and "watch" not in hero.camp and taken == whole_toll
        if min(before, level) < hero.max_vigor and day <= clock.day + days:
            levels[day] = level
        if full is None and level == hero.max_vigor and taken == whole_toll:
            full = day
    healed = _healed_on(play, hero, rest)
    ailing = harms or hero.injuries or hero.vigor < hero.max_vigor
    return Recovery(levels, max(full, healed) if ailing and full and healed else None)


def _healed_on(play: BanePlay, hero: Hero, rest: resting.Rest | None) -> int | None:
    """None if an injury needs tending first, or no Rest Check can pass."""
    clock, last = play.clock, play.clock.now
    resting_for = max(0, rest.ends - clock.now) if rest and rest.heals else 0
    for injury in hero.injuries:
        days = healing.days_to_heal(play, hero, injury) if heals_by_rest(injury) else None
        if days is None:
            return None
        minutes = days * DAY - injury.rested
        if minutes <= resting_for:
            last = max(last, clock.now + minutes)
        else:
            further_nights = ceil((minutes - resting_for) / NIGHT)
            last = max(last, nights.dawn_after(play, clock.now + resting_for) + (further_nights - 1) * DAY)
    return clock.day_at(last)
