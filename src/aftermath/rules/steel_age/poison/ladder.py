"""The poison ladder as pure steps, and the exact chance that it ends in death."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from aftermath.engine.rolls.checks import FAIL, PASS, Check, Outcome, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.rules.steel_age.sheet import COMA, CURED, NOXIOUS

DEAD = COMA + 1
TREATED = Term("treatment", 2)


class Rung(NamedTuple):
    state: int
    coma_failures: int = 0


class Ladder(NamedTuple):
    """One poison's ladder, for one victim."""

    cm: int
    modifier: int
    max_state: int
    failures_to_die: int

    def check(self, title: str = "", treated: bool = False, outcomes: tuple[Outcome, ...] = (PASS, FAIL)) -> Check:
        modifier = Term("Toughness modifier", self.modifier)
        bonuses = (modifier, TREATED) if treated else (modifier,)
        return Check(title, Dice(2, 6), (Term("CM", self.cm),), bonuses, public="Toughness check", outcomes=outcomes)

    def after_tick(self, rung: Rung, passed: bool) -> Rung:
        if passed:
            return better(rung)
        if rung.state < COMA or not self.failures_to_die:
            return self.worse(rung)
        return Rung(DEAD) if rung.coma_failures + 1 >= self.failures_to_die else Rung(COMA, rung.coma_failures + 1)

    def worse(self, rung: Rung) -> Rung:
        return Rung(rung.state + 1) if rung.state < self.max_state else rung

    def chance(self, treated: bool = False) -> Fraction:
        return self.check(treated=treated).chance

    @property
    def is_endless(self) -> bool:
        """No untreated roll reaches the CM, and it can't kill."""
        return not (self.chance() or self.failures_to_die)


def better(rung: Rung) -> Rung:
    return Rung(rung.state - 1)


@lru_cache(maxsize=1024)
def chance_to_die(ladder: Ladder, rung: Rung, treated: bool = False) -> Fraction:
    """With no further help. `treated` is a +2 waiting for the next Tick."""
    if rung.state in (CURED, DEAD):
        return Fraction(rung.state == DEAD)
    if treated:
        chance = ladder.chance(treated)
        passed, failed = (chance_to_die(ladder, ladder.after_tick(rung, each)) for each in (True, False))
        return chance * passed + (1 - chance) * failed
    sinks = _dies_before_improving(ladder, rung)
    return sinks + (1 - sinks) * chance_to_die(ladder, better(rung))


def _dies_before_improving(ladder: Ladder, rung: Rung) -> Fraction:
    fails, worse = 1 - ladder.chance(), ladder.after_tick(rung, passed=False)
    if worse == rung:
        return Fraction(0)
    if rung.state == COMA:
        return fails ** max(1, ladder.failures_to_die - rung.coma_failures)
    # From the rung below they either die, or climb back to this one and are where they began.
    dies = fails * _dies_before_improving(ladder, worse)
    return dies / (1 - (fails - dies)) if dies else dies


def lethality(ladder: Ladder) -> Fraction:
    """The chance that one untreated exposure kills."""
    return (1 - ladder.chance()) * chance_to_die(ladder, Rung(NOXIOUS))
