"""A lifeline drawn: in a terminal's cells, and as SVG."""

import html
import math
from itertools import groupby, pairwise

from aftermath.engine.declare.pieces import Line, Span, line
from aftermath.engine.state.events import Tone
from aftermath.reports.lifeline import Lifeline, Point

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LOST, _COLLAPSE = "░", "▲"
_WIDEST_POINT = 5
_SVG_WIDTH, _SVG_HEIGHT, _SVG_MARGIN = 320, 60, 6


def in_cells(life: Lifeline, width: int, height: int = 4) -> list[Line]:
    """Bars for the level, shading up to the cap, a mark under each collapse, and the dates."""
    top = max((point.maximum for point in life.points), default=0)
    if not top:
        return []
    gutter = len(str(top)) + 1
    columns = _columns(life.points, max(1, width - gutter))
    lines: list[Line] = []
    for row in reversed(range(height)):
        label = {0: "0", height - 1: str(top)}.get(row, "")
        cells = [_cell(point, row, height, top) for point in columns]
        runs = [Span("".join(sign for sign, _ in run), tone) for tone, run in groupby(cells, lambda cell: cell[1])]
        lines.append([Span(f"{label:>{gutter - 1}} ", "dim"), *runs])
    key = [f"{_LOST} up to the cap"]
    if any(point.collapsed for point in columns):
        marks = "".join(_COLLAPSE if point.collapsed else " " for point in columns)
        lines.append(line((" " * gutter + marks).rstrip(), "danger"))
        key.append(f"{_COLLAPSE} collapse")
    lines.append(line(" " * gutter + "  ".join([_dates(life), *key]), "dim"))
    return lines + ([line(" " * gutter + " · ".join(life.caps), "warn")] if life.caps else [])


def _dates(life: Lifeline) -> str:
    return " to ".join(dict.fromkeys((life.points[0].when, life.points[-1].when)))


def _columns(points: list[Point], width: int) -> list[Point]:
    """With room, a point takes several columns, and its mark the middle one. Without, a column shows its worst."""
    if len(points) <= width:
        each = min(_WIDEST_POINT, width // len(points))
        return [p._replace(collapsed=p.collapsed and at == each // 2) for p in points for at in range(each)]
    bounds = pairwise(len(points) * column // width for column in range(width + 1))
    shared = [points[start:stop] for start, stop in bounds]
    return [min(each, key=lambda point: (not point.collapsed, point.level)) for each in shared[:-1]] + [
        points[-1]._replace(collapsed=any(point.collapsed for point in shared[-1]))
    ]


def _cell(point: Point, row: int, height: int, top: int) -> tuple[str, Tone]:
    level, cap = (math.ceil(8 * height * each / top) - 8 * row for each in (point.level, point.maximum))
    if level > 0:
        return _EIGHTHS[min(8, level)], "good" if 2 * point.level > point.maximum else "warn"
    return _LOST if cap > 0 else " ", "dim"


def as_svg(life: Lifeline) -> str:
    """Its classes are `level`, `cap` and `collapse`. Nothing, for one whose level has never moved."""
    top = max((point.maximum for point in life.points), default=0)
    if not top or len(life.points) < 2:
        return ""
    step = (_SVG_WIDTH - 2 * _SVG_MARGIN) / (len(life.points) - 1)
    levels, caps, marks = [], [], ""
    for at, point in enumerate(life.points):
        x = _SVG_MARGIN + at * step
        level, cap, floor = (_SVG_MARGIN + _SVG_HEIGHT * (1 - each / top) for each in (point.level, point.maximum, 0))
        levels.append(f"{x:.1f},{level:.1f}")
        caps.append(f"{x:.1f},{cap:.1f}")
        if point.collapsed:
            title = f"<title>Collapsed: {html.escape(point.when)}</title>"
            marks += f'<circle class="collapse" cx="{x:.1f}" cy="{floor:.1f}" r="4">{title}</circle>'
    lines = f'<polyline class="cap" points="{" ".join(caps)}"/><polyline class="level" points="{" ".join(levels)}"/>'
    caption = html.escape(" · ".join([f"{life.pool}, {_dates(life)}", *life.caps]))
    box = f"0 0 {_SVG_WIDTH} {_SVG_HEIGHT + 2 * _SVG_MARGIN}"
    drawing = f'<svg viewBox="{box}" role="img" aria-label="{caption}">{lines}{marks}</svg>'
    return f"<figure>{drawing}<figcaption>{caption}</figcaption></figure>"
