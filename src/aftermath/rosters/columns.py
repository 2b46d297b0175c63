"""What each column of one table is for, decided from its heading and all its cells."""

from aftermath.rosters.cells import is_blank
from aftermath.rosters.headings import NAMING, Headings, Role
from aftermath.rosters.rows import Listing, Row


class Columns:
    def __init__(self, listing: Listing, headings: Headings) -> None:
        # The different things that each column holds, in order.
        self.held: dict[str, dict[str, None]] = {heading: {} for heading in listing.headings}
        for row in listing.rows:
            for heading, cell in row.cells:
                self.held[heading][cell] = None
        self.meanings = {heading: meaning for heading in self.held if (meaning := headings.meaning(heading))}
        roles = {heading: headings.role(heading) for heading in self.held if heading not in self.meanings}
        self.names = [heading for heading, role in roles.items() if role is Role.NAME]
        if not self.names:
            naming = [heading for heading, role in roles.items() if role in NAMING]
            self.names = sorted(naming, key=lambda heading: roles[heading] is Role.PLAYER)[:1]
        self.names = [heading for heading in self.names if headings.told(heading)] or self.names
        self.naming = roles[self.names[0]] if self.names else None
        self.roles = {
            heading: role
            for heading, role in roles.items()
            if role not in (None, Role.NAME, Role.PLAYER) and heading not in self.names
        }
        self.skipped = {heading for heading in self.held if headings.told(heading) == "skip"}
        plain = [heading for heading, role in roles.items() if role in (None, Role.PLAYER)]
        self.unclaimed = [heading for heading in plain if heading not in self.names and not headings.told(heading)]
        self.counts = [heading for heading in self.roles if self._is_count(heading, listing)]

    def filled(self, heading: str) -> list[str]:
        return [cell for cell in self.held[heading] if not is_blank(cell)]

    def name_in(self, row: Row) -> str:
        return next((cell for heading, cell in row.cells if heading in self.names), "")

    def is_filler(self, row: Row) -> bool:
        """Row numbers, empty check boxes and formulas run on below the last character."""
        telling = (cell for heading, cell in row.cells if heading in self.meanings or heading in self.names)
        return all(is_blank(cell) or cell.casefold() in ("false", "0") for cell in telling)

    def _is_count(self, heading: str, listing: Listing) -> bool:
        """A column such as # numbers the rows if it comes before the names, or runs 1, 2, 3."""
        if self.roles[heading] is not Role.NUMBER:
            return self.roles[heading] is Role.COUNT
        order = list(self.held)
        if not self.names or order.index(heading) < order.index(self.names[0]):
            return False
        cells = [cell for row in listing.rows for above, cell in row.cells if above == heading]
        numbers_rows = len(cells) > 2 and cells == [str(number) for number in range(1, len(cells) + 1)]
        return not numbers_rows and all(cell.isdecimal() and len(cell) <= 2 for cell in self.filled(heading))
