"""The page that a prompt lays over the screen."""

from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Area, Layout, beyond
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.prompt import Page
from aftermath.tui.state import Spot


def draw(layout: Layout, page: Page, area: Area) -> list[Row]:
    picked, height = page.picked, area.inner_height
    seen = layout.window(page.scroll, len(page.rows), height, picked[-1] if picked else None)
    if picked and picked.start < seen.start:
        seen = layout.windows[page.scroll] = range(picked.start, picked.start + len(seen))
    rows = []
    for at in seen:
        row = (("▸" if picked and at == picked.start else " ", "key"), *page.rows[at])
        rows.append(styled.selected(styled.fit(row, area.width - 2)) if at in picked else row)
    layout.spots.append(Spot(area.columns, area.rows, "prompt"))
    more = beyond(seen.start, len(page.rows) - seen.stop)
    return styled.box(page.title, rows, area.width, area.height, styled.dim(more))
