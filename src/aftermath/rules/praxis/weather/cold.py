"""Cold: Hypothermia and a frostbite check at the end of each day, and in extreme cold a check every hour."""

from typing import Self

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Word
from aftermath.engine.state.clock import HOUR
from aftermath.engine.state.timers import Recurring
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

    @classmethod
    def wanted(cls, play: PraxisPlay, owner: Survivor) -> list[Self]:
        return [cls(due=climate.of(play).end_of(HOUR, play.clock.now))] if checks_hourly(play, owner) else []

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        if chills_hourly(play):
            _chill(play, owner)
        play.owe(frostbite.FrostbiteCheck(who=owner.id))

    def describe(self, play: PraxisPlay, owner: Survivor) -> str:
        return "frostbite check"


def checks_hourly(play: PraxisPlay, sufferer: Survivor) -> bool:
    """An hour can do nothing more to someone who is both down and frostbitten."""
    return climate.of(play).extreme and not sufferer.garb and not (sufferer.down and sufferer.frostbite)


def chills_hourly(play: PraxisPlay) -> bool:
    return climate.of(play).extreme and play.setting(EXTREME_COLD) == "damage"


def _chill(play: PraxisPlay, sufferer: Survivor) -> None:
    if sufferer.health and (damage := climate.of(play).damage_to(sufferer)):
        health.lose(play, sufferer, damage, f"{sufferer.name} takes {damage} from Hypothermia", "the cold")


def end_day(play: PraxisPlay) -> None:
    for sufferer in play.cast.those(climate.exposed):
        if not chills_hourly(play):
            _chill(play, sufferer)
        if not checks_hourly(play, sufferer):
            play.owe(frostbite.FrostbiteCheck(who=sufferer.id))
        frostbite.risk_necrosis(play, sufferer)
