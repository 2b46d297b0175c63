"""A file's roll: what each throw of its dice would do, and how likely that is."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby, product
from operator import add
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice, Throw, throws
from aftermath.engine.text import listed, percent, sentence
from aftermath.rules.from_file.effects import Ask, Run
from aftermath.rules.from_file.expressions import broken
from aftermath.rules.from_file.format import Row
from aftermath.rules.from_file.parts import spelled
from aftermath.rules.from_file.sheet import Sheet
from aftermath.rules.from_file.values import D66, read_dice

# `roll`, and then each of the `counts`.
Reading = tuple[int, ...]

# Past either, a roll shows no odds.
_MOST_READINGS = 1_000
_MOST_EFFECTS = 20_000
_MOST_ROWS_TOLD = 8


class Result(NamedTuple):
    name: str
    passes: bool
    run: Run

    @property
    def told(self) -> str:
        return self.name if self.run.death is None else f"{self.name}, DIES".removeprefix(", ")


class Attempt:
    """One roll, by someone with this sheet."""

    def __init__(self, sheet: Sheet, ask: Ask) -> None:
        self.sheet, self.ask, self.roll = sheet, ask, sheet.book.rolls[ask.name]
        roll, before = self.roll, Run(sheet, ask.given)
        try:
            self.written = dice = read_dice(roll.dice(before))
        except ValueError as error:
            raise broken(roll.where, error) from None
        if roll.counts and dice is D66:
            raise broken(roll.where, "a d66 can have no counts")
        # Those that are thrown. Counts see every die, kept or not.
        self.dice = Dice(dice.count, dice.sides) if roll.counts else dice
        self.each_die = bool(roll.counts) or dice is D66
        # Its first count is `roll`.
        self.is_counted = bool(roll.counts) and not dice.keep
        self.bonus = roll.bonus.number(before) if roll.bonus else 0
        self.target = roll.need.number(before) if roll.need else None
        self._worth = {
            face: [each.number(Run(sheet, {**before.given, "face": face})) for each in roll.counts.values()]
            for face in range(1, dice.sides + 1)
        }
        self._by_row: dict[tuple[Row | None, bool], Run] = {}

    def working(self, throw: Throw | None = None) -> str:
        """`1d20 + 3 against 10`, or once it is thrown, `12 + 3 = 15 against 10`."""
        shown = "d66" if self.written is D66 else self.written.label
        shown += f" (counting {spelled(next(iter(self.roll.counts)))})" if self.is_counted else ""
        added = f" {'-' if self.bonus < 0 else '+'} {abs(self.bonus)}" if self.bonus else ""
        if throw:
            roll, *counts = self.reading(throw)
            counted = ", ".join(map("{} {}".format, self.roll.counts, counts))
            shown = f"{' '.join(map(str, throw.kept))} ({counted})" if counts else str(roll)
            added += f" = {roll + self.bonus}" if added else ""
        return shown + added + ("" if self.target is None else f" against {self.target}")

    def reading(self, throw: Throw) -> Reading:
        faces = throw.kept or (throw.natural,)
        if self.written is D66:
            return (10 * faces[0] + faces[1],)
        if not self.roll.counts:
            return (throw.natural,)
        return self._read(faces, tuple(map(sum, zip(*map(self._worth.__getitem__, faces), strict=True))))

    def _read(self, faces: tuple[int, ...], counts: Reading) -> Reading:
        return counts[0] if self.is_counted else self.written.showing(faces).natural, *counts

    @cached_property
    def ways(self) -> Mapping[Reading, int]:
        """Empty if there are too many."""
        dice = self.written
        if dice is D66:
            return {(10 * tens + ones,): 1 for tens in range(1, 7) for ones in range(1, 7)}
        if not self.roll.counts:
            return {(throw.natural,): count for throw, count in throws(dice, False).items()}
        # By the faces that are kept so far, and the counts.
        partial: Counter[tuple[Reading, Reading]] = Counter({((), (0,) * len(self.roll.counts)): 1})
        for _ in range(dice.count):
            before, partial = partial, Counter()
            for ((kept, counts), count), (face, worth) in product(before.items(), self._worth.items()):
                best = sorted((*kept, face), reverse=not dice.worst)[: dice.keep]
                partial[tuple(best), tuple(map(add, counts, worth))] += count
            if len(partial) > _MOST_READINGS:
                return {}
        ways: Counter[Reading] = Counter()
        for (kept, counts), count in partial.items():
            ways[self._read(kept, counts)] += count
        return ways

    def result(self, reading: Reading, total: int | None = None) -> Result:
        """A `total` that no throw gives comes with a reading of 0."""
        roll, total = self.roll, reading[0] + self.bonus if total is None else total
        margin = 0 if self.target is None else self.target - total if roll.under else total - self.target
        run = Run(self.sheet, self.ask.given)
        run.given.update(zip(roll.counts, reading[1:], strict=False), roll=reading[0], total=total, margin=margin)
        for name, expression in roll.let.items():
            run.given[name] = expression(run)
        row = run.row_for(roll.rows, total, has_ends=self.target is None)
        passes = row.passes if row and row.passes is not None else self.target is not None and margin >= 0
        name = run.label(row.name if row else None, ("a pass" if passes else "a failure") if roll.is_check else "")
        # Most rows do the same whatever the dice showed.
        if alike := self._by_row.get((row, passes)):
            return Result(name, passes, alike)
        run.read_dice = bool(roll.let or roll.counts)
        if not run.through(row.do if row else roll.pass_ if passes else roll.fail, roll.do).read_dice:
            self._by_row[row, passes] = run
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

    @cached_property
    def odds(self) -> dict[Reading, Fraction]:
        every_way = sum(self.ways.values())
        return {reading: Fraction(count, every_way) for reading, count in self.ways.items()}

    def chance(self, wanted: Callable[[Result], bool]) -> Fraction:
        return Fraction(sum(self.odds[reading] for reading, result in self.results.items() if wanted(result)))

    @property
    def merit(self) -> tuple[Fraction, Fraction]:
        """To compare two helpers: the chance to pass, and then the better total."""
        mean = Fraction(self.bonus + sum(reading[0] * chance for reading, chance in self.odds.items()))
        return self.chance(lambda result: result.passes), -mean if self.roll.under else mean

    @property
    def faces(self) -> str:
        """What each throw does: `1: two failures (5%). 2-9: a failure (40%).`"""
        alike: dict[tuple[int, str], list[Reading]] = {}
        for place, (name, group) in enumerate(groupby(self.results, lambda each: self.results[each].told)):
            alike.setdefault((0 if self.roll.counts else place, name), []).extend(group)
        told = []
        for (_, name), readings in alike.items():
            if name:
                span = "-".join(dict.fromkeys((str(readings[0][0]), str(readings[-1][0]))))
                chance = percent(Fraction(sum(map(self.odds.__getitem__, readings))))
                told.append(f"{sentence(name) if self.roll.counts else f'{span}: {name}'} ({chance}).")
        return " ".join(told) if len(told) <= _MOST_ROWS_TOLD else ""

    @property
    def need(self) -> int | None:
        """What the dice must show, if every throw from there on passes."""
        passing = [reading[0] for reading, result in self.results.items() if result.passes]
        if self.each_die or not (self.roll.is_check and self.results):
            return None
        if len(passing) in (0, len(self.results)):
            return None if self.target is None else self.target - self.bonus
        edge, end = (passing[-1], self.dice.lowest) if self.roll.under else (passing[0], self.dice.highest)
        return edge if len(passing) == abs(end - edge) + 1 else None

    def ruled(self, passes: bool) -> Result:
        """The narrowest pass or failure that the dice allow, or else one by the narrowest margin."""
        if found := [reading for reading, result in self.results.items() if result.passes == passes]:
            inward = 1 if passes != self.roll.under else -1
            return self.results[min(found, key=lambda reading: inward * reading[0])]
        if self.target is None:
            raise Refusal("No throw gives that.", "Type the dice, or roll.")
        return self.totalled(self.target if passes else self.target + (1 if self.roll.under else -1))

    def totalled(self, total: int) -> Result:
        natural = total - self.bonus
        is_thrown = self.each_die or self.dice.lowest <= natural <= self.dice.highest
        return self.result((natural if is_thrown else 0,), total)

    def counted(self, counts: list[int]) -> Result:
        """From its counts alone, in their order."""
        if len(counts) != len(self.roll.counts) or (self.ways and (counts[0], *counts) not in self.ways):
            raise Refusal(f"{self.dice} can't give that.", f"After =, type how many {listed(self.roll.counts)}.")
        return self.result((counts[0], *counts))


@lru_cache(maxsize=512)
def attempt(sheet: Sheet, ask: Ask) -> Attempt:
    return Attempt(sheet, ask)
