"""Which years are leap years, and how many of them come before a year.

A rule is terms joined by commas. `4` votes for every fourth year, `!100` votes against every hundredth, and `4+1` is
for the year after each fourth. A year is a leap year if more vote for it than against.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal

GREGORIAN = "4,!100,400"
_MOST_TERMS = 8


class Term(NamedTuple):
    every: int
    against: bool = False
    offset: int = 0


class Cycle(NamedTuple):
    """A rule repeats after `length` years, and picks these `years` out of each repeat."""

    length: int
    years: tuple[int, ...]

    def before(self, year: int) -> int:
        """How many there are from year 0 up to this one."""
        repeats, rest = divmod(year, self.length)
        return repeats * len(self.years) + bisect_left(self.years, rest)

    def holds(self, year: int) -> bool:
        return self.before(year + 1) > self.before(year)


def read(text: str, offset: int = 0) -> str:
    """A rule from `4, !100, 400`, counted from the year `offset`. A term marked with `+` is counted from year 0."""
    terms = []
    for word in text.replace(" ", "").split(","):
        found = re.fullmatch(r"([!+]{0,2})([0-9]{1,6})", word)
        if not found or not int(found[2]):
            raise Refusal('Give the years between leap years, such as 4, or a rule such as "4, !100, 400".')
        terms.append(Term(int(found[2]), "!" in found[1], 0 if "+" in found[1] else offset))
    if len(terms) > _MOST_TERMS or math.lcm(*(term.every for term in terms)) > limits.LEAP_CYCLE:
        raise Refusal(f"It is past the limit of {_MOST_TERMS} terms that repeat within {limits.LEAP_CYCLE:,} years.")
    return _spell(terms)


def opposite(rule: str) -> str:
    """The rule for all the other years."""
    return _spell([Term(1), *(term._replace(against=not term.against) for term in _terms(rule))])


@lru_cache(maxsize=64)
def cycle(rule: str) -> Cycle:
    """No rule at all picks every year."""
    terms = _terms(rule or "1")
    length = math.lcm(*(term.every for term in terms))
    votes = [0] * length
    for term in terms:
        for year in range(term.offset, length, term.every):
            votes[year] += -1 if term.against else 1
    return Cycle(length, tuple(year for year, vote in enumerate(votes) if vote > 0))


def _terms(rule: str) -> list[Term]:
    found = re.findall(r"(!?)(\d+)(?:\+(\d+))?", rule)
    return [Term(int(every), bool(against), int(offset or 0)) for against, every, offset in found]


def _spell(terms: Iterable[Term]) -> str:
    words = []
    for every, against, offset in terms:
        word = f"!{every}" if against else str(every)
        words.append(f"{word}+{offset % every}" if offset % every else word)
    return ",".join(words)
