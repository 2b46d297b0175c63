"""The GM's own tables, read from their file with every gap, overlap and unknown field named."""

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Option
from aftermath.engine.declare.values import TEXT, YES_NO, Name, pick
from aftermath.engine.own_tables import changes, rolls
from aftermath.engine.own_tables.rolls import DiceOfATable, Run, TableDice
from aftermath.engine.own_tables.table import OwnTable, Row
from aftermath.engine.play import Play
from aftermath.engine.prepared import options, templates
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.refusal import Refusal, noting
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import plural

TABLES = "tables"
NAME = Name(groups=())
_KEYS = (
    Option("dice", DiceOfATable(), "Its dice"),
    Option("title", TEXT, "Its name in the file that it came from"),
    Option("rows", TEXT, "Its rows"),
    Option("public", YES_NO, "The players see what is drawn"),
    Option("scar", YES_NO, "What is drawn is a lasting mark"),
)
_ROW_KEYS = (
    Option("roll", TEXT, "What the dice show"),
    Option("text", TEXT, "The result", required=True),
    Option("change", TEXT, "A change to the sheet"),
    Option("pause", YES_NO, "Time pauses when it is drawn"),
)


def find(play: Play, name: str) -> OwnTable:
    entries = play.preparations.entries(TABLES)
    if not entries:
        remedy = f"Make one with `table`, `import` one, or write it in {play.preparations.path(TABLES)}."
        raise Refusal("No table is prepared yet.", remedy)
    titled = {key_of(each.values.get("title", "")): key for key, each in entries.items()}
    if not any(key.startswith(key_of(name)) for key in entries):
        name = titled.get(pick(key_of(name), list(titled)) or "-", name)
    entry = templates.find(play, TABLES, name)
    with entry.reading():
        return read(play, entry)


def read(play: Play, entry: Prepared) -> OwnTable:
    if len(entry.rows) > limits.TABLE_ROWS:
        raise Refusal(f"It is past the limit of {limits.TABLE_ROWS:,} rows.", "Shorten it.")
    values, mistakes = options.gather(entry, _KEYS)
    if not entry.rows:
        options.refuse_any([*mistakes, 'It needs a list of rows, as in rows = ["Rain", "Fog"].'])
    is_plain = not any("roll" in map(str.casefold, row.values) for row in entry.rows)
    rows, runs = zip(*(_row(play, written, is_plain, mistakes) for written in entry.rows), strict=True)
    dice = values.get("dice")
    try:
        if is_plain:
            dice = dice or TableDice(Dice(1, len(rows)))
            if len(dice.totals) != len(rows):
                raise Refusal(f"{dice} has {len(dice.totals):,} results, and there are {plural(len(rows), 'row')}.")
            totals = [[total] for total in dice.totals]
        elif any(runs):
            dice = rolls.dice_for(list(runs), dice)
            totals = rolls.totals(dice, list(runs))
    except Refusal as refusal:
        mistakes.append(str(refusal))
    options.refuse_any(mistakes)
    for row, picked_by in zip(rows, totals, strict=True):
        row.rolls = picked_by
    public, scar = values.get("public", False), values.get("scar", False)
    return OwnTable(name=NAME.read(entry.name), dice=str(dice), rows=list(rows), public=public, scar=scar)


def _row(play: Play, written: Prepared, is_plain: bool, mistakes: list[str]) -> tuple[Row, list[Run]]:
    """As much of it as can be read. What is wrong joins `mistakes`."""
    values, own = options.gather(written, _ROW_KEYS)
    row, runs = Row(rolls=[], text=values.get("text", ""), pause=values.get("pause", False)), []
    place = f"Row {written.name}"
    mistakes += [f"{place}: {mistake}" for mistake in own]
    with noting(mistakes, place):
        runs = [] if is_plain else rolls.read(values.get("roll", "Nothing"))
    if "change" in values:
        with noting(mistakes, place):
            row.change = changes.split(values["change"])
    for name, text in row.change.items():
        with noting(mistakes, place):
            changes.read(play, name, text)
    return row, runs


def describe(table: OwnTable) -> str:
    seen = "seen by the players" if table.public else "kept from the players"
    return f"{table.dice}, {plural(len(table.rows), 'row')}, {seen}"
