"""A file's roll: what each throw of its dice would do, and how likely that is."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import add
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Term, spell_terms
from aftermath.engine.rolls.dice import Throw, throws
from aftermath.rules.from_file.effects import Ask, Run
from aftermath.rules.from_file.expressions import broken
from aftermath.rules.from_file.format import is_d66, read_dice
from aftermath.rules.from_file.sheet import Sheet

# The sum of the dice that count, or else each of the roll's `counts`.
Reading = tuple[int, ...]

# Past either, a roll shows no odds.
_MOST_READINGS = 1_000
_MOST_EFFECTS = 20_000


class Result(NamedTuple):
    name: str
    passes: bool
    run: Run


class Attempt:
    """One roll, by someone with this sheet."""

    def __init__(self, sheet: Sheet, ask: Ask) -> None:
        self.sheet, self.ask, self.roll = sheet, ask, sheet.book.rolls[ask.name]
        self.rule = f"rolls.{ask.name}"
        roll, before = self.roll, Run(sheet, ask.given)
        try:
            self.dice, self.is_d66 = read_dice(roll.dice(before)), is_d66(roll.dice(before))
        except ValueError as error:
            raise broken(self.rule, str(error).rstrip(".")) from None
        if roll.counts and (self.dice.keep > 1 or self.is_d66):
            raise broken(self.rule, "a roll with counts keeps one die or all, and is no d66")
        self.each_die = bool(roll.counts) or self.is_d66
        self.bonus = roll.bonus.number(before) if roll.bonus else 0
        self.target = roll.need.number(before) if roll.need else None
        self._worth = {
            face: tuple(each.number(Run(sheet, {**before.given, "face": face})) for each in roll.counts.values())
            for face in range(1, self.dice.sides + 1)
            if roll.counts
        }
        self._by_row: dict[tuple[int, bool], Run] = {}

    @property
    def working(self) -> str:
        bonus = spell_terms((Term("", self.bonus),)).rstrip() if self.bonus else ""
        counting = f", counting {next(iter(self.roll.counts)).replace('_', ' ')}," if self.roll.counts else ""
        against = "" if self.target is None else f" against {self.target}"
        return f"{'d66' if self.is_d66 else self.dice.label}{counting}{bonus}{against}".rstrip(",")

    def reading(self, throw: Throw) -> Reading:
        if self.is_d66:
            return (10 * throw.kept[0] + throw.kept[1],)
        return self._counted(throw.kept or (throw.natural,)) if self.roll.counts else (throw.natural,)

    def _counted(self, faces: Sequence[int]) -> Reading:
        return tuple(map(sum, zip(*(self._worth[face] for face in faces), strict=True)))

    @cached_property
    def ways(self) -> Mapping[Reading, int]:
        """Empty if there are too many."""
        if self.is_d66:
            return {(10 * tens + ones,): 1 for tens in range(1, 7) for ones in range(1, 7)}
        ways: Counter[Reading] = Counter()
        if not self.roll.counts or self.dice.keep:
            for throw, count in throws(self.dice, False).items():
                ways[self.reading(throw)] += count
            return ways
        ways[(0,) * len(self.roll.counts)] = 1
        for _ in range(self.dice.count):
            before, ways = ways, Counter()
            for worth, faces in Counter(self._worth.values()).items():
                for reading, count in before.items():
                    ways[tuple(map(add, reading, worth))] += count * faces
            if len(ways) > _MOST_READINGS:
                return {}
        return ways

    def result(self, reading: Reading, total: int | None = None) -> Result:
        """A `total` that no throw gives comes with a reading of 0."""
        roll, total = self.roll, reading[0] + self.bonus if total is None else total
        margin = 0 if self.target is None else self.target - total if roll.under else total - self.target
        run = Run(self.sheet, self.ask.given, self.rule)
        run.given |= {
            "roll": reading[0],
            "total": total,
            "margin": margin,
            **dict(zip(roll.counts, reading, strict=False)),
        }
        for name, expression in roll.let.items():
            run.given[name] = expression(run)
        row = run.row_for(roll.rows, total, has_ends=self.target is None)
        passes = row.passes if row and row.passes is not None else self.target is not None and margin >= 0
        name = run.label(row.name if row else None, ("a pass" if passes else "a failure") if roll.is_check else "")
        # Most rows do the same whatever the dice showed.
        if alike := self._by_row.get((id(row), passes)):
            return Result(name, passes, alike)
        run.read_dice = bool(roll.let or roll.counts)
        run.play(row.do if row else roll.pass_ if passes else roll.fail)
        run.play(roll.do)
        if not run.follow().read_dice:
            self._by_row[id(row), passes] = run
        return Result(name, passes, run)

    @cached_property
    def results(self) -> dict[Reading, Result]:
        """From the lowest up. Empty if they are too many, or if one of them can't be played."""
        results, effects = {}, 0
        try:
            for reading in sorted(self.ways):
                results[reading] = self.result(reading)
                effects += 1 + results[reading].run.effects
                if effects > _MOST_EFFECTS:
                    return {}
        except Refusal:
            return {}
        return results

    def chance(self, wanted: Callable[[Result], bool]) -> Fraction:
        found = (self.ways[reading] for reading, result in self.results.items() if wanted(result))
        return Fraction(sum(found), sum(self.ways.values()) or 1)

    @property
    def need(self) -> int | None:
        """What the dice must show, if every throw from there on passes."""
        passing = [reading[0] for reading, result in self.results.items() if result.passes]
        if self.each_die or not (self.roll.is_check and self.results):
            return None
        if len(passing) in (0, len(self.results)):
            return None if self.target is None else self.target - self.bonus
        if self.roll.under:
            return passing[-1] if len(passing) == passing[-1] - self.dice.lowest + 1 else None
        return passing[0] if len(passing) == self.dice.highest - passing[0] + 1 else None

    def ruled(self, passes: bool) -> Result:
        """The narrowest pass or failure that the dice allow, or else one by the narrowest margin."""
        if found := [reading for reading, result in self.results.items() if result.passes == passes]:
            inward = 1 if passes != self.roll.under else -1
            return self.results[min(found, key=lambda reading: (inward * reading[0], reading))]
        if self.target is None:
            raise Refusal("No throw gives that.", "Type the dice, or roll.")
        return self.totalled(self.target if passes else self.target + (1 if self.roll.under else -1))

    def totalled(self, total: int) -> Result:
        natural = total - self.bonus
        is_thrown = self.each_die or self.dice.lowest <= natural <= self.dice.highest
        return self.result((natural if is_thrown else 0,), total)


@lru_cache(maxsize=512)
def attempt(sheet: Sheet, ask: Ask) -> Attempt:
    return Attempt(sheet, ask)
