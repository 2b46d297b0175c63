"""The GM's own tables, read from their file with every gap, overlap and unknown field named."""

import re
from collections import Counter
from itertools import groupby

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Option
from aftermath.engine.declare.values import NAME, TEXT, YES_NO, CheckDice
from aftermath.engine.game import Game
from aftermath.engine.own_tables import changes
from aftermath.engine.own_tables.table import OwnTable, Row
from aftermath.engine.play import Play
from aftermath.engine.prepared import options, templates
from aftermath.engine.prepared.entries import Prepared
from aftermath.engine.refusal import Refusal, noting
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import excerpt, listed, plural

TABLES = "tables"


class TableDice(CheckDice):
    def read(self, text: str) -> Dice:
        return super().read(text.replace("%", "100"))


_KEYS = (
    Option("dice", TableDice(), "Its dice", required=True),
    Option("rows", TEXT, "Its rows", required=True),
    Option("public", YES_NO, "The players see what is drawn"),
    Option("scar", YES_NO, "What is drawn is a lasting mark"),
)
_ROW_KEYS = (
    Option("roll", TEXT, "What the dice show", required=True),
    Option("text", TEXT, "The result", required=True),
    Option("change", TEXT, "A change to the sheet"),
)
_NUMBER = r"(\d{1,4})"
_BETWEEN = re.compile(rf"{_NUMBER}(?:(?:[-‐‑‒–—−]+|to|\.\.){_NUMBER})?")
_OR_MORE = re.compile(rf"{_NUMBER}(?:\+|ormore|orhigher|andup)|(?:>=|≥){_NUMBER}")
_OR_LESS = re.compile(rf"{_NUMBER}(?:orless|orlower)|(?:<=|≤){_NUMBER}")


def find(play: Play, name: str) -> OwnTable:
    if not play.preparations.entries(TABLES):
        raise Refusal("No table is prepared yet.", "Write one in tables.toml, beside this game's templates.toml.")
    return read(play.game, templates.find(play, TABLES, name))


def read(game: Game, entry: Prepared) -> OwnTable:
    with entry.reading():
        values, mistakes = options.gather(entry, _KEYS)
        if len(entry.rows) > limits.TABLE_ROWS:
            raise Refusal(f"It is past the limit of {limits.TABLE_ROWS:,} rows.", "Shorten it.")
        if "rows" in values and not entry.rows:
            mistakes.append('rows is a list, as in rows = [{ roll = "1-3", text = "A limp" }].')
        dice = values.get("dice")
        rows = [_row(game, written, dice, mistakes) for written in entry.rows]
        if dice and rows:
            mistakes += _gaps_and_overlaps(dice, rows)
        options.refuse_any(mistakes)
        return OwnTable.model_validate(values | {"name": NAME.read(entry.name), "dice": str(dice), "rows": rows})


def _row(game: Game, written: Prepared, dice: Dice | None, mistakes: list[str]) -> Row:
    """As much of it as can be read. What is wrong joins `mistakes`."""
    values, own = options.gather(written, _ROW_KEYS)
    row = Row(rolls=[], text=values.get("text", ""))
    place = f"Row {written.name}"
    mistakes += [f"{place}: {mistake}" for mistake in own]
    if dice and "roll" in values:
        with noting(mistakes, place):
            row.rolls = sorted({natural for part in values["roll"].split(",") for natural in _range(part, dice)})
    if "change" in values:
        with noting(mistakes, place):
            row.change = changes.split(values["change"])
    for name, text in row.change.items():
        with noting(mistakes, place):
            changes.read(game, name, text)
    return row


def _range(text: str, dice: Dice) -> range:
    """A range may run past the dice at one end, as tables written for a modifier do."""
    plain = text.casefold().replace(" ", "")
    if found := _BETWEEN.fullmatch(plain):
        first, last = _face(found[1], dice), _face(found[2] or found[1], dice)
    elif found := _OR_MORE.fullmatch(plain):
        first = _face(found[1] or found[2], dice)
        last = max(first, dice.highest)
    elif found := _OR_LESS.fullmatch(plain):
        first, last = 0, _face(found[1] or found[2], dice)
    else:
        raise Refusal(f'{excerpt(text)} is no roll. Write it as 3, "1-3" or "11+".')
    if first > last:
        raise Refusal(f"{excerpt(text)} runs backwards.", "Put the lower number first.")
    if last < dice.lowest or first > dice.highest:
        raise Refusal(f"{dice} can't show {excerpt(text)}.")
    return range(max(first, dice.lowest), min(last, dice.highest) + 1)


def _face(digits: str, dice: Dice) -> int:
    """Percentile dice show 100 as 00, and a d10 shows 10 as 0."""
    return dice.sides if (str(dice), digits) in (("1d100", "00"), ("1d10", "0")) else int(digits)


def _gaps_and_overlaps(dice: Dice, rows: list[Row]) -> list[str]:
    counts = Counter(natural for row in rows for natural in row.rolls)
    naturals = range(dice.lowest, dice.highest + 1)
    mistakes = []
    if gaps := [natural for natural in naturals if not counts[natural]]:
        mistakes.append(f"A gap: no row has {_runs(gaps)}.")
    if overlaps := [natural for natural in naturals if counts[natural] > 1]:
        mistakes.append(f"An overlap: more than one row has {_runs(overlaps)}.")
    return mistakes


def _runs(numbers: list[int]) -> str:
    """`2, 5-7 and 9`"""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return listed((f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs), most=50)


def describe(table: OwnTable) -> str:
    seen = "seen by the players" if table.public else "kept from the players"
    return f"{table.dice}, {plural(len(table.rows), 'row')}, {seen}"
