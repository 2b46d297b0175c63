"""From a roster's rows to sheets of one rule set."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aftermath.engine import arrivals, limits
from aftermath.engine.declarations import Given
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import Game
from aftermath.engine.shelf import excerpt
from aftermath.engine.text import did_you_mean, listed, printable, sentence, slug
from aftermath.engine.values import NAME as A_NAME
from aftermath.engine.values import YES_NO, Level
from aftermath.rosters.headings import NAME, NPC, Headings, Meaning, letters
from aftermath.rosters.rows import Roster, Row

_BLANKS = ("", "-", "--", "–", "—", "n/a", "na", "#n/a", "null", "nan")
_SIDES = dict.fromkeys(("npc", "x", "enemy", "foe", "monster"), True) | dict.fromkeys(("pc", "player", "party"), False)
_SIDE_HEADINGS = ("type", "kind", "role", "side", "pcnpc", "pcornpc")
_PROSE_HEADINGS = ("note", "notes", "player", "id", "no", "row", "level", "xp", "gold", "count")
_MONTH = r"(jan|f[eé][bv]|m[aä][riy]|a[pvb]r|ju[nli]|a[uog][gûo]|sep|o[ck]t|nov|d[eéi][cz]|ene)[^\W\d]*\.?"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d+(,? \d+)?|\d+[-./]\d\d?[-./](\d+([ T].*)?)?", re.IGNORECASE
)
# A date that is then formatted as a number shows its count of days since 1900.
_DATE_SERIALS = range(36_526, 55_000)


class Sheet(NamedTuple):
    place: str
    name: str
    npc: bool
    fields: Given
    note: str


class Reader:
    """Decides what each column is from all its cells, then reads row by row."""

    def __init__(self, game: Game, headings: Headings, source: str, roster: Roster) -> None:
        self.game = game
        self.source = source
        self.term = roster.term
        columns: dict[str, list[str]] = {}
        for row in roster.rows:
            for heading, cell in row.cells:
                columns.setdefault(heading, []).extend([] if cell.casefold() in _BLANKS else [cell])
        self.meanings = {
            heading: meaning
            for heading, cells in columns.items()
            if (meaning := headings.meaning(heading) or _sides(heading, cells))
        }
        unknown = {heading: cells for heading, cells in columns.items() if cells and heading not in self.meanings}
        self.others = [heading for heading, cells in unknown.items() if self._is_other_field(heading, cells)]
        self.noted = [heading for heading in unknown if heading not in self.others]

    @property
    def remarks(self) -> list[str]:
        remarks = []
        for heading in self.noted[:20]:
            near = did_you_mean(heading[:60], arrivals.new_fields(self.game)) if heading else ""
            column = f"{sentence(self.term)} {excerpt(heading)}" if heading else "A column with no heading"
            remarks.append(f"{column} is not on the sheet, and is kept as a note.{near}")
        if len(self.noted) > 20:
            remarks.append(f"So are {len(self.noted) - 20} more.")
        if self.others and (other := self.game.rules.other_fields):
            remarks.append(f"Each read as a {other.name}: {listed(map(excerpt, self.others), most=30)}.")
        return remarks

    def is_filler(self, row: Row) -> bool:
        """Row numbers, empty check boxes and formulas run on below the last character."""
        return all(
            cell.casefold() in (*_BLANKS, "false", "0") for heading, cell in row.cells if heading in self.meanings
        )

    def sheet(self, row: Row) -> Sheet:
        cells: dict[Meaning, tuple[str, str]] = {}
        others: dict[str, str] = {}
        notes = []
        name = next((cell for heading, cell in row.cells if self.meanings.get(heading) == Meaning(NAME) and cell), "")
        place = f"{self.source}, {row.place}" + (f" ({excerpt(name)})" if name else "")
        for heading, cell in row.cells:
            if not cell or (cell.casefold() in _BLANKS and cell != name):
                continue
            with self._at(place, heading):
                if len(printable(cell)) > limits.LINE_LENGTH:
                    raise Refusal(f"The cell is past the limit of {limits.LINE_LENGTH:,} characters. Shorten it.")
                if meaning := self.meanings.get(heading):
                    if cells.setdefault(meaning, (heading, cell))[1] != cell:
                        raise Refusal(f"{excerpt(cells[meaning][0])} says otherwise. Keep one of the two.")
                elif heading in self.others:
                    if others.setdefault(slug(heading), cell) != cell:
                        raise Refusal("Another column of that name says otherwise. Keep one of the two.")
                    self._read(heading, cell)
                else:
                    notes.append(f"{excerpt(heading)}: {cell}" if heading else cell)
        with self._at(place, cells.pop(Meaning(NAME), ("Name", ""))[0]):
            if not name:
                raise Refusal("The name is missing. Fill it in, or delete the row.")
            name = A_NAME.read(name)
        heading, side = cells.pop(Meaning(NPC), ("", "yes" if row.npc else "no"))
        with self._at(place, heading):
            if letters(side) not in _SIDES and letters(heading) in _SIDE_HEADINGS:
                raise Refusal(f"{excerpt(side)} is neither PC nor NPC. Write one of those.")
            npc = _SIDES[letters(side)] if letters(side) in _SIDES else YES_NO.read(side)
        typed = {field: self._whole(place, field, cells) for field in dict.fromkeys(each.field for each in cells)}
        fields = arrivals.read_fields(self.game, typed | others)
        if missing := arrivals.missing_fields(self.game, fields):
            near = did_you_mean(missing[0], map(excerpt, [*self.noted, *self.others]))
            known = missing[0] in (meaning.field for meaning in self.meanings.values())
            fix = "Fill it in, or take them out." if known else f"Add a {self.term} of that name.{near}"
            raise Refusal(f"{place}: {sentence(missing[0])} is missing. {fix}")
        return Sheet(place, name, npc, fields, "; ".join(notes))

    def _whole(self, place: str, field: str, cells: dict[Meaning, tuple[str, str]]) -> str:
        """One field as it would be typed, from its column and that of its maximum."""
        value, maximum = cells.get(Meaning(field)), cells.get(Meaning(field, "maximum"))
        written = [column for column in (value, maximum) if column]
        levels = []
        for heading, cell in written:
            with self._at(place, heading):
                if isinstance(level := self._read(field, cell), Level):
                    levels.append(level)
        if maximum is None or (value is None and not levels):
            return written[0][1]
        with self._at(place, maximum[0]):
            if len(levels) < len(written):
                raise Refusal(f"These rules keep no separate maximum for {field}. Delete or rename it.")
            most = levels[-1].maximum or levels[-1].value
            if levels[0].maximum not in (None, most):
                raise Refusal(f"{most} is not the maximum in {written[0][1]}. Correct one of them.")
            self._read(field, whole := f"{levels[0].value}/{most}")
        return whole

    def _read(self, name: str, cell: str) -> object:
        try:
            [value] = arrivals.read_fields(self.game, {name: cell}).values()
        except Refusal as refusal:
            if not _DATE.fullmatch(cell):
                raise Refusal(str(refusal).removeprefix(f"{excerpt(name)}: ")) from None
        else:
            if not (isinstance(value, Level) and value.maximum is None and value.value in _DATE_SERIALS):
                return value
        raise Refusal(
            f"{cell[:40]} looks like a date, which spreadsheets make of a value such as 7/11. "
            "Format the column as text and type it again, or give the maximum its own column."
        )

    @contextmanager
    def _at(self, place: str, heading: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(f"{place}, {self.term} {excerpt(heading) or 'with no heading'}: {refusal}") from None

    def _is_other_field(self, heading: str, cells: list[str]) -> bool:
        """Most of its cells read as one, so that one slip is refused instead of turning the column into notes."""
        if self.game.rules.other_fields is None or letters(heading) in _PROSE_HEADINGS:
            return False
        good = 0
        cells = cells[: limits.IN_PLAY]
        for cell in cells:
            try:
                self._read(heading, cell)
            except Refusal:
                continue
            good += 1
        return 2 * good >= len(cells)


def _sides(heading: str, cells: list[str]) -> Meaning | None:
    """A Type column with any PC or NPC in it is an npc column, so an odd cell is refused, not taken for a PC."""
    sides = letters(heading) in _SIDE_HEADINGS and any(letters(cell) in _SIDES for cell in cells)
    return Meaning(NPC) if sides else None
