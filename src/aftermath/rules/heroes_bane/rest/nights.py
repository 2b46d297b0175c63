"""The nights that pass in a skip, each of which is a Short Rest with sleep."""

from collections.abc import Callable
from typing import Self

from aftermath.engine.state.sleep import DAWN, NIGHT
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.skip import Skip
from aftermath.rules.heroes_bane import madness
from aftermath.rules.heroes_bane.medicine import healing
from aftermath.rules.heroes_bane.rest import benefits, camp, recovery
from aftermath.rules.heroes_bane.rest.benefits import Conditions
from aftermath.rules.heroes_bane.sheet import POOLS, BanePlay, Hero

_ASLEEP = Conditions(flags=["sleep"])


def dawn_after(play: BanePlay, minute: int) -> int:
    return minute + ((DAWN - minute - play.clock.offset) % DAY or DAY)


class Nights(Skip):
    """One of a day or more is paid at each dawn. One that runs inside it pays the dawns that it passes."""

    kind = "nights"
    # After the fever and saves of the same minute.
    rank = 60

    ends: int = 0
    # It is under a day, and is one sleep, paid as it ends.
    one_sleep: bool = False
    # The minute up to which its dawns have been paid.
    nights_to: int | None = None
    # For each who has had a rest inside it that stands for a night, that night's dawn.
    slept: dict[int, int] = {}

    def last_minute(self, play: BanePlay) -> int:
        return max(self.ends, super().last_minute(play))

    def has_nights(self) -> bool:
        return self.ends - self.began >= DAY

    def gives_night(self, hero: Hero, dawn: int) -> bool:
        return self.has_nights() and self.began < dawn <= self.ends

    def takes_night(self, hero: Hero, dawn: int) -> bool:
        """They are paid for that night in another way."""
        return self.slept.get(hero.id) == dawn

    def fire(self, play: BanePlay) -> None:
        self.pass_nights(play)
        self.aim(play)
        if self.due is None:
            self._wake(play)

    def close(self, play: BanePlay) -> None:
        if self.broken_at is not None:
            self.pass_nights(play)
        self._wake(play)

    def pass_nights(self, play: BanePlay) -> None:
        now, journey = play.clock.now, play.campaign.set_aside
        skips = [self, journey] if isinstance(journey, Nights) else [self]
        since = min(now - 1 if skip.nights_to is None else skip.nights_to for skip in skips)
        for skip in skips:
            skip.nights_to = now
        for dawn in range(dawn_after(play, since), now + 1, DAY):

            def sleeps(hero: Hero, dawn: int = dawn) -> bool:
                given = any(skip.gives_night(hero, dawn) for skip in skips)
                return given and not any(skip.takes_night(hero, dawn) for skip in skips)

            _sleep(play, sleeps, dawn, NIGHT, DAY)

    def _wake(self, play: BanePlay) -> None:
        minutes = min(play.clock.now, self.ends) - self.began
        if self.one_sleep and benefits.earned(minutes) == "short":
            _sleep(play, lambda hero: True, self.began + minutes, min(minutes, NIGHT), minutes)
        self.one_sleep = False

    def stops(self, play: BanePlay) -> list[int]:
        return [dawn_after(play, play.clock.now), self.ends]

    def aim(self, play: BanePlay) -> Self:
        if self.nights_to is None:
            self.nights_to = play.clock.now
        self.due = min((stop for stop in self.stops(play) if play.clock.now < stop <= self.ends), default=None)
        return self


def conditions(play: BanePlay, hero: Hero, ends: int, minutes: int = NIGHT) -> Conditions:
    return benefits.counted(play, "short", camp.conditions(play, hero, minutes, ends, _ASLEEP), minutes)


def _sleep(play: BanePlay, sleeps: Callable[[Hero], bool], ends: int, minutes: int, span: int) -> None:
    """A sleep of so many minutes. Hunger is counted over the whole `span` that it closes.

    The gains of a long skip's nights are left to its account.
    """
    bonuses = play.setting(benefits.REST_BONUSES)
    for hero in filter(sleeps, play.cast.in_play if bonuses else play.cast.those(recovery.may_change)):
        theirs = conditions(play, hero, ends, minutes)
        amounts = {pool: benefits.regained(play, "short", theirs, pool, span).amount for pool in POOLS}
        title = "a night's sleep" if "sleep" in theirs.flags else "a broken night"
        recovery.restore(play, hero, title, amounts, quiet=span >= DAY)
        recovery.leave_tags(play, hero, "short", theirs, bonuses)
        if theirs.tiers.get("entertainment") == "decadent":
            madness.remove_stress(play, hero)
    if minutes < NIGHT:
        return
    for hero in filter(sleeps, play.cast.those(healing.mending)):
        for injury in healing.mending(hero):
            injury.rested += NIGHT
        healing.owe_rest_checks(play, hero)
