"""All that a frame shows from the campaign's file, or from trying a line out. It is read before anything is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aftermath.engine.declare.arguments import Command
from aftermath.engine.declare.cards import sections
from aftermath.engine.declare.pieces import Section
from aftermath.engine.refusal import Refusal
from aftermath.tui import offers
from aftermath.tui.drawing.styled import BLANK, Row
from aftermath.tui.listing import WHOLE_LOG
from aftermath.tui.log_reader import LogReader
from aftermath.tui.scroll import Scroll
from aftermath.tui.state import ScreenState, Spot

if TYPE_CHECKING:
    from aftermath.tui.prompts.prompt import Page, Prompt

_LARGE_WIDTH, _LARGE_HEIGHT = 110, 33
_LOGS_KEPT, _MOST_EVENTS = 8, 1_000


class Content:
    log: LogReader | None = None
    # Why the log can't be read. The party is in memory, and stays in view meanwhile.
    log_trouble: str = ""
    searching: bool = False
    # The card is left for the next frame.
    is_behind: bool = False
    # The selected character's, where there is room for it.
    card: list[Section] | None = None
    # The Chronicle's list, and the page that is open.
    people: Sequence[int] = ()
    chronicle: list[Row] | None = None
    # What Enter would do, and the prompt's choices and hints.
    preview: Row = BLANK
    choices: Sequence[Row] = ()
    page: Page | None = None
    # The commands with a place in the footer whose keys would get anywhere just now.
    usable: Sequence[Command] = ()
    steps_waiting: int = 0

    def __init__(self) -> None:
        # Drawing notes here where things came to be.
        self.spots: list[Spot] = []
        self.windows: dict[Scroll, range] = {}


def gather(ui: ScreenState, width: int, height: int, word: Prompt | None = None) -> Content:
    """`word` is what Enter would read in place of the prompt."""
    content = Content()
    if ui.prompt:
        if not ui.message:
            content.preview = (word or ui.prompt).preview()
        content.choices = ui.prompt.above(width - 2)
        content.page = ui.prompt.page(width - 4)
    else:
        content.usable = offers.usable(ui)
    if ui.screen == "chronicle":
        from aftermath.tui import chronicle_pages

        content.people = ui.listed
        content.chronicle = chronicle_pages.read(ui, width - chronicle_pages.list_width(width) - 4)
    elif ui.screen == "downtime" or (width >= _LARGE_WIDTH and height >= _LARGE_HEIGHT):
        _read_card(ui, content)
    ui.framed_at = ui.table.revision
    try:
        content.steps_waiting = ui.memo("waiting", lambda: ui.table.steps_waiting)
        _read_log(ui, content, height)
    except Refusal as refusal:
        content.log_trouble = str(refusal)
    return content


def _read_card(ui: ScreenState, content: Content) -> None:
    """It may hold a forecast, which is slow. So a step is painted on the Table first, beside the card as it was."""
    id = ui.cursor or 0
    content.is_behind = ui.screen == "table" and ui.framed_at != ui.table.revision
    if not content.is_behind:
        ui.last_card = id, ui.memo(("card", id), lambda: _card(ui))
    content.card = ui.last_card[1] if ui.last_card[0] == id else []


def _card(ui: ScreenState) -> list[Section]:
    from aftermath.reports import card

    lines = card.of(ui.view, ui.selected) if ui.selected else []
    return sections([each._replace(heading="") if each.heading == card.STATE else each for each in lines])


def _read_log(ui: ScreenState, content: Content, height: int) -> None:
    whole = ui.cursor == WHOLE_LOG
    if ui.screen == "chronicle" and not whole:
        return
    search, from_start = ui.search, ui.log_from_start
    if whole or from_start:
        content.log = ui.memo(
            ("log", search, from_start, whole), lambda: LogReader(ui.table, search, from_start, whole)
        )
    else:
        content.log = ui.logs.get((ui.table.loads, ui.table.place.head)) or _next_log(ui)
    # One more than can show, to know whether the log goes on.
    content.searching = not content.log.read(ui.log_scroll.top + height + 1)


def _next_log(ui: ScreenState) -> LogReader:
    loads, head, saved = ui.table.loads, ui.table.place.head, ui.table.last_saved
    earlier = ui.logs.get((loads, saved.parent))
    if earlier and saved.id == head and len(earlier.events) < _MOST_EVENTS:
        log = earlier.followed_by(saved.events)
    else:
        log = LogReader(ui.table)
    ui.logs = dict([*ui.logs.items(), ((loads, head), log)][-_LOGS_KEPT:])
    return log
