"""The road: a row for each character, with what they need, and a column for each coming day."""

from functools import partial

from rich.cells import cell_len

from aftermath.engine.declare.display import Span
from aftermath.engine.declare.signs import Sign
from aftermath.reports import overview, road
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Area, Layout, beyond, list_window, mark_rows, pointed
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import ScreenState

_DAY = 4
_LATER = 3
_MOST_DAYS = 31
_BANNER_ROWS = 2


def draw(layout: Layout, area: Area) -> list[Row]:
    """As tall as its rows need, up to the whole area."""
    ui = layout.ui
    view, listing, inner = ui.view, ui.listing, area.width - 2
    name_width = min(max([4, *(cell_len(name) for name in ui.listed_names.values())]), inner // 7)
    need_width = min(28, inner // 4)
    left = 2 + name_width + 1 + need_width
    count = min(_MOST_DAYS, (inner - left - _LATER) // _DAY)
    heading = _heading(ui, styled.fit(styled.row(f"{'':{name_width + 3}}Needs next", "dim"), left), count)
    banner = _banner(ui, inner - 1)
    room = max(1, area.inner_height - len(heading) - len(banner))
    seen = list_window(layout, listing.rows, room)
    shown = listing.rows[seen.start : seen.stop]
    rows: list[Row] = []
    legend: dict[Sign, None] = {}
    for id in shown:
        if isinstance(id, str):
            rows.append(styled.row(f"  {id}", "dim"))
            continue
        character = view[id]
        runs = (*styled.fit(styled.row(character.name), name_width + 1), *styled.fit((need(ui, id),), need_width))
        if character.in_play:
            ahead = ui.memo(("road", id, count), partial(road.ahead, view, character, count))
            runs += _days(ahead)
            legend |= dict.fromkeys([*(sign for day in ahead.days for sign in day.signs), *ahead.later])
        rows.append(pointed(ui, id, ui.cursor, runs, inner))
    body = [*heading, *rows, *styled.padded(banner)]
    area = area._replace(height=min(area.height, len(body) + 2))
    mark_rows(layout, area, [*[""] * len(heading), *shown])
    more = beyond(seen.start, len(listing.rows) - seen.stop)
    keys = [((sign.letter, sign.tone), (f" {sign.meaning}  ", "dim")) for sign in legend]
    foot = (*([(f"{more}  ", "dim")] if more else []), *(run for key in keys for run in key))
    return styled.box("The road", body, area.width, area.height, foot)


def need(ui: ScreenState, id: int) -> Span:
    def work() -> Span:
        view = ui.view
        return (overview.needs(view, view[id]) or Span("well", "dim")) if view[id].in_play else Span("dead", "dim")

    return ui.memo(("need", id), work)


def _heading(ui: ScreenState, left: Row, count: int) -> list[Row]:
    """Today is lit, and so are the days that a journey has still to run."""
    view = ui.view
    clock, journey = view.clock, view.campaign.set_aside or view.campaign.skip
    last_lit = clock.day_at(journey.last_minute(view)) if journey else clock.day
    days = range(clock.day, clock.day + count)
    upper: list[styled.Run] = []
    lower: list[styled.Run] = []
    for day in days:
        for runs, text in zip((upper, lower), clock.column(day), strict=True):
            runs.append((text.rjust(_DAY - 1) + " ", "accent" if day <= last_lit else "dim"))
    rows = [(*left, *lower, (" →", "dim"))]
    if any(text.strip() for text, _ in upper):
        rows.insert(0, ((" " * styled.width_of(left), "plain"), *upper))
    return rows


def _days(ahead: road.Ahead) -> Row:
    runs: list[styled.Run] = []
    for level, signs in ahead.days:
        letters = [(sign.letter, sign.tone) for sign in signs[: _DAY - 1]]
        if level and len(letters) <= 1 and len(level.text) < _DAY:
            runs += [(level.text.rjust(_DAY - 1), level.tone), *(letters or [(" ", "plain")])]
        elif letters:
            runs += [(" " * (_DAY - 1 - len(letters)), "plain"), *letters, (" ", "plain")]
        else:
            runs.append(("·".rjust(_DAY - 1) + " ", "border"))
    return (*runs, (" ", "plain"), *((sign.letter, sign.tone) for sign in ahead.later[: _LATER - 1]))


def _banner(ui: ScreenState, width: int) -> list[Row]:
    view = ui.view
    lines = [ui.keymap.row(styled.drawn(each)) for each in view.rules.display.banner(view)]
    return styled.clipped(styled.flow(lines, width, " · "), width, _BANNER_ROWS)
