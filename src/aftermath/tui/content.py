"""All that a frame shows from the campaign's file, or from trying a line out. It is read before anything is drawn."""

from dataclasses import dataclass, field

from aftermath.engine.declare.arguments import MEDICAL, Command
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import TURN_BEGAN
from aftermath.tui import chronicle_pages
from aftermath.tui.chronicle_list import WHOLE_LOG
from aftermath.tui.chronicle_pages import ChroniclePage
from aftermath.tui.drawing.styled import BLANK, Row
from aftermath.tui.log_reader import LogReader
from aftermath.tui.prompts.prompt import Page
from aftermath.tui.state import ScreenState

# For this many steps, the prompt line leads a newcomer.
_FIRST_STEPS = 15


@dataclass
class Content:
    log: LogReader | None = None
    # Why the log can't be read. The party is in memory, and stays in view meanwhile.
    log_trouble: str = ""
    searching: bool = False
    # The Chronicle's list, and the page that is open.
    people: list[int] = field(default_factory=list)
    chronicle: ChroniclePage = field(default_factory=ChroniclePage)
    # What Enter would do, and the prompt's choices and hints.
    preview: Row = BLANK
    choices: list[Row] = field(default_factory=list)
    page: Page | None = None
    # The commands with a place in the footer whose keys would get anywhere just now.
    usable: list[Command] = field(default_factory=list)
    steps_waiting: int = 0
    is_new: bool = False


def gather(ui: ScreenState, width: int, height: int) -> Content:
    content = Content()
    if ui.prompt:
        word = ui.run and ui.run.word_at(ui.prompt)
        if not ui.message:
            content.preview = ui.run.read(word).preview if ui.run and word else ui.prompt.preview()
        content.choices = ui.prompt.above(width - 2)
        content.page = ui.prompt.page(width - 4)
    else:
        content.usable = usable(ui)
    if ui.screen == "chronicle":
        content.people = ui.listed
        content.chronicle = chronicle_pages.read(ui)
    try:
        content.steps_waiting = ui.memo("waiting", lambda: ui.table.steps_waiting)
        content.is_new = ui.memo("new", lambda: ui.table.step < _FIRST_STEPS)
        _read_log(ui, content, height)
    except Refusal as refusal:
        content.log_trouble = str(refusal)
    return content


def _read_log(ui: ScreenState, content: Content, height: int) -> None:
    whole = ui.cursor == WHOLE_LOG
    if ui.screen == "chronicle" and not whole:
        return
    search, from_start = ui.search if whole else "", ui.log_from_start
    # The party pane says who is up, and in a short pane those lines would crowd out what was done.
    without = "" if whole else TURN_BEGAN.kind
    content.log = ui.memo(("log", search, from_start, whole), lambda: LogReader(ui.table, search, from_start, without))
    # One more than can show, to know whether the log goes on.
    content.searching = not content.log.read(ui.log_scroll.top + height + 1)


def usable(ui: ScreenState) -> list[Command]:
    return ui.memo(("usable", ui.screen, ui.cursor), lambda: _usable(ui))


def _usable(ui: ScreenState) -> list[Command]:
    return [each for each in ui.table.game.commands.values() if each.label and each.run and _is_usable(ui, each)]


def _is_usable(ui: ScreenState, command: Command) -> bool:
    view, selected = ui.view, ui.selected
    given: dict[str, object] = {}
    if ui.screen == "downtime" and view.campaign.round and command.topic in MEDICAL:
        # Pressed too soon, such a key says what must come first.
        return command.when is None or command.when(view, selected)
    who = command.args[0].reads if command.needs_who else None
    if isinstance(who, Who):
        if selected is None or selected.status not in who.among:
            return False
        given["who"] = [selected] if who.many else selected
    try:
        if command.guard:
            command.guard(view, given)
    except Refusal:
        return False
    return command.when is None or command.when(view, selected)
