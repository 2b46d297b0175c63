"""How a calendar's dates are written."""

import re
import unicodedata
from functools import lru_cache

from aftermath.engine.calendars.calendar import Calendar, Date

SHORT_CELLS = 6


def plain_name(month: str) -> str:
    """`Thaw (the Waking)` is written Thaw."""
    return re.sub(r"(?<=\S)\s*\([^()]*\)$", "", month)


def day_and_month(calendar: Calendar, date: Date) -> str:
    """A feast of one day needs no number."""
    name = plain_name(date.month)
    return name if calendar.months[date.month] == 1 else f"{date.day} {name}"


def with_year(calendar: Calendar, date: Date) -> str:
    words = day_and_month(calendar, date)
    return f"{words}, {date.year}" if words[-1].isdecimal() else f"{words} {date.year}"


def in_full(calendar: Calendar, date: Date) -> str:
    """`Emberday, 14 Thaw 1203 AR`."""
    words = f"{with_year(calendar, date)} {calendar.era}".strip()
    return f"{date.weekday}, {words}" if date.weekday else words


def run(calendar: Calendar, first: Date, last: Date) -> str:
    """`2-4 Thaw`, or `28 Thaw to 3 Seed`."""
    if first == last:
        return day_and_month(calendar, first)
    if (first.year, first.month) == (last.year, last.month):
        return f"{first.day}-{day_and_month(calendar, last)}"
    spell = day_and_month if first.year == last.year else with_year
    return f"{spell(calendar, first)} to {spell(calendar, last)}"


def short(calendar: Calendar, date: Date) -> str:
    """`14 Tha`."""
    if calendar.months[date.month] == 1:
        return _clipped(_letters(date.month), SHORT_CELLS)
    month = _abbreviations(tuple(name for name, days in calendar.months.items() if days > 1))[date.month]
    return f"{date.day} {month}" if date.day < 100 else _clipped(f"{date.day}{month}", SHORT_CELLS)


def column(calendar: Calendar, date: Date) -> tuple[str, str]:
    """The weekday over the day of the month. A day with no weekday has its month there."""
    if date.weekday:
        return _abbreviations(calendar.week)[date.weekday], str(date.day)
    return _clipped(_letters(date.month), 3), "*" if calendar.months[date.month] == 1 else str(date.day)


@lru_cache(maxsize=16)
def _abbreviations(names: tuple[str, ...]) -> dict[str, str]:
    """Three cells for each name, and different ones wherever its letters allow."""
    found: dict[str, str] = {}
    for name in names:
        letters = _letters(name)
        if numbered := re.fullmatch(r"(\D)\D*(\d{1,2})", letters):
            letters = numbered[1] + numbered[2]
        tries = [_clipped(letters[:2] + letters[at:], 3) for at in range(2, max(3, len(letters)))]
        found[name] = next((each for each in tries if each not in found.values()), tries[0])
    return found


def _letters(name: str) -> str:
    return re.sub(r"(?i)^the |[\s'’.-]", "", plain_name(name)) or name


def _clipped(text: str, cells: int) -> str:
    for at, letter in enumerate(text):
        cells -= 2 if unicodedata.east_asian_width(letter) in "WF" else 1
        if cells < 0:
            return text[:at]
    return text
