"""One character's night: when it runs, and what of it they spend asleep, on watch or up."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import ConfigDict

from aftermath.engine.state.model import Model
from aftermath.engine.time.clock import DAY, HOUR

BEDTIME = 22 * HOUR
NIGHT = 8 * HOUR
# The least that counts as a night's sleep.
FULL_SLEEP = 6 * HOUR
DAWN = BEDTIME + NIGHT - DAY

# From one minute of play to another.
Stretch = tuple[int, int]


class Nightfall(NamedTuple):
    """The last 22:00 that a running skip has passed."""

    minute: int
    # Those here lay down.
    sleeps: bool
    # Everyone who was no bystander.
    involved: set[int]


class Sleep(Model):
    """Times are minutes of play. It is never changed in place, so all who sleep alike can share one."""

    model_config = ConfigDict(frozen=True)

    began: int
    ends: int
    # When they last lay down, or got up if `is_up`.
    since: int
    is_up: bool = False
    # The minutes that they slept before `since`.
    earlier: int = 0
    # Their turns on watch, and when else they got up for a while: to tend someone, say.
    watch: tuple[Stretch, ...] = ()
    duties: tuple[Stretch, ...] = ()

    def is_on_watch(self, now: int) -> bool:
        return any(start <= now < end for start, end in self.watch)

    def watch_until(self, now: int) -> tuple[Stretch, ...]:
        """As much of their turns as they have kept."""
        return tuple((start, min(end, now)) for start, end in self.watch if start < now)

    def spells(self, now: int) -> list[int]:
        """The length of each unbroken sleep since they last lay down."""
        return [] if self.is_up else _gaps(self.since, now, (*self.watch, *self.duties))

    def unbroken(self, now: int) -> int:
        return max(self.spells(now), default=0)

    def slept(self, now: int) -> int:
        """In all of this night."""
        return self.earlier + sum(self.spells(now))

    @property
    def is_lost_to_watch(self) -> bool:
        """Their turns leave no full sleep, whatever else happens."""
        return bool(self.watch) and max(_gaps(self.began, self.ends, self.watch)) < FULL_SLEEP


def _gaps(start: int, end: int, stretches: Iterable[Stretch]) -> list[int]:
    gaps = []
    for got_up, back in sorted(stretches):
        gaps.append(max(0, min(got_up, end) - start))
        start = max(start, back)
    return [*gaps, max(0, end - start)]


def until_bedtime(time_of_day: int) -> int:
    """0 at night, from 22:00 to 06:00."""
    return BEDTIME - time_of_day % DAY if DAWN <= time_of_day % DAY < BEDTIME else 0
