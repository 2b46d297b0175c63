"""From one table's rows to sheets of a rule set."""

import re
from contextlib import suppress
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.characters import sheets
from aftermath.engine.declare.values import NAME, Level
from aftermath.engine.prepared.entries import key_of
from aftermath.engine.refusal import Refusal, noting
from aftermath.engine.text import did_you_mean, excerpt, printable, sentence
from aftermath.rosters.cells import Cells, is_blank, name_and_count, split_provisos
from aftermath.rosters.columns import Columns
from aftermath.rosters.headings import Headings, Meaning, Part
from aftermath.rosters.rows import Cell, Listing, Row
from aftermath.rosters.sides import Claim, Sides

_AT_MOST_ONE = re.compile(r"[01](?:[.,]00?)?")


class Sheet(NamedTuple):
    place: str
    name: str
    claim: Claim
    # Each field as it would be typed, by name.
    typed: dict[str, str]
    # Unread, since a template has no use for them.
    counts: list[Cell]
    # The cells that are no field of the game's.
    extras: list[Cell]
    # Why the side is unclear, if it is.
    doubt: str
    # A cell of its own is empty below one that marks an NPC, or that hides, and may once have been merged with it.
    below_npc: bool
    below_hidden: bool


class Reader:
    def __init__(self, listing: Listing, headings: Headings, cells: Cells, term: str) -> None:
        self.headings = headings
        self.cells = cells
        self.term = term
        self.columns = Columns(listing, headings)
        self.sides = Sides(listing, self.columns)
        self.rows: list[Row] = []
        self.fillers: list[str] = []
        for row in listing.rows:
            if row.mistake or not self.columns.is_filler(row):
                self.rows.append(row)
            else:
                self.fillers.append(row.place)
        self._present = {meaning.field for meaning in self.columns.meanings.values()}
        self._required = sheets.required_fields(self.cells.game, self._present)
        self._hiding = [heading for heading, meaning in self.columns.meanings.items() if meaning.field == "hidden"]
        self._absent = [field for field in self._required if field not in self._present]

    def sheets(self, mistakes: list[str]) -> list[Sheet]:
        """Those with nothing wrong. What is wrong with the others is added to `mistakes`."""
        if self.rows and not self.columns.names:
            mistakes.append(f"{self.rows[0].place}: It has no Name {self.term}. Add one, or say which it is.")
        elif self.rows:
            place = self._place(self.rows[0]) + (" and those below" if len(self.rows) > 1 else "")
            mistakes += [f"{place}: {self._missing(field)}" for field in self._absent]
        sheets = []
        above: dict[str, Cell] = {}
        for row in self.rows:
            own = {
                cell.heading: cell
                for cell in row.cells
                if cell.heading in self.columns.roles or cell.heading in self._hiding
            }
            over_gaps = [cell for heading, cell in above.items() if heading not in own]
            above |= own if self.term == "column" else {}
            if row.mistake:
                mistakes.append(f"{row.place}: {row.mistake}")
            elif self.columns.names and (sheet := self._sheet(row, over_gaps, mistakes)):
                sheets.append(sheet)
        return sheets

    def _place(self, row: Row) -> str:
        name = self.columns.name_in(row)
        return f"{row.place} ({excerpt(name)})" if name else row.place

    def _sheet(self, row: Row, over_gaps: list[Cell], mistakes: list[str]) -> Sheet | None:
        place, earlier = self._place(row), len(mistakes)
        parts: dict[str, dict[Part, Cell]] = {}
        lists: dict[str, list[Cell]] = {}
        counts, extras = [], []
        written = self.columns.name_in(row)
        for cell in row.cells:
            if is_blank(cell.text) or cell.heading in self.columns.skipped:
                continue
            meaning = self.columns.meanings.get(cell.heading)
            if meaning and meaning.field in self.cells.lists:
                lists.setdefault(meaning.field, []).append(cell)
            elif meaning:
                first = parts.setdefault(meaning.field, {}).setdefault(meaning.part, cell)
                if first.text != cell.text:
                    mistakes.append(f"{self._at(place, cell.heading)}: {_disagreement(first)}")
            elif cell.heading in self.columns.names:
                if cell.text != written:
                    mistakes.append(f"{self._at(place, cell.heading)}: It gives a second name. Keep one of the two.")
            elif cell.heading in self.columns.counts:
                counts.append(cell)
            elif cell.heading not in self.columns.roles or not self.sides.is_mark(*cell):
                extras.append(cell)

        for field, cells in lists.items():
            # Of two columns, the one with provisos knows more. Failing that, the shorter claims less.
            heading, text = max(cells, key=lambda cell: (split_provisos(cell.text)[1], -len(cell.text)))
            plain, provisos = split_provisos(text)
            parts[field] = {"value": Cell(heading, plain or "none")}
            extras += [Cell(f"{field} proviso", provisos)] if provisos else []
        name, count = name_and_count(written)
        name_heading = self.columns.names[0]
        several = bool(count) or any(not _AT_MOST_ONE.fullmatch(cell.text) for cell in counts)
        npcs_above = self.sides.claiming(Claim.NPC, over_gaps)
        claim = self.sides.claim(row, several, npcs_above)
        if count and claim is Claim.PC:
            name = written
        elif count:
            counts.append(Cell(name_heading, count))
        with noting(mistakes, self._at(place, name_heading)):
            if not key_of(name[: limits.LINE_LENGTH]) or name in ("–", "—"):
                raise Refusal("The name is missing. Fill it in, or delete the row.")
            name = NAME.read(printable(name))

        typed = {field: self._whole(place, field, cells, mistakes) for field, cells in parts.items()}
        required = self._required
        if claim is Claim.PC or self.headings.telling & parts.keys():
            required = sheets.required_fields(self.cells.game, parts, npc=claim is not Claim.PC)
        if claim is Claim.SILENT and self.headings.required.isdisjoint(required):
            claim = Claim.LIKELY_NPC
        gaps = [field for field in required if field not in parts and field not in self._absent]
        mistakes += [f"{place}: {self._missing(field)}" for field in gaps]
        if len(mistakes) == earlier and not self._absent:
            typed |= self.sides.friendly(row) if claim is not Claim.PC else {}
            doubt = self._doubt(row, npcs_above) if claim is Claim.UNCLEAR else ""
            below_hidden = any(map(self._hides, over_gaps))
            with noting(mistakes, place):
                self.cells.trial_sheet(typed)
                return Sheet(place, name, claim, typed, counts, extras, doubt, bool(npcs_above), below_hidden)
        return None

    def _hides(self, cell: Cell) -> bool:
        with suppress(Refusal):
            return cell.heading in self._hiding and self.cells.value("hidden", cell.text) is True
        return False

    def _whole(self, place: str, field: str, cells: dict[Part, Cell], mistakes: list[str]) -> str:
        """One field as it would be typed, from its own column and those of its current value and maximum."""
        typed: dict[Part, Cell] = {}
        for part, cell in cells.items():
            try:
                typed[part] = Cell(cell.heading, self.cells.typed(field, cell.text))
            except Refusal as refusal:
                mistakes.append(f"{self._at(place, cell.heading)}: {refusal}")
        if len(typed) < len(cells):
            return ""
        lacks_maximum = typed.keys() == {"current"} and "/" not in typed["current"].text
        if lacks_maximum and field in self._required and Meaning(field) in self.columns.meanings.values():
            mistakes.append(f"{place}: {sentence(field)} has a current value and no maximum. Fill it in.")
        # Beside a current value, the field's plain name heads its maximum.
        if typed.keys() == {"current", "value"}:
            typed["maximum"] = typed.pop("value")
        elif len(typed) == 3:
            plain = typed.pop("value")
            if plain.text not in (cell.text for cell in typed.values()):
                mistakes.append(f"{self._at(place, plain.heading)}: {_disagreement(typed['maximum'])}")
        maximum = typed.pop("maximum", None)
        if maximum is None:
            return next(iter(typed.values())).text
        with noting(mistakes, self._at(place, maximum.heading)):
            return self._with_maximum(field, next(iter(typed.values()), maximum).text, maximum.text)
        return ""

    def _with_maximum(self, field: str, value: str, maximum: str) -> str:
        level, top = self.cells.value(field, value), self.cells.value(field, maximum)
        if self.cells.is_rolled(field, value) or self.cells.is_rolled(field, maximum):
            if value != maximum:
                raise Refusal("Dice can't go with a separate current value or maximum. Keep one of the two.")
            return value
        if not isinstance(level, Level) or not isinstance(top, Level):
            if value != maximum:
                raise Refusal(f"These rules keep no separate maximum for {field}. Delete or rename it.")
            return value
        most = top.maximum or top.value
        if level.maximum not in (None, most):
            raise Refusal(f"{most} is not the maximum in {value}. Correct one of them.")
        return self.cells.typed(field, f"{level.value}/{most}")

    def _missing(self, field: str) -> str:
        if field in self._present:
            return f"{sentence(field)} is missing. Fill it in, or take them out."
        unknown = [excerpt(heading) for heading in self.columns.held if heading not in self.columns.meanings]
        hint = did_you_mean(field, unknown[:50])
        return f"{sentence(field)} is missing. Add a {self.term} of that name, or say which it is.{hint}"

    def _doubt(self, row: Row, npcs_above: list[Cell]) -> str:
        unclear = self.sides.claiming(Claim.UNCLEAR, row.cells)
        heading, cell = (unclear or npcs_above)[0]
        why = f"{excerpt(cell)} is neither PC nor NPC. Write one of those."
        if not unclear:
            why = f"It is empty below {excerpt(cell)}, as if the two were once merged. Write PC or NPC."
        return f"{self._at(self._place(row), heading)}: {why}"

    def _at(self, place: str, heading: str) -> str:
        return f"{place}, {self.term} {excerpt(heading) or 'with no heading'}"


def _disagreement(other: Cell) -> str:
    return f"{excerpt(other.heading)} says otherwise. Keep one of the two."
