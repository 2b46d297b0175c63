"""The selected character's card: at a glance on the Table, and as a page of the downtime screen."""

from itertools import zip_longest

from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import BLANK, Row, dim, fit, flow, padded, row_of, section_rows

_COLUMN = 48


def glance(area: Area) -> list[Row]:
    """As much as fits. Its sections stand side by side where they can."""
    ui, count = area.ui, max(1, (area.width - 2) // _COLUMN)
    width = (area.width - 2) // count
    columns: list[list[Row]] = [[] for _ in range(count)]
    for section in area.content.card or ():
        shortest = min(columns, key=len)
        shortest += [*padded(section_rows([section], width - 2, hints=ui.keymap.row)), BLANK]
    rows = [sum((fit(row, width) for row in each), ()) for each in zip_longest(*columns, fillvalue=())][:-1]
    more = f"{ui.keymap.key('next-screen')} for the rest" if len(rows) > area.inner_height else ""
    return area.box(ui.selected.name if ui.selected else "", rows, dim(more))


def whole(area: Area) -> list[Row]:
    ui, width = area.ui, area.width - 4
    character, display = ui.selected, ui.view.rules.display
    if character is None:
        return area.page("", [dim("Nobody is here yet.")])
    cells = zip(display.columns, display.cells(ui.view, character), strict=True)
    rows = flow((((f"{title} ", "dim"), *row_of([cell])) for title, cell in cells), width)
    return area.page(character.name, rows + section_rows(area.content.card or (), width, hints=ui.keymap.row))
