"""A night's shape: when it runs, who sleeps through it, and what it heals."""

from aftermath.engine.state.clock import DAY, HOUR
from aftermath.engine.state.model import Model
from aftermath.engine.state.timers import Skip
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay, is_wounded

FULL_SLEEP = 6 * HOUR
NIGHT = 8 * HOUR
BEDTIME = 22 * HOUR
DAWN = 6 * HOUR


def until_bedtime(time_of_day: int) -> int:
    """A night begins at 22:00, or at once between then and 06:00."""
    return BEDTIME - time_of_day if DAWN <= time_of_day % DAY < BEDTIME else 0


def natural_healing(health: int, max_health: int, adjustment: int = 0) -> int:
    """One night's gain. The rate goes by Health before healing."""
    rate = 1 if is_wounded(health, max_health) else 2
    return min(max_health - health, max(0, rate + adjustment))


class Conditions(Model):
    """Character ids, for every night of one command."""

    awake: list[int] = []
    underfed: list[int] = []
    hardship: list[int] = []
    comfort: list[int] = []
    watch: list[int] = []

    def unbroken(self, sleeper: Fighter, planned: int, slept: int) -> int:
        """Their longest stretch of sleep, in a night planned to last `planned` that ended after `slept`."""
        if sleeper.id in self.awake:
            return 0
        if sleeper.id not in self.watch:
            return slept
        longest = lay_down = 0
        for turn, watcher in enumerate(self.watch):
            if watcher == sleeper.id:
                longest = max(longest, min(slept, planned * turn // len(self.watch)) - lay_down)
                lay_down = planned * (turn + 1) // len(self.watch)
        return max(longest, slept - lay_down)

    def keeps_awake(self, sleeper: Fighter, planned: int) -> bool:
        on_duty = sleeper.id in self.awake or sleeper.id in self.watch
        return on_duty and self.unbroken(sleeper, planned, planned) < FULL_SLEEP

    def adjustment(self, sleeper: Fighter) -> int:
        if sleeper.id in self.hardship:
            return -1
        return 1 if sleeper.id in self.comfort else 0


class Sleep(Skip):
    """The state of a skip of one or more sleeps."""

    nights_left: int
    length: int
    conditions: Conditions
    asleep_since: int | None = None
    # The Health that they lay down with, for those who were at 0.
    sleepers: dict[int, int] = {}
    # Those who came after the rest had lain down.
    latecomers: list[int] = []


def waking_of(play: SteelPlay, sleeper: Fighter) -> int | None:
    """When they will wake, if they are asleep now."""
    sleep = play.campaign.skip
    if not isinstance(sleep, Sleep) or sleep.asleep_since is None or sleeper.id in sleep.latecomers:
        return None
    return None if sleep.conditions.keeps_awake(sleeper, sleep.length) else sleep.due


def arrive(play: SteelPlay, fighter: Fighter) -> None:
    if isinstance(play.campaign.skip, Sleep):
        play.campaign.skip.latecomers.append(fighter.id)
