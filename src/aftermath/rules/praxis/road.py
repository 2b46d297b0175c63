"""One character's coming days: what falls due on each, and the Health that they can hope for."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aftermath.engine.conditions import damage_to_come
from aftermath.engine.conditions.ticking import ConditionTick
from aftermath.engine.declare.display import Road
from aftermath.engine.declare.pieces import Span
from aftermath.engine.state.events import Tone
from aftermath.engine.time.clock import DAY, HOUR, WEEK
from aftermath.engine.time.signs import DUE, Sign
from aftermath.rules.praxis.medicine import sickness
from aftermath.rules.praxis.privation import hunger, outlook, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, cold, days, exposure, forecast


class Course(NamedTuple):
    """Something that strikes at each of these minutes."""

    minutes: Sequence[int]
    rank: int
    sign: Sign
    # The least that it deals each time.
    damage: int = 0


class Blow(NamedTuple):
    minute: int
    rank: int
    damage: int
    # The stage of starvation that it brings.
    stage: int = 0


def ahead(play: PraxisPlay, traveller: Survivor, count: int) -> Road:
    """Health is given for this hour of each day."""
    until = play.clock.now - play.clock.time_of_day + (count + 1) * DAY - 1
    weeks = outlook.weeks(traveller, until)
    courses = [
        *_weather(play, traveller, until),
        *_sicknesses(traveller, until),
        Course(outlook.thirst_checks(traveller, until), thirst.DryDay.rank, thirst.SIGN, thirst.DAMAGE_ON_A_PASS),
        Course([week.ends for week in weeks], hunger.WeekOfDiet.rank, hunger.WEEK_SIGN),
    ]
    for week in weeks:
        if week.declines_to == hunger.MARASMUS:
            rolls = range(week.ends + DAY, until + 1, DAY)
            courses.append(Course(rolls, hunger.DayOfMarasmus.rank, hunger.MARASMUS_SIGN))
    marks = [(play.clock.day_at(minute), each.sign) for each in courses for minute in _daily(each.minutes)]
    courses += _conditions(play, traveller, until)
    levels = {} if play.hold_on(traveller) else _levels(play, traveller, count, courses, weeks)
    return Road(levels, list(dict.fromkeys(marks)))


def _daily(minutes: Sequence[int]) -> list[int]:
    """At least one from each day that has any."""
    if isinstance(minutes, range) and minutes and minutes.step < DAY:
        return [*range(minutes[0], minutes[-1], DAY), minutes[-1]]
    return list(minutes)


def _weather(play: PraxisPlay, traveller: Survivor, until: int) -> Iterator[Course]:
    weather, ends, rank = climate.of(play), days.end_of_day(play), days.DayOfWeather.rank
    if ends is None:
        return
    checks_heat = weather.hot and not traveller.place
    for minutes in (range(ends, ends + 1), range(ends + DAY, until + 1, DAY)):
        toll = exposure.toll(play, traveller, minutes.start)
        if toll.damage or toll.frostbite_at is not None or checks_heat:
            yield Course(minutes, rank, climate.SIGN, toll.damage)
    if hour := cold.next_hour(traveller):
        damage = weather.damage_to(traveller) if cold.chills_hourly(play) else 0
        yield Course(range(hour, until + 1, HOUR), rank, climate.SIGN, damage)


def _sicknesses(traveller: Survivor, until: int) -> Iterator[Course]:
    for dose in traveller.timers_of(sickness.Dose):
        illness = next(each for each in traveller.sicknesses if each.name == dose.name)
        minutes = range(dose.due, until + 1, illness.minutes)[: illness.doses_left]
        yield Course(minutes, dose.rank, dose.sign, sickness.damage(traveller, illness.value))


def _conditions(play: PraxisPlay, traveller: Survivor, until: int) -> Iterator[Course]:
    """Their timers mark the days. One that a save may end is sure to deal only its next tick."""
    for toll in damage_to_come.of(play, traveller):
        if toll.every:
            minutes = range(toll.due, until + 1, toll.every)[: 1 if toll.relief else toll.ticks]
            yield Course(minutes, ConditionTick.rank, DUE, toll.least)


def _blows(course: Course) -> Iterator[Blow]:
    return (Blow(minute, course.rank, course.damage) for minute in course.minutes)


def _first_doubt(play: PraxisPlay, traveller: Survivor, weeks: list[outlook.Week]) -> int | None:
    """The first minute at which a die can make it worse."""
    ends = days.end_of_day(play)
    frostbite = forecast.next_frostbite_check(play, traveller, ends) if ends else None
    doubts = [outlook.first_thirst_check(traveller), frostbite[0] if frostbite else None]
    # A failed starvation check costs Health a week later.
    doubts += [week.ends + WEEK for week in weeks if week.checked]
    doubts += [toll.due for toll in damage_to_come.of(play, traveller) if toll.relief or toll.is_rolled]
    return min((minute for minute in doubts if minute is not None), default=None)


def _levels(
    play: PraxisPlay, traveller: Survivor, count: int, courses: list[Course], weeks: list[outlook.Week]
) -> dict[int, Span]:
    declines = [Blow(week.ends, hunger.WeekOfDiet.rank, 0, week.declines_to) for week in weeks if week.declines_to]
    blows = heapq.merge(declines, *(_blows(course) for course in courses if course.damage))
    doubt = _first_doubt(play, traveller, weeks)
    health, levels = traveller.health, {}
    blow = next(blows, None)
    for day in range(1, count + 1):
        if not (blow and health):
            break
        then = play.clock.now + day * DAY
        while blow and health and blow.minute <= then:
            health = max(0, health - blow.damage - hunger.damage_at(blow.stage, health, traveller.max_health))
            blow = next(blows, None)
        certain = doubt is None or then < doubt
        levels[play.clock.day + day] = Span(str(health), _tone(health, traveller.max_health, certain))
    return levels


def _tone(health: int, maximum: int, certain: bool) -> Tone:
    if not health:
        return "danger"
    if not certain:
        return "dim"
    return "warn" if 2 * health < maximum else "plain"
