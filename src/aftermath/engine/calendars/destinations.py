"""The moment that `until` names: a date, a weekday, `tomorrow` or `day 12`, a time of day, or one of each."""

import re

from aftermath.engine import limits
from aftermath.engine.calendars import typed_dates
from aftermath.engine.calendars.calendar import Calendar
from aftermath.engine.declare.values import Value
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt
from aftermath.engine.time.clock import DAY, HOUR, Clock

NO_CALENDAR = "The campaign has no calendar yet. Choose one with `calendar`"
TIME = r"(?i)(?:^|[ ,]+|(?<=\d)T)(?:at )?(\d{1,2}[:.]\d\d(?: ?[ap]m)?|\d{1,2} ?[ap]m|noon|midnight)(?:$|[ ,]+(?:on )?)"
_NAMED_TIMES = {"noon": 12 * HOUR, "midnight": 0}


class TimeOfDay(Value[int]):
    wanted = "a time from 00:00 to 23:59"

    def read(self, text: str) -> int:
        found = re.fullmatch(TIME, text.casefold())
        if not found:
            raise self.refuse(text)
        if found[1] in _NAMED_TIMES:
            return _NAMED_TIMES[found[1]]
        hours, minutes = (*map(int, re.findall(r"\d+", text)), 0)[:2]
        twelve_hour = found[1].endswith("m")
        if minutes >= HOUR or hours not in (range(1, 13) if twelve_hour else range(24)):
            raise self.refuse(found[1])
        if twelve_hour:
            hours = hours % 12 + (12 if found[1].endswith("pm") else 0)
        return hours * HOUR + minutes


def minutes_until(clock: Clock, text: str) -> int:
    text = " ".join(text.split())
    # A month can be called Midnight.
    is_month = clock.dating and typed_dates.named(clock.dating.calendar.months, text.strip("0123456789 "), whole=True)
    words, time = text, None
    if not is_month and (found := re.search(TIME, text)):
        words, time = text.replace(found[0], " ", 1).strip(), TimeOfDay().read(found[1])
    if time is not None and not words:
        return (time - clock.time_of_day) % DAY or DAY
    day = _day(clock, words, timed=time is not None)
    minute = (day - 1) * DAY + (clock.time_of_day if time is None else time)
    if minute <= clock.calendar:
        tense = "is now" if minute == clock.calendar else "has passed"
        raise Refusal(f"{clock.moment(minute)} {tense}.", "Name a later time, or correct the `clock` or the `date`.")
    if minute - clock.calendar > limits.SKIP_DAYS * DAY:
        raise Refusal(
            f"{clock.date(day)} is past the limit of {limits.SKIP_DAYS:,} days from now.", "Take it in parts."
        )
    return minute - clock.calendar


def _day(clock: Clock, words: str, timed: bool) -> int:
    if words.casefold() in ("today", "tomorrow"):
        return clock.day + (words.casefold() == "tomorrow")
    if numbered := re.fullmatch(r"(?i)(?:day|d) ?([0-9]{1,9})", words):
        return int(numbered[1])
    if clock.dating is None:
        raise Refusal(f"{excerpt(words)} won't do.", f"{NO_CALENDAR}, or type a time such as 18:30, or day 12.")
    calendar, shift = clock.dating.calendar, clock.dating.shift
    today = clock.day + shift
    # With a time, a date that comes round again may be today.
    earliest = today if timed else today + 1
    if weekday := _weekday(calendar, words):
        return _next_weekday(calendar, weekday, today + 1) - shift
    typed = typed_dates.read(calendar, words)
    ordinal = _next_date(calendar, typed._replace(day=1) if typed.day is None else typed, earliest)
    if typed.weekday and typed.weekday != calendar.date(ordinal).weekday:
        raise Refusal(f"That day is {clock.in_full(ordinal - shift)}, and no {typed.weekday}.", "Check the date.")
    return ordinal - shift


def _weekday(calendar: Calendar, words: str) -> str | None:
    name = re.sub(r"(?i)^next ", "", words)
    for whole in (True, False):
        if typed_dates.named(calendar.months, name, whole):
            return None
        if typed_dates.named(calendar.week, name, whole):
            return typed_dates.weekday_named(calendar, name)
    return None


def _next_weekday(calendar: Calendar, weekday: str, earliest: int) -> int:
    for ordinal in range(earliest, earliest + limits.SKIP_DAYS):
        if calendar.date(ordinal).weekday == weekday:
            return ordinal
    raise Refusal(f"No {weekday} comes within the limit of {limits.SKIP_DAYS:,} days.")


def _next_date(calendar: Calendar, typed: typed_dates.TypedDate, earliest: int) -> int:
    this_year = calendar.date(earliest).year
    if typed.year is None:
        for year in range(this_year, calendar.date(earliest + limits.SKIP_DAYS).year + 1):
            ordinal = calendar.ordinal(year, typed.month, typed.day or 0)
            if ordinal is not None and ordinal >= earliest:
                return ordinal
    return typed_dates.ordinal_in(calendar, typed, this_year)
