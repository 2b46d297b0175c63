"""The round clock: what the end of this round will do, and what falls due later."""

from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from rich.cells import cached_cell_len

from aftermath.engine.declare.pieces import DANGER, Span
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.reports import overview
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import BLANK, Row, dim, fit, flow, joined, padded, styled, wrap
from aftermath.tui.state import ScreenState

_ROOM_FOR_A_HEADING = 4
_LATER_AT_MOST = 6


def height_wanted(area: Area) -> int:
    """About as many rows as it has something to say in."""
    ui, campaign = area.ui, area.ui.campaign
    in_rounds = len(_coming(ui)) + 3 if campaign.round else 0
    return 2 + in_rounds + 2 * bool(campaign.skip) + len(later(ui, area.width - 3, _LATER_AT_MOST))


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


def _coming(ui: ScreenState) -> list[Coming]:
    """The party first, by urgency. The NPCs who are down share one line."""
    coming, fallen = dict(ui.of_each(_coming_to)), ui.listing.fallen
    down = [each for id in fallen if (each := coming.pop(id))]
    lines = sorted(filter(None, coming.values()), key=attrgetter("is_npc", "urgency"))
    if down:
        worst = sum(each.urgency == DANGER for each in down)
        lines.append(Coming(True, 0, dim(f"{worst} may die" if worst else "no death yet"), f"{len(down)} down"))
    return lines


def draw(area: Area) -> list[Row]:
    ui, view = area.ui, area.ui.view
    inner, room = area.width - 3, area.height - 2
    title = overview.round_title(view.mode, ui.campaign.round)
    rows: list[Row] = []
    foot = BLANK
    if ui.campaign.round:
        coming = _coming(ui)
        name_width = min(max([0] + [cached_cell_len(each.name) for each in coming]), inner // 2 - 1)
        if room > _ROOM_FOR_A_HEADING:
            rows.append(styled(view.rules.display.upcoming_title, "accent"))
        elif view.campaign.fight:
            title += ", at its end"
        for done, each in enumerate(coming):
            if len(rows) >= room:
                foot = dim(f"and {len(coming) - done} more")
                break
            line = *fit(styled(each.name), name_width), (" ", "plain"), *each.row
            rows += wrap(line, inner, 2) if room > _ROOM_FOR_A_HEADING else [line]
        if not coming:
            rows.append(dim("Nothing ticks."))
    for skip in view.campaign.skips:
        described = styled(skip.describe(view) + (", paused" if skip.paused else ""), "warn")
        rows += wrap(described, inner, 2) if len(rows) + 2 < room or not rows else ()
    if len(rows) + 2 <= room:
        if 0 < len(rows) < room - 4:
            rows.append(BLANK)
        rows += later(ui, inner, room - len(rows) - 1)
    return area.box(title, padded(rows), foot)


def later(ui: ScreenState, width: int, most: int) -> list[Row]:
    due = ui.memo(("due", most), lambda: overview.due_later(ui.view, most))
    rows = [row for each in due for row in flow([dim(each.when), styled(each.what)], width, " ")]
    return [styled("Later", "accent"), *(rows or [dim("Nothing is due.")])]
