"""Finding the tables among rows of cells, whether those came from CSV, a workbook or a page of notes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, listed
from aftermath.rosters import rows, sides
from aftermath.rosters.headings import NAMING, Headings, Role, letters
from aftermath.rosters.rows import Cell, Listing, Roster, Row

MOST_ROWS_ABOVE = 200
_SUM = re.compile("(grand|sub)?totals?|sum|average")
_STRUCK_OUT = re.compile("~~[^~]+~~")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\ufeff\x1a]")
_GUARDED = re.compile(r"""="(.*)"|'([-+\d].*)""")
_NUMBER = re.compile(r"[dD]?\d")
_LONGEST_HEADING = 60


class Line(NamedTuple):
    place: str
    cells: list[str]
    # The columns in which it is covered by a merged cell of a row above.
    from_above: set[int]


class Grid(NamedTuple):
    # As a message names it: `sheet Loot`.
    name: str
    titles: tuple[str, ...]
    lines: list[Line]
    # What to do about a row with more cells than there are headings.
    overflow: str = ""
    # In a page of notes, the number of its first line.
    start: int = 0


class Tally:
    """Refuses a file as soon as it has given too much, before any of it is looked into."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.rows = self.cells = self.merged = 0

    def count(self, cells: list[str]) -> None:
        self.rows += 1
        self.cells += len(cells)
        too_wide = any(cells[rows.MOST_COLUMNS :])
        if too_wide or self.rows > rows.MOST_ROWS + MOST_ROWS_ABOVE or self.cells > rows.MOST_CELLS:
            raise rows.too_large(self.source)


def roster_of(grids: list[Grid], source: str, headings: Headings) -> Roster:
    """Where some tables hold sheets, the others are about something else, such as loot."""
    asides: list[str] = []
    listings, with_sheets, others = [], [], []
    for grid in grids:
        within = _listings(grid, headings, asides)
        listings += within
        if sheets := [listing for listing in within if heads_sheets(listing.headings, headings)]:
            with_sheets += sheets
        else:
            others.append(grid.name)
    if not listings:
        raise Refusal(f"{source} has no row of headings. Put one above the characters, with Name among them.")
    wanted = listed(sorted(headings.telling), "or")
    about = {
        "Passed over, as no character: {}.": asides,
        f"Passed over, for want of a column of names and one of {wanted}: {{}}.": others if with_sheets else [],
    }
    named = [listing for listing in listings if header_score(listing.headings, headings)]
    return Roster(with_sheets or named or listings, rows.remarks(about))


def header_score(cells: Iterable[str], headings: Headings) -> int:
    """How much of a row is known headings, if one of them is for names."""
    short = [cell for cell in cells if 0 < len(cell) <= _LONGEST_HEADING and not cell[0].isdecimal()]
    return 1 + len(headings.fields(short)) if any(headings.role(cell) in NAMING for cell in short) else 0


def _listings(grid: Grid, headings: Headings, asides: list[str]) -> list[Listing]:
    lines = [line._replace(cells=list(map(tidy, line.cells[: rows.MOST_COLUMNS]))) for line in grid.lines]
    lines = _with_headers_joined([line for line in lines if any(line.cells)], headings)
    first = _first_header(lines, headings)
    if first is None:
        return []
    above = [" ".join(filter(None, line.cells)) for line in lines[:first]]
    # A title such as "After the ford" does not undo the name of its sheet.
    titles = sorted([*grid.titles, *above], key=sides.is_telling) if above else grid.titles
    listings = [Listing(tuple(titles), lines[first].cells, [])]
    body = lines[first + 1 :]
    is_header = [
        cells == lines[first].cells or (not _has_numbers(cells) and heads_sheets(cells, headings))
        for _, cells, _ in body
    ]
    for line, header, before_header in zip(body, is_header, [*is_header[1:], False], strict=False):
        listing, cells = listings[-1], line.cells
        filled = [cell for cell in cells if cell]
        if header:
            # A title covers its own headings, repeated or not, but no later table.
            is_covered = not listing.rows or [*map(letters, cells)] == [*map(letters, listing.headings)]
            listings.append(Listing(listing.titles if is_covered else (*grid.titles, ""), cells, []))
        elif len(filled) == 1 and (before_header or sides.names_a_side(filled[0])):
            listings.append(Listing((*grid.titles, filled[0]), listing.headings, []))
            asides += [] if sides.names_a_side(filled[0]) else [f"{line.place} ({excerpt(filled[0])})"]
        elif _is_aside(cells, filled[0], listing.headings, headings):
            asides.append(f"{line.place} ({excerpt(filled[0])})")
        else:
            listing.rows.append(_row(line, listing.headings, grid.overflow, headings))
    return [listing for listing in listings if listing.rows] or listings[:1]


def _with_headers_joined(lines: list[Line], headings: Headings) -> list[Line]:
    """Where Name is merged down two rows, they are one header: HP above Max is HP Max, and Stats above HP is HP."""
    joined: list[Line] = []
    for line in lines:
        if (
            joined
            and line.from_above
            and _name_column(line.cells, headings) in line.from_above
            and _is_subheader(line, headings)
        ):
            pairs = zip(joined.pop().cells, line.cells, strict=True)
            cells = [
                f"{upper} {lower}".strip() if headings.meaning(f"{upper} {lower}") else lower or upper
                for upper, lower in pairs
            ]
            line = line._replace(cells=cells)
        joined.append(line)
    return joined


def _is_subheader(line: Line, headings: Headings) -> bool:
    """A row beside a merged `Monsters` has a heading for names too, but none for a field."""
    return not _has_numbers(line.cells) and bool(
        headings.fields(line.cells) or Role.NAME in map(headings.role, line.cells)
    )


def _first_header(lines: list[Line], headings: Headings) -> int | None:
    """The first row with a heading for names and one for a required field. Failing that, the fullest of words."""
    top = [line.cells for line in lines[:MOST_ROWS_ABOVE]]
    for index, cells in enumerate(top):
        if heads_sheets(cells, headings):
            return index
    worded = [index for index, cells in enumerate(top) if not _has_numbers(cells)]
    return max(worded, key=lambda at: (header_score(top[at], headings) > 0, sum(map(bool, top[at]))), default=None)


def heads_sheets(cells: list[str], headings: Headings) -> bool:
    return bool(header_score(cells, headings) and headings.fields(cells) & headings.telling)


def _has_numbers(cells: list[str]) -> bool:
    """A monster's row may say Beast and Vigor, as headings do, but it has numbers too."""
    return any(map(_NUMBER.match, cells))


