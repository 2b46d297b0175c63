"""A roster as it was written, before any rule set has read it."""

from typing import NamedTuple


class Row(NamedTuple):
    # Where a message sends the user: `row 3`.
    place: str
    # Headings and their cells, in order. Two may share a heading.
    cells: list[tuple[str, str]]
    npc: bool = False


class Roster(NamedTuple):
    rows: list[Row]
    # What was passed over, for the user to check.
    remarks: list[str]
    # What this kind of file calls a field: a column, or a key.
    term: str
