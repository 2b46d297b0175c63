"""A pane's place in the frame, and scrolling within it."""

from collections.abc import Sequence
from typing import NamedTuple

from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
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

    def split(self, left: int) -> tuple["Area", "Area"]:
        return self._replace(width=left), self._replace(x=self.x + left, width=self.width - left)


def scrolled(rows: Sequence[Row], top: int, height: int) -> tuple[int, Sequence[Row], str]:
    """The top row kept within bounds, the rows that show, and a word on those that don't."""
    top = max(0, min(top, len(rows) - height))
    return top, rows[top : top + height], beyond(top, len(rows) - top - height)


def beyond(above: int, below: int) -> str:
    return " ".join(f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count > 0)


def window(ui: ScreenState, ids: Sequence[int | None], height: int) -> range:
    """The rows of this screen's list that show: moved no more than it takes to see the selection and its neighbours."""
    cursor = ui.cursor
    at = ids.index(cursor) if cursor is not None else 0
    margin = int(height > 4)
    top = min(max(ui.tops[ui.screen], at + margin + 1 - height), at - margin)
    top = ui.tops[ui.screen] = max(0, min(top, len(ids) - height))
    return range(top, min(top + height, len(ids)))


def mark_rows(ui: ScreenState, area: Area, ids: Sequence[int | None]) -> None:
    """Let the mouse select the character on each inner row, and scroll the list."""
    first = area.y + area.border
    ui.spots += [Spot(area.columns, range(y, y + 1), "character", id) for y, id in enumerate(ids, first) if id]
    ui.spots.append(Spot(area.columns, area.rows, "list"))


def pointed(ui: ScreenState, id: int, cursor: int | None, runs: Row, width: int) -> Row:
    """A list's row, behind its pointer and its mark."""
    runs = (("▸" if id == cursor else " ", "key"), ("•" if id in ui.marks else " ", "key"), *runs)
    return styled.selected(styled.fit(runs, width)) if id == cursor else runs


def page(ui: ScreenState, title: str, rows: Sequence[Row], area: Area) -> list[Row]:
    """A pane that scrolls by the page keys and the wheel."""
    ui.page_height = area.inner_height
    ui.page_top, shown, more = scrolled(rows, ui.page_top, area.inner_height)
    ui.spots.append(Spot(area.columns, area.rows, "page"))
    foot = styled.row(f"{more}  [ ] scroll", "dim") if more else styled.BLANK
    return styled.box(title, styled.padded(shown), area.width, area.height, foot)
