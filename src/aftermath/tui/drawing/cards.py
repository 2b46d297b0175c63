"""The selected character's card: at a glance on the Table, and as a page of the downtime screen."""

from itertools import zip_longest

from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Area, Layout, page
from aftermath.tui.drawing.styled import Row

_COLUMN = 48


def glance(layout: Layout, area: Area) -> list[Row]:
    """As much as fits. Its sections stand side by side where they can."""
    ui, count = layout.ui, max(1, (area.width - 2) // _COLUMN)
    width = (area.width - 2) // count
    columns: list[list[Row]] = [[] for _ in range(count)]
    for section in layout.content.card or ():
        shortest = min(columns, key=len)
        shortest += [*styled.padded(styled.sections([section], width - 2, hints=ui.keymap.row)), styled.BLANK]
    rows = [sum((styled.fit(row, width) for row in each), ()) for each in zip_longest(*columns, fillvalue=())][:-1]
    more = f"{ui.keymap.key('next-screen')} for the rest" if len(rows) > area.inner_height else ""
    return styled.box(ui.selected.name if ui.selected else "", rows, area.width, area.height, styled.dim(more))


def whole(layout: Layout, area: Area) -> list[Row]:
    ui, width = layout.ui, area.width - 4
    character, display = ui.selected, ui.view.rules.display
    if character is None:
        return page(layout, "", [styled.dim("Nobody is here yet.")], area)
    cells = zip(display.columns, display.cells(ui.view, character), strict=True)
    rows = styled.flow((((f"{title} ", "dim"), *styled.drawn([cell])) for title, cell in cells), width)
    return page(
        layout, character.name, rows + styled.sections(layout.content.card or (), width, hints=ui.keymap.row), area
    )
