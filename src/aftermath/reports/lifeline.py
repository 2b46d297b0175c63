"""A character's main pool and its maximum over the whole campaign."""

from typing import NamedTuple

from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence
from aftermath.engine.time.clock import day_of
from aftermath.reports.knowledge import Knowledge
from aftermath.table import Table


class Point(NamedTuple):
    when: str
    level: int
    maximum: int
    collapsed: bool


class Lifeline(NamedTuple):
    pool: str
    points: list[Point]
    caps: list[str]


def lifeline(table: Table, character: Character, public: bool = False) -> Lifeline:
    """A point for each change, evenly spaced: neither steps nor hours would give a fight any room.

    With `public`, it has nothing of the time when they were hidden or an NPC.
    """
    view = table.view
    death = character.death and Knowledge(table, public).death(character)
    last_day, struck = death.day if death else view.clock.day, table.past.struck()
    points = []
    for level, maximum, minute, fall in table.past.levels(character.id, public):
        when = sentence(view.clock.date(last_day if minute is None else day_of(minute)))
        points.append(Point(when, level, maximum, fall is not None and fall not in struck))
    pool, caps = view.rules.pool.label, view.rules.display.caps(character)
    if public and not all(mark.seen for mark in character.scars):
        caps = {}
    if points and points[0].maximum != points[-1].maximum:
        caps = {pool: (points[0].maximum, points[-1].maximum)} | caps
    return Lifeline(pool, points, [f"{label} cap {was} → {now}" for label, (was, now) in caps.items()])
