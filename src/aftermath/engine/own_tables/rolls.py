"""A table's dice, and the totals that pick each of its rows, as books print them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby, product
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.declare.values import CheckDice, Value
from aftermath.engine.prepared import options
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import excerpt, listed

# Further than any row's number. `11+` runs up to it.
_OPEN = 100_000
_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
_SIGNS = str.maketrans("‐‑‒–—−", "------", " %")
_NUMBER = r"([-+]?\d{1,4})"
_BETWEEN = re.compile(rf"{_NUMBER}(?:(?:-|to|\.\.){_NUMBER})?")
_OR_MORE = re.compile(rf"{_NUMBER}(?:\+|(?:or|and)(?:more|higher|above|over|up))|(>=?|≥){_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER}(?:-|(?:or|and)(?:less|lower|below|under))|(<=?|≤){_NUMBER}")

# The first and the last total of a run.
Run = tuple[int, int]


class TableDice(NamedTuple):
    dice: Dice
    plus: int = 0
    # Each die is one digit of the total: a d66 is two d6, read as tens and ones.
    as_digits: bool = False
    # Dice of another kind, which are added: the d12 of d8+d12.
    second: Dice | None = None

    def __str__(self) -> str:
        dice = f"d{str(self.dice.sides) * self.dice.count}" if self.as_digits else str(self.dice)
        dice += f"+{self.second}" if self.second else ""
        return f"{dice}{self.plus:+}" if self.plus else dice

    def total(self, faces: Sequence[int]) -> int:
        return self.plus + (int("".join(map(str, faces))) if self.as_digits else sum(faces))

    @property
    def totals(self) -> Sequence[int]:
        if self.as_digits:
            return list(map(self.total, product(range(1, self.dice.sides + 1), repeat=self.dice.count)))
        second = self.second or Dice(0, 0)
        return range(self.dice.lowest + second.lowest + self.plus, self.dice.highest + second.highest + self.plus + 1)


class DiceOfATable(Value[TableDice]):
    wanted = "dice of one or two kinds, such as d20, 2d6+1, d8+d12 or d66"

    def read(self, text: str) -> TableDice:
        found = re.fullmatch(
            r"(\d{0,4})d(\d{1,4})(?:\+(\d{0,4}d\d{1,4}))?([-+]\d{1,3})?",
            text.casefold().replace("%", "100").translate(_SIGNS),
        )
        if not found:
            raise self.refuse(text)
        count, sides, plus = int(found[1] or 1), found[2], int(found[4] or 0)
        second = CheckDice().read(found[3]) if found[3] else None
        if not (found[1] or second) and re.fullmatch(r"([468])\1\1?", sides):
            return TableDice(Dice(len(sides), int(sides[0])), plus, as_digits=True)
        is_one_die = count == 1 and 0 < int(sides) <= limits.TABLE_ROWS
        return TableDice(
            Dice(1, int(sides)) if is_one_die else CheckDice().read(f"{count}d{sides}"), plus, second=second
        )


def read(text: str) -> list[Run]:
    """`3`, `1-3`, `1, 4`, `11+` or `≤2`, as written: `91-00` runs backwards."""
    return [_run(part) for part in re.split(r"[,/]| or (?=\d)", text.casefold())]


def _run(text: str) -> Run:
    plain = re.sub(r"^(\d+-)-|\.0?$", r"\1", text.translate(_SIGNS))
    if found := _BETWEEN.fullmatch(plain):
        return int(found[1]), int(found[2] or found[1])
    if found := _OR_MORE.fullmatch(plain):
        return int(found[1] or found[3]) + (found[2] == ">"), _OPEN
    if found := _OR_LESS.fullmatch(plain):
        return -_OPEN, int(found[1] or found[3]) - (found[2] == "<")
    is_date = re.fullmatch(r"\d+-[a-z]{3}|[a-z]{3}-\d+", plain)
    why = "is a date, which a spreadsheet makes of a range in a column that is not text" if is_date else "is no roll"
    raise Refusal(f'{excerpt(text)} {why}. Write it as 3, "1-3" or "11+".')


def dice_for(rows: list[list[Run]], written: TableDice | None) -> TableDice:
    """Those that the rows must mean, if none are `written`. A `1d66` with no row for 1 is a d66."""
    ends = {end for runs in rows for run in runs for end in run}
    if written:
        return written if 1 in ends else DiceOfATable().read(re.sub("^1d", "d", str(written)))
    named = {end for end in ends if abs(end) != _OPEN}
    low, high = min(named), max(named)
    if low == 0 and -_OPEN not in ends:
        low, high = 1, 10 ** len(str(high)) if str(high).startswith("9") or high > 10 else 0
    if (low, high) == (11, 66):
        return TableDice(Dice(2, 6), as_digits=True)
    is_common = low > 0 and high / low in _COMMON_SIDES and low <= limits.CHECK_DICE
    # `8+` does not say where the dice end, unless at the top of the usual ones.
    if (is_common or (low == 1 and 0 < high <= limits.TABLE_ROWS)) and (named == ends or high in (12, 20, 100)):
        return TableDice(Dice(low, high // low))
    raise Refusal("Its rows do not show which dice it takes.", "Name them, as in 2d6.")


def totals(dice: TableDice, rows: list[list[Run]]) -> list[list[int]]:
    """Each row's. Rows may lie past the dice, for a modifier to reach. Refuses with every gap and overlap."""
    shown = dice.totals
    top = shown[-1]
    if str(dice) in ("1d10", "1d100", "1d1000") and not any(max(run) >= top for runs in rows for run in runs):
        rows = [[each for run in runs for each in _with_zero_as(top, run)] for runs in rows]
    runs = sorted(run for runs in rows for run in runs)
    if backwards := [f"{first}-{last}" for first, last in runs if first > last]:
        raise Refusal(f"{listed(backwards)} runs backwards.", "Put the lower number first.")
    # The end rows count for whatever lies beyond them.
    low, high = min(shown[0], *(last for _, last in runs)), max(top, runs[-1][0])
    wanted = sorted({*range(low, shown[0]), *shown, *range(top + 1, high + 1)})
    if dice.as_digits:
        wanted = [total for total in wanted if 0 < (total - dice.plus) % 10 <= dice.dice.sides]
    # Runs are counted by their ends, since a thousand wide ones may overlap.
    depths = [0] * (len(wanted) + 1)
    places = [[(bisect_left(wanted, first), bisect_right(wanted, last)) for first, last in runs] for runs in rows]
    mistakes = []
    for number, within in enumerate(places, 1):
        for start, stop in within:
            depths[start] += 1
            depths[stop] -= 1
        if within and all(start == stop for start, stop in within):
            mistakes.append(f"Row {number}: {dice} can't show {rows[number - 1][0][0]}.")
    counts = dict(zip(wanted, accumulate(depths), strict=False))
    if gaps := [total for total in wanted if not counts[total]]:
        mistakes.append(f"A gap: no row has {spell(gaps)}.")
    if overlaps := [total for total in wanted if counts[total] > 1]:
        mistakes.append(f"An overlap: more than one row has {spell(overlaps)}.")
    options.refuse_any(mistakes)
    return [sorted(total for start, stop in within for total in wanted[start:stop]) for within in places]


def _with_zero_as(top: int, run: Run) -> list[Run]:
    """A d10 shows 10 as 0, and percentile dice show 100 as 00."""
    first, last = run
    if first < 0:
        return [run]
    return [(top, top), (1, last)] if first == 0 < last else [(first or top, last or top)]


def spell(totals: list[int]) -> str:
    """`2, 5-7 and 9`"""
    runs = [[total for _, total in run] for _, run in groupby(enumerate(totals), lambda pair: pair[1] - pair[0])]
    return listed((f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs), most=50)
