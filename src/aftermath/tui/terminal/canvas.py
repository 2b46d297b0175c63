"""The one widget. It shows a frame's rows, and repaints only those that changed."""

from functools import lru_cache

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from aftermath.tui.config.themes import Theme
from aftermath.tui.drawing.styled import Row


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._width = 0
        self._palette: Theme | None = None

    def paint(self, rows: list[Row], width: int, palette: Theme) -> None:
        if palette is not self._palette or (width, len(rows)) != (self._width, len(self._rows)):
            style = lru_cache(maxsize=None)(lambda style_name: palette.style(style_name, colour=not self.app.no_color))
            self._strip = lru_cache(maxsize=256)(
                lambda row: Strip([Segment(text, style(style_name)) for text, style_name in row if text], width)
            )
            self.refresh()
        elif changed := [Region(0, y, width, 1) for y, row in enumerate(rows) if row != self._rows[y]]:
            self.refresh(*changed)
        self._rows, self._width, self._palette = rows, width, palette

    def render_lines(self, crop: Region) -> list[Strip]:
        # Every cell is already styled, so Textual's own pass over borders, padding and filters has nothing to add.
        rows = self._rows
        return [
            self._strip(rows[y]).crop_extend(crop.x, crop.right, None) if y < len(rows) else Strip.blank(crop.width)
            for y in crop.line_range
        ]
