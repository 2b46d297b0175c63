"""The round clock: what the end of this round will do, and what falls due later."""

from rich.cells import cell_len

from aftermath.engine.declare.pieces import Span
from aftermath.reports import overview
from aftermath.tui import listing
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import ScreenState

_URGENCY = {"danger": 0, "warn": 1}
_ROOM_FOR_A_HEADING = 4
_LATER_AT_MOST = 6


def draw(ui: ScreenState, width: int, height: int) -> list[Row]:
    return ui.memo(("clock", width, height), lambda: _draw(ui, width, height))


def height_wanted(ui: ScreenState, width: int) -> int:
    """About as many rows as it has something to say in."""
    view = ui.view
    in_rounds = len(_coming(ui)) + 3 if view.campaign.round else 0
    return 2 + in_rounds + 2 * bool(view.campaign.skip) + len(later(ui, width - 3, _LATER_AT_MOST))


def _coming(ui: ScreenState) -> list[tuple[str, list[Span]]]:
    """The party first, by urgency. The NPCs who are down share one line."""

    def work() -> list[tuple[str, list[Span]]]:
        view = ui.view
        coming = [(each, spans) for each in view.cast.in_play if (spans := overview.upcoming(view, each))]
        coming.sort(key=lambda pair: (pair[0].npc, min(_URGENCY.get(span.tone, 2) for span in pair[1])))
        fallen = set(ui.memo(("listing", "table"), lambda: listing.of_table(view)).fallen)
        lines = [
            (each.name, [span._replace(tone="plain") for span in spans] if each.npc else spans)
            for each, spans in coming
            if each.id not in fallen
        ]
        if down := [spans for each, spans in coming if each.id in fallen]:
            worst = sum(any(span.tone == "danger" for span in spans) for spans in down)
            lines.append((f"{len(down)} down", [Span(f"{worst} may die" if worst else "no death yet", "dim")]))
        return lines

    return ui.memo("coming", work)


def _draw(ui: ScreenState, width: int, height: int) -> list[Row]:
    view = ui.view
    inner, room = width - 3, height - 2
    title = overview.round_title(view.mode, view.campaign.round)
    rows: list[Row] = []
    foot = styled.BLANK
    if view.campaign.round:
        coming = _coming(ui)
        name_width = min(max([0, *(cell_len(name) for name, _ in coming)]), inner // 2 - 1)
        if room > _ROOM_FOR_A_HEADING:
            rows.append(styled.row(view.rules.display.upcoming_title, "accent"))
        elif view.campaign.fight:
            title += ", at its end"
        for done, (name, spans) in enumerate(coming):
            if len(rows) >= room:
                foot = styled.row(f"and {len(coming) - done} more", "dim")
                break
            line = *styled.fit(styled.row(name), name_width), (" ", "plain"), *styled.joined(spans)
            rows += styled.wrap(line, inner, 2) if room > _ROOM_FOR_A_HEADING else [line]
        rows += [] if coming else [styled.row("Nothing ticks.", "dim")]
    for skip in view.campaign.skips:
        described = styled.row(skip.describe(view) + (", paused" if skip.paused else ""), "warn")
        rows += styled.wrap(described, inner, 2) if len(rows) + 2 < room or not rows else ()
    if len(rows) + 2 <= room:
        if 0 < len(rows) < room - 4:
            rows.append(styled.BLANK)
        rows += later(ui, inner, room - len(rows) - 1)
    return styled.box(title, styled.padded(rows), width, height, foot)


def later(ui: ScreenState, width: int, most: int) -> list[Row]:
    due = overview.due_later(ui.view, most)
    rows = [
        row for each in due for row in styled.flow([styled.row(each.when, "dim"), styled.row(each.what)], width, " ")
    ]
    return [styled.row("Later", "accent"), *(rows or [styled.row("Nothing is due.", "dim")])]
