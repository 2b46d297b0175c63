"""What each column of one table is for, decided from its heading and all its cells."""

from aftermath.rosters.cells import is_blank
from aftermath.rosters.headings import NAMING, Headings, Role
from aftermath.rosters.rows import Listing, Row
from aftermath.rosters.sides import names_a_side


class Columns:
    def __init__(self, listing: Listing, headings: Headings) -> None:
        # What each column holds, in order, but for its blanks.
        self.held: dict[str, list[str]] = {heading: [] for heading in listing.headings}
        for row in listing.rows:
            for heading, cell in row.cells:
                if not is_blank(cell):
                    self.held[heading].append(cell)
        self.meanings = {heading: meaning for heading in self.held if (meaning := headings.meaning(heading))}
        roles = {heading: headings.role(heading) for heading in self.held if heading not in self.meanings}
        naming = [heading for heading, role in roles.items() if role in NAMING]
        self.names = (
            [heading for heading in naming if headings.told(heading)]
            or [heading for heading in naming if roles[heading] is Role.NAME]
            or sorted(naming, key=lambda heading: roles[heading] is Role.PLAYER)[:1]
        )
        self.naming = roles[self.names[0]] if self.names else None
        # Of the columns that give a count or tell a side, or are left out.
        self.roles: dict[str, Role] = {}
        for heading, role in roles.items():
            cells = self.held[heading]
            if role is Role.NUMBER:
                role = Role.COUNT if self._is_count(heading) else None
            elif role in (None, Role.PLAYER) and not headings.told(heading):
                # Whatever its heading, a column that holds nothing but the names of sides gives them.
                role = Role.SIDE if cells and all(map(names_a_side, cells)) else None
            if role and role is not Role.NAME and heading not in self.names:
                self.roles[heading] = role

    def name_in(self, row: Row) -> str:
        return next((cell for heading, cell in row.cells if heading in self.names), "")

    def is_filler(self, row: Row) -> bool:
        """Row numbers, empty check boxes and formulas run on below the last character."""
        telling = (cell for heading, cell in row.cells if heading in self.meanings or heading in self.names)
        return not row.mistake and all(is_blank(cell) or cell.casefold() in ("false", "0") for cell in telling)

    def _is_count(self, heading: str) -> bool:
        """A column such as # numbers the rows if it comes before the names, or runs 1, 2, 3."""
        cells = self.held[heading]
        is_first = next(each for each in self.held if each == heading or each in self.names) == heading
        numbers_rows = len(cells) > 2 and cells == [str(number) for number in range(1, len(cells) + 1)]
        return not (is_first or numbers_rows) and all(cell.isdecimal() and len(cell) <= 2 for cell in cells)
