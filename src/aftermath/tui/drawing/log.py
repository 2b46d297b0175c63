"""The log pane."""

from collections.abc import Iterable, Sequence

from aftermath.engine.calendars.spelling import SHORT_CELLS
from aftermath.engine.state.events import NOTE, Event
from aftermath.engine.time.clock import day_of, spell_time
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row, clipped, dim, filled, fit, padded, styled, wrap
from aftermath.tui.log_reader import LogReader

_ROOM_FOR_A_BORDER = 5


def draw(area: Area) -> list[Row]:
    """The newest events, or those scrolled to. The Chronicle's whole log is dated, and can be searched."""
    ui, log, is_bare = area.ui, area.content.log, area.height < _ROOM_FOR_A_BORDER
    room = area.height if is_bare else area.inner_height
    if log is None or area.content.log_trouble:
        trouble = wrap(styled(area.content.log_trouble, "danger"), area.width - 2)
        return area.box("Log", trouble)
    if room <= 0:
        return []
    whole, scrolls = ui.screen == "chronicle", ui.screen != "downtime"
    top = ui.log_scroll.top if scrolls else 0
    nearby = log.events[max(0, min(top, len(log.events) - room)) :][:room]
    dated = whole or bool({day_of(event.minute) for event in nearby} - {ui.view.clock.day})
    clock, width = ui.view.clock, area.width - 3

    def wrapped(event: Event) -> Sequence[Row]:
        stamp = f"R{event.round:<4} " if event.round else f"{spell_time(event.minute)} "
        if dated:
            date = clock.date(day_of(event.minute), short=True)
            stamp = f"{date:>{SHORT_CELLS}} {stamp}" if clock.dating else f"{date:<3} {stamp}"
        text = event.told if event.kind == NOTE.kind else ui.keymap.respelled(event.told)
        return wrap(((stamp, "dim"), (text, event.tone)), width, len(stamp))

    # Scrolling stops where the events at the far end fill the pane.
    if top + room >= len(log.events):
        top = min(top, len(log.events) - _filling(map(wrapped, reversed(log.events)), room))
    seen = range(top, top + _filling(map(wrapped, log.events[top : top + room]), room))
    if scrolls:
        area.content.windows[ui.log_scroll] = seen
        area.spot("page")
    rows: list[Row] = []
    for event in log.events[top : seen.stop]:
        # An event that does not fit whole keeps its beginning, which says whom it is about.
        told = clipped(wrapped(event), width, room - len(rows))
        rows = rows + told if log.from_start else told + rows
    if ui.search and not rows and not area.content.searching:
        rows = [dim("Nothing in the log holds that.")]
    if is_bare:
        return [fit(row, area.width) for row in filled(padded(rows), room)]
    title = f"Log, holding “{ui.search}”" if ui.search else "The whole log" if whole else "Log"
    return area.box(title, padded(rows), dim(" · ".join(_hints(area, log, seen))))


def _filling(events: Iterable[Sequence[Row]], room: int) -> int:
    """How many of them it takes to fill the pane."""
    count = 0
    for count, rows in enumerate(events, 1):
        room -= len(rows)
        if room <= 0:
            return count
    return count


def _hints(area: Area, log: LogReader, seen: range) -> list[str]:
    hints = [f"searching from the {'start' if log.from_start else 'end'}…"] if area.content.searching else []
    if log.from_start and seen.stop < len(log.events):
        hints.append("↓ newer")
    elif not log.from_start and seen.start:
        hints.append(f"↓{seen.start} newer")
    if area.ui.screen == "chronicle":
        hints += ["PgUp PgDn", "Esc clears" if area.ui.search else "/ search"]
    return hints
