"""The downtime screen: what each character needs, the road ahead, and the selected one's card."""

from functools import partial

from rich.cells import cell_len

from aftermath.engine.declare.pieces import DANGER, Span
from aftermath.engine.time import forecasts
from aftermath.engine.time.signs import Sign
from aftermath.reports import overview, road
from aftermath.tui.drawing import cards, log
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import (
    Row,
    Run,
    beside,
    clipped,
    dim,
    fit,
    flow,
    padded,
    row_of,
    styled,
    width_of,
    wrap,
)
from aftermath.tui.state import ScreenState

_TWO_PANES = 50
_ROOM_FOR_LOG = 10
_ROAD_WIDTH, _ROAD_HEIGHT = 70, 14
# The cells of a day's column: as few as its fullest needs.
_NARROWEST, _WIDEST = 4, 7
_LATER = 3
# Today, and as far as every forecast runs.
_MOST_DAYS = 1 + forecasts.DAYS
_BANNER_ROWS = 2


def draw(body: Area, usual: int) -> list[Row]:
    """The panes are sized for a body of `usual` rows. A taller prompt takes its rows from the log."""
    if body.width >= _ROAD_WIDTH and usual >= _ROAD_HEIGHT and body.ui.listed and not body.ui.campaign.round:
        rows = _road(body.top(usual * 3 // 5))
        left, right = body.below(len(rows)).split(body.width * 11 // 20)
        return rows + beside(cards.whole(left), log.draw(right))
    least_log = 0 if usual < _ROOM_FOR_LOG else max(4, usual // 4 - 1)
    top = body.top(usual - least_log)
    left, right = top.split(min(50, body.width * 2 // 5))
    rows = cards.whole(top) if body.width < _TWO_PANES else beside(_patients(left), cards.whole(right))
    return rows + log.draw(body.below(len(rows)))


def _patients(area: Area) -> list[Row]:
    ui = area.ui
    name_width = min(max([0, *map(cell_len, ui.listed_names.values())]), area.width // 3)

    def row(id: int) -> Row:
        return *fit(styled(ui.view[id].name), name_width), (" ", "plain"), _need(ui, id)

    return area.list_pane("Needs next", ui.listing.rows, row)


def _road(area: Area) -> list[Row]:
    """A row for each character, with what they need, and a column for each coming day. It is as tall as they need."""
    ui = area.ui
    view, listing, inner = ui.view, ui.listing, area.width - 2
    name_width = min(max([4, *(cell_len(name) for name in ui.listed_names.values())]), inner // 7)
    need_width = min(28, inner // 4)
    left = 2 + name_width + 1 + need_width
    banner = _banner(ui, inner - 1)
    dated = any(view.clock.column(view.clock.day + days)[0] for days in (0, _MOST_DAYS))
    shown, more = area.list_window(listing.rows, max(1, area.inner_height - 1 - dated - len(banner)))
    ids = [id for id in shown if isinstance(id, int) and view[id].in_play]
    day_width = _NARROWEST
    for each in _aheads(ui, ids, _days_in(inner - left, day_width)).values():
        day_width = min(_WIDEST, max(day_width, *map(_cells_for, each.days)))
    count = _days_in(inner - left, day_width)
    aheads = _aheads(ui, ids, count)
    titles = fit(dim(f"{'':{name_width + 3}}Needs next"), left)
    heading = _heading(ui, titles, count, day_width)[0 if dated else 1 :]

    def row(id: int) -> Row:
        runs = fit(styled(view[id].name), name_width) + styled(" ") + fit((_need(ui, id),), need_width)
        return runs + _days(aheads[id], day_width) if id in aheads else runs

    body = [*heading, *area.list_rows(shown, row), *padded(banner)]
    signs: list[Sign] = []
    for ahead in aheads.values():
        signs += [*(sign for day in ahead.days for sign in day.signs), *ahead.later]
    legend: Row = ()
    for sign in dict.fromkeys(signs):
        legend += (sign.letter, sign.tone), (f" {sign.meaning}  ", "dim")
    foot, wrapped = dim(more and f"{more}  "), wrap(legend, inner - 4)
    if 1 < len(wrapped) <= area.inner_height - len(body):
        body += padded(wrapped)
    else:
        foot += legend
    area = area.top(len(body) + 2)
    area.mark_rows([*[""] * len(heading), *shown])
    return area.box("The road", body, foot)


def _need(ui: ScreenState, id: int) -> Span:
    character = ui.view[id]
    if not character.in_play:
        return Span("dead", "dim")
    span = ui.memo(("need", id), lambda: overview.needs(ui.view, character)) or Span("well", "dim")
    return Span(span.text, "warn") if character.npc and span.urgency == DANGER else span


def _days_in(cells: int, day_width: int) -> int:
    return max(1, min(_MOST_DAYS, (cells - _LATER) // day_width))


def _aheads(ui: ScreenState, ids: list[int], count: int) -> dict[int, road.Ahead]:
    return {id: ui.memo(("road", id, count), partial(road.ahead, ui.view, ui.view[id], count)) for id in ids}


def _cells_for(day: road.Day) -> int:
    """A level has a cell to spare on either side."""
    return len(day.signs) + (max(_NARROWEST - 1, len(day.level.text) + 1) + 1 if day.level else _NARROWEST - 2)


def _heading(ui: ScreenState, left: Row, count: int, day_width: int) -> list[Row]:
    """Today is lit, and so are the days that a journey has still to run."""
    view = ui.view
    clock, journey = view.clock, view.campaign.set_aside or view.campaign.skip
    last_lit = clock.day_at(journey.last_minute(view)) if journey else clock.day
    days = range(clock.day, clock.day + count)
    upper: list[Run] = []
    lower: list[Run] = []
    for day in days:
        for runs, text in zip((upper, lower), clock.column(day), strict=True):
            runs.append((text.rjust(_NARROWEST - 1).ljust(day_width), "accent" if day <= last_lit else "dim"))
    return [((" " * width_of(left), "plain"), *upper), (*left, *lower, (" →", "dim"))]


def _days(ahead: road.Ahead, day_width: int) -> Row:
    """A level ends under the last digit of its day, and the signs follow it."""
    runs: list[Run] = []
    for level, signs in ahead.days:
        cell: list[Run] = [(sign.letter, sign.tone) for sign in signs]
        if level:
            cell.insert(0, (level.text.rjust(_NARROWEST - 1) + " ", level.tone))
        else:
            cell = [(" " * (_NARROWEST - 2), "plain"), *(cell or [("·", "border")])]
        runs += fit(tuple(cell), day_width)
    return (*runs, (" ", "plain"), *((sign.letter, sign.tone) for sign in ahead.later[: _LATER - 1]))


def _banner(ui: ScreenState, width: int) -> list[Row]:
    view = ui.view
    lines = [ui.keymap.row(row_of(each)) for each in view.rules.display.banner(view)]
    return clipped(flow(lines, width, " · "), width, _BANNER_ROWS)
