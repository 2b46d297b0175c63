"""A roster as it was written, before any rule set has read it."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from aftermath.engine import limits
from aftermath.engine.refusal import BadFile, Refusal
from aftermath.engine.text import listed

MOST_BYTES = 20_000_000
MOST_ROWS = 10_000
MOST_COLUMNS = 500
MOST_CELLS = 1_000_000

# What becomes of the rows that do not say.
Side = Literal["party", "npcs", "templates"]


class Cell(NamedTuple):
    heading: str
    text: str


class Row(NamedTuple):
    # Where a message sends the user: `row 3`.
    place: str
    # The cells that hold something, in order. Two may share a heading.
    cells: list[Cell]
    # What is wrong with its shape.
    mistake: str = ""


class Listing(NamedTuple):
    """One table of a file."""

    # What it lies under, the nearest last: a sheet's name, a page's headings.
    titles: tuple[str, ...]
    headings: list[str]
    rows: list[Row]


class Roster(NamedTuple):
    listings: list[Listing]
    # What was passed over, for the user to check.
    remarks: list[str]
    # What this kind of file calls a field: a column, or a key.
    term: str = "column"


def remarks(about: Mapping[str, Collection[str]]) -> list[str]:
    """Each sentence that is about anything, with those things listed in it."""
    return [sentence.format(listed(things, most=8)) for sentence, things in about.items() if things]


def too_large(source: str) -> Refusal:
    return Refusal(
        f"{source} is past the limit of {MOST_ROWS:,} rows, {MOST_COLUMNS} columns or {MOST_CELLS:,} cells, "
        f"and at most {limits.IN_PLAY} characters can be in play. Split it."
    )


class BadRoster(BadFile):
    SUMMARY = "Nothing was imported: {source} has {mistakes}."
