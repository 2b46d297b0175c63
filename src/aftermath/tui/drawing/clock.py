"""The round clock: what the end of this round will do, and what falls due later."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from aftermath.engine.declare.pieces import DANGER, Span
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed
from aftermath.engine.turns.turn_order import as_one
from aftermath.reports import overview
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import BLANK, Row, clipped, dim, fit, flow, joined, padded, styled, wrap
from aftermath.tui.state import ScreenState

_LATER_AT_MOST = 6


def least_height(area: Area) -> int:
    """To tell the whole of the round's end."""
    return 2 + len(_rows_of_the_round(area))


def height_wanted(area: Area) -> int:
    """About as many rows as it has something to say in."""
    ui = area.ui
    return least_height(area) + 2 + 2 * bool(ui.campaign.skip) + len(later(ui, area.width - 3, _LATER_AT_MOST))


class Coming(NamedTuple):
    """What the end of the round will do to one character."""

    is_npc: bool
    urgency: int
    row: Row
    name: str


def _coming_to(view: Play, character: Character) -> Coming | None:
    spans, npc = overview.upcoming(view, character) if character.in_play else [], character.npc
    return Coming(npc, *_drawn(tuple(spans), npc), character.name) if spans else None


@lru_cache(maxsize=256)
def _drawn(spans: tuple[Span, ...], npc: bool) -> tuple[int, Row]:
    return min(span.urgency for span in spans), joined(Span(span.text) if npc else span for span in spans)


def _coming(ui: ScreenState) -> list[Row]:
    """The party first, by urgency. Those with the same thing coming share a line, as do the NPCs who are down."""
    coming = dict(ui.of_each(_coming_to))
    down = [each for id in ui.listing.fallen if (each := coming.pop(id))]
    alike: dict[tuple[bool, Row], list[str]] = {}
    for each in sorted(filter(None, coming.values()), key=attrgetter("is_npc", "urgency")):
        alike.setdefault((each.is_npc, each.row), []).append(each.name)
    lines = [((f"{as_one(names) if npc else listed(names)}: ", "plain"), *row) for (npc, row), names in alike.items()]
    if down:
        worst = sum(each.urgency == DANGER for each in down)
        lines.append(dim(f"{len(down)} down: {f'{worst} may die' if worst else 'no death yet'}"))
    return lines or [dim("Nothing ticks.")]


def _rows_of_the_round(area: Area) -> list[Row]:
    ui, width = area.ui, area.width - 3

    def rows() -> list[Row]:
        title = styled(ui.view.rules.display.upcoming_title, "accent")
        return [title, *(row for line in _coming(ui) for row in wrap(line, width, 2))]

    return ui.memo(("round", width), rows) if ui.campaign.round else []


def _skips(ui: ScreenState) -> list[Row]:
    return [styled(skip.describe(ui.view) + (", paused" if skip.paused else ""), "warn") for skip in ui.campaign.skips]


def strip(area: Area) -> list[Row]:
    """The same with no border, run together in as few rows as it takes."""
    ui, width = area.ui, area.width - 2
    if ui.campaign.round:
        title = overview.round_title(ui.view.mode, ui.campaign.round)
        first, *rest = _coming(ui)
        items = [((f"{title}, at its end: ", "heading"), *first), *rest, *_skips(ui)]
    else:
        items = [*_skips(ui), *(dim(f"{due.when} ") + styled(due.what) for due in _due(ui, most=2))]
    rows = flow(items, width, " · ")
    return [fit(row, area.width) for row in padded(clipped(rows, width, area.height))]


def draw(area: Area) -> list[Row]:
    ui, view = area.ui, area.ui.view
    inner, room = area.width - 3, area.height - 2
    title = overview.round_title(view.mode, ui.campaign.round)
    rows = clipped(_rows_of_the_round(area), inner, room)
    for described in _skips(ui):
        rows += wrap(described, inner, 2) if len(rows) + 2 < room or not rows else ()
    if len(rows) + 2 <= room:
        if 0 < len(rows) < room - 4:
            rows.append(BLANK)
        rows += later(ui, inner, room - len(rows) - 1)
    return area.box(title, padded(rows))


def _due(ui: ScreenState, most: int) -> list[overview.Due]:
    return ui.memo(("due", most), lambda: overview.due_later(ui.view, most))


def later(ui: ScreenState, width: int, most: int) -> list[Row]:
    rows = [row for each in _due(ui, most) for row in flow([dim(each.when), styled(each.what)], width, " ")]
    return [styled("Later", "accent"), *(rows or [dim("Nothing is due.")])]
