"""Nights as they pass: lying down, waking to what the sleep has done, and going on after being woken."""

from pydantic import ConfigDict

from aftermath.engine.camp.nights import BEDTIME, DAWN, FULL_SLEEP, NIGHT
from aftermath.engine.state.model import Model
from aftermath.engine.text import plural
from aftermath.engine.time.clock import DAY
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.rest import segments, watches
from aftermath.rules.steel_age.rest.night import Conditions, Sleep, until_bedtime
from aftermath.rules.steel_age.rest.watches import Stretch
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

# More runs of days than this are counted, and not listed.
_LISTED_RUNS = 3


class Tally(Model):
    """One character's nights so far, for the account."""

    # One saved in format 1 also has totals, which the sheet itself now tells.
    model_config = ConfigDict(extra="ignore")

    # For each reason that a night did not heal, its runs of days: first and last.
    missed: dict[str, list[tuple[int, int]]] = {}

    def miss(self, reason: str, day: int) -> None:
        runs = self.missed.setdefault(reason, [])
        first = runs.pop()[0] if runs and runs[-1][1] >= day - 1 else day
        runs.append((first, day))


class Nights(Sleep):
    kind = "nights"
    # After a treatment's check, and before any Tick.
    rank = 20

    tallies: dict[int, Tally] = {}

    def fire(self, play: SteelPlay) -> None:
        if self.asleep_since is None:
            self._lie_down(play, play.clock.now)
        else:
            self._wake(play)
            self._end_night(play, play.clock.now)

    def break_off(self, play: SteelPlay) -> None:
        """The hours slept count. Whether the night has healed is told when it is over."""
        began = self.night_began
        self._wake(play, told=self.due == play.clock.now)
        self.broken_night = began

    def go_on(self, play: SteelPlay, away: int) -> None:
        now = play.clock.now
        while self.due is not None:
            began = self.due if self.broken_night is None else self.broken_night
            morning = self.morning_after(began)
            if began >= now and self.broken_night is None:
                return
            if now < morning:
                self._lie_down(play, began)
                return
            self._miss_night(play, morning)
            self._end_night(play, morning)

    def close(self, play: SteelPlay) -> None:
        if self.asleep_since is None and self.broken_night is not None:
            self._miss_night(play, self.broken_at or play.clock.now)
        self._wake(play)

    def last_minute(self, play: SteelPlay) -> int:
        if self.due is None:
            return play.clock.now
        morning = self.morning_after(self.due if self.night_began is None else self.night_began)
        if self.nights_left == 1:
            return morning
        return _bedtime_after(play, morning) + (self.nights_left - 2) * DAY + self.length

    def is_long(self, play: SteelPlay) -> bool:
        return True

    def remarks(self, play: SteelPlay, character: Fighter) -> list[str]:
        missed = []
        reasons = self.tallies.get(character.id, Tally()).missed
        dated = sum(map(len, reasons.values())) <= _LISTED_RUNS
        for reason, runs in reasons.items():
            nights = sum(last - first + 1 for first, last in runs)
            when = play.clock.dates(runs) if dated else plural(nights, "night")
            missed.append(f"{when} ({reason})")
        return [f"no healing on {', '.join(missed)}"] if missed else []

    def describe(self, play: SteelPlay) -> str:
        return f"{'Asleep' if self.asleep_since is not None else 'Awake'}, {plural(self.nights_left, 'night')} to go"

    def morning_after(self, bedtime: int) -> int:
        return bedtime + self.length

    def next_stop(self, play: SteelPlay, morning: int) -> int | None:
        """A night has ended."""
        self.nights_left -= 1
        return _bedtime_after(play, morning) if self.nights_left else None

    def only_dozed(self, slept: int) -> bool:
        """It was too short to be told as a night."""
        return False

    def _lie_down(self, play: SteelPlay, night_began: int) -> None:
        if self.broken_night is None:
            own = watches.by_place(play[id] for id in self.conditions.watch)
            self.standing_watches = [watch for place, watch in watches.standing(play).items() if place not in own]
            self.conditions.relieved = {id: 0 for id in self.conditions.watch if _stays_relieved(self, play[id])}
        if night_began < play.clock.now:
            self.broken_night = night_began
        self.asleep_since = play.clock.now
        self.due = self.morning_after(night_began)
        self.sleepers = {fighter.id: 0 for fighter in play.cast.those(_at_zero)}
        self.latecomers = []

    def _end_night(self, play: SteelPlay, morning: int) -> None:
        for watch in self.standing_watches:
            watches.move_on(play, watch)
        self.standing_watches, self.tending, self.broken_night = [], {}, None
        self.due = self.next_stop(play, morning)

    def _miss_night(self, play: SteelPlay, ended: int) -> None:
        day = play.clock.day_at(ended)
        for fighter in play.cast.those(_ailing):
            if fighter.health < fighter.max_health and fighter.healing_day < day:
                self.tallies.setdefault(fighter.id, Tally()).miss("under six hours of sleep", day)

    def _wake(self, play: SteelPlay, told: bool = True) -> None:
        if self.asleep_since is None:
            return
        asleep = self.asleep_until(play.clock.now)
        self.asleep_since = None
        # The night changes nothing for the rest.
        conditions = self.conditions
        named = {*conditions.awake, *conditions.underfed, *conditions.watch}
        named.update(*self.standing_watches)
        ailing = {fighter.id for fighter in play.cast.those(_ailing)}
        for id in sorted((named | ailing).difference(self.latecomers)):
            if play[id].in_play:
                self._wake_one(play, play[id], asleep, told)

    def _wake_one(self, play: SteelPlay, sleeper: Fighter, asleep: Stretch, told: bool) -> None:
        slept, day = asleep[1] - asleep[0], play.clock.day
        if self.unbroken(play, sleeper, asleep) < FULL_SLEEP:
            segments.clear(play, sleeper, segments.REST_CLEARS_FATIGUE, slept // segments.SEGMENT)
        elif sleeper.fatigue or sleeper.lingering:
            segments.clear(play, sleeper, segments.SLEEP_CLEARS_FATIGUE)
            segments.clear(play, sleeper, segments.SLEEP_CLEARS_LINGERING)
        if slept and sleeper.sicknesses and not self.keeps_awake(play, sleeper):
            sicknesses.tick_on_waking(play, sleeper)

        outcome = self.outcome(play, sleeper, asleep, day)
        hurt = sleeper.health < sleeper.max_health
        sleeper.health += outcome.gain
        if outcome.spends_the_day and (told or outcome.gain):
            sleeper.healing_day = day
        if outcome.obstacle and hurt and told and not self.only_dozed(asleep[1]):
            self.tallies.setdefault(sleeper.id, Tally()).miss(outcome.obstacle, day)


class LongWait(Nights):
    """A wait: plain nights, until a set minute. The last of them may be cut short."""

    kind = "long-wait"

    until: int

    def fire(self, play: SteelPlay) -> None:
        if self.asleep_since is not None or play.clock.now < self.until:
            super().fire(play)

    def last_minute(self, play: SteelPlay) -> int:
        return self.until

    def morning_after(self, bedtime: int) -> int:
        return min(self.until, bedtime + self.length)

    def next_stop(self, play: SteelPlay, morning: int) -> int | None:
        return min(self.until, _bedtime_after(play, morning)) if morning < self.until else None

    def only_dozed(self, slept: int) -> bool:
        return slept < FULL_SLEEP

    def describe(self, play: SteelPlay) -> str:
        return f"Waiting until {play.clock.when(self.until)}"


def long_wait(play: SteelPlay, minutes: int) -> LongWait:
    now = play.clock.now
    bedtime = _bedtime_after(play, now)
    if minutes >= DAY and BEDTIME + FULL_SLEEP - DAY <= play.clock.time_of_day < DAWN:
        # So late in the night, the wait's own last night is a whole one, and this would be one too many.
        bedtime += BEDTIME - play.clock.time_of_day
    return LongWait(due=bedtime, until=now + minutes, nights_left=0, length=NIGHT, conditions=Conditions())


def _bedtime_after(play: SteelPlay, minute: int) -> int:
    return minute + until_bedtime(minute + play.clock.offset)


def _stays_relieved(sleep: Sleep, watcher: Fighter) -> bool:
    return watcher.id in sleep.conditions.relieved and watcher.helpless


def _at_zero(fighter: Fighter) -> bool:
    return fighter.health == 0


def _ailing(fighter: Fighter) -> bool:
    hurt = fighter.health < fighter.max_health
    hungry = fighter.starving or fighter.lacking or "underfed" in fighter.camp
    return bool(hurt or fighter.fatigue or fighter.lingering or fighter.sicknesses or hungry)
