"""The thirst checks and the weeks of diet that lie ahead, those after a stock runs out included."""

from typing import NamedTuple

from aftermath.engine.camp import camps
from aftermath.engine.time.clock import DAY, WEEK
from aftermath.rules.praxis.privation import hunger, supplies, thirst
from aftermath.rules.praxis.sheet import Survivor


class Week(NamedTuple):
    ends: int
    # The stage of starvation that it brings them down to, where that takes no check.
    declines_to: int | None = None
    # It ends with a check, if they have passed those before it.
    checked: bool = False


def first_thirst_check(sufferer: Survivor) -> int | None:
    if timer := thirst.next_check(sufferer):
        return timer.due
    dry = camps.runs_out(sufferer, "water")
    return None if dry is None else dry + thirst.free_time(sufferer)


def thirst_checks(sufferer: Survivor, until: int) -> range:
    first = first_thirst_check(sufferer)
    return range(0) if first is None else range(first, until + 1, DAY)


def weeks(eater: Survivor, until: int) -> list[Week]:
    """Each that can change something, up to that minute."""
    running = next((timer.due for timer in eater.timers_of(hunger.WeekOfDiet)), None)
    empty = camps.runs_out(eater, "food") if supplies.misses(eater, "food") else None
    stage, found = eater.starvation, []
    if running is not None and eater.food == "enough":
        fed_until = until if empty is None else min(until, empty)
        found = [Week(ends) for ends in range(running, fed_until + 1, WEEK)[:stage]]
        stage -= len(found)
    if running is not None and eater.food == "none":
        unfed = range(running, until + 1, WEEK)
    elif empty is not None:
        unfed = range(empty + WEEK, until + 1, WEEK)
    else:
        return found
    if not stage:
        return found + [Week(ends, checked=not eater.tamaa) for ends in unfed]
    return found + [Week(*each) for each in zip(unfed, range(stage + 1, hunger.MARASMUS + 1), strict=False)]
