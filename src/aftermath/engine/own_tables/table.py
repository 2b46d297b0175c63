"""A table of the GM's own, as an owed roll carries it, and a result that someone drew."""

from pydantic import Field

from aftermath.engine.state.marks import Mark
from aftermath.engine.state.model import Model


class Row(Model):
    rolls: list[int]
    text: str
    # Fields of `set`, as typed.
    change: dict[str, str] = {}
    pause: bool = Field(default=False, exclude_if=lambda pause: not pause)


class OwnTable(Model):
    name: str
    dice: str
    rows: list[Row]
    public: bool = False
    # Its results are lasting marks.
    scar: bool = False

    def row(self, total: int) -> Row:
        """A total that no row has counts as the next below it, or else as the lowest."""
        totals = [each for row in self.rows for each in row.rolls]
        counted = max((each for each in totals if each <= total), default=min(totals))
        return next(row for row in self.rows if counted in row.rolls)


class DrawnMark(Mark):
    """A result on a table of scars."""

    kind = "drawn"


class Drawn(Model):
    table: str
    text: str
    day: int
    # What it did to the sheet, and whatever it could not do.
    effect: str = ""
