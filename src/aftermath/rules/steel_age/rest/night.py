"""A night's shape: when it runs, who sleeps through it, and what it heals."""

from typing import NamedTuple

from aftermath.engine.camp.nights import BEDTIME, DAWN, FULL_SLEEP
from aftermath.engine.state.model import Model
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.skip import Skip
from aftermath.rules.steel_age.rest import watches
from aftermath.rules.steel_age.rest.watches import Stretch
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay, is_wounded


def until_bedtime(time_of_day: int) -> int:
    """A night begins at 22:00, or at once between then and 06:00."""
    return BEDTIME - time_of_day % DAY if DAWN <= time_of_day % DAY < BEDTIME else 0


def natural_healing(health: int, max_health: int, adjustment: int = 0) -> int:
    """One night's gain. The rate goes by Health before healing."""
    rate = 1 if is_wounded(health, max_health) else 2
    return min(max_health - health, max(0, rate + adjustment))


class Conditions(Model):
    """Character ids, for every night of one command. They overrule the standing conditions."""

    awake: list[int] = []
    underfed: list[int] = []
    hardship: list[int] = []
    comfort: list[int] = []
    watch: list[int] = []
    # For each watcher who has become Helpless, how far into this night that was.
    relieved: dict[int, int] = {}

    def is_underfed(self, sleeper: Fighter) -> bool:
        return sleeper.id in self.underfed or "underfed" in sleeper.camp or "food" in sleeper.lacking

    def adjustment(self, sleeper: Fighter) -> int:
        if sleeper.id in self.hardship:
            return -1
        if sleeper.id in self.comfort or "comfort" in sleeper.camp:
            return 1
        return -1 if "hardship" in sleeper.camp else 0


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
    # When the night under way began, if they were woken in it.
    broken_night: int | None = None
    # This night's standing watches, one for each place that has no watch of this command's.
    standing_watches: list[list[int]] = []
    # When in this night each healer was up with a patient.
    tending: dict[int, list[Stretch]] = {}
    # The Health that they lay down with, for those who were at 0.
    sleepers: dict[int, int] = {}
    # Those who came after the rest had lain down.
    latecomers: list[int] = []

    @property
    def night_began(self) -> int | None:
        return self.asleep_since if self.broken_night is None else self.broken_night

    def watch_of(self, play: SteelPlay, sleeper: Fighter) -> list[int]:
        """The watch that they are in tonight, if any."""
        if sleeper.id in self.conditions.watch:
            return [id for id in self.conditions.watch if play[id].place == sleeper.place]
        return next((watch for watch in self.standing_watches if sleeper.id in watch), [])

    def unbroken(self, play: SteelPlay, sleeper: Fighter, asleep: Stretch) -> int:
        """Their longest sleep, in this part of the night."""
        if sleeper.id in self.conditions.awake:
            return 0
        return watches.longest_sleep(asleep, [*self._on_watch(play, sleeper), *self.tending.get(sleeper.id, ())])

    def keeps_awake(self, play: SteelPlay, sleeper: Fighter) -> bool:
        if sleeper.id in self.conditions.awake:
            return True
        on_duty = bool(self.watch_of(play, sleeper))
        return on_duty and watches.longest_sleep((0, self.length), self._on_watch(play, sleeper)) < FULL_SLEEP

    def _on_watch(self, play: SteelPlay, sleeper: Fighter) -> list[Stretch]:
        relieved = self.conditions.relieved.get(sleeper.id, self.length)
        turns = watches.turns(self.watch_of(play, sleeper), sleeper.id, self.length)
        return [(got_up, min(back, relieved)) for got_up, back in turns]

    def asleep_until(self, minute: int) -> Stretch:
        """The part of the night from when they last lay down."""
        assert self.asleep_since is not None and self.night_began is not None, "nobody is asleep"
        return self.asleep_since - self.night_began, minute - self.night_began

    def outcome(self, play: SteelPlay, sleeper: Fighter, asleep: Stretch, day: int) -> Outcome:
        """For someone who wakes on that day, after that part of the night."""
        if self.keeps_awake(play, sleeper):
            return Outcome("awake on watch" if self.watch_of(play, sleeper) else "awake", spends_the_day=True)
        if self.conditions.is_underfed(sleeper):
            return Outcome("Underfed", spends_the_day=True)
        if sleeper.starving:
            return Outcome("Starving")
        if sleeper.health == 0 or self.sleepers.get(sleeper.id) == 0:
            return Outcome("at 0 Health")
        if sleeper.health == sleeper.max_health:
            return Outcome()
        if sleeper.healing_day == day:
            return Outcome("that day's healing was already had or lost" if self.broken_night is None else "")
        if self.unbroken(play, sleeper, asleep) < FULL_SLEEP:
            return Outcome("up with a patient" if sleeper.id in self.tending else "under six hours of sleep")
        gain = natural_healing(sleeper.health, sleeper.max_health, self.conditions.adjustment(sleeper))
        return Outcome("" if gain else "Hardship", gain, spends_the_day=True)


def sleep_of(play: SteelPlay, sleeper: Fighter) -> Sleep | None:
    """The skip, if they are asleep in it now. They wake when it is `due`."""
    sleep = play.campaign.skip
    if not isinstance(sleep, Sleep) or sleep.asleep_since is None or sleeper.id in sleep.latecomers:
        return None
    return None if sleep.keeps_awake(play, sleeper) else sleep


def relieve_the_helpless(play: SteelPlay) -> None:
    """Their turns go unkept, and the others' stay as they were."""
    sleep = play.campaign.skip
    if not isinstance(sleep, Sleep):
        return
    for id in [*sleep.conditions.watch, *(id for watch in sleep.standing_watches for id in watch)]:
        watcher = play[id]
        if id not in sleep.conditions.relieved and watcher.in_play and watcher.helpless:
            sleep.conditions.relieved[id] = 0 if sleep.night_began is None else play.clock.now - sleep.night_began
            play.say(f"{watcher.name} is Helpless, so nobody keeps that watch", watcher, "warn")


def get_up_to_tend(play: SteelPlay, healer: Fighter, minutes: int) -> None:
    """They have spent the last so many minutes on a patient."""
    sleep = play.campaign.skip
    if isinstance(sleep, Sleep) and sleep.night_began is not None:
        into = play.clock.now - sleep.night_began
        sleep.tending.setdefault(healer.id, []).append((into - minutes, into))


def arrive(play: SteelPlay, fighter: Fighter) -> None:
    if isinstance(play.campaign.skip, Sleep):
        play.campaign.skip.latecomers.append(fighter.id)
