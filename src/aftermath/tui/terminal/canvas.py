"""The one widget. It shows a frame's rows, and repaints only what changed."""

import sys
from contextlib import suppress
from functools import cache, lru_cache

from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.drivers._writer_thread import WriterThread
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from aftermath.tui.config.themes import Theme
from aftermath.tui.drawing.styled import Row, width_of

_HOME = "\x1b[1;1H"


class _Changes(CompositorUpdate):
    def __init__(self, codes: str) -> None:
        self._codes = codes

    def render_segments(self, console: Console) -> str:
        return self._codes

    def __rich__(self) -> str:
        return self._codes


class _Writer(WriterThread):
    """Writes at once. Handing a frame to another thread takes longer than writing it."""

    def write(self, text: str) -> None:
        # The app notices by itself that the terminal has gone.
        with suppress(OSError):
            self._file.write(text)
            self._file.flush()


def write_directly() -> None:
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["WriterThread"] = _Writer


class Canvas(Widget, inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._shape: object = None

    def paint(self, rows: list[Row], width: int, palette: Theme) -> None:
        """Changes go straight to the terminal. Textual's own refresh would take longer than making the frame."""
        before, self._rows = self._rows, rows
        if self._shape != (shape := (palette, width, len(rows))):
            self._shape = shape
            self._style = cache(lambda name: palette.style(name, colour=not self.app.no_color))
            self._codes = lru_cache(maxsize=2048)(lambda run: self._strip((run,)).render(self.app.console))
            self.refresh()
            if not before and self.app._driver and not self.app.is_headless:
                # Textual has yet to mount and lay out its screen, which the first frame need not wait for.
                self.app._driver.write("".join(self._change(y, (), row) for y, row in enumerate(rows)) + _HOME)
        elif changes := [self._change(y, before[y], row) for y, row in enumerate(rows) if row != before[y]]:
            self.app._display(self.screen, _Changes("".join(changes)))

    def _change(self, y: int, old: Row, new: Row) -> str:
        """The runs that are the same at either end are left as they are."""
        shorter, first, last = min(len(old), len(new)), 0, 0
        while first < shorter and old[first] == new[first]:
            first += 1
        while first + last < shorter and old[-1 - last] == new[-1 - last]:
            last += 1
        return f"\x1b[{y + 1};{width_of(new[:first]) + 1}H" + "".join(map(self._codes, new[first : len(new) - last]))

    def _strip(self, row: Row) -> Strip:
        return Strip([Segment(text, self._style(style_name)) for text, style_name in row if text])

    def render_lines(self, crop: Region) -> list[Strip]:
        # Every cell is already styled, so Textual's own pass over borders, padding and filters has nothing to add.
        rows = self._rows
        return [
            self._strip(rows[y] if y < len(rows) else ()).crop_extend(crop.x, crop.right, None) for y in crop.line_range
        ]
