"""The weather day: 24 hours from when heat or cold begins, whatever the temperature does meanwhile."""

from aftermath.engine.time.clock import DAY
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Timer
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, cold, exposure, frostbite, heat


class DayOfWeather(Timer):
    kind = "day-of-weather"
    rank = 40

    def fire(self, play: PraxisPlay, owner: None) -> None:
        weather = climate.of(play)
        for sufferer in play.cast.in_play if weather.hot else play.cast.those(_may_suffer):
            _take_toll(play, sufferer, exposure.toll(play, sufferer, self.due))
        if weather.damage:
            _begin(play)

    def describe(self, play: PraxisPlay, owner: None) -> str:
        return "the weather's damage and checks"

    @property
    def sign(self) -> Sign:
        return climate.SIGN


def _may_suffer(sufferer: Survivor) -> bool:
    return sufferer.exposure is not None or climate.exposed(sufferer)


def _take_toll(play: PraxisPlay, sufferer: Survivor, toll: exposure.Toll) -> None:
    sufferer.exposure = None
    heat.suffer(play, sufferer, toll.hyperthermia)
    cold.suffer(play, sufferer, toll.hypothermia)
    if toll.frostbite_at is None:
        return
    # An hourly check in this very minute is the day's check too.
    if cold.next_hour(sufferer) != play.clock.now:
        play.owe(frostbite.FrostbiteCheck(who=sufferer.id, celsius=toll.frostbite_at))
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


def count(play: PraxisPlay, sufferer: Survivor, until: int) -> None:
    """Note what they have been through, before the weather, their gear or their place changes."""
    if not sufferer.place and (ends := end_of_day(play)):
        sufferer.exposure = exposure.up_to(play, sufferer, until, ends)


def change(play: PraxisPlay, celsius: int) -> None:
    weather, now, ends = climate.of(play), play.clock.now, end_of_day(play)
    everyone, was_hot = play.cast.in_play, weather.hot
    for sufferer in everyone:
        if was_hot or weather.bites(sufferer):
            count(play, sufferer, now)
    weather.celsius, weather.began = celsius, now
    if ends is None:
        if weather.damage:
            _begin(play)
    elif weather.hot and not was_hot and ends > now:
        heat.call_checks(play, play.cast.here, ends)
    elif not weather.damage and ends == now + DAY and all(each.heat_checked != ends for each in everyone):
        # The day has held nothing yet, so it never began.
        play.campaign.timers = [timer for timer in play.campaign.timers if not isinstance(timer, DayOfWeather)]


def arrive(play: PraxisPlay, latecomer: Survivor) -> None:
    """They share the day that is under way, from now on."""
    ends = end_of_day(play)
    if ends is None or latecomer.place:
        return
    latecomer.exposure = exposure.up_to(play, latecomer, 0, ends)
    latecomer.exposure.counted = play.clock.now
    if climate.of(play).hot and latecomer.heat_checked != ends:
        text = f"{latecomer.name}'s next heat exhaustion check is on {play.clock.when(ends)}; `heat` calls one now"
        play.say(text, latecomer, "dim")
