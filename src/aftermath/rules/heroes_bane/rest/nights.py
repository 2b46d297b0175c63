"""The nights of a long wait, each of which is a Short Rest with sleep."""

from typing import Self

from aftermath.engine.state.clock import DAY, HOUR
from aftermath.engine.state.skip import Skip
from aftermath.rules.heroes_bane.medicine import healing, injuries
from aftermath.rules.heroes_bane.rest import resting, tables
from aftermath.rules.heroes_bane.rest.tables import NIGHT, Conditions
from aftermath.rules.heroes_bane.sheet import POOLS, BanePlay

MORNING = 6 * HOUR


class Nights(Skip):
    kind = "nights"
    # After the fever and saves of the same minute, as a rest is.
    rank = 60

    ends: int = 0

    def fire(self, play: BanePlay) -> None:
        if play.clock.time_of_day == MORNING and self.ends - self.began >= DAY:
            _sleep(play)
        self.aim(play)

    def stops(self, play: BanePlay) -> list[int]:
        morning = play.clock.now + ((MORNING - play.clock.time_of_day) % DAY or DAY)
        return [morning, self.ends]

    def aim(self, play: BanePlay) -> Self:
        self.due = min((stop for stop in self.stops(play) if play.clock.now < stop <= self.ends), default=None)
        return self

    def describe(self, play: BanePlay) -> str:
        return f"Waiting until {play.clock.when(self.ends)}"


def _sleep(play: BanePlay) -> None:
    asleep = Conditions(flags=["sleep"])
    amounts = {pool: tables.regained(play, "short", asleep, pool, NIGHT).amount for pool in POOLS}
    for hero in play.cast.those(resting.weary):
        resting.restore(play, hero, "a night's sleep", amounts)
    for hero in play.cast.those(healing.mending):
        for injury in healing.mending(hero):
            injury.rested += NIGHT
        healing.owe_rest_checks(play, hero)
    if play.setting(tables.REST_BONUSES):
        for hero in play.cast.in_play:
            injuries.mark(play, hero, "well-slept", DAY)
