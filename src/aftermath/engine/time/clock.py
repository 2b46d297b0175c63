"""The campaign's day and time. Every length is in minutes."""

from collections.abc import Sequence

from aftermath.engine.calendars import spelling
from aftermath.engine.calendars.calendar import GREGORIAN, Calendar, Date, unpacked
from aftermath.engine.state.model import Model
from aftermath.engine.text import listed, sentence

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY


class Dating(Model):
    """The campaign's calendar, and where the days played fall in it."""

    # One string, which costs next to nothing to dump and compare on each key. Empty for the Gregorian calendar.
    packed: str = ""
    # What to add to a day's number for its ordinal.
    shift: int

    @classmethod
    def of(cls, calendar: Calendar, shift: int) -> "Dating":
        return cls(packed="" if calendar == GREGORIAN else calendar.packed(), shift=shift)

    @property
    def calendar(self) -> Calendar:
        return unpacked(self.packed) if self.packed else GREGORIAN

    def date(self, day: int) -> Date:
        return self.calendar.date(day + self.shift)


class Clock(Model):
    """`now` counts minutes played, and timers are due by it. A correction moves only `offset`."""

    now: int = 0
    offset: int = 8 * HOUR
    dating: Dating | None = None

    @property
    def calendar(self) -> int:
        """Minutes since the midnight that began day 1."""
        return self.now + self.offset

    @property
    def day(self) -> int:
        return day_of(self.calendar)

    @property
    def time_of_day(self) -> int:
        return self.calendar % DAY

    def day_at(self, due: int) -> int:
        return day_of(due + self.offset)

    def when(self, due: int) -> str:
        """`Day 3 14:00`, for a timer."""
        return self.moment(due + self.offset)

    def moment(self, calendar: int) -> str:
        return f"{sentence(self.date(day_of(calendar)))} {spell_time(calendar)}"

    def date(self, day: int, short: bool = False) -> str:
        """Every date that is shown comes from here. It reads within a sentence: `day 3`, or if short, `D3`.

        With a calendar it is `14 Thaw 1203`, or `14 Tha`. A day that is still to come this year needs no year.
        """
        if self.dating is None:
            return f"D{day}" if short else f"day {day}"
        calendar, date = self.dating.calendar, self.dating.date(day)
        if short:
            return spelling.short(calendar, date)
        if day > self.day and date.year == self.dating.date(self.day).year:
            return spelling.day_and_month(calendar, date)
        return spelling.with_year(calendar, date)

    def in_full(self, day: int) -> str:
        """With its weekday and era: `Emberday, 14 Thaw 1203 AR`."""
        return spelling.in_full(self.dating.calendar, self.dating.date(day)) if self.dating else self.date(day)

    def dates(self, runs: Sequence[tuple[int, int]]) -> str:
        """`days 2-4 and 7`, or `2-4 Thaw and 7 Thaw`, from the first and last day of each run."""
        if len(runs) == 1 and runs[0][0] == runs[0][1]:
            return self.date(runs[0][0])
        if dating := self.dating:
            return listed(spelling.run(dating.calendar, dating.date(first), dating.date(last)) for first, last in runs)
        return "days " + listed(str(first) if first == last else f"{first}-{last}" for first, last in runs)

    def column(self, day: int) -> tuple[str, str]:
        """Two lines of at most three cells, to head a day's column. From day 1,000 the upper has the thousands."""
        if self.dating:
            return spelling.column(self.dating.calendar, self.dating.date(day))
        return str(day)[-6:-3], str(day)[-3:]

    def moons(self, day: int) -> list[tuple[str, str]]:
        """Each moon's name and phase."""
        if self.dating is None:
            return []
        return [(moon.name, moon.phase(day + self.dating.shift)) for moon in self.dating.calendar.moons]

    @property
    def year_length(self) -> int:
        """On average, in whole days' minutes."""
        return round(self.dating.calendar.mean_year) * DAY if self.dating else YEAR

    def anniversary(self, since: int, years: int = 1) -> int:
        """The minute played that has the same date and time as `since`, so many years on."""
        if self.dating is None:
            return since + years * YEAR
        ordinal = self.day_at(since) + self.dating.shift
        return since + (self.dating.calendar.anniversary(ordinal, years) - ordinal) * DAY

    def later_by(self, years: int, months: int) -> int:
        """How many minutes it is to the same date, so many years and months on."""
        if self.dating is None:
            return years * YEAR + months * MONTH
        today = self.day + self.dating.shift
        return (self.dating.calendar.later_by(today, years, months) - today) * DAY

    def years_since(self, since: int) -> int:
        if self.dating is None:
            return (self.now - since) // YEAR
        years = self.dating.date(self.day).year - self.dating.date(self.day_at(since)).year
        while self.anniversary(since, years) > self.now:
            years -= 1
        return years


def day_of(calendar: int) -> int:
    return calendar // DAY + 1


def spell_time(calendar: int) -> str:
    return f"{calendar % DAY // HOUR:02}:{calendar % HOUR:02}"


def spell_length(minutes: int) -> str:
    parts = ((minutes // DAY, "d"), (minutes % DAY // HOUR, "h"), (minutes % HOUR, "m"))
    return "".join(f"{count}{unit}" for count, unit in parts if count) or "0m"
