"""The weather day: 24 hours from when heat or cold begins, and how long and how badly each was out in it."""

from typing import NamedTuple

from aftermath.engine.declare.arguments import WHO, Arg, Setting, command
from aftermath.engine.declare.values import Number
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import Happening
from aftermath.engine.text import listed
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.timers import Timer
from aftermath.rules.praxis.sheet import Exposure, PraxisPlay, Survivor
from aftermath.rules.praxis.units import TEMPERATURE
from aftermath.rules.praxis.weather import climate, cold, frostbite, heat

LEAST_HOURS = Setting("exposure-hours", Number(1, 24), "6", "The hours of heat, or of cold, that make a day of it")


class Harm(NamedTuple):
    hyperthermia: int
    hypothermia: int
    # The temperature of the frostbite check, if there is one.
    frostbite_at: int | None

    @property
    def damage(self) -> int:
        return self.hyperthermia + self.hypothermia


def _exposure_so_far(sufferer: Survivor, ends: int) -> Exposure:
    """A copy of what has been counted in the day that `ends` then."""
    kept = sufferer.exposure
    return kept.model_copy() if kept and kept.ends == ends else Exposure(ends=ends)


def _exposure_up_to(play: PraxisPlay, sufferer: Survivor, until: int, ends: int) -> Exposure:
    """Their exposure in the day that `ends` then, if the weather and their gear stay as they are `until` then."""
    weather, felt = climate.of(play), _exposure_so_far(sufferer, ends)
    minutes = until - max(felt.counted, weather.began, ends - DAY)
    if minutes <= 0 or weather.celsius is None or sufferer.place:
        return felt
    felt.counted = until
    if weather.hot and weather.damage_to(sufferer):
        felt.heat += minutes
        felt.hyperthermia = max(felt.hyperthermia, weather.damage_to(sufferer))
    if weather.cold and weather.damage_to(sufferer) and not cold.chills_hourly(play):
        felt.cold += minutes
        felt.hypothermia = max(felt.hypothermia, weather.damage_to(sufferer))
    if weather.bites(sufferer):
        felt.bitten += minutes
        felt.coldest = min(felt.coldest, weather.celsius)
    return felt


def harm(play: PraxisPlay, sufferer: Survivor, ends: int) -> Harm:
    """What the day costs them as it `ends`, if nothing changes before that."""
    felt, least = _exposure_up_to(play, sufferer, ends, ends), play.setting(LEAST_HOURS) * HOUR
    return Harm(
        hyperthermia=felt.hyperthermia if felt.heat >= least else 0,
        hypothermia=felt.hypothermia if felt.cold >= least else 0,
        frostbite_at=felt.coldest if felt.bitten >= least else None,
    )


WEATHER = Happening("weather", "accent", public="The temperature is now {degrees}")


class DayOfWeather(Timer):
    kind = "day-of-weather"
    rank = 40

    def fire(self, play: PraxisPlay, owner: None) -> None:
        weather = climate.of(play)
        for sufferer in play.cast.in_play if weather.hot else play.cast.those(_may_suffer):
            _end_for(play, sufferer, harm(play, sufferer, self.due))
        if weather.damage:
            _begin(play)

    def describe(self, play: PraxisPlay, owner: None) -> str:
        return "the weather's damage and checks"


def _may_suffer(sufferer: Survivor) -> bool:
    return sufferer.exposure is not None or climate.exposed(sufferer)


def _end_for(play: PraxisPlay, sufferer: Survivor, cost: Harm) -> None:
    sufferer.exposure = None
    cold.suffer(play, sufferer, cost.hyperthermia, "the heat", "Hyperthermia")
    cold.suffer(play, sufferer, cost.hypothermia, "the cold", "Hypothermia")
    if cost.frostbite_at is None:
        return
    # An hourly check in this very minute is the day's check too.
    if cold.next_hour(sufferer) != play.clock.now:
        play.owe(frostbite.FrostbiteCheck(who=sufferer.id, celsius=cost.frostbite_at))
    if sufferer.frostbite and sufferer.frostbite.since <= play.clock.now - DAY:
        frostbite.risk_necrosis(play, sufferer)


def _begin(play: PraxisPlay) -> None:
    ends = play.clock.now + DAY
    play.campaign.timers.append(DayOfWeather(due=ends))
    if climate.of(play).hot:
        heat.call_checks(play, play.cast.here, ends)


def end_of_day(play: PraxisPlay) -> int | None:
    """None if no weather day is under way."""
    return next((timer.due for timer in play.campaign.timers if isinstance(timer, DayOfWeather)), None)


