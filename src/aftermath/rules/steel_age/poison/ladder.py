"""The poison ladder as pure steps, and the exact chance that it ends in death."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from aftermath.engine.rolls.checks import Check, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.rules.steel_age.sheet import COMA, CURED, NOXIOUS

DEAD = COMA + 1
TREATED = Term("treatment", 2)


class Rung(NamedTuple):
    state: int
    coma_failures: int = 0


class Course(NamedTuple):
    """All that decides how a sickness runs in one body."""

    cm: int
    modifier: int
    max_state: int
    failures_to_die: int

    def check(self, title: str = "", treated: bool = False, deadly: bool = False, public: str | None = None) -> Check:
        modifier = Term("Toughness modifier", self.modifier)
        bonuses = (modifier, TREATED) if treated else (modifier,)
        return Check(title, Dice(2, 6), (Term("CM", self.cm),), bonuses, deadly=deadly, public=public)

    def after_tick(self, rung: Rung, passed: bool) -> Rung:
        if passed:
            return better(rung)
        if rung.state < COMA or not self.failures_to_die:
            return self.worse(rung)
        return Rung(DEAD) if rung.coma_failures + 1 >= self.failures_to_die else Rung(COMA, rung.coma_failures + 1)

    def worse(self, rung: Rung) -> Rung:
        return Rung(rung.state + 1) if rung.state < self.max_state else rung

    def chance(self, treated: bool = False) -> Fraction:
        return self.check(treated=treated).chance or Fraction(0)


def better(rung: Rung) -> Rung:
    return Rung(rung.state - 1)


class Prognosis(NamedTuple):
    death: Fraction
    # Neither cured nor dead: no roll can reach the CM, and it can't kill.
    endless: bool


@lru_cache(maxsize=1024)
def prognosis(course: Course, rung: Rung, treated: bool = False) -> Prognosis:
    """How it ends with no further help. `treated` is a +2 waiting for the next Tick."""
    import icepool

    def tick(state: int, failures: int, bonus: bool) -> object:
        if state in (CURED, DEAD):
            return state, failures, bonus
        chance = course.chance(bonus)
        outcomes = [(*course.after_tick(Rung(state, failures), passed), False) for passed in (True, False)]
        return icepool.Die(outcomes, times=[chance.numerator, chance.denominator - chance.numerator])

    # One starting state: icepool drops starting outcomes that are already final.
    ends = icepool.Die([(*rung, treated)]).map(tick, star=True, repeat="inf")
    ways = [(end[0], count) for end, count in ends.items() if count]
    deaths = sum(count for state, count in ways if state == DEAD)
    return Prognosis(Fraction(deaths, ends.denominator()), any(state not in (CURED, DEAD) for state, _ in ways))


def lethality(course: Course) -> Fraction:
    """The chance that one untreated exposure kills."""
    return (1 - course.chance()) * prognosis(course, Rung(NOXIOUS)).death
