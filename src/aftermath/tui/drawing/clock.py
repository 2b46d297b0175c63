"""The round clock: what the end of this round will do, and what falls due later."""

from rich.cells import cell_len

from aftermath.reports import overview
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import ScreenState

_URGENCY = {"danger": 0, "warn": 1}


def draw(ui: ScreenState, width: int, height: int) -> list[Row]:
    return ui.memo(("clock", width, height), lambda: _draw(ui, width, height))


def _draw(ui: ScreenState, width: int, height: int) -> list[Row]:
    view = ui.view
    inner, room = width - 3, height - 2
    rows: list[Row] = []
    foot = styled.BLANK
    if view.campaign.round:
        coming = [(c.name, spans) for c in view.cast.in_play if (spans := overview.upcoming(view, c))]
        coming.sort(key=lambda each: min(_URGENCY.get(span.tone, 2) for span in each[1]))
        name_width = min(max([0, *(cell_len(name) for name, _ in coming)]), inner // 2 - 1)
        rows.append(styled.row(view.rules.display.upcoming_title, "accent"))
        for done, (name, spans) in enumerate(coming):
            if len(rows) >= room:
                foot = styled.row(f"and {len(coming) - done} more", "dim")
                break
            rows += styled.wrap(
                (*styled.fit(styled.row(name), name_width), (" ", "plain"), *styled.joined(spans)), inner, 2
            )
        rows += [] if coming else [styled.row("Nothing ticks.", "dim")]
    for skip in filter(None, (view.campaign.skip, view.campaign.set_aside)):
        described = styled.row(skip.describe(view) + (", paused" if skip.paused else ""), "warn")
        rows += styled.wrap(described, inner, 2) if len(rows) + 2 < room else ()
    if len(rows) + 2 <= room:
        if 0 < len(rows) < room - 4:
            rows.append(styled.BLANK)
        rows += later(ui, inner, room - len(rows) - 1)
    return styled.box(overview.round_title(view.mode, view.campaign.round), styled.padded(rows), width, height, foot)


def later(ui: ScreenState, width: int, most: int) -> list[Row]:
    due = overview.due_later(ui.view, most)
    rows = [
        row for each in due for row in styled.flow([styled.row(each.when, "dim"), styled.row(each.what)], width, " ")
    ]
    return [styled.row("Later", "accent"), *(rows or [styled.row("Nothing is due.", "dim")])]