def count(play: PraxisPlay, sufferer: Survivor) -> None:
    """Note what they have been through, before the weather, their gear or their place changes."""
    if not sufferer.place and (ends := end_of_day(play)):
        sufferer.exposure = _exposure_up_to(play, sufferer, play.clock.now, ends)


def count_if_harsh(play: PraxisPlay, sufferer: Survivor) -> None:
    weather = climate.of(play)
    if weather.hot or weather.bites(sufferer):
        count(play, sufferer)


def _change(play: PraxisPlay, celsius: int) -> None:
    weather, now, ends = climate.of(play), play.clock.now, end_of_day(play)
    everyone, was_hot = play.cast.in_play, weather.hot
    for sufferer in everyone:
        count_if_harsh(play, sufferer)
    weather.celsius, weather.began = celsius, now
    if ends is None:
        if weather.damage:
            _begin(play)
    elif weather.hot and not was_hot and ends > now:
        heat.call_checks(play, play.cast.here, ends)
    elif not weather.damage and ends == now + DAY and all(each.npc or each.heat_checked != ends for each in everyone):
        # The day has held nothing yet for the party, so it never began.
        play.campaign.timers = [timer for timer in play.campaign.timers if not isinstance(timer, DayOfWeather)]


def arrive(play: PraxisPlay, latecomer: Survivor) -> None:
    """They have joined, or are alive again."""
    if not latecomer.place:
        come_back(play, latecomer)


def move(play: PraxisPlay, traveller: Survivor, place: str) -> None:
    count(play, traveller)
    if not place:
        come_back(play, traveller)


def come_back(play: PraxisPlay, latecomer: Survivor, minutes_away: int = 0) -> None:
    """They share the day that is under way, from now on."""
    ends = end_of_day(play)
    if ends is None:
        return
    latecomer.exposure = _exposure_so_far(latecomer, ends)
    latecomer.exposure.counted = play.clock.now
    if climate.of(play).hot and latecomer.heat_checked != ends:
        text = f"{latecomer.name}'s next heat exhaustion check is on {play.clock.when(ends)}; `heat` calls one now"
        play.say(text, latecomer, "dim")


def describe(play: PraxisPlay) -> str:
    """The weather, and what it does to someone with no protection."""
    weather = climate.of(play)
    check = f"Fortitude {climate.DIFFICULTY + weather.steps}"
    if weather.hot:
        return f"{weather.degrees}, heat: {weather.damage} damage a day, exhaustion at {check}"
    if not weather.cold:
        return f"{weather.degrees}, bearable: no damage and no checks"
    period = "an hour" if cold.chills_hourly(play) else "a day"
    text = f"cold: {weather.damage} damage {period} without garb, frostbite at {check}"
    return f"{weather.degrees}, extreme {text} every hour" if weather.extreme else f"{weather.degrees}, {text}"


@command(
    "weather",
    "Set the apparent temperature, for everyone here",
    Arg(
        "celsius",
        TEMPERATURE,
        "Temperature",
        hint="In °C, or as 105F. Heat is above 40°C, cold below 0, extreme cold below -30.",
    ),
    topic="Survival",
    key="t f",
)
def set_weather(play: PraxisPlay, celsius: int) -> None:
    _change(play, celsius)
    play.log(WEATHER, None, f"It is {describe(play)}", degrees=climate.of(play).degrees)


@command(
    "heat", "Call today's heat exhaustion check, for someone who arrived after it", WHO, topic="Survival", key="z h"
)
def call_check(play: PraxisPlay, who: list[Survivor]) -> None:
    ends = end_of_day(play)
    if ends is None or not climate.of(play).hot:
        raise Refusal(f"It is not above {climate.HEAT_ABOVE}°C, so there is no heat to endure.", "Use `weather` first.")
    here = [sufferer for sufferer in who if not sufferer.place]
    if not here:
        raise Refusal(f"{who[0].name} is at {who[0].place}, out of the weather here.", "Use `recall` first.")
    unchecked = [sufferer for sufferer in here if sufferer.heat_checked != ends]
    if not unchecked:
        names = listed(sufferer.name for sufferer in here)
        raise Refusal(f"Today's heat check is made for {names}.", f"The next is on {play.clock.when(ends)}.")
    for sufferer in unchecked:
        play.say(f"{sufferer.name} faces the heat", sufferer)
    heat.call_checks(play, unchecked, ends)
