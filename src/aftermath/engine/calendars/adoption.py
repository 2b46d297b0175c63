"""A calendar as a file gives it, and the campaign taking it up."""

from typing import NamedTuple

from aftermath.engine.calendars import describing
from aftermath.engine.calendars.calendar import Calendar
from aftermath.engine.play import Play
from aftermath.engine.text import listed
from aftermath.engine.time import ages
from aftermath.engine.time.clock import Clock, Dating


class Offered(NamedTuple):
    calendar: Calendar
    # The ordinal of the present day, if the file gives one.
    today: int | None = None
    # The file says how the week falls.
    sets_weekday: bool = True


def carried_over(clock: Clock, offered: Offered) -> tuple[Calendar, int]:
    """The calendar, and today's ordinal in it. A calendar that is chosen again after an edit keeps today's date."""
    calendar = offered.calendar
    if clock.dating and (offered.today is None or clock.dating.calendar.name == calendar.name):
        date = clock.dating.date(clock.day)
        today = calendar.ordinal(date.year, date.month, date.day)
        if today is not None:
            if not offered.sets_weekday and date.weekday and date.weekday in calendar.week:
                calendar = calendar.turned(today, date.weekday)
            return calendar, today
    if offered.today is None:
        return calendar, calendar.new_year(1) + clock.day - 1
    return calendar, offered.today


def redate(play: Play, calendar: Calendar | None, today: int = 0) -> None:
    """Make today this day of this calendar. No time passes, and nobody's age changes."""
    with ages.kept(play):
        play.clock.dating = Dating.of(calendar, today - play.clock.day) if calendar else None


def adopt(play: Play, calendar: Calendar, today: int) -> None:
    redate(play, calendar, today)
    play.say(f"Calendar: {calendar.name}. Today is {play.clock.in_full(play.clock.day)}", tone="accent")


class Found(NamedTuple):
    """What is read from another tool's file, whichever the tool."""

    source: str
    calendar: Calendar
    today: int
    # What such a file may have and the tracker does not keep, each with whatever this one has of it.
    extras: dict[str, object]
    remarks: list[str]

    def bring_in(self, play: Play) -> None:
        adopt(play, self.calendar, self.today)
        dropped = listed([*(what for what, held in self.extras.items() if held), "the time of day"])
        summary = f"Imported from {self.source}: {describing.summary(self.calendar)}."
        play.replies += [summary, *self.remarks, f"Dropped: {dropped}."]
