"""The exact chance that someone who holds the table in rounds dies, if nobody helps or harms them."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.rules.from_file.effects import Ask, Run
from aftermath.rules.from_file.expressions import holds
from aftermath.rules.from_file.format import Choice
from aftermath.rules.from_file.rolls import attempt
from aftermath.rules.from_file.sheet import Sheet

# Past either, no odds are shown.
MOST_STATES = 300
_MOST_EFFECTS = 20_000


class Moment(NamedTuple):
    sheet: Sheet
    owed: tuple[Ask, ...]
    # Their turn has started, so the round's end comes next.
    has_started: bool


# True is death, and False is being out of danger.
Fate = Moment | bool


@lru_cache(maxsize=512)
def death_chance(start: Moment) -> Fraction | None:
    """None if the ways are too many. As in a forecast, a choice takes its first row."""
    ways: dict[Fate, dict[Fate, Fraction]] = {}
    waiting, effects = [start], 0
    try:
        while waiting:
            moment = waiting.pop()
            if moment in ways:
                continue
            steps = _steps(moment)
            effects += sum(run.effects + 1 for run in steps)
            if not steps or len(ways) >= MOST_STATES or effects > _MOST_EFFECTS:
                return None
            ways[moment] = defaultdict(Fraction)
            for run, chance in steps.items():
                ways[moment][_after(moment, run)] += chance
            waiting += [fate for fate in ways[moment] if isinstance(fate, Moment)]
    except Refusal:
        return None
    # A way may lead back to where it began, so each moment is taken out in turn, and its ways given to the others.
    for fate in reversed(list(ways)):
        onward = ways.pop(fate)
        leaves = 1 - onward.pop(fate, Fraction(0))
        for others in ways.values():
            if (through := others.pop(fate, None)) and leaves:
                for later, chance in onward.items():
                    others[later] += through * chance / leaves
    return onward[True] / leaves if leaves else Fraction(0)


def _steps(moment: Moment) -> dict[Run, Fraction]:
    sheet, on = moment.sheet, moment.sheet.book.on
    if not moment.owed:
        return {Run(sheet).through(on.round_end if moment.has_started else on.turn_start): Fraction(1)}
    ask = moment.owed[0]
    run, asked = Run(sheet, ask.given), sheet.book.asked[ask.name]
    if not holds(asked.while_, run):
        return {run: Fraction(1)}
    if isinstance(asked, Choice):
        rows = run.answers(asked)
        return {run.through(rows[0].do, asked.do) if rows else run: Fraction(1)}
    steps: dict[Run, Fraction] = defaultdict(Fraction)
    rolled = attempt(sheet, ask)
    for reading, result in rolled.results.items():
        steps[result.run] += rolled.odds[reading]
    return steps


def _after(moment: Moment, run: Run) -> Fate:
    owed = (*run.asks, *moment.owed[1:])
    if run.death is not None or not (owed or any(state.holds for state in run.sheet.states.values())):
        return run.death is not None
    return Moment(run.sheet, owed, moment.has_started == bool(moment.owed))
