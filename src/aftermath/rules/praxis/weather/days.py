"""Setting the weather, and its days."""

from aftermath.engine.declare.arguments import Arg, command, offering
from aftermath.engine.declare.values import Number
from aftermath.engine.state.clock import DAY
from aftermath.engine.state.events import Happening
from aftermath.engine.state.timers import Timer
from aftermath.rules.praxis.sheet import PraxisPlay
from aftermath.rules.praxis.weather import climate, cold, heat

WEATHER = Happening("weather", "accent", public="The temperature is now {degrees}")


class DayOfWeather(Timer):
    kind = "day-of-weather"
    rank = 40

    def fire(self, play: PraxisPlay, owner: None) -> None:
        play.campaign.timers.append(DayOfWeather(due=self.due + DAY))
        (heat if climate.of(play).hot else cold).end_day(play)

    def describe(self, play: PraxisPlay, owner: None) -> str:
        return "Hyperthermia, heat checks" if climate.of(play).hot else "Hypothermia, frostbite checks"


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
    "Set the apparent temperature, for everyone",
    Arg(
        "celsius",
        Number(-273, 9_999),
        "Degrees Celsius",
        offer=offering(hint="Above 40 is heat, below 0 is cold, and below -30 is extreme cold."),
    ),
    topic="Survival",
    key="z",
    label="weather",
)
def set_weather(play: PraxisPlay, celsius: int) -> None:
    weather, now = climate.of(play), play.clock.now
    before = weather.model_copy()
    weather.celsius = celsius
    if (weather.hot, weather.cold) != (before.hot, before.cold):
        weather.began = now
        play.campaign.timers = [timer for timer in play.campaign.timers if not isinstance(timer, DayOfWeather)]
        if weather.damage:
            play.campaign.timers.append(DayOfWeather(due=now + DAY))
    play.log(WEATHER, None, f"It is {weather.degrees}, {weather.name}: {effects(play)}", degrees=weather.degrees)
    if weather.hot and celsius != before.celsius and (now - weather.began) % DAY == 0:
        heat.begin_day(play, play.cast.in_play)
