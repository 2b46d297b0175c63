"""Setting the weather, and calling a latecomer's heat check."""

from aftermath.engine.declare.arguments import WHO, Arg, command, offering
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import Happening
from aftermath.engine.text import listed
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.units import TEMPERATURE
from aftermath.rules.praxis.weather import climate, cold, days, heat

WEATHER = Happening("weather", "accent", public="The temperature is now {degrees}")


def effects(play: PraxisPlay) -> str:
    """What the weather does to someone with no protection."""
    weather = climate.of(play)
    if not weather.damage:
        return "no damage and no checks"
    check = f"Fortitude {climate.DIFFICULTY + weather.steps}"
    if weather.hot:
        return f"{weather.damage} damage a day, exhaustion at {check}"
    period = "an hour" if cold.chills_hourly(play) else "a day"
    text = f"{weather.damage} damage {period} without garb, frostbite at {check}"
    return f"{text} every hour" if weather.extreme else text


@command(
    "weather",
    "Set the apparent temperature, for everyone here",
    Arg(
        "celsius",
        TEMPERATURE,
        "Temperature",
        offer=offering(hint="In °C, or as 105F. Heat is above 40°C, cold below 0, extreme cold below -30."),
    ),
    topic="Survival",
    key="z",
    label="weather",
)
def set_weather(play: PraxisPlay, celsius: int) -> None:
    days.change(play, celsius)
    weather = climate.of(play)
    play.log(WEATHER, None, f"It is {weather.degrees}, {weather.name}: {effects(play)}", degrees=weather.degrees)


@command("heat", "Call today's heat exhaustion check, for someone who arrived after it", WHO, topic="Survival")
def call_check(play: PraxisPlay, who: list[Survivor]) -> None:
    ends = days.end_of_day(play)
    if ends is None or not climate.of(play).hot:
        raise Refusal(f"It is not above {climate.HEAT_ABOVE}°C, so there is no heat to endure. Use `weather` first.")
    here = [sufferer for sufferer in who if not sufferer.place]
    if not here:
        raise Refusal(f"{who[0].name} is at {who[0].place}, out of the weather here. Use `recall` first.")
    unchecked = [sufferer for sufferer in here if sufferer.heat_checked != ends]
    if not unchecked:
        names = listed(sufferer.name for sufferer in here)
        raise Refusal(f"Today's heat check is made for {names}. The next is on {play.clock.when(ends)}.")
    for sufferer in unchecked:
        play.say(f"{sufferer.name} faces the heat", sufferer)
    heat.call_checks(play, unchecked, ends)
