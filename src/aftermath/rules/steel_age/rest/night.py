"""A night's shape: when it runs, who sleeps through it, and what it heals."""

from typing import NamedTuple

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
    # For each watcher who has become Helpless, how far into this night that was.
    relieved: dict[int, int] = {}

    def unbroken(self, sleeper: Fighter, planned: int, slept: int) -> int:
        """Their longest stretch of sleep, in a night planned to last `planned` that ended after `slept`."""
        if sleeper.id in self.awake:
            return 0
        if sleeper.id not in self.watch:
            return slept
        longest = lay_down = 0
        relieved = self.relieved.get(sleeper.id, planned)
        for turn, watcher in enumerate(self.watch):
            got_up = planned * turn // len(self.watch)
            if watcher == sleeper.id and got_up < relieved:
                longest = max(longest, min(slept, got_up) - lay_down)
                lay_down = min(relieved, planned * (turn + 1) // len(self.watch))
        return max(longest, slept - lay_down)

    def keeps_awake(self, sleeper: Fighter, planned: int) -> bool:
        on_duty = sleeper.id in self.awake or sleeper.id in self.watch
        return on_duty and self.unbroken(sleeper, planned, planned) < FULL_SLEEP

    def adjustment(self, sleeper: Fighter) -> int:
        if sleeper.id in self.hardship:
            return -1
        return 1 if sleeper.id in self.comfort else 0


class Outcome(NamedTuple):
    """What one sleep does for one character's Health."""

    # Why it heals nothing.
    obstacle: str = ""
    gain: int = 0
    # No other sleep that ends on the same day can heal.
    spends_the_day: bool = False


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

    def outcome(self, sleeper: Fighter, slept: int, day: int) -> Outcome:
        """For someone who wakes on that day, after so many minutes."""
        conditions = self.conditions
        if conditions.keeps_awake(sleeper, self.length):
            return Outcome("awake on watch" if sleeper.id in conditions.watch else "awake", spends_the_day=True)
        if sleeper.id in conditions.underfed:
            return Outcome("Underfed", spends_the_day=True)
        if sleeper.starving:
            return Outcome("Starving")
        if sleeper.health == 0 or self.sleepers.get(sleeper.id) == 0:
            return Outcome("at 0 Health")
        if sleeper.health == sleeper.max_health:
            return Outcome()
        if sleeper.healing_day == day:
            return Outcome("that day's healing was already had or lost")
        if conditions.unbroken(sleeper, self.length, slept) < FULL_SLEEP:
            return Outcome("under six hours of sleep")
        gain = natural_healing(sleeper.health, sleeper.max_health, conditions.adjustment(sleeper))
        return Outcome("" if gain else "Hardship", gain, spends_the_day=True)


def sleep_of(play: SteelPlay, sleeper: Fighter) -> Sleep | None:
    """The skip, if they are asleep in it now. They wake when it is `due`."""
    sleep = play.campaign.skip
    if not isinstance(sleep, Sleep) or sleep.asleep_since is None or sleeper.id in sleep.latecomers:
        return None
    return None if sleep.conditions.keeps_awake(sleeper, sleep.length) else sleep


def relieve_the_helpless(play: SteelPlay) -> None:
    """Their turns go unkept, and the others' stay as they were."""
    sleep = play.campaign.skip
    if not isinstance(sleep, Sleep):
        return
    for id in sleep.conditions.watch:
        watcher = play[id]
        if watcher.in_play and watcher.helpless and id not in sleep.conditions.relieved:
            sleep.conditions.relieved[id] = 0 if sleep.asleep_since is None else play.clock.now - sleep.asleep_since
            play.say(f"{watcher.name} is Helpless, so nobody keeps that watch", watcher, "warn")


def arrive(play: SteelPlay, fighter: Fighter) -> None:
    if isinstance(play.campaign.skip, Sleep):
        play.campaign.skip.latecomers.append(fighter.id)
