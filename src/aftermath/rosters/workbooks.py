"""Workbooks from Excel (.xlsx) and LibreOffice (.ods)."""

import io
from collections.abc import Sequence

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt
from aftermath.rosters import formats, unpacking
from aftermath.rosters.grids import Grid, Line, Tally
from aftermath.rosters.rows import MOST_BYTES, MOST_CELLS


def sheets_of(data: bytes, source: str) -> tuple[list[Grid], list[str]]:
    """Those that show and hold something, and the names of the hidden."""
    locked = Refusal(f"{source} has a password, or is in the old Excel format. Save a copy as a plain .xlsx.")
    if data.startswith(formats.COMPOUND_FILE):
        raise locked
    tally = Tally(source)
    data, merges = unpacking.vetted(data, source)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            found = [_grid(workbook, name, merges.get(name, []), tally, alone=len(shown) == 1) for name in shown]
    except PasswordError:
        raise locked from None
    except CalamineError:
        raise unpacking.unreadable(source) from None
    return [grid for grid in found if grid.lines], [excerpt(sheet.name) for sheet in sheets if sheet.name not in shown]


def _grid(workbook: CalamineWorkbook, name: str, merges: list[unpacking.Merge], tally: Tally, alone: bool) -> Grid:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    label = f"sheet {excerpt(name)}"
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    place = "row" if alone else f"{label}, row"
    lines = [Line(f"{place} {number}", list(map(_text, values)), set()) for number, values in enumerate(rows, 1)]
    _spread(lines, merges, tally)
    lines = [line for line in lines if any(line.cells)]
    for line in lines:
        tally.count(line.cells)
    return Grid(label, (name,), lines)


def _spread(lines: list[Line], merges: list[unpacking.Merge], tally: Tally) -> None:
    """A merged cell counts for all that it covers. But an empty row stays empty, and a title stays one cell."""
    covered = []
    for (top, left), (bottom, right) in merges:
        columns = range(left, min(right + 1, len(lines[top].cells))) if top < len(lines) else range(0)
        if columns and top <= bottom:
            text, within = lines[top].cells[left], lines[top : bottom + 1]
            # A cell counts as at least twenty letters, so that one limit holds both.
            tally.merged += len(within) * len(columns) * max(len(text), MOST_BYTES // MOST_CELLS)
            if tally.merged > MOST_BYTES:
                raise Refusal(f"{tally.source} is past the limit once its merged cells are filled in. Unmerge them.")
            # What was in the other cells may be saved still, though nobody can see it.
            for line in within:
                line.cells[left : columns.stop] = [""] * len(columns)
            lines[top].cells[left] = text
            covered.append((top, within, columns, text))
    filled = [sum(map(bool, line.cells)) for line in lines]
    for top, within, columns, text in covered:
        for number, line in enumerate(within, top):
            if text and filled[number] > (1 if number == top else 0):
                line.cells[columns.start : columns.stop] = [text] * len(columns)
                line.from_above.update(columns if number > top else ())


def _text(value: object) -> str:
    """As CSV would hold it. A date is spelled 2025-07-11, and so is known for one."""
    match value:
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case CellError():
            return value.value
    return str(value)
