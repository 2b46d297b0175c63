"""A pane's place in the frame, and what the panes of one frame share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from aftermath.tui.content import Content
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.scroll import Scroll
from aftermath.tui.state import ScreenState, Spot


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def border(self) -> int:
        return int(self.height >= 3)

    @property
    def inner_height(self) -> int:
        return self.height - 2 * self.border

    @property
    def columns(self) -> range:
        return range(self.x, self.x + self.width)

    @property
    def rows(self) -> range:
        return range(self.y, self.y + self.height)

    def below(self, rows: int) -> "Area":
        return Area(self.x, self.y + rows, self.width, self.height - rows)

    def split(self, left: int) -> tuple["Area", "Area"]:
        return self._replace(width=left), self._replace(x=self.x + left, width=self.width - left)


class Layout:
    """One frame being drawn. The panes read `ui` and `content`, and note here where things came to be."""

    def __init__(self, ui: ScreenState, content: Content) -> None:
        self.ui, self.content = ui, content
        self.spots: list[Spot] = []
        self.windows: dict[Scroll, range] = {}

    def window(self, scroll: Scroll, total: int, height: int, keeping: int | None = None) -> range:
        self.windows[scroll] = scroll.window(total, height, keeping)
        return self.windows[scroll]


def scrolled(layout: Layout, scroll: Scroll, rows: Sequence[Row], height: int) -> tuple[Sequence[Row], str]:
    """The rows that show, and a word on those that don't."""
    seen = layout.window(scroll, len(rows), height)
    return rows[seen.start : seen.stop], beyond(seen.start, len(rows) - seen.stop)


def beyond(above: int, below: int) -> str:
    return " ".join(f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count > 0)


def list_window(layout: Layout, ids: Sequence[int | str], height: int) -> range:
    """The rows of this screen's list that show, with the selection among them."""
    ui = layout.ui
    at = ids.index(ui.cursor) if ui.cursor is not None else 0
    return layout.window(ui.list_scrolls[ui.screen], len(ids), height, keeping=at)


def mark_rows(layout: Layout, area: Area, ids: Sequence[int | str]) -> None:
    """Let the mouse select the character on each inner row, and scroll the list."""
    layout.spots.append(Spot(area.columns, area.rows, "list", ids=[""] * area.border + [*ids]))


def pointed(ui: ScreenState, id: int, cursor: int | None, runs: Row, width: int) -> Row:
    """A list's row, behind its pointer and its mark."""
    runs = (("▸" if id == cursor else " ", "key"), ("•" if id in ui.marks else " ", "key"), *runs)
    return styled.selected(styled.fit(runs, width)) if id == cursor else runs


def list_pane(layout: Layout, title: str, ids: Sequence[int | str], row: Callable[[int], Row], area: Area) -> list[Row]:
    """A row for each id, among headings."""
    ui, seen = layout.ui, list_window(layout, ids, area.inner_height)
    shown, cursor = ids[seen.start : seen.stop], ui.cursor
    rows = [
        styled.dim(f"  {id}") if isinstance(id, str) else pointed(ui, id, cursor, row(id), area.width - 2)
        for id in shown
    ]
    mark_rows(layout, area, shown)
    return styled.box(title, rows, area.width, area.height, styled.dim(beyond(seen.start, len(ids) - seen.stop)))


def page(layout: Layout, title: str, rows: Sequence[Row], area: Area) -> list[Row]:
    """A pane that scrolls by the page keys and the wheel."""
    shown, more = scrolled(layout, layout.ui.page_scroll, rows, area.inner_height)
    layout.spots.append(Spot(area.columns, area.rows, "page"))
    foot = styled.dim(f"{more}  [ ] scroll") if more else styled.BLANK
    return styled.box(title, styled.padded(shown), area.width, area.height, foot)
