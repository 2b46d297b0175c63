"""Penalties. Those from different hazards stack, and each is shown by name."""

from typing import NamedTuple

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import SIGNED
from aftermath.engine.time.timers import Timer
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

# The chart prints -13, between a -1 and a -5.
PHASE_1 = Setting("phase-1-penalty", SIGNED, "-3", "The penalty in Phase 1 of starvation")

EXERTION = "exertion"
FOR_THE_DAY = -3
HUNGER = -1
LATER_PHASES = {2: -5, 3: -10, 4: -10}


class Penalty(NamedTuple):
    source: str
    amount: int
    # What it applies to; empty for all activities.
    scope: str = ""
    until: int | None = None


class BadDay(Timer):
    """A failed check's penalty, which lasts as long as this timer."""

    kind = "bad-day"
    rank = 5

    source: str
    scope: str = ""

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        play.say(f"{owner.name}: the day's {FOR_THE_DAY} for {self.source} ends", owner, "dim")

    def describe(self, play: PraxisPlay, owner: Survivor) -> str:
        return f"{FOR_THE_DAY} for {self.source} ends"

    @property
    def sign(self) -> None:
        return None


def for_the_day(sufferer: Survivor, source: str, until: int, scope: str = "") -> None:
    sufferer.drop_timers(BadDay, source=source)
    sufferer.timers.append(BadDay(due=until, source=source, scope=scope))


def of_starvation(play: PraxisPlay, stage: int) -> int:
    return -abs(play.setting(PHASE_1)) if stage == 1 else LATER_PHASES.get(stage, 0)


def of_hazards(play: PraxisPlay, sufferer: Survivor) -> list[Penalty]:
    found = [Penalty(day.source, FOR_THE_DAY, day.scope, day.due) for day in sufferer.timers_of(BadDay)]
    if sufferer.starvation:
        found.append(Penalty("starvation", of_starvation(play, sufferer.starvation)))
    elif sufferer.hungry:
        found.append(Penalty("hunger", HUNGER))
    return found


def itemised(play: PraxisPlay, sufferer: Survivor) -> list[Penalty]:
    injuries = [Penalty(each.what, each.penalty, each.scope) for each in sufferer.injuries if each.penalty]
    return of_hazards(play, sufferer) + injuries


def overall(play: PraxisPlay, sufferer: Survivor) -> int:
    """The sum of those that apply to all activities."""
    return sum(penalty.amount for penalty in itemised(play, sufferer) if not penalty.scope)
