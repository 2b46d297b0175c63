"""The campaign's day and time. Every length is in minutes."""

from aftermath.engine.model import Model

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
        return spell_moment(due + self.offset)


def day_of(calendar: int) -> int:
    return calendar // DAY + 1


def spell_time(calendar: int) -> str:
    return f"{calendar % DAY // HOUR:02}:{calendar % HOUR:02}"


def spell_moment(calendar: int) -> str:
    return f"Day {day_of(calendar)} {spell_time(calendar)}"


def spell_length(minutes: int) -> str:
    parts = ((minutes // DAY, "d"), (minutes % DAY // HOUR, "h"), (minutes % HOUR, "m"))
    return "".join(f"{count}{unit}" for count, unit in parts if count) or "0m"
