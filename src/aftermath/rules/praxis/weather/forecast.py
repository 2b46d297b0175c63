"""What the weather will do if nothing changes, by the same functions that will do it."""

import math

from aftermath.engine.declare.pieces import Line, Span, line
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.rules.praxis.checks import spell_check
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, cold, days, exposure, frostbite, heat


def outlook(play: PraxisPlay) -> Line:
    """For everyone."""
    weather, ends = climate.of(play), days.end_of_day(play)
    if weather.celsius is None:
        return line("Weather: not set. Use `weather`.", "dim")
    if ends is None:
        return line(f"{weather.degrees}: no damage and no checks.")
    if not weather.damage:
        return line(f"{weather.degrees}. Earlier heat or cold takes its toll on {play.clock.when(ends)}.")
    due = min([ends, *(cold.next_hour(each) or ends for each in play.cast.here)])
    text = f"{weather.damage} damage, check at {climate.DIFFICULTY + weather.steps}. Next {play.clock.when(due)}."
    return Span(f"{weather.degrees}, {weather.name}: ", "warn"), Span(text)


def lines(play: PraxisPlay, patient: Survivor) -> list[Line]:
    weather, ends, when = climate.of(play), days.end_of_day(play), play.clock.when
    if ends is None:
        return []
    today = exposure.toll(play, patient, ends)
    found = [_rate(play, patient)] if weather.damage else []
    if today.damage != exposure.toll(play, patient, ends + DAY).damage:
        found.append(line(f"The day that ends on {when(ends)} costs {today.damage}.", "warn"))
    if falls := down_at(play, patient, ends):
        found.append(line(f"That alone has them down on {when(falls)}."))
    if weather.hot and not patient.place:
        check = heat.exhaustion_check(play, patient, ends)
        found.append(line(f"Exhaustion check on {when(ends)} {spell_check(check)}."))
    if coming := next_frostbite_check(play, patient, ends):
        due, celsius = coming
        check = frostbite.frostbite_check(play, patient, celsius, due)
        found.append(line(f"Frostbite check on {when(due)} {spell_check(check)}."))
    return found


def _rate(play: PraxisPlay, patient: Survivor) -> Line:
    weather = climate.of(play)
    if patient.place:
        return line(f"At {patient.place}, out of the weather here.", "good")
    gear = []
    if weather.cold:
        gear.append("garb" if patient.garb else "no garb")
    if weather.cold and patient.wet:
        gear.append("wet")
    protection = ", ".join([*gear, f"shelter {patient.shelter}"])
    damage = weather.damage_to(patient)
    if not damage:
        return line(f"No damage ({protection}).", "good")
    period = "an hour" if cold.chills_hourly(play) else "a day"
    return line(f"{damage} damage {period} ({protection}).", "warn")


def down_at(play: PraxisPlay, patient: Survivor, ends: int) -> int | None:
    """When the weather's damage alone brings them to 0, if it does."""
    if patient.down:
        return None
    each, hour = climate.of(play).damage_to(patient), cold.next_hour(patient)
    left = patient.health - exposure.toll(play, patient, ends).damage
    if each and hour and cold.chills_hourly(play):
        by_hours_alone = hour + (math.ceil(patient.health / each) - 1) * HOUR
        with_the_day = max(ends, hour + (math.ceil(left / each) - 1) * HOUR)
        return min(by_hours_alone, with_the_day)
    if left <= 0:
        return ends
    return ends + math.ceil(left / each) * DAY if each else None


def next_frostbite_check(play: PraxisPlay, patient: Survivor, ends: int) -> tuple[int, int | None] | None:
    """Its minute and its temperature."""
    hour = cold.next_hour(patient)
    for day in (ends, ends + DAY):
        if hour and hour <= day:
            return hour, climate.of(play).celsius
        if (celsius := exposure.toll(play, patient, day).frostbite_at) is not None:
            return day, celsius
    return None
