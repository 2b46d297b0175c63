"""From one table's rows to sheets of a rule set."""

import re
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.characters import sheets
from aftermath.engine.declare.values import NAME
from aftermath.engine.prepared.entries import key_of
from aftermath.engine.refusal import Refusal, noting
from aftermath.engine.text import did_you_mean, excerpt, printable, sentence
from aftermath.rosters.cells import Cells, is_blank, name_and_count, split_provisos
from aftermath.rosters.columns import Columns
from aftermath.rosters.headings import Headings, Meaning, Part, Role
from aftermath.rosters.rows import Cell, Listing, Row
from aftermath.rosters.sides import YES, Claim, Sides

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
        self.columns = columns = Columns(listing, headings)
        self.sides = Sides(listing.titles, columns.naming, columns.roles, columns.held)
        self.rows = [row for row in listing.rows if not columns.is_filler(row)]
        self._present = headings.fields(columns.meanings)
        self._required = sheets.required_fields(cells.game, self._present)
        self._absent = [field for field in self._required if field not in self._present]

    def sheets(self, mistakes: list[str]) -> list[Sheet]:
        """Those with nothing wrong. What is wrong with the others is added to `mistakes`."""
        if not self.rows:
            return []
        if not self.columns.names:
            mistakes.append(f"{self.rows[0].place}: It has no Name {self.term}. Add one, or say which it is.")
            return []
        mistakes += [f"{self._place(self.rows[0])}: {self._missing(field)}" for field in self._absent]
        sheets = []
        above: dict[str, str] = {}
        for row in self.rows:
            own = dict(row.cells)
            over_gaps = {heading: cell for heading, cell in above.items() if heading not in own}
            above |= own if self.term == "column" else {}
            if row.mistake:
                mistakes.append(f"{row.place}: {row.mistake}")
            elif sheet := self._sheet(row, over_gaps, mistakes):
                sheets.append(sheet)
        return sheets

    def use(self, heading: str, cell: str) -> str:
        """What a cell is read as, unless that is a field."""
        role = self.columns.roles.get(heading)
        if heading in self.columns.names:
            return "name"
        if role in (Role.COUNT, Role.SKIP):
            return "count" if role is Role.COUNT else "left out"
        return "side" if cell in self.sides.marks.get(heading, ()) else ""

    def _place(self, row: Row) -> str:
        name = self.columns.name_in(row)
        return f"{row.place} ({excerpt(name)})" if name else row.place

    def _sheet(self, row: Row, over_gaps: dict[str, str], mistakes: list[str]) -> Sheet | None:
        """`over_gaps` are the cells above its empty ones. They may have been merged, before it was saved as CSV."""
        place, earlier = self._place(row), len(mistakes)
        filled = [cell for cell in row.cells if not is_blank(cell.text)]
        fields: dict[str, list[Cell]] = {}
        counts, extras = [], []
        for cell in filled:
            if meaning := self.columns.meanings.get(cell.heading):
                fields.setdefault(meaning.field, []).append(cell)
            elif self.columns.roles.get(cell.heading) is Role.COUNT:
                counts.append(cell)
            elif not self.use(*cell):
                extras.append(cell)
        for field in self.cells.lists & fields.keys():
            # Of two columns, the one with provisos knows more. Failing that, the shorter claims less.
            heading, text = max(fields[field], key=lambda cell: (split_provisos(cell.text)[1], -len(cell.text)))
            plain, provisos = split_provisos(text)
            fields[field] = [Cell(heading, plain or "none")]
            extras += [Cell(f"{field} proviso", provisos)] if provisos else []

        written = self.columns.name_in(row)
        name, count = name_and_count(written)
        several = bool(count) or any(not _AT_MOST_ONE.fullmatch(cell.text) for cell in counts)
        own, npcs_above = dict(filled), self.sides.claiming(Claim.NPC, over_gaps)
        claim = self.sides.claim(own, several, npcs_above)
        if claim is Claim.PC:
            name = written
        elif count:
            counts.append(Cell(self.columns.names[0], count))
        with noting(mistakes, self._at(place, self.columns.names[0])):
            if not key_of(name[: limits.LINE_LENGTH]) or name in ("–", "—"):
                raise Refusal("The name is missing. Fill it in, or delete the row.")
            name = NAME.read(printable(name))

        typed = {field: self._whole(place, field, cells, mistakes) for field, cells in fields.items()}
        required = self._required
        if claim is Claim.PC or self.headings.telling & fields.keys():
            required = sheets.required_fields(self.cells.game, fields, npc=claim is not Claim.PC)
        if claim is Claim.SILENT and self.headings.required.isdisjoint(required):
            claim = Claim.LIKELY_NPC
        gaps = [field for field in required if field not in fields and field not in self._absent]
        mistakes += [f"{place}: {self._missing(field)}" for field in gaps]
        if len(mistakes) == earlier and not self._absent:
            typed |= self.sides.friendly(own) if claim is not Claim.PC else {}
            doubt = ""
            if claim is Claim.UNCLEAR:
                heading, why = self.sides.doubt(own, npcs_above)
                doubt = f"{self._at(place, heading)}: {why}"
            ticked = (heading for heading, cell in over_gaps.items() if cell.casefold() in YES)
            below_hidden = "hidden" in self.headings.fields(ticked)
            with noting(mistakes, place):
                self.cells.trial_sheet(typed)
                return Sheet(place, name, claim, typed, counts, extras, doubt, bool(npcs_above), below_hidden)
        return None

    def _whole(self, place: str, field: str, cells: list[Cell], mistakes: list[str]) -> str:
        """One field as it would be typed, from its own column and those of its current value and maximum."""
        parts: dict[Part, Cell] = {}
        for heading, text in cells:
            with noting(mistakes, self._at(place, heading)):
                cell = Cell(heading, self.cells.typed(field, text))
                first = parts.setdefault(self.columns.meanings[heading].part, cell)
                if first.text != cell.text:
                    raise _disagreement(first)
        if not parts:
            return ""
        # The field's plain name heads whichever of the two has no column of its own.
        current = next(parts[part] for part in ("current", "value", "maximum") if part in parts)
        maximum = parts.get("maximum") or parts.get("value")
        value, slash, stated = (each.strip() for each in current.text.partition("/"))
        with noting(mistakes, self._at(place, (maximum or current).heading)):
            if not (maximum or slash) and field in self._required and Meaning(field) in self.columns.meanings.values():
                raise Refusal(f"{sentence(field)} has a current value and no maximum. Fill it in.")
            if maximum is None or len({cell.text for cell in parts.values()}) == 1:
                return current.text
            if parts.get("value", current).text not in (current.text, maximum.text):
                raise _disagreement(parts["value"])
            most = maximum.text.rpartition("/")[2].strip()
            if stated not in ("", most):
                raise Refusal(f"{most} is not the maximum in {current.text}. Correct one of them.")
            return self.cells.typed(field, f"{value}/{most}")
        return ""

    def _missing(self, field: str) -> str:
        if field in self._present:
            return f"{sentence(field)} is missing. Fill it in, or take them out."
        unknown = [excerpt(heading) for heading in self.columns.held if heading not in self.columns.meanings]
        hint = did_you_mean(field, unknown[:50])
        return f"{sentence(field)} is missing. Add a {self.term} of that name, or say which it is.{hint}"

    def _at(self, place: str, heading: str) -> str:
        return f"{place}, {self.term} {excerpt(heading) or 'with no heading'}"


def _disagreement(other: Cell) -> Refusal:
    return Refusal(f"{excerpt(other.heading)} says otherwise. Keep one of the two.")
