"""The log pane."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from aftermath.engine.calendars.spelling import SHORT_CELLS
from aftermath.engine.state.events import NOTE, Event
from aftermath.engine.time.clock import day_of, spell_time
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Area, Layout
from aftermath.tui.drawing.styled import Row
from aftermath.tui.log_reader import LogReader
from aftermath.tui.state import ScreenState, Spot

Wrap = Callable[[Event], Sequence[Row]]


def draw(layout: Layout, area: Area, whole: bool = False) -> list[Row]:
    """The newest events, or those scrolled to. The `whole` log is dated, and can be searched."""
    ui, log, room = layout.ui, layout.content.log, area.inner_height
    if log is None or layout.content.log_trouble:
        trouble = styled.wrap(styled.row(layout.content.log_trouble, "danger"), area.width - 2)
        return styled.box("Log", trouble, area.width, area.height)
    if room <= 0:
        return []
    scrolls = whole or ui.screen == "table"
    top = ui.log_scroll.top if scrolls else 0
    nearby = log.events[max(0, min(top, len(log.events) - room)) :][:room]
    dated = whole or bool({day_of(event.minute) for event in nearby} - {ui.view.clock.day})

    wrap = partial(_wrapped, ui, dated, area.width - 3)

    # Scrolling stops where the events at the far end fill the pane.
    if top + room >= len(log.events):
        top = min(top, len(log.events) - _filling(reversed(log.events), wrap, room))
    seen = range(top, top + _filling(log.events[top : top + room], wrap, room))
    if scrolls:
        layout.windows[ui.log_scroll] = seen
        layout.spots.append(Spot(area.columns, area.rows, "page"))
    rows = _rows(log, seen, wrap, area.width - 3, room)
    search = ui.search if whole else ""
    if search and not rows and not layout.content.searching:
        rows = [styled.dim("Nothing in the log holds that.")]
    hints = styled.joined(((hint, "dim") for hint in _hints(layout, log, seen, whole)), " · ")
    return styled.box(_title(search, whole), styled.padded(rows), area.width, area.height, hints)


def _filling(events: Iterable[Event], wrap: Wrap, room: int) -> int:
    """How many of them it takes to fill the pane."""
    count = 0
    for event in events:
        if room <= 0:
            break
        count, room = count + 1, room - len(wrap(event))
    return count


def _rows(log: LogReader, seen: range, wrap: Wrap, width: int, room: int) -> list[Row]:
    rows: list[Row] = []
    for event in log.events[seen.start : seen.stop]:
        # An event that does not fit whole keeps its beginning, which says whom it is about.
        told = styled.clipped(wrap(event), width, room - len(rows))
        rows = rows + told if log.from_start else told + rows
    return rows


def _wrapped(ui: ScreenState, dated: bool, width: int, event: Event) -> Sequence[Row]:
    stamp = f"R{event.round:<4} " if event.round else f"{spell_time(event.minute)} "
    if dated:
        clock = ui.view.clock
        date = clock.date(day_of(event.minute), short=True)
        stamp = f"{date:>{SHORT_CELLS}} {stamp}" if clock.dating else f"{date:<3} {stamp}"
    text = event.told if event.kind == NOTE.kind else ui.keymap.respelled(event.told)
    return styled.wrap(((stamp, "dim"), (text, event.tone)), width, len(stamp))


def _title(search: str, whole: bool) -> str:
    if search:
        return f"Log, holding “{search}”"
    return "The whole log" if whole else "Log"


def _hints(layout: Layout, log: LogReader, seen: range, whole: bool) -> list[str]:
    hints = [f"searching from the {'start' if log.from_start else 'end'}…"] if layout.content.searching else []
    if log.from_start and seen.stop < len(log.events):
        hints.append("↓ newer")
    elif not log.from_start and seen.start:
        hints.append(f"↓{seen.start} newer")
    if whole:
        hints += ["[ ] scroll", "Esc clears" if layout.ui.search else "/ search"]
    return hints