def _is_aside(cells: list[str], first: str, header: list[str], headings: Headings) -> bool:
    """A sum, a comment, someone struck out, or the fence around a list that was copied from a chat."""
    struck_out = [column for column, cell in enumerate(cells) if _STRUCK_OUT.fullmatch(cell)]
    if struck_out and _name_column(header, headings) in struck_out:
        return True
    return bool(_SUM.fullmatch(letters(first))) or (cells[0].startswith(("#", "```")) and not cells[0][1:].isdecimal())


def _row(line: Line, header: list[str], overflow: str, headings: Headings) -> Row:
    place, cells, from_above = line
    cells = [_STRUCK_OUT.sub("", cell).strip() for cell in cells]
    filled = [*dict.fromkeys(Cell(heading, cell) for heading, cell in zip(header, cells, strict=False) if cell)]
    if from_above and _name_column(header, headings) in from_above:
        return Row(place, filled, "its name is merged with the row above. Give each character one row.")
    if any(cells[len(header) :]):
        return Row(place, filled, f"it has more cells than there are headings. {overflow}")
    return Row(place, filled)


def _name_column(header: list[str], headings: Headings) -> int | None:
    roles = list(map(headings.role, header))
    naming = [column for column, role in enumerate(roles) if role in NAMING]
    return min(naming, key=lambda column: roles[column] is not Role.NAME, default=None)


def tidy(cell: str) -> str:
    """Without stray spaces, invisible marks, or what keeps a spreadsheet from reading `7/11` as a date."""
    if not cell or cell.isalnum():
        return cell
    text = cell.strip()
    # Long prose seldom needs it, and taking it apart is most of the work on a bestiary.
    if "  " in text or not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    if guarded := _GUARDED.fullmatch(text):
        return guarded[1] or guarded[2] or ""
    return text
