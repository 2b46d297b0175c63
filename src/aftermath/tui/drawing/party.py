"""The party pane."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from aftermath.engine.declare.display import Gauge, Piece, Span
from aftermath.reports import overview
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Area, Layout, beyond, list_window, mark_rows, pointed
from aftermath.tui.drawing.styled import Row

_STATE_ROOM = 19
_MOST_EXTRA_ROWS = 3


class Columns:
    """Widths that fit every row given, so that scrolling moves no column."""

    def __init__(self, titles: Sequence[str], rows: Sequence[tuple[str, Sequence[Piece]]], width: int) -> None:
        name = min(max([4, *(cell_len(name) for name, _ in rows)]), max(8, width // 4))
        by_column = list(zip(*(cells for _, cells in rows), strict=True)) or [() for _ in titles]
        digits = [min(width // 4, max([0, *(cell_len(cell.text) for cell in cells)])) for cells in by_column]
        gauges = [any(isinstance(cell, Gauge) for cell in cells) for cells in by_column]
        # Numbers side by side need two cells between them. Next to a word, one will do where room is short.
        edge = 1 if width < 70 else 2
        gaps = [edge, *[2] * (len(titles) - 1), edge]
        bare = [n + 1 if gauge else max(len(title), n) for title, n, gauge in zip(titles, digits, gauges, strict=True)]
        bar = min(10, (width - name - sum(bare) - sum(gaps) - _STATE_ROOM) // max(1, sum(gauges)))
        bar = bar if bar > 2 else 0
        widths = [
            max(len(title), n + bar + 1 if gauge and bar else n)
            for title, n, gauge in zip(titles, digits, gauges, strict=True)
        ]
        self.shape = _Shape((name, *widths), tuple(gaps), tuple(digits), bar)
        self.state_at = name + sum(widths) + sum(gaps)
        heads = zip(("Name", *titles), self.shape.widths, gaps, strict=True)
        self.heading = styled.row("".join(title.ljust(cells + gap) for title, cells, gap in heads) + "State", "dim")

    def row(self, name: str, cells: Sequence[Piece], gone: bool = False) -> Row:
        return _row(name, tuple(cells), gone, self.shape)


class _Shape(NamedTuple):
    widths: tuple[int, ...]
    gaps: tuple[int, ...]
    digits: tuple[int, ...]
    bar: int


@lru_cache(maxsize=256)
def _row(name: str, cells: tuple[Piece, ...], gone: bool, shape: _Shape) -> Row:
    runs: list[styled.Run] = []
    for cell, width, gap, digits in zip(
        (Span(name), *cells), shape.widths, shape.gaps, (0, *shape.digits), strict=True
    ):
        cell = cell._replace(tone="dim") if gone else cell
        drawn = styled.gauge(cell, shape.bar, digits) if isinstance(cell, Gauge) else (cell,)
        runs += styled.fit(styled.fit(drawn, width) if styled.width_of(drawn) > width else drawn, width + gap)
    return tuple(runs)


def draw(layout: Layout, area: Area, least: int) -> list[Row]:
    """As tall as its rows need, from `least` up to the whole area."""
    ui = layout.ui
    view, cursor, inner = ui.view, ui.cursor, area.width - 2
    if cursor is None:
        headings = [styled.row(str(heading), "dim") for heading in ui.listing.rows or ["Nobody is here yet."]]
        return styled.box("Party", styled.padded(headings), area.width, least)
    display = view.rules.display
    cells = ui.memo("cells", lambda: {c.id: (c.name, display.cells(view, c)) for c in view.cast.on_table})
    columns = ui.memo(("columns", inner), lambda: Columns(display.columns, list(cells.values()), inner - 2))
    known: dict[int, list[styled.Run]] = ui.memo("states", dict)
    state_width = inner - 2 - columns.state_at

    def states(id: int) -> list[styled.Run]:
        if id not in known:
            known[id] = list(overview.states(view, view[id]))
        return known[id]

    def rows_of(id: int | str, extra: int) -> list[Row]:
        if isinstance(id, str):
            return [styled.row(f"  {id}", "dim")]
        lines = _state_lines(states(id), state_width, extra)
        first = pointed(ui, id, cursor, columns.row(*cells[id], gone=not view[id].in_play) + lines[0], inner)
        more = [styled.fit(((" " * (columns.state_at + 2), "plain"), *line), inner) for line in lines[1:]]
        return [first, *(map(styled.selected, more) if id == cursor else more)]

    def cut_short(id: int | str, extra: int) -> bool:
        return isinstance(id, int) and styled.width_of(_state_lines(states(id), state_width, extra)[-1]) > state_width

    heading = [(("  ", "plain"), *columns.heading)] if area.height > 5 else []
    room = area.inner_height - len(heading)
    ids = ui.listing.rows
    seen = list_window(layout, ids, room)
    extra = dict.fromkeys(ids[seen.start : seen.stop], 0)
    # Spare rows go to the states that are cut short: one each from the top down, and then again.
    spare = room - len(ids) if state_width >= 12 else 0
    for _ in range(_MOST_EXTRA_ROWS if spare > 0 else 0):
        for id in [id for id in extra if cut_short(id, extra[id])][:spare]:
            extra[id], spare = extra[id] + 1, spare - 1
    cut = cursor in extra and cut_short(cursor, extra[cursor])
    lines = [(id, rows_of(id, more)) for id, more in extra.items()]
    body = [*heading, *(row for _, rows in lines for row in rows)]
    area = area._replace(height=min(area.height, max(least, len(body) + 2)))
    mark_rows(layout, area, [*[""] * len(heading), *(id for id, rows in lines for _ in rows)])
    more = beyond(seen.start, len(ids) - seen.stop)
    foot = styled.joined([*([(more, "dim")] if more else []), *(states(cursor) if cut else [])])
    return styled.box("Party", body, area.width, area.height, foot)


def _state_lines(spans: list[styled.Run], width: int, extra: int) -> list[Row]:
    """On up to `extra` more rows, the last of which takes all that is left."""
    if not extra or len(spans) < 2 or styled.width_of(styled.joined(spans)) <= width:
        return list(styled.wrap(styled.joined(spans), width))[: extra + 1] if extra else [styled.joined(spans)]
    fitting = max([1, *(n for n in range(1, len(spans)) if styled.width_of(styled.joined(spans[:n])) <= width)])
    return [styled.joined(spans[:fitting]), *_state_lines(spans[fitting:], width, extra - 1)]
