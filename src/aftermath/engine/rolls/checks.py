"""A check: dice and named terms against a difficulty."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from aftermath.engine.frozen import frozen
from aftermath.engine.rolls.dice import Dice, Throw, throws


class Term(NamedTuple):
    name: str
    value: int


def spell_terms(terms: tuple[Term, ...]) -> str:
    """` + 2 Healing - 1 dark`, to follow dice or a first term."""
    return "".join(f" {'-' if term.value < 0 else '+'} {abs(term.value)} {term.name}" for term in terms)


class Outcome(NamedTuple):
    """One named result of a check."""

    name: str
    passes: bool
    # The least margin that gives it. None for any.
    margin: int | None = None
    # For a natural, such as double ones: the throws that give it. A ruling never does.
    natural: Callable[[Throw], bool] | None = None
    kills: bool = False


PASS, FAIL = Outcome("pass", True, 0), Outcome("failure", False)
PASS_OR_DIE = (PASS, FAIL._replace(kills=True))


@frozen
class Result:
    """How a check went. `throw` is None for a ruling, or for a total that the dice alone do not explain."""

    outcome: Outcome
    # How far the total beat the difficulty. A ruling is 0 for a pass and -1 for a failure.
    margin: int
    # The arithmetic, for the log: `10 + 2 = 12 against 12`.
    working: str
    throw: Throw | None = None

    @property
    def passed(self) -> bool:
        return self.outcome.passes


@frozen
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
    # The first that fits is the result, so naturals come first, and the last fits anything.
    outcomes: tuple[Outcome, ...] = (PASS, FAIL)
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
        if self.dice and need <= self.dice.lowest and self._fails_naturally(self.dice.lowest):
            return self.dice.lowest + 1
        return need

    @property
    def odds(self) -> dict[Outcome, Fraction]:
        """The exact chance of each outcome. Empty while the dice are unknown."""
        if self.dice is None:
            return {}
        bonus, ways = self.bonus, dict.fromkeys(self.outcomes, 0)
        for throw, count in throws(self.dice, self.each_die).items():
            ways[self._outcome(self._margin(throw.natural + bonus), throw)] += count
        return {outcome: Fraction(count, sum(ways.values())) for outcome, count in ways.items()}

    @property
    def chance(self) -> Fraction:
        """To pass. It is 0 while the dice are unknown."""
        return sum((odds for each, odds in self.odds.items() if each.passes), Fraction(0))

    @property
    def chance_to_die(self) -> Fraction:
        odds = self.odds if self.can_kill else {}
        return sum((chance for each, chance in odds.items() if each.kills), Fraction(0))

    @property
    def can_kill(self) -> bool:
        return self.deadly or any(each.kills for each in self.outcomes)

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
        return Result(self._outcome(margin, throw), margin, f"{arithmetic} against {self.target}", throw)

    def totalled(self, total: int) -> Result:
        natural = total - self.bonus
        if self.dice and not self.by_total and self.dice.lowest <= natural <= self.dice.highest:
            return self.thrown(Throw(natural))
        margin = self._margin(total)
        return Result(self._outcome(margin), margin, f"a total of {total} against {self.target}")

    def ruled(self, passed: bool) -> Result:
        margin = 0 if passed else -1
        return Result(self._outcome(margin), margin, f"the GM's ruling, a {'pass' if passed else 'failure'}")

    def _outcome(self, margin: int, throw: Throw | None = None) -> Outcome:
        for each in self.outcomes:
            if (each.margin is None or margin >= each.margin) and (not each.natural or (throw and each.natural(throw))):
                return each
        raise LookupError(f"{self.title} has no outcome for a margin of {margin}")

    def _fails_naturally(self, natural: int) -> bool:
        return not self._outcome(0, Throw(natural)).passes

    def _margin(self, total: int) -> int:
        return self.target - total if self.under else total - self.target
