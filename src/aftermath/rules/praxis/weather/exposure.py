"""What a weather day does to one character: how long they were out in it, and how bad it was at its worst."""

from typing import NamedTuple

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Number
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.rules.praxis.sheet import Exposure, PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, cold

LEAST_HOURS = Setting("exposure-hours", Number(1, 24), "6", "The hours of heat, or of cold, that make a day of it")


class Harm(NamedTuple):
    hyperthermia: int
    hypothermia: int
    # The temperature of the frostbite check, if there is one.
    frostbite_at: int | None

    @property
    def damage(self) -> int:
        return self.hyperthermia + self.hypothermia


def so_far(sufferer: Survivor, ends: int) -> Exposure:
    """A copy of what has been counted in the day that `ends` then."""
    kept = sufferer.exposure
    return kept.model_copy() if kept and kept.ends == ends else Exposure(ends=ends)


def up_to(play: PraxisPlay, sufferer: Survivor, until: int, ends: int) -> Exposure:
    """Their exposure in the day that `ends` then, if the weather and their gear stay as they are `until` then."""
    weather, felt = climate.of(play), so_far(sufferer, ends)
    minutes = until - max(felt.counted, weather.began, ends - DAY)
    if minutes <= 0 or weather.celsius is None or sufferer.place:
        return felt
    felt.counted = until
    if weather.hot:
        felt.heat += minutes
        felt.hyperthermia = max(felt.hyperthermia, weather.damage_to(sufferer))
    if weather.cold and not sufferer.garb and not cold.chills_hourly(play):
        felt.cold += minutes
        felt.hypothermia = max(felt.hypothermia, weather.damage_to(sufferer))
    if weather.bites(sufferer):
        felt.bitten += minutes
        felt.coldest = min(felt.coldest, weather.celsius)
    return felt


def harm(play: PraxisPlay, sufferer: Survivor, ends: int) -> Harm:
    """What the day costs them as it `ends`, if nothing changes before that."""
    felt, least = up_to(play, sufferer, ends, ends), play.setting(LEAST_HOURS) * HOUR
    return Harm(
        hyperthermia=felt.hyperthermia if felt.heat >= least else 0,
        hypothermia=felt.hypothermia if felt.cold >= least else 0,
        frostbite_at=felt.coldest if felt.bitten >= least else None,
    )
