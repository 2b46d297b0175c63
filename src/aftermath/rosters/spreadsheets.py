"""CSV and TSV, as people and spreadsheets save them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from aftermath.engine.refusal import Refusal
from aftermath.rosters import grids, rows
from aftermath.rosters.headings import Headings

_SEPARATORS = ";\t,|"
# A spreadsheet may write a million empty rows below the list.
_MOST_SEPARATORS = 2 * rows.MOST_CELLS
_LINE = re.compile(r"[^\n]*+\n|[^\n]++")


def read(text: str, source: str, headings: Headings) -> rows.Roster:
    declared = re.match(r'"?sep=([^" \n])', text, re.IGNORECASE)
    separators = dict.fromkeys((declared[1] if declared else "") + _SEPARATORS)
    if text.count("\n") + max(map(text.count, separators)) > _MOST_SEPARATORS:
        raise rows.too_large(source)
    # With no heading for names, the GM can still say which column holds them.
    _, header_row, separator = max(
        (header for separator in separators for header in _headers(text, separator, headings)),
        key=lambda header: header[0],
        default=(0, 0, max(separators, key=text.count)),
    )
    overflow = f"Put double quotes around any value that holds a {separator!r}."
    lines = lines_of(text, source, separator, header_row)
    return grids.roster_of([grids.Grid("the file", (), lines, overflow)], source, headings)


def _headers(text: str, separator: str, headings: Headings) -> Iterator[tuple[int, int, str]]:
    """The score and number of the first row that could be the headings, and of any later one that is likelier."""
    reader = csv.reader(_text_lines(text), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for number, cells in enumerate(islice(reader, grids.MOST_ROWS_ABOVE), 1):
            if score := grids.header_score(cells[: rows.MOST_COLUMNS], headings):
                yield score, number, separator
            if score > 1:
                return


def lines_of(text: str, source: str, separator: str, header_row: int = 0) -> list[grids.Line]:
    texts = _text_lines(re.sub(rf'"[ \xa0]++(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE))
    titles = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    # Strictly, or a quote left open would swallow the rows below it unnoticed.
    body = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    tally = grids.Tally(source)
    lines = []
    number = 0
    try:
        for number, cells in enumerate(chain(islice(titles, header_row), body), 1):
            if any(cells):
                tally.count(cells)
                lines.append(grids.Line(f"row {number}", cells, set()))
    except csv.Error as error:
        cause = "a cell is far too long" if "limit" in str(error) else "a double quote is out of place or never closed"
        raise Refusal(f"{source}, row {number + 1}: {cause}. Correct that cell, and import it again.") from None
    return lines


def _text_lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))
