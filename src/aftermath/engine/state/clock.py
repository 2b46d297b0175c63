"""The campaign's day and time. Every length is in minutes."""

from collections.abc import Sequence

from aftermath.engine.state.model import Model
from aftermath.engine.text import listed, sentence

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY


class Clock(Model):
    """`now` counts minutes played, and timers are due by it. A correction moves only `offset`."""

    now: int = 0
    offset: int = 8 * HOUR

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
        """Every date that is shown comes from here. It reads within a sentence: `day 3`, or if short, `D3`."""
        return f"D{day}" if short else f"day {day}"

    def dates(self, runs: Sequence[tuple[int, int]]) -> str:
        """`days 2-4 and 7`, from the first and last day of each run."""
        if len(runs) == 1 and runs[0][0] == runs[0][1]:
            return self.date(runs[0][0])
        return "days " + listed(str(first) if first == last else f"{first}-{last}" for first, last in runs)


def day_of(calendar: int) -> int:
    return calendar // DAY + 1


def spell_time(calendar: int) -> str:
    return f"{calendar % DAY // HOUR:02}:{calendar % HOUR:02}"


def spell_length(minutes: int) -> str:
    parts = ((minutes // DAY, "d"), (minutes % DAY // HOUR, "h"), (minutes % HOUR, "m"))
    return "".join(f"{count}{unit}" for count, unit in parts if count) or "0m"
