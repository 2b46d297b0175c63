"""A calendar, and its arithmetic. An ordinal counts days from the one that begins year 0."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from aftermath.engine.calendars import leaps
from aftermath.engine.calendars.moons import Moon


class Stretch(NamedTuple):
    """Days in a row. Stretches of one name are one month, numbered straight on: February is 28 days, and then 1."""

    name: str
    days: int
    # The rule for the years that have it, if not all do.
    years: str = ""
    # Its days have no weekday, and do not move the week on.
    feast: bool = False
    # The weekday on which its month always begins, from 0.
    starts_on: int | None = None


class Date(NamedTuple):
    year: int
    month: str
    day: int
    weekday: str | None = None


@dataclass(frozen=True, repr=False)
class Calendar:
    name: str
    stretches: tuple[Stretch, ...]
    week: tuple[str, ...] = ()
    # How far the week is turned. At 0, year 0 begins on its first day.
    turn: int = 0
    era: str = ""
    moons: tuple[Moon, ...] = ()

    @cached_property
    def months(self) -> dict[str, int]:
        """The most days that each can have."""
        months: Counter[str] = Counter()
        for stretch in self.stretches:
            months[stretch.name] += stretch.days
        return dict(months)

    @cached_property
    def feasts(self) -> frozenset[str]:
        """The months that lie wholly outside the week."""
        return frozenset(self.months) - {stretch.name for stretch in self.stretches if not stretch.feast}

    @cached_property
    def _days_by_rule(self) -> list[tuple[leaps.Cycle, int, int]]:
        """For each rule: the days that it gives a year, and how many of those are in the week."""
        days: Counter[str] = Counter()
        weekdays: Counter[str] = Counter()
        for stretch in self.stretches:
            days[stretch.years] += stretch.days
            weekdays[stretch.years] += 0 if stretch.feast else stretch.days
        return [(leaps.cycle(rule), days[rule], weekdays[rule]) for rule in days]

    @cached_property
    def mean_year(self) -> float:
        return sum(days * len(cycle.years) / cycle.length for cycle, days, _ in self._days_by_rule)

    def new_year(self, year: int) -> int:
        """The ordinal of its first day."""
        return sum(days * cycle.before(year) for cycle, days, _ in self._days_by_rule)

    def weekdays_before(self, year: int) -> int:
        """How many days have moved the week on, from year 0 up to this one."""
        return sum(weekdays * cycle.before(year) for cycle, _, weekdays in self._days_by_rule)

    def date(self, ordinal: int) -> Date:
        year = self._year_of(ordinal)
        left = ordinal - self.new_year(year)
        passed = []
        for stretch in self._stretches_of(year):
            if left < stretch.days:
                break
            left -= stretch.days
            passed.append(stretch)
        of_month = [each for each in passed if each.name == stretch.name]
        day = sum(each.days for each in of_month) + left + 1
        if stretch.feast or not self.week:
            return Date(year, stretch.name, day)
        if stretch.starts_on is None:
            first = self.weekdays_before(year) + _weekdays_in(passed)
        else:
            first = stretch.starts_on + _weekdays_in(of_month)
        return Date(year, stretch.name, day, self.week[(first + left + self.turn) % len(self.week)])

    def ordinal(self, year: int, month: str, day: int) -> int | None:
        """None if that year has no such day."""
        ordinal = self.new_year(year)
        for stretch in self._stretches_of(year):
            if stretch.name == month:
                if 1 <= day <= stretch.days:
                    return ordinal + day - 1
                day -= stretch.days
            ordinal += stretch.days
        return None

    def days_in(self, year: int, month: str) -> int:
        return sum(stretch.days for stretch in self._stretches_of(year) if stretch.name == month)

    def anniversary(self, ordinal: int, years: int) -> int:
        """The same date, so many years on. In a year that lacks it, the day that follows where it would be."""
        date = self.date(ordinal)
        year = date.year + years
        same = self.ordinal(year, date.month, date.day)
        if same is not None:
            return same
        last = max(at for at, stretch in enumerate(self.stretches) if stretch.name == date.month)
        before = [stretch for stretch in self.stretches[: last + 1] if leaps.cycle(stretch.years).holds(year)]
        return self.new_year(year) + sum(stretch.days for stretch in before)

    def later_by(self, ordinal: int, years: int, months: int) -> int:
        """The same date, so many years and months on. A day that the month lacks becomes its last.

        Feasts between the months are not counted as months, and one counts on as the end of the month before it.
        """
        year, month, day, _ = self.date(ordinal)
        year, names = year + years, list(self.months)
        day = max(self.months.values()) if months and month in self.feasts else day
        while months:
            at = names.index(month) + 1
            year, month = year + at // len(names), names[at % len(names)]
            months -= bool(self.days_in(year, month)) and (month not in self.feasts or self.feasts == set(names))
        found = self.ordinal(year, month, min(day, self.days_in(year, month)))
        return self.anniversary(ordinal, years) if found is None else found

    def turned(self, ordinal: int, weekday: str) -> Calendar:
        """With the week turned so that this day, which must be within it, is that weekday."""
        by = self.week.index(weekday) - self.week.index(self.date(ordinal).weekday or weekday)
        return replace(self, turn=(self.turn + by) % len(self.week))

    def _year_of(self, ordinal: int) -> int:
        # The mean is out only by the leap days of part of one cycle, however late the day.
        year = int(ordinal // self.mean_year)
        while self.new_year(year) > ordinal:
            year -= 1
        while self.new_year(year + 1) <= ordinal:
            year += 1
        return year

    def _stretches_of(self, year: int) -> Iterator[Stretch]:
        return (each for each in self.stretches if not each.years or leaps.cycle(each.years).holds(year))

    def packed(self) -> str:
        """As it is saved: in few characters, since every step that moves the clock holds it."""
        stretches = [_without_defaults(stretch) for stretch in self.stretches]
        fields = [self.name, stretches, self.week, self.turn, self.era, self.moons]
        return json.dumps(fields, separators=(",", ":"), ensure_ascii=False)


# The one calendar that comes with the tracker.
GREGORIAN = Calendar(
    "Gregorian",
    (
        Stretch("January", 31),
        Stretch("February", 28),
        Stretch("February", 1, leaps.GREGORIAN),
        Stretch("March", 31),
        Stretch("April", 30),
        Stretch("May", 31),
        Stretch("June", 30),
        Stretch("July", 31),
        Stretch("August", 31),
        Stretch("September", 30),
        Stretch("October", 31),
        Stretch("November", 30),
        Stretch("December", 31),
    ),
    ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    turn=5,
    # The mean month, from the new moon on the evening of 6 January 2000.
    moons=(Moon("Moon", 29.530589, 730_490.26),),
)


@lru_cache(maxsize=16)
def unpacked(text: str) -> Calendar:
    name, stretches, week, turn, era, moons = json.loads(text)
    return Calendar(
        name, tuple(Stretch(*each) for each in stretches), tuple(week), turn, era, tuple(Moon(*each) for each in moons)
    )


def _weekdays_in(stretches: Iterable[Stretch]) -> int:
    return sum(stretch.days for stretch in stretches if not stretch.feast)


def _without_defaults(stretch: Stretch) -> tuple[object, ...]:
    if stretch.starts_on is not None:
        return stretch
    if stretch.feast:
        return stretch[:4]
    return stretch[:3] if stretch.years else stretch[:2]
