"""A check: dice and named terms against a difficulty."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from aftermath.engine.rolls.dice import Dice, Throw


class Term(NamedTuple):
    name: str
    value: int


def spell_terms(terms: tuple[Term, ...]) -> str:
    """` + 2 Healing - 1 dark`, to follow dice or a first term."""
    return "".join(f" {'-' if term.value < 0 else '+'} {abs(term.value)} {term.name}" for term in terms)


@dataclass(frozen=True, slots=True)
class Result:
    """How a check went. `throw` is None for a ruling, or for a total that the dice alone do not explain."""

    passed: bool
    # How far the total beat the difficulty. A ruling is 0 for a pass and -1 for a failure.
    margin: int
    # The arithmetic, for the log: `10 + 2 = 12 against 12`.
    working: str
    throw: Throw | None = None


@dataclass(frozen=True, slots=True)
class Check:
    """Passed by a total of at least the difficulty's sum, or at most that if `under`."""

    title: str
    # None while the table has not said what it rolls.
    dice: Dice | None
    # The first term is the base, as in `Term("CM", 10)`.
    difficulty: tuple[Term, ...]
    bonuses: tuple[Term, ...] = ()
    under: bool = False
    deadly: bool = False
    # What the players' view calls it. It must name nobody and no secret; None keeps it off that view.
    public: str | None = None
    note: str = ""
    # A natural sum that fails whatever the total.
    fumble: int | None = None
    # The faces matter, so their sum is no answer.
    each_die: bool = False
    # One bare number is the final total, and `need` is the difficulty.
    by_total: bool = False

    @property
    def target(self) -> int:
        return sum(term.value for term in self.difficulty)

    @property
    def bonus(self) -> int:
        return sum(term.value for term in self.bonuses)

    @property
    def need(self) -> int:
        if self.by_total:
            return self.target
        need = self.target - self.bonus
        return need if self.fumble is None else max(need, self.fumble + 1)

    @property
    def chance(self) -> Fraction | None:
        if self.dice is None:
            return None
        bonus = self.bonus
        return self.dice.chance(lambda natural: natural != self.fumble and self._margin(natural + bonus) >= 0)

    @property
    def working(self) -> str:
        base, *rest = self.difficulty
        against = f"{base.name} {base.value}{spell_terms(tuple(rest))}"
        return f"{self.dice.label if self.dice else 'roll'}{spell_terms(self.bonuses)} against {against}"

    def thrown(self, throw: Throw) -> Result:
        bonus = self.bonus
        total = throw.natural + bonus
        margin = self._margin(total)
        arithmetic = f"{throw.natural} {'-' if bonus < 0 else '+'} {abs(bonus)} = {total}" if bonus else str(total)
        passed = margin >= 0 and throw.natural != self.fumble
        return Result(passed, margin, f"{arithmetic} against {self.target}", throw)

    def totalled(self, total: int) -> Result:
        natural = total - self.bonus
        if self.dice and not self.by_total and self.dice.lowest <= natural <= self.dice.highest:
            return self.thrown(Throw(natural))
        margin = self._margin(total)
        return Result(margin >= 0, margin, f"a total of {total} against {self.target}")

    def ruled(self, passed: bool) -> Result:
        return Result(passed, 0 if passed else -1, f"the GM's ruling, a {'pass' if passed else 'failure'}")

    def _margin(self, total: int) -> int:
        return self.target - total if self.under else total - self.target
