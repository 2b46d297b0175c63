"""The road at a glance: what each coming day holds for each character."""

from typing import NamedTuple

from aftermath.engine.declare.pieces import Span
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.signs import Sign

_URGENCY = {"danger": 0, "warn": 1, "good": 2, "accent": 3}


class Day(NamedTuple):
    level: Span | None
    # The most urgent first.
    signs: list[Sign]


class Ahead(NamedTuple):
    # From today.
    days: list[Day]
    # What first comes after the last of them.
    later: list[Sign]


def ahead(play: Play, character: Character, count: int) -> Ahead:
    clock = play.clock
    today = clock.day
    road = play.rules.display.road(play, character, count)
    marks = list(road.marks)
    for timer in character.timers:
        if (sign := timer.sign) and timer.describe(play, character):
            marks += [(clock.day_at(due), sign) for due in timer.times(clock.now + count * DAY)]
    signs: dict[int, list[Sign]] = {}
    shown = {sign for day, sign in marks if day < today + count}
    for day, sign in sorted(marks, key=lambda mark: _URGENCY.get(mark[1].tone, len(_URGENCY))):
        column = min(max(0, day - today), count)
        if sign not in signs.get(column, ()) and not (column == count and sign in shown):
            signs.setdefault(column, []).append(sign)
    days = [Day(road.levels.get(today + column), signs.get(column, [])) for column in range(count)]
    return Ahead(days, signs.get(count, []))
