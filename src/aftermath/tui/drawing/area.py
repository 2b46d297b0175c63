"""A pane's place in the frame, and the kinds of pane that every screen has."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from aftermath.tui.content import Content
from aftermath.tui.drawing.styled import BLANK, Row, box, dim, highlighted, padded
from aftermath.tui.scroll import Scroll
from aftermath.tui.state import ScreenState, Spot, SpotKind


class Area(NamedTuple):
    """Part of the frame that is being drawn."""

    ui: ScreenState
    content: Content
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

    def top(self, rows: int) -> "Area":
        return self._replace(height=min(rows, self.height))

    def below(self, rows: int) -> "Area":
        return self._replace(y=self.y + rows, height=self.height - rows)

    def split(self, left: int) -> tuple["Area", "Area"]:
        return self._replace(width=left), self._replace(x=self.x + left, width=self.width - left)

    def box(self, title: str, rows: Sequence[Row], foot: Row = BLANK) -> list[Row]:
        return box(title, rows, self.width, self.height, foot)

    def spot(self, what: SpotKind, ids: Sequence[int | str] = ()) -> None:
        """Let the mouse use it."""
        self.content.spots.append(
            Spot(range(self.x, self.x + self.width), range(self.y, self.y + self.height), what, ids)
        )

    def mark_rows(self, ids: Sequence[int | str]) -> None:
        """Let the mouse select the character on each inner row, and scroll the list."""
        self.spot("list", [""] * self.border + [*ids])

    def window(self, scroll: Scroll, total: int, height: int, keeping: int | None = None) -> range:
        seen = self.content.windows[scroll] = scroll.window(total, height, keeping)
        return seen

    def scrolled(self, scroll: Scroll, rows: Sequence[Row]) -> tuple[list[Row], str]:
        """The rows that show, and a word on those that don't."""
        seen = self.window(scroll, len(rows), self.inner_height)
        return padded(rows[seen.start : seen.stop]), beyond(seen, len(rows))

    def page(self, title: str, rows: Sequence[Row]) -> list[Row]:
        """A pane that scrolls by the page keys and the wheel."""
        shown, more = self.scrolled(self.ui.page_scroll, rows)
        self.spot("page")
        return self.box(title, shown, dim(more and f"{more}  PgUp PgDn"))

    def list_window(self, ids: Sequence[int | str], height: int) -> tuple[Sequence[int | str], str]:
        """The rows of this screen's list that show, with the selection among them; and a word on the rest."""
        ui = self.ui
        at = ids.index(ui.cursor) if ui.cursor is not None else 0
        seen = self.window(ui.list_scrolls[ui.screen], len(ids), height, keeping=at)
        return ids[seen.start : seen.stop], beyond(seen, len(ids))

    def list_rows(self, ids: Sequence[int | str], row: Callable[[int], Row]) -> list[Row]:
        """A row for each id, among headings."""
        cursor = self.ui.cursor
        return [
            dim(f"  {id}") if isinstance(id, str) else pointed(self.ui, id, cursor, row(id), self.width - 2)
            for id in ids
        ]

    def list_pane(self, title: str, ids: Sequence[int | str], row: Callable[[int], Row]) -> list[Row]:
        shown, more = self.list_window(ids, self.inner_height)
        self.mark_rows(shown)
        return self.box(title, self.list_rows(shown, row), dim(more))


def beyond(seen: range, total: int) -> str:
    return " ".join(f"{arrow}{count}" for arrow, count in (("↑", seen.start), ("↓", total - seen.stop)) if count > 0)


def pointed(ui: ScreenState, id: int, cursor: int | None, runs: Row, width: int) -> Row:
    """A list's row, behind its pointer and its mark."""
    runs = ("▸" if id == cursor else " ", "key"), ("•" if id in ui.marks else " ", "key"), *runs
    return highlighted(runs, width) if id == cursor else runs
