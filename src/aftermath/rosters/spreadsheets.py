"""CSV and TSV, as people and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.shelf import excerpt
from aftermath.rosters.headings import NAME, Headings, Meaning, letters
from aftermath.rosters.rows import Roster, Row

_SEPARATORS = ";\t,|"
_MOST_ROWS_ABOVE = 200
_SUMS = ("total", "totals", "grandtotal", "subtotal", "sum", "average")


class _Header(NamedTuple):
    known: int
    row: int
    # How many lines of the file it ends, which a cell with a line break makes more than its row.
    lines: int
    separator: str
    cells: list[str]


def read(text: str, source: str, headings: Headings) -> Roster:
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    separators = dict.fromkeys((declared[1] if declared and declared[1] not in '" ' else "") + _SEPARATORS)
    candidates = [header for separator in separators for header in _headers(text, separator, headings)]
    if not candidates:
        raise Refusal(f"{source} has no Name column. Put a row of headings above the characters, with Name among them.")
    header = max(candidates, key=lambda header: header.known)
    roster = Roster([], [], "column")
    for number, cells in _rows(text, source, header):
        filled = [cell for cell in cells if cell]
        if not filled or list(map(letters, cells)) == list(map(letters, header.cells)):
            continue
        if letters(filled[0]) in _SUMS or (cells[0].startswith("#") and not cells[0][1:].isdecimal()):
            roster.remarks.append(f"Row {number} ({excerpt(filled[0])}) is not a character, and was passed over.")
        elif any(cells[len(header.cells) :]):
            raise Refusal(
                f"{source}, row {number}: it has more cells than there are headings. "
                f"Put double quotes around any value that holds a {header.separator!r}."
            )
        else:
            roster.rows.append(Row(f"row {number}", list(zip(header.cells, cells, strict=False))))
    return roster


def _headers(text: str, separator: str, headings: Headings) -> Iterator[_Header]:
    """The rows with a Name cell. Of these the best holds the most known headings, which a title does not."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for number, cells in enumerate(islice(reader, _MOST_ROWS_ABOVE), 1):
            meanings = {headings.meaning(cell) for cell in cells[:1000]} - {None}
            if Meaning(NAME) in meanings:
                yield _Header(len(meanings), number, reader.line_num, separator, list(map(_tidy, cells)))


def _rows(text: str, source: str, header: _Header) -> Iterator[tuple[int, list[str]]]:
    body = "\n".join(text.split("\n")[header.lines :])
    body = re.sub(rf'"[ \xa0]+(?={re.escape(header.separator)}|$)', '"', body, flags=re.MULTILINE)
    # Strictly, or a quote left open would swallow the rows below it unnoticed.
    reader = csv.reader(io.StringIO(body), delimiter=header.separator, skipinitialspace=True, strict=True)
    number = header.row
    try:
        for number, cells in enumerate(reader, header.row + 1):
            yield number, list(map(_tidy, cells))
    except csv.Error as error:
        cause = "a cell is far too long" if "limit" in str(error) else "a double quote is out of place or never closed"
        raise Refusal(f"{source}, row {number + 1}: {cause}. Correct that cell, and import it again.") from None


def _tidy(cell: str) -> str:
    """Without stray spaces, invisible marks, or what keeps a spreadsheet from reading `7/11` as a date."""
    text = " ".join(re.sub("[\u200b\u200e\u200f\ufeff\x1a]", "", cell).split())
    guarded = re.fullmatch(r"""="(.*)"|'([-+\d].*)""", text)
    return guarded[1] or guarded[2] or "" if guarded else text
