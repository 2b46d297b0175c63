"""From what a cell holds to what would be typed on a line."""

import re
from functools import cache
from itertools import filterfalse

from aftermath.engine import limits
from aftermath.engine.characters import sheets
from aftermath.engine.declare.values import Level, Name, Text, Words
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import excerpt, printable

_BLANKS = frozenset(("", "-", "--", "---", "–", "—", "n/a", "na", "#n/a", "null", "nan"))
_MONTH = r"(jan|f[eé][bv]|m[aä][riy]|a[pvb]r|ju[nli]|a[uog][gûo]|sep|o[ck]t|nov|d[eéi][cz]|ene)[^\W\d]*\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d+(,? \d+)?|\d+[-./]\d\d?[-./](\d+([ T].*)?)?", re.IGNORECASE
)
# A date that is then formatted as a number shows its count of days since 1900.
_DATE_SERIALS = range(36_526, 55_000)
_DICE = r"\d* ?d ?\d+"
_NUMBER = r"[-+−]?\d+(?: ?/ ?\d+)?"
_ASIDE = r"[^\d()\[\]]+|[-+−]\d+|\d+ (?:w/|with|in) [^()\[\]]+"
# As stat blocks give a number: `7 (2d6)`, `2d6 (7)`, `3 (leather)`, `14 (+2)`, `18 (20 with a shield)`, `7 hp`.
# Not `7 (10)`, which may be a maximum.
_STAT_BLOCK = (
    re.compile(rf"({_NUMBER})(?: ?hp)? ?[(\[](?:{_DICE}[^()\[\]]*|{_ASIDE})[)\]](?:; .*)?", re.IGNORECASE),
    re.compile(rf"{_DICE}(?: ?[-+−] ?\d+)? ?[(\[](\d+)[)\]]", re.IGNORECASE),
    re.compile(rf"({_NUMBER}) ?(?:hp|hit points?)", re.IGNORECASE),
)
# Three words together, as in `slashing from arrows`; or brackets; or `nonmagical`.
_PROVISO = re.compile(r"(?:\b(?!and\b)\w+ ){2}(?!and\b)\w|\(|\bnon(?!e\b)", re.IGNORECASE)
# With no x, a number counts only a plural: `Guard (2)` is the second guard.
_PLURAL = r".+(?:[^ius]s|men)"
_COUNTED_NAME = (
    re.compile(r"(?P<name>.+?)(?: [x×]|×) ?(?P<count>\d+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) ?\([x×] ?(?P<count>\d+)\)", re.IGNORECASE),
    re.compile(r"(?P<count>\d+) ?[x×] (?P<name>.+)", re.IGNORECASE),
    re.compile(rf"(?P<name>{_PLURAL}) ?\((?P<count>\d+)\)", re.IGNORECASE),
    re.compile(rf"(?P<count>\d+) (?P<name>{_PLURAL})", re.IGNORECASE),
)


def is_blank(cell: str) -> bool:
    return cell.casefold() in _BLANKS


def name_and_count(cell: str) -> tuple[str, str]:
    """`Raider x2`, `Raider (x2)`, `2x Raider`, `Raiders (2)` or `2 Raiders`. The count is empty if there is none."""
    for pattern in _COUNTED_NAME:
        if found := pattern.fullmatch(cell[: limits.LINE_LENGTH]):
            return found["name"], found["count"]
    return cell, ""


def split_provisos(cell: str) -> tuple[str, str]:
    """The plain words of a list, and its clauses that hold only sometimes: `cold; slashing from plain weapons`."""
    clauses = [clause.strip() for clause in cell[: limits.LINE_LENGTH].split(";")]
    return "; ".join(filterfalse(_PROVISO.search, clauses)), "; ".join(filter(_PROVISO.search, clauses))


def read_count(cell: str) -> int:
    found = re.fullmatch(r"[x×]? ?(\d{1,9})(?:[.,]00?)? ?[x×]?", cell, re.IGNORECASE)
    if not found:
        raise Refusal(f"{excerpt(cell)} won't do. Write how many there are, as a whole number.")
    return int(found[1])


class Cells:
    """Reads each value once, since a bestiary repeats a few hundred of them thousands of times."""

    def __init__(self, view: Play) -> None:
        self.game = view.game
        self.value = cache(lambda field, text: sheets.read_field(view, field, text, named=False)[1])
        self.lists = {field.name for field in self.game.fields if isinstance(field.reads, Words)}
        self._texts = {"alias", *(field.name for field in self.game.fields if isinstance(field.reads, Text | Name))}

    def typed(self, field: str, cell: str) -> str:
        """The cell as the field takes it, or a refusal. What dice mean is the field's to say, as it is on a line."""
        if len(cell) > limits.LINE_LENGTH and field not in self._texts:
            raise Refusal(f"The cell is past the limit of {limits.LINE_LENGTH:,} characters. Shorten it.")
        text = cell if field in self._texts or cell.isdecimal() else _number_in(printable(cell), field)
        value = self.value(field, text)
        if isinstance(value, Level) and value.maximum is None and value.value in _DATE_SERIALS:
            raise _date(cell)
        return text

    def trial_sheet(self, typed: dict[str, str]) -> Character:
        """The sheet that the rules make of these fields, or their refusal."""
        given = (field for field in self.game.fields if typed.get(field.name))
        fields = {field.keyword: self.value(field.name, typed[field.name]) for field in given}
        character: Character = self.game.rules.create(sheets.sheet_fields(fields))
        return character


def _number_in(cell: str, field: str) -> str:
    if _DATE.fullmatch(cell):
        raise _date(cell)
    for pattern in _STAT_BLOCK:
        if found := pattern.fullmatch(cell):
            return found[1]
    return re.sub(rf"(?i)(?<=\d) ?{re.escape(field)}$", "", cell)


def _date(cell: str) -> Refusal:
    return Refusal(
        f"{cell[:40]} looks like a date, which spreadsheets make of a value such as 7/11. "
        "Format the column as text and type it again, or give the maximum its own column."
    )
