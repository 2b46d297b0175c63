"""Cold: Hypothermia and a frostbite check at the end of each day, and in extreme cold a check every hour."""

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Word
from aftermath.engine.state.clock import HOUR
from aftermath.engine.state.timers import Timer
from aftermath.rules.praxis import health
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, frostbite

EXTREME_COLD = Setting(
    "extreme-cold",
    Word({"checks": "only the frostbite check", "damage": "Hypothermia too"}),
    "checks",
    f"What comes every hour below {climate.EXTREME_BELOW}°C",
)


class HourOfCold(Timer):
    kind = "hour-of-cold"
    rank = 40

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        if not checks_hourly(play, owner):
            return
        if chills_hourly(play):
            _chill(play, owner)
        play.owe(frostbite.FrostbiteCheck(who=owner.id))
        owner.timers.append(HourOfCold(due=self.due + HOUR))

    def describe(self, play: PraxisPlay, owner: Survivor) -> str | None:
        return "frostbite check" if checks_hourly(play, owner) else None


def checks_hourly(play: PraxisPlay, sufferer: Survivor) -> bool:
    """An hour can do nothing more to someone who is both down and frostbitten."""
    return climate.of(play).extreme and not sufferer.garb and not (sufferer.down and sufferer.frostbite)


def chills_hourly(play: PraxisPlay) -> bool:
    return climate.of(play).extreme and play.setting(EXTREME_COLD) == "damage"


def _chill(play: PraxisPlay, sufferer: Survivor) -> None:
    if sufferer.health and (damage := climate.of(play).damage_to(sufferer)):
        health.wear(play, sufferer, damage, f"{sufferer.name} takes {damage} from Hypothermia", "the cold")


def end_day(play: PraxisPlay, sufferers: list[Survivor]) -> None:
    weather = climate.of(play)
    if not chills_hourly(play):
        for sufferer in sufferers:
            _chill(play, sufferer)
    for sufferer in filter(weather.bites, sufferers):
        if not checks_hourly(play, sufferer):
            play.owe(frostbite.FrostbiteCheck(who=sufferer.id))
        frostbite.risk_necrosis(play, sufferer)


def follow(play: PraxisPlay, sufferer: Survivor) -> None:
    """Bring their frostbite and their hourly check in line with the weather and their sheet."""
    frostbite.follow(play, sufferer)
    if not checks_hourly(play, sufferer):
        sufferer.drop_timers(HourOfCold)
    elif not sufferer.timers_of(HourOfCold):
        sufferer.timers.append(HourOfCold(due=climate.of(play).end_of(HOUR, play.clock.now)))
