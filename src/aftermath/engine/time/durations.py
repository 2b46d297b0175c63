"""Lengths of time as a GM says them: `90m`, `1d12h`, `2 hours`, `half an hour`, `1d4 rounds`."""

import re
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.rolls.formulas import Amount, Formula, Malformed
from aftermath.engine.text import NUMBER_WORDS
from aftermath.engine.time.clock import DAY, HOUR, MONTH, WEEK, YEAR

_ROUND = 0
_UNITS = {
    **dict.fromkeys(("r", "rd", "rds", "round", "rounds", "turn", "turns"), _ROUND),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days", "night", "nights"), DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), WEEK),
    **dict.fromkeys(("mo", "mos", "month", "months"), MONTH),
    **dict.fromkeys(("y", "year", "years"), YEAR),
}
_COUNTS: dict[str, int | Fraction] = {
    **dict.fromkeys(("half an", "half a", "half"), Fraction(1, 2)),
    **{word: number for number, word in enumerate(NUMBER_WORDS)},
    "an": 1,
    "a": 1,
}
_PART = re.compile(rf"(?:(\d{{1,9}}(?:\.\d{{1,3}})?) ?|({'|'.join(_COUNTS)}) )([a-z]+)(?:,? and |,? |)")
# `1d4h` is a day and four hours, so dice keep a space before any unit but rounds.
_ROLLED = re.compile(r"(\d*d\d+(?: ?[-+] ?\d+)?)(?: |(?=r))([a-z]+)")


class Length(NamedTuple):
    """A duration. One of the two is 0."""

    minutes: int = 0
    rounds: int = 0


class ByCalendar(int):
    """Minutes, or days, that were typed with years or months in them. As an int, those are 365 and 30 days.

    `amounts.worked_out` turns it into a plain number, by the campaign's calendar, before a rule sees it.
    """

    years: Fraction
    months: Fraction
    # How many minutes each one is.
    unit: int

    def __new__(cls, count: int, years: Fraction, months: Fraction, unit: int = 1) -> "ByCalendar":
        length = super().__new__(cls, count)
        length.years, length.months, length.unit = years, months, unit
        return length


def read(text: str) -> Length | None:
    """None unless the text is a whole number of minutes or of rounds, above 0."""
    typed = " ".join(text.casefold().split()).removeprefix("for ")
    if (rolled := _ROLLED.fullmatch(typed)) and rolled[2] in _UNITS:
        return _rolled(Formula(rolled[1]), _UNITS[rolled[2]])
    counts: defaultdict[int, Fraction] = defaultdict(Fraction)
    while typed:
        part = _PART.match(typed)
        if not part or part[3] not in _UNITS:
            return None
        counts[_UNITS[part[3]]] += Fraction(part[1]) if part[1] else _COUNTS[part[2]]
        typed = typed[part.end() :]
    minutes, rounds = sum((unit * count for unit, count in counts.items()), Fraction(0)), counts[_ROUND]
    if bool(minutes) == bool(rounds) or (minutes + rounds).denominator != 1:
        return None
    if counts[YEAR] or counts[MONTH]:
        return Length(ByCalendar(int(minutes), counts[YEAR], counts[MONTH]))
    return Length(int(minutes), int(rounds))


def _rolled(formula: Formula, unit: int) -> Length | None:
    try:
        if unit == _ROUND:
            return Length(rounds=Amount(formula, 1, limits.NUMBER))
        return Length(minutes=Amount(formula, 1, limits.SKIP_DAYS * DAY // unit, scale=unit))
    except Malformed:
        return None


def reach(words: list[str]) -> int:
    """How many of a line's words make up the duration that the first one begins. 0 if it begins none."""
    longest = min(len(words), 8)
    return next((count for count in range(longest, 0, -1) if read(" ".join(words[:count]))), 0)
