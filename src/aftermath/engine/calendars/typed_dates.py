"""Dates as a GM types them: `14 Thaw 1203`, `the 14th of th`, `Thaw 14, 1203 AR`, `1203-02-14`, or a feast alone."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.calendars.calendar import Calendar
from aftermath.engine.calendars.spelling import plain_name
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import did_you_mean, excerpt, fold, listed, plural

_NUMBER = re.compile(r"(-?[0-9]{1,9})(?:st|nd|rd|th)?\.?")
_ISO = re.compile(r"(-?[0-9]{3,9})[-/]([0-9]{1,2})[-/]([0-9]{1,3})")
_FILLERS = ("the", "of", "day", "in", "year", "on")
_MOST_WORDS = 24


class TypedDate(NamedTuple):
    month: str
    day: int | None = None
    year: int | None = None
    weekday: str | None = None


def read(calendar: Calendar, text: str) -> TypedDate:
    words = _without_era(calendar, text.casefold().replace(",", " ").split()[:_MOST_WORDS])
    if iso := _ISO.fullmatch(" ".join(words)):
        return TypedDate(_numbered_month(calendar, int(iso[2])), int(iso[3]), int(iso[1]))
    # A month's whole name counts before the beginning of one.
    for whole in (True, False):
        for weekday, rest in _weekday_splits(calendar, words):
            if typed := _date_in(calendar, rest, whole):
                return typed._replace(weekday=weekday)
    raise _unreadable(calendar, text, words)


def ordinal_in(calendar: Calendar, typed: TypedDate, year: int) -> int:
    """Of the date, in this year unless it names its own."""
    if abs(typed.year or 0) > limits.LAST_YEAR:
        raise Refusal(f"The year {typed.year} is past the limit of {limits.LAST_YEAR:,}.")
    year = year if typed.year is None else typed.year
    month, days = plain_name(typed.month), calendar.days_in(year, typed.month)
    if not days:
        raise Refusal(f"The year {year} has no {month}.", "Give a year that has.")
    if typed.day is None and calendar.months[typed.month] > 1:
        raise Refusal(f"{month} has {plural(days, 'day')}.", f"Say which, as in 1 {month}.")
    ordinal = calendar.ordinal(year, typed.month, 1 if typed.day is None else typed.day)
    if ordinal is None:
        raise Refusal(f"There is no {typed.day} {month} in {year}: it has {plural(days, 'day')}.")
    return ordinal


def weekday_named(calendar: Calendar, text: str) -> str:
    if not calendar.week:
        raise Refusal(f"{calendar.name} has no week, and so no weekdays.")
    found = named(calendar.week, text, whole=True) or named(calendar.week, text)
    if len(found) != 1:
        raise Refusal(f"{excerpt(text)} is not one weekday.", f"Choose {listed(found or calendar.week, 'or')}.")
    return found[0]


def with_weekday(calendar: Calendar, ordinal: int, text: str) -> Calendar:
    """The calendar in which this day is the weekday typed."""
    weekday, date = weekday_named(calendar, text), calendar.date(ordinal)
    if date.weekday is None:
        raise Refusal(f"That day of {plain_name(date.month)} is outside the week.", "Give the weekday of another day.")
    return calendar.turned(ordinal, weekday)


def named(names: Iterable[str], text: str, whole: bool = False) -> list[str]:
    """The names that the text spells or, unless it must be `whole`, begins."""
    key = name_key(text)
    found = []
    for name in names:
        spellings = name_key(name), name_key(plain_name(name))
        if key in spellings or (not whole and key[:1].isalpha() and spellings[0].startswith(key)):
            found.append(name)
    return found


def name_key(name: str) -> str:
    return re.sub(r"[.,'‘-]", "", fold(re.sub(r"(?i)^the ", "", name)))


def _without_era(calendar: Calendar, words: list[str]) -> list[str]:
    eras = (name_key(calendar.era),) if calendar.era else ("ad", "ce")
    for at in range(1, len(words) + 1):
        year = re.fullmatch(r"(.*[0-9])(\D*)", words[at - 1])
        if year and name_key(year[2] + "".join(words[at:])) in eras:
            return [*words[: at - 1], year[1]]
    return words


def _weekday_splits(calendar: Calendar, words: list[str]) -> Iterator[tuple[str | None, list[str]]]:
    yield None, words
    for at in range(1, len(words)):
        name = " ".join(words[:at])
        found = named(calendar.week, name, whole=True) or named(calendar.week, name)
        if len(found) == 1:
            yield found[0], words[at:]


def _date_in(calendar: Calendar, words: list[str], whole: bool) -> TypedDate | None:
    """Any run of the words may be the month, since a name can hold numbers. The longest is tried first."""
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            before, after = _numbers(words[:start]), _numbers(words[start + length :])
            name = " ".join(words[start : start + length])
            if before is None or after is None or len(before) > 1 or len(before + after) > 2:
                continue
            found = [] if name in _FILLERS and len(words) > 2 else named(calendar.months, name, whole)
            if len(found) > 1:
                raise Refusal(f"{excerpt(name)} could be {listed(found, 'or')}.", "Type more of it.")
            if found:
                return _placed(calendar, found[0], before, after)
    return None


def _placed(calendar: Calendar, month: str, before: list[int], after: list[int]) -> TypedDate:
    numbers = before + after
    if len(numbers) == 2:
        return TypedDate(month, numbers[0], numbers[1])
    days = calendar.months[month]
    # In `Thaw 31` the number is a slip for a day, and not a year.
    if after and (after[0] != 1 if days == 1 else after[0] > max(days, 99)):
        return TypedDate(month, year=after[0])
    return TypedDate(month, numbers[0] if numbers else None)


def _numbers(words: list[str]) -> list[int] | None:
    found = [_NUMBER.fullmatch(word) for word in words if word not in _FILLERS]
    return [int(each[1]) for each in found if each] if all(found) else None


def _numbered_month(calendar: Calendar, number: int) -> str:
    months = [month for month in calendar.months if month not in calendar.feasts]
    if not 1 <= number <= len(months):
        raise Refusal(f"There is no month {number}: {calendar.name} has {plural(len(months), 'month')}.")
    return months[number - 1]


def _unreadable(calendar: Calendar, text: str, words: list[str]) -> Refusal:
    months = [plain_name(month) for month in calendar.months]
    name = " ".join(word for word in words if word not in _FILLERS and not re.match(r"-?\d", word))
    if name and not any(named(calendar.months, word) for word in name.split()):
        hint = did_you_mean(name, months) or f" Choose {listed(months, 'or', most=20)}."
        return Refusal(f"{calendar.name} has no month {excerpt(name)}.{hint}")
    example = plain_name(max(calendar.months, key=lambda month: calendar.months[month] > 1))
    return Refusal(f"{excerpt(text)} is not a date.", f"Type the day, the month and any year, as in 1 {example} 1203.")
