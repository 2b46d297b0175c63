"""The calendar, today's date, waiting for a date, and correcting the clock."""

import re
from dataclasses import replace
from typing import Any

from aftermath.engine import limits
from aftermath.engine.calendars import adoption, describing, destinations, spelling, typed_dates, written
from aftermath.engine.calendars.adoption import Offered
from aftermath.engine.calendars.calendar import GREGORIAN, Calendar
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import TEXT, Number
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import key_of, readable_entries
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import did_you_mean, excerpt, listed
from aftermath.engine.time import ages, skips, waiting
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.durations import Length


@command(
    "clock",
    "Correct the clock. Nothing ticks, and timers keep the time they had left",
    Arg("time", destinations.TimeOfDay(), "Time"),
    Option("day", Number(1, limits.LAST_DAY), "Day", asked=True),
    topic="Time",
    key="t k",
)
def correct_clock(play: Play, time: int, day: int | None = None) -> None:
    clock = play.clock
    before = clock.calendar
    with ages.kept(play):
        clock.offset = ((day or clock.day) - 1) * DAY + time - clock.now
    play.say(f"Clock: {clock.moment(before)} → {clock.moment(clock.calendar)}")


def _offer_calendars(play: Play, given: Given) -> Offer:
    own = [(entry.name, "") for entry in readable_entries(play.preparations, written.CALENDARS).values()]
    choices = [*own, ("gregorian", ""), ("none", "count the days")]
    return Offer(
        choices=choices,
        hint=f"Just Enter shows today and the moons. Write your own in {play.preparations.path(written.CALENDARS)}.",
    )


def _offer_today(play: Play, given: Given) -> Offer | None:
    offered = _offered(play, given["name"]) if "name" in given else None
    if offered is None:
        return None
    calendar, today = adoption.carried_over(play.clock, offered)
    return Offer(hint=f"Just Enter makes it {spelling.with_year(calendar, calendar.date(today))}.")


def _offered(play: Play, name: str) -> Offered | None:
    """The calendar of this name, or the only one that it begins. None for `none`."""
    key = key_of(name)
    entries = {} if key in written.BUILT_IN else play.preparations.entries(written.CALENDARS)
    keys = dict.fromkeys([*entries, *written.BUILT_IN])
    found = [key] if key in keys else [each for each in keys if key and each.startswith(key)]
    if len(found) != 1:
        names = [*(entry.name for entry in entries.values()), *written.BUILT_IN]
        hint = (
            did_you_mean(name, names)
            or f" Choose {listed(names, 'or')}, or write it in {play.preparations.path(written.CALENDARS)}."
        )
        raise Refusal(f"There is no calendar {excerpt(name)}.{hint}")
    if found[0] == "none":
        return None
    return Offered(GREGORIAN) if found[0] == "gregorian" else written.read(entries[found[0]])


@command(
    "calendar",
    "Choose the world's calendar. By itself, show it, with today and the moons",
    Arg("name", TEXT, "Calendar", required=False, asked=True, offer=_offer_calendars),
    Option("today", TEXT, "Today's date in it", asked=True, offer=_offer_today),
    topic="Time",
    key="l d",
)
def choose_calendar(play: Play, name: str = "", today: str = "") -> None:
    offered = _offered(play, name) if name else None
    if offered is None and today:
        raise Refusal("today= goes with the name of a calendar.", "To change only the day, use `date`.")
    if not name:
        play.replies += describing.page(play.clock)
    elif offered is None:
        adoption.redate(play, None)
        play.say(f"Calendar: none. Today is {play.clock.date(play.clock.day)}", tone="accent")
    else:
        calendar, ordinal = adoption.carried_over(play.clock, offered)
        if today:
            calendar, ordinal = _as_typed(calendar, ordinal, today)
        elif play.clock.dating is None and offered.today is None:
            play.replies.append("Say what today is with `date`.")
        adoption.adopt(play, calendar, ordinal)


def _as_typed(calendar: Calendar, today: int, text: str, weekday: str = "") -> tuple[Calendar, int]:
    """The ordinal of a date, and the calendar with its week turned to any weekday that is given."""
    try:
        typed = typed_dates.read(calendar, text)
    except Refusal:
        if not re.search(destinations.TIME, text):
            raise
        raise Refusal("A date takes no time of day.", "Leave that out, and set it with `clock`.") from None
    ordinal = typed_dates.ordinal_in(calendar, typed, calendar.date(today).year)
    if named := weekday or typed.weekday:
        calendar = typed_dates.with_weekday(calendar, ordinal, named)
    return calendar, ordinal


def _today(play: Play) -> tuple[Calendar, int]:
    dating = play.clock.dating
    if dating is None:
        raise Refusal(f"{destinations.NO_CALENDAR}.")
    return dating.calendar, play.clock.day + dating.shift


def _offer_date(play: Play, given: Given) -> Offer:
    return Offer(play.clock.date(play.clock.day), hint="No time passes. The year may be left out.")


def _offer_weekdays(play: Play, given: Given) -> Offer | None:
    calendar, ordinal = _as_typed(*_today(play), given["date"])
    weekday = calendar.date(ordinal).weekday
    return Offer(weekday, [(each, "") for each in calendar.week]) if weekday else None


@command(
    "date",
    "Say what today is. No time passes, and the days already played move with it",
    Arg("date", TEXT, "Today's date", offer=_offer_date),
    Option("weekday", TEXT, "Weekday", asked=True, offer=_offer_weekdays),
    topic="Time",
    key="t t",
    guard=lambda play, given: _today(play),
)
def set_date(play: Play, date: str, weekday: str = "") -> None:
    clock = play.clock
    before = clock.in_full(clock.day)
    adoption.redate(play, *_as_typed(*_today(play), date, weekday))
    play.say(f"Date: {before} → {clock.in_full(clock.day)}")


def _length(play: Play, moment: str) -> Length:
    return Length(minutes=destinations.minutes_until(play.clock, moment))


def _offer_moments(play: Play, given: Given) -> Offer:
    clock = play.clock
    day = f"a date such as {clock.date(clock.day + 7)}, a weekday" if clock.dating else f"day {clock.day + 7}"
    return Offer(hint=f"Type a time such as 18:30, {day} or tomorrow. A day may have a time too.")


def _as_for_wait(option: Arg) -> Arg:
    """An option of `wait`, whose prompt goes by how long there is to wait."""
    return replace(
        option, offer=lambda play, given: option.offered(play, {**given, "duration": _length(play, given["when"])})
    )


@command(
    "until",
    "Wait until a date, a time of day, or both",
    Arg("when", TEXT, "Until when", offer=_offer_moments),
    *map(_as_for_wait, waiting.wait.options.values()),
    topic="Time",
    use="time",
    key="t u",
    guard=lambda play, given: skips.require_free_time(play, "wait"),
)
def until(play: Play, when: str, **options: Any) -> None:
    assert waiting.wait.run is not None
    waiting.wait.run(play, duration=_length(play, when), **options)
