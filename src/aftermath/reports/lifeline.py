"""A character's Health and its maximum over the whole campaign."""

import math
from itertools import pairwise
from typing import NamedTuple

from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence
from aftermath.engine.time.clock import day_of
from aftermath.reports import players
from aftermath.reports.scars import came_in_view, harms_of
from aftermath.table import Table

MOST_POINTS = 120
# However many collapses there are, this many points are left for the lows and highs between them.
_LEAST_BETWEEN = 20


class Point(NamedTuple):
    when: str
    level: int
    maximum: int
    collapsed: bool


class Lifeline(NamedTuple):
    pool: str
    points: list[Point]
    caps: list[str]


def is_at_hand(table: Table) -> bool:
    """Whether `lifeline` will be quick. The first has to read every step."""
    return table.past.levels.is_near


def read_on(table: Table) -> bool:
    """Do a few milliseconds of the reading that the first `lifeline` needs. True once none is left."""
    return table.past.levels.read_on(table.view)


def lifeline(table: Table, character: Character, public: bool = False) -> Lifeline:
    """A point for each change, evenly spaced: neither steps nor hours would give a fight any room.

    With `public`, it has nothing of the time when they were hidden or an NPC.
    """
    view = table.view
    course = table.past.levels.of(view, character.id, public)
    readings, struck = course.readings, table.past.chronicles.of(character.id).struck
    death = players.seen_death(table, character) if public else character.death
    last_day = death.day if death else view.clock.day
    dates: dict[int, str] = {}
    points = []
    for place in _kept(course.levels, course.turns):
        reading = readings[place]
        day = day_of(reading.minute)
        if reading.drift:
            # The day on which a skip was paused may be a secret's doing, so a drift is dated by what followed it.
            later = next((each for each in readings[place + 1 : place + 50] if not each.drift), None)
            day = day_of(later.minute) if later else last_day
        if day not in dates:
            dates[day] = sentence(view.clock.date(day))
        collapsed = reading.fall is not None and reading.fall not in struck
        points.append(Point(dates[day], reading.level, reading.maximum, collapsed))
    pool, caps = view.rules.display.columns[0], view.rules.display.caps(character)
    if public and caps and not all(came_in_view(table, character, harm) for harm in harms_of(table, character)):
        caps = []
    if points and points[0].maximum != points[-1].maximum and not any(cap.startswith(f"{pool} ") for cap in caps):
        caps = [f"{pool} cap {points[0].maximum} → {points[-1].maximum}", *caps]
    return Lifeline(pool, points, caps)


def _kept(levels: list[int], turns: list[int]) -> list[int]:
    """The places of the collapses and changes of maximum, and of the lowest and highest of each stretch."""
    count = len(levels)
    if count <= MOST_POINTS:
        return list(range(count))
    every = math.ceil(len(turns) / (MOST_POINTS - _LEAST_BETWEEN)) or 1
    kept = {0, count - 1, *turns[::-every]}
    stretches = (MOST_POINTS - len(kept)) // 2
    for start, stop in pairwise(count * each // stretches for each in range(stretches + 1)):
        stretch = levels[start:stop]
        seen = set(stretch)
        kept |= {start + stretch.index(min(seen)), start + stretch.index(max(seen))}
    return sorted(kept)
