"""Dice: thrown by the tracker or read off the table, and their exact odds."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from random import Random
from typing import NamedTuple

from aftermath.engine.refusal import Refusal


class Throw(NamedTuple):
    """`natural` is the sum of the dice that count. `kept` holds their faces, and is empty if only a sum was given."""

    natural: int
    kept: tuple[int, ...] = ()


class Purpose(NamedTuple):
    """What tells a roll from its roller's others of that kind."""

    # Whom it is for, and the thing that it is about: see `Owed`.
    whom: int | None = None
    subject: str = ""
    # The item, owed since an earlier step, that it settles or follows from.
    origin: int = 0
    # When it was thrown.
    minute: int = 0


class Thrown(NamedTuple):
    """The tracker's own dice: whose, for what kind of roll, which dice, and their faces."""

    who: int | None
    kind: str
    dice: str
    kept: tuple[int, ...]
    # A step does not keep this, since playing it again gives it.
    purpose: Purpose | None = None


# Dice that belong to the line that names them, and to no rule.
FREE_ROLL, AMOUNT = "free", "amount"


@dataclass(frozen=True, slots=True)
class Dice:
    """`count` dice, of which the best (or `worst`) `keep` are summed. A `keep` of 0 keeps them all."""

    count: int
    sides: int
    keep: int = 0
    worst: bool = False

    @classmethod
    def spelled(cls, text: str) -> "Dice | None":
        """`2d10` or `d6`. None for anything else, and for dice that can't be thrown."""
        found = re.fullmatch(r"(\d*)d(\d+)", text)
        dice = cls(int(found[1] or 1), int(found[2])) if found else None
        return dice if dice and dice.count > 0 and dice.sides > 1 else None

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def label(self) -> str:
        return f"{self} ({'worst' if self.worst else 'best'} {self.keep})" if self.lowest < self.count else str(self)

    @property
    def lowest(self) -> int:
        return self.keep or self.count

    @property
    def highest(self) -> int:
        return self.lowest * self.sides

    def showing(self, faces: Sequence[int]) -> Throw:
        kept = faces if self.lowest == self.count else sorted(faces, reverse=not self.worst)[: self.keep]
        return Throw(sum(kept), tuple(kept))

    def throw(self, source: Random) -> Throw:
        return self.showing([source.randint(1, self.sides) for _ in range(self.count)])

    def read(self, numbers: Sequence[int]) -> Throw:
        """What the GM typed: each die, or the sum of those that count."""
        if len(numbers) == self.count:
            # A d10 shows its 10 as 0.
            numbers = [face or self.sides for face in numbers] if self.sides in (10, 1000) else numbers
            if wrong := [face for face in numbers if not 1 <= face <= self.sides]:
                raise Refusal(f"A d{self.sides} can't show {wrong[0]}.", f"Type 1 to {self.sides}.")
            return self.showing(numbers)
        if len(numbers) != 1:
            raise Refusal(f"The roll is {self.label}, and that is {len(numbers)} dice.", "Type each die, or their sum.")
        if not self.lowest <= numbers[0] <= self.highest:
            raise Refusal(f"{self.label} can't show {numbers[0]}.", f"Type {self.lowest} to {self.highest}.")
        return Throw(numbers[0])

    def chance(self, wanted: Callable[[int], bool]) -> Fraction:
        """The exact chance that the natural sum is one that `wanted` accepts."""
        ways = _ways(self)
        return Fraction(sum(count for natural, count in ways.items() if wanted(natural)), sum(ways.values()))


@cache
def throws(dice: Dice, each_die: bool) -> Mapping[Throw, int]:
    """In how many ways each sum comes up, or with `each_die`, each set of the faces that count."""
    if not each_die:
        return {Throw(natural): count for natural, count in _ways(dice).items()}
    ways: Counter[Throw] = Counter()
    for faces in combinations_with_replacement(range(1, dice.sides + 1), dice.count):
        ways[dice.showing(faces)] += factorial(dice.count) // prod(map(factorial, Counter(faces).values()))
    return ways


@cache
def _ways(dice: Dice) -> Mapping[int, int]:
    """In how many ways each natural sum comes up. Loading a library for this would hold up the first odds shown."""
    if dice.lowest < dice.count:
        return _ways_keeping_some(dice)
    ways = Counter({0: 1})
    for _ in range(dice.count):
        before, ways = ways, Counter()
        for total, count in before.items():
            for face in range(1, dice.sides + 1):
                ways[total + face] += count
    return ways


def _ways_keeping_some(dice: Dice) -> Mapping[int, int]:
    """Deal the faces out, the most wanted first, to however many of the dice that are left show each."""
    faces = range(1, dice.sides + 1) if dice.worst else range(dice.sides, 0, -1)
    # By how many dice have been dealt a face, and the sum of those among them that count.
    ways = Counter({(0, 0): 1})
    for face in faces:
        before, ways = ways, Counter()
        for (dealt, total), count in before.items():
            for showing in range(dice.count - dealt + 1):
                counted = max(0, min(showing, dice.keep - dealt))
                ways[dealt + showing, total + counted * face] += count * comb(dice.count - dealt, showing)
    return {total: count for (dealt, total), count in ways.items() if dealt == dice.count}
