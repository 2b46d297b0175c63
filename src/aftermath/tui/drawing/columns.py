"""The columns of a list of characters: name, the game's cells, and the room that is left for states."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cached_cell_len

from aftermath.engine.declare.pieces import Gauge, Piece, Span
from aftermath.engine.state.events import Tone
from aftermath.tui.drawing.styled import Row, dim, fit, gauge, width_of

# The bars shrink to leave the states this many cells, or half the row if that is more.
_STATE_ROOM = 22
_LEAST_STATE_ROOM = 16


class Columns:
    """Widths that fit every row given, so that scrolling moves no column."""

    def __init__(
        self,
        titles: Sequence[str],
        rows: Sequence[tuple[str, Sequence[Piece]]],
        width: int,
        bars: bool = True,
        own: Sequence[str] = (),
    ) -> None:
        """The GM's `own` columns follow the game's, each only if it fits whole and leaves the states their room."""
        name = min(max([4] + [cached_cell_len(name) for name, _ in rows]), max(8, width // 4))
        by_column = list(zip(*[cells for _, cells in rows], strict=True)) or [()] * (len(titles) + len(own))
        # Numbers side by side need two cells between them. Next to a word, one will do where room is short.
        edge = 1 if width < 70 else 2
        spare, shown = width - name - 2 * (edge - 1), []
        for place, (title, cells) in enumerate(zip((*titles, *own), by_column, strict=True)):
            is_own, is_gauge = place >= len(titles), Gauge in map(type, cells)
            widest = max(map(_cells_of, cells), default=0)
            widest = max(widest, cached_cell_len(title)) if is_own else min(widest, width // 4)
            least = 2 + (widest + 1 if is_gauge else max(len(title), widest))
            if not is_own or least + _LEAST_STATE_ROOM <= spare:
                shown.append((place, title, widest, is_gauge))
                spare -= least
        self.own_shown = len(shown) - len(titles)
        self._shown, titles, digits, gauges = zip(*shown, strict=True)
        state_room = max(_STATE_ROOM, width // 2 if width > 60 else 0)
        bar = min(10, (spare - state_room) // max(1, sum(gauges)))
        bar = bar if bars and bar > 2 else 0
        widths = [max(len(title), n + bar + 1 if is_gauge and bar else n) for _, title, n, is_gauge in shown]
        gaps = edge, *[2] * (len(shown) - 1), edge
        self.shape = _Shape((name, *widths), gaps, digits, bar)
        self.state_at = name + sum(widths) + sum(gaps)
        heads = zip(("Name", *titles), self.shape.widths, gaps, strict=True)
        self.heading = dim("".join(title.ljust(cells + gap) for title, cells, gap in heads) + "State")

    def row(self, name: str, cells: Sequence[Piece], gone: bool = False, tone: Tone = "plain") -> Row:
        return _row(name, tone, tuple(cells[place] for place in self._shown), gone, self.shape)


@lru_cache(maxsize=1024)
def _cells_of(piece: Piece) -> int:
    return cached_cell_len(piece.text)


class _Shape(NamedTuple):
    widths: tuple[int, ...]
    gaps: tuple[int, ...]
    digits: tuple[int, ...]
    bar: int


@lru_cache(maxsize=256)
def _row(name: str, tone: Tone, cells: tuple[Piece, ...], gone: bool, shape: _Shape) -> Row:
    pieces = zip((Span(name, tone), *cells), shape.widths, shape.gaps, (0, *shape.digits), strict=True)
    return sum([_cell(*each, shape.bar, gone) for each in pieces], ())


@lru_cache(maxsize=1024)
def _cell(cell: Piece, width: int, gap: int, digits: int, bar: int, gone: bool) -> Row:
    cell = cell._replace(tone="dim") if gone else cell
    drawn = gauge(cell, bar, digits) if isinstance(cell, Gauge) else (cell,)
    return fit(fit(drawn, width) if width_of(drawn) > width else drawn, width + gap)
