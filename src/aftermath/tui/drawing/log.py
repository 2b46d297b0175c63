"""The log pane."""

from aftermath.engine.refusal import Refusal
from aftermath.engine.state.clock import Clock, day_of, spell_time
from aftermath.engine.state.events import NOTE, Event
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import ScreenState, Spot


def draw(ui: ScreenState, area: Area, whole: bool = False) -> list[Row]:
    """The newest events, or those scrolled back to. The `whole` log is dated, and can be searched."""
    try:
        return _draw(ui, area, whole)
    except Refusal as refusal:
        # The party is in memory, and stays in view while the file can't be read.
        return styled.box(
            "Log", styled.wrap(styled.row(str(refusal), "danger"), area.width - 2), area.width, area.height
        )


def _draw(ui: ScreenState, area: Area, whole: bool) -> list[Row]:
    room, log = area.inner_height, ui.table.file.log
    if room <= 0:
        return []
    search = ui.search if whole else ""
    scrolls = whole or ui.screen == "table"
    if ui.log_back and scrolls:
        ui.log_back = min(ui.log_back, max(0, ui.memo(("events", search), lambda: log.count(search)) - 1))
    back = ui.log_back if scrolls else 0
    events = ui.memo(("log", room, back, search), lambda: log.tail(room, back, search))
    dated = whole or any(day_of(event.minute) != ui.view.clock.day for event in events)
    rows: list[Row] = []
    for event in reversed(events):
        stamp = _stamp(ui.view.clock, event, dated)
        text = event.told if event.kind == NOTE.kind else ui.keymap.respelled(event.told)
        told = styled.wrap(((stamp, "dim"), (text, event.tone)), area.width - 3, len(stamp))
        # An event that does not fit whole keeps its beginning, which says whom it is about.
        rows[:0] = styled.clipped(told, area.width - 3, room - len(rows))
        if len(rows) >= room:
            break
    if back and len(rows) < room:
        # The start of the log is in view, so fill the pane from there.
        ui.log_back -= 1
        return _draw(ui, area, whole)
    if scrolls:
        ui.page_height = room
        ui.spots.append(Spot(area.columns, area.rows, "page"))
    title = f"Log, holding “{search}”" if search else "The whole log" if whole else "Log"
    hints = [f"↓{back} newer"] * bool(back) + ["[ ] scroll · / search" + " · Esc clears" * bool(search)] * whole
    rows = rows or ([styled.row("Nothing in the log holds that.", "dim")] if search else [])
    return styled.box(
        title, styled.padded(rows), area.width, area.height, styled.joined((hint, "dim") for hint in hints)
    )


def _stamp(clock: Clock, event: Event, dated: bool) -> str:
    moment = f"R{event.round:<4}" if event.round else spell_time(event.minute)
    return f"{clock.date(day_of(event.minute), short=True):<3} {moment} " if dated else f"{moment} "
