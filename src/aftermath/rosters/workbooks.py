"""Workbooks from Excel (.xlsx) and LibreOffice (.ods)."""

import io
from collections.abc import Sequence

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from aftermath.engine.prepared.entries import excerpt
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed
from aftermath.rosters import grids, unpacking
from aftermath.rosters.grids import Grid, Line
from aftermath.rosters.headings import Headings
from aftermath.rosters.rows import Roster


def read(data: bytes, source: str, headings: Headings) -> Roster:
    tally = grids.Tally(source)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(unpacking.vetted(data, source))) as workbook:
            sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            found = [_grid(workbook, name, tally, alone=len(shown) == 1) for name in shown]
    except PasswordError:
        raise Refusal(f"{source} has a password. Save a copy without one, and import that.") from None
    except CalamineError:
        raise unpacking.unreadable(source) from None
    roster = grids.roster_of([grid for grid in found if grid.lines], source, headings)
    if hidden := [excerpt(sheet.name) for sheet in sheets if sheet.name not in shown]:
        roster.remarks.append(f"Passed over, as hidden sheets: {listed(hidden)}.")
    return roster


def _grid(workbook: CalamineWorkbook, name: str, tally: grids.Tally, alone: bool) -> Grid:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    label = f"sheet {excerpt(name)}"
    lines = []
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, values in enumerate(rows, 1):
        cells = list(map(_text, values))
        if any(cells):
            tally.count(cells)
            lines.append(Line(f"row {number}" if alone else f"{label}, row {number}", cells))
    return Grid(label, (name,), lines)


def _text(value: object) -> str:
    """As CSV would hold it. A date is spelled 2025-07-11, and so is known for one."""
    match value:
        case str():
            return value
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"
        case CellError():
            return value.value
    return str(value)
