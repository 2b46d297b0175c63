"""The selected character's card: at a glance on the Table, and as a page of the downtime screen."""

from functools import lru_cache
from itertools import zip_longest

from aftermath.engine.declare.pieces import Section
from aftermath.tui.config.keymap import Keymap
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import BLANK, Row, dim, fit, flow, padded, row_of, section_rows

_COLUMN = 48


def glance(area: Area) -> list[Row]:
    """As much as fits. Its sections stand side by side where they can."""
    ui = area.ui
    rows = _in_columns(tuple(area.content.card or ()), area.width - 2, ui.keymap)
    more = f"{ui.keymap.key('next-screen')} for the rest" if len(rows) > area.inner_height else ""
    return area.box(ui.selected.name if ui.selected else "", rows, dim(more))


@lru_cache(maxsize=8)
def _in_columns(card: tuple[Section, ...], room: int, keymap: Keymap) -> list[Row]:
    count = max(1, room // _COLUMN)
    width = room // count
    columns: list[list[Row]] = [[] for _ in range(count)]
    for section in card:
        shortest = min(columns, key=len)
        shortest += [*padded(section_rows([section], width - 2, hints=keymap.row)), BLANK]
    return [sum((fit(row, width) for row in each), ()) for each in zip_longest(*columns, fillvalue=())][:-1]


def whole(area: Area) -> list[Row]:
    ui, width = area.ui, area.width - 4
    character, display = ui.selected, ui.view.rules.display
    if character is None:
        return area.page("", [dim("Nobody is here yet.")])
    cells = zip(display.columns, display.cells(ui.view, character), strict=True)
    rows = flow((((f"{title} ", "dim"), *row_of([cell])) for title, cell in cells), width)
    return area.page(character.name, rows + section_rows(area.content.card or (), width, hints=ui.keymap.row))
