"""Cold: Hypothermia, a frostbite check for every hour of extreme cold, and thawing out."""

from typing import Self

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Word
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.praxis import health
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, frostbite

EXTREME_COLD = Setting(
    "extreme-cold",
    Word({"checks": "only the frostbite check", "damage": "Hypothermia too"}),
    "checks",
    f"What comes every hour below {climate.EXTREME_BELOW}°C",
)


class HourOfCold(Recurring):
    kind = "hour-of-cold"
    rank = 40
    sign = Sign("E", "exposure", "warn")

    @classmethod
    def wanted(cls, play: PraxisPlay, owner: Survivor) -> list[Self]:
        return [cls(due=play.clock.now + HOUR - owner.chilled)] if checks_hourly(play, owner) else []

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        weather = climate.of(play)
        owner.chilled = 0
        if chills_hourly(play):
            suffer(play, owner, weather.damage_to(owner), "the cold", "Hypothermia")
        play.owe(frostbite.FrostbiteCheck(who=owner.id, celsius=weather.celsius or 0, hourly=True))

    def describe(self, play: PraxisPlay, owner: Survivor) -> str:
        return "frostbite check"


class Thaw(Recurring):
    """A whole day unexposed ends frostbite, and wipes out any part of an hour in extreme cold."""

    kind = "thaw"
    rank = 35

    @classmethod
    def wanted(cls, play: PraxisPlay, owner: Survivor) -> list[Self]:
        thawing = (owner.frostbite or owner.chilled) and not climate.of(play).bites(owner)
        return [cls.after(play, DAY)] if thawing else []

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        owner.chilled = 0
        frostbite.ease(play, owner)

    def describe(self, play: PraxisPlay, owner: Survivor) -> str | None:
        return "frostbite eases" if owner.frostbite else None


def checks_hourly(play: PraxisPlay, sufferer: Survivor) -> bool:
    """An hour can do nothing more to someone down and frostbitten who has no extremity left to lose."""
    if sufferer.garb or sufferer.place or not climate.of(play).extreme:
        return False
    return not (sufferer.down and sufferer.frostbite) or frostbite.has_more_to_lose(sufferer)


def chills_hourly(play: PraxisPlay) -> bool:
    return climate.of(play).extreme and play.setting(EXTREME_COLD) == "damage"


def next_hour(sufferer: Survivor) -> int | None:
    return next((timer.due for timer in sufferer.timers_of(HourOfCold)), None)


def suffer(play: PraxisPlay, sufferer: Survivor, damage: int, cause: str, name: str) -> None:
    if damage and sufferer.health:
        health.lose(play, sufferer, health.by_rule(damage, cause), f"{sufferer.name} takes {damage} from {name}")


def follow(play: PraxisPlay, sufferer: Survivor) -> None:
    """On leaving extreme cold, they keep the part of an hour that they have spent in it."""
    due = next_hour(sufferer)
    if due is not None and not checks_hourly(play, sufferer):
        sufferer.chilled = HOUR - (due - play.clock.now)
