"""What the GM is looking at: the screen, the selection, the owed item shown, and what is being typed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from aftermath.engine.declare.pieces import Section
from aftermath.engine.rolls.answers import owed_by
from aftermath.engine.rolls.owed import Owed, Question
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import Tone
from aftermath.engine.time import pauses
from aftermath.past import Member
from aftermath.table import Receipt, Table
from aftermath.tui import listing, notices
from aftermath.tui.config.keymap import Keymap
from aftermath.tui.listing import ALL_SCARS, WHOLE_LOG, ChronicleList, Listing
from aftermath.tui.log_reader import LogReader
from aftermath.tui.memos import Memos
from aftermath.tui.notices import Popup
from aftermath.tui.scroll import Scroll

if TYPE_CHECKING:
    from aftermath.tui.prompts.prompt import Prompt
    from aftermath.tui.scenes.actions import Actions
    from aftermath.tui.sharing import Sharing

Screen = Literal["table", "downtime", "chronicle"]
SCREENS: tuple[Screen, ...] = ("table", "downtime", "chronicle")
SpotKind = Literal["screen", "list", "page", "prompt", "owed", "keys"]


class Spot(NamedTuple):
    """Cells of the last frame that the mouse can use."""

    x: range
    y: range
    what: SpotKind
    # Which screen, character, owed item or keys each row stands for; or each cell, in a single row of keys.
    ids: Sequence[int | str]


class Outlook(NamedTuple):
    """All that keys can change on the screen, to go back to."""

    screen: Screen
    selected: int
    reading: int
    shown: int
    marks: frozenset[int]
    search: str


class ScreenState(Memos):
    actions: Actions

    def __init__(self, table: Table, keymap: Keymap, throwaway: bool = False) -> None:
        super().__init__(table)
        self.keymap = keymap
        self.throwaway = throwaway
        self.screen: Screen = "table"
        self.marks: set[int] = set()
        self.prompt: Prompt | None = None
        # Why an answer must not go to the roll that is now shown: the one before it has only just gone.
        self.overtaken = ""
        # Whose answer has just come in, and until when that may be news to the GM.
        self.players_step = "", 0.0
        self.sharing: Sharing | None = None
        self.popup: Popup | None = None
        self.message: tuple[str, Tone] | None = None
        self.history: list[str] = []
        self.search = ""
        self.list_scrolls = {screen: Scroll() for screen in SCREENS}
        self.page_scroll = Scroll()
        # It counts events from the end of the log, or from its start.
        self.log_scroll, self.log_from_start = Scroll(), False
        self.spots: list[Spot] = []
        self.reading = WHOLE_LOG
        self._selected = self._selected_row = 0
        self.shown_id = 0
        # The logs as they were read after the latest steps, by the table's `loads` and the step's id.
        self.logs: dict[tuple[int, int], LogReader] = {}
        # The card that was last read, and whose it is; and the table's revision at the last frame.
        self.last_card: tuple[int, list[Section]] = 0, []
        self.framed_at = -1

    @property
    def listed(self) -> list[int]:
        """The ids down the left of this screen."""
        if self.screen != "chronicle":
            return self.memo(
                ("listed", self.screen), lambda: [row for row in self.listing.rows if isinstance(row, int)]
            )
        return self.chronicles.ids(self.cursor or WHOLE_LOG)

    @property
    def listing(self) -> Listing:
        """Of the Table, or of the downtime screen."""
        arrange = listing.of_downtime if self.screen == "downtime" else listing.of_table
        return self.memo(("listing", self.screen), lambda: arrange(self.view))

    @property
    def members(self) -> dict[int, Member]:
        """Everyone there has ever been, by id."""
        return self.memo("members", lambda: {each.id: each for each in self.table.past.members()})

    @property
    def listed_names(self) -> dict[int, str]:
        if self.screen == "chronicle":
            members = self.members
            return self.memo("every name", lambda: {id: members[id].name for id in self.chronicles.ids(0) if id > 0})
        return self.memo(("names", self.screen), lambda: {id: self.view[id].name for id in self.listed})

    @property
    def chronicles(self) -> ChronicleList:
        return self.memo("chronicles", lambda: listing.of_chronicle(self.table, self.members, self.on_table))

    @property
    def cursor(self) -> int | None:
        """The id selected on this screen. If they have left it, whoever took their row."""
        if self.screen == "chronicle":
            is_there = (
                self.reading == WHOLE_LOG or self.reading in self.members or self.reading in self.chronicles.folded
            )
            return self.reading if is_there else WHOLE_LOG
        ids = self.listed
        if not ids:
            return None
        return self._selected if self._selected in ids else ids[min(self._selected_row, len(ids) - 1)]

    def keep_selection(self) -> None:
        """After each key, so that the next finds the selection where it was last shown."""
        left_out = self.screen == "downtime" and self._selected in self.on_table and self._selected not in self.listed
        if self.screen != "chronicle" and not left_out and (id := self.cursor):
            self._selected, self._selected_row = id, self.listed.index(id)

    @property
    def scrolled(self) -> tuple[Scroll, int]:
        """What the page keys and the wheel move, and its sign for going down the screen."""
        if self.popup:
            return self.popup.scroll, 1
        if self.screen == "table" or self.cursor == WHOLE_LOG:
            return self.log_scroll, 1 if self.log_from_start else -1
        return self.page_scroll, 1

    def rewind_log(self, to_start: bool = False) -> None:
        self.log_scroll.top, self.log_from_start = 0, to_start

    @property
    def selected(self) -> Character | None:
        id = self.cursor
        return self.view[id] if id and id > 0 else None

    @property
    def targets(self) -> list[Character]:
        """The marked, else the selected."""
        selected = self.selected
        return [self.view[id] for id in self.on_table if id in self.marks] or ([selected] if selected else [])

    def applying(self, names: Sequence[str]) -> str:
        """Which of those that share a key it stands for just now."""
        whens = {name: self.keymap.commands[name].when for name in names[:-1]}
        return next((name for name, when in whens.items() if when and when(self.view, self.selected)), names[-1])

    def select(self, id: int) -> None:
        if id != self.cursor:
            self.page_scroll.top = 0
            self.rewind_log()
        if self.screen == "chronicle":
            self.reading = id
        if id in self.on_table:
            self._selected = id
            if item := owed_by(self.view, self.view[id]):
                self.shown_id = item.id

    def mark(self, ids: Sequence[int]) -> None:
        self.select(ids[0])
        self.marks = set(ids) if len(ids) > 1 else set()

    def outlook(self) -> Outlook:
        shown = self.shown.id if self.shown else 0
        return Outlook(self.screen, self._selected, self.reading, shown, frozenset(self.marks), self.search)

    def return_to(self, outlook: Outlook) -> None:
        self.screen, self._selected, self.reading, self.shown_id, marks, self.search = outlook
        self.marks = set(marks)

    def move(self, rows: int) -> None:
        ids, cursor = self.listed, self.cursor
        if cursor is not None:
            self.select(ids[min(max(0, ids.index(cursor) + rows), len(ids) - 1)])

    def turn_to(self, screen: Screen) -> None:
        if screen == "chronicle" and self.screen != screen:
            self.reading = self.cursor or WHOLE_LOG
            # The downtime screen, on the way here, may not have listed the NPC who was selected.
            came_from = self.view[self._selected] if self._selected in self.on_table else self.selected
            if came_from and came_from.npc:
                has_a_story = came_from.id in self.chronicles.folded and self.table.past.chronicle(came_from.id)
                self.reading = came_from.id if has_a_story else ALL_SCARS
        self.screen, self.search = screen, ""
        self.page_scroll.top = 0
        self.rewind_log()

    @property
    def shown(self) -> Owed | None:
        """The owed item that an answer settles."""
        owed = self.campaign.owed
        return next((item for item in owed if item.id == self.shown_id), owed[0] if owed else None)

    def question(self, item: Owed) -> Question:
        return self.memo(("question", item.id), lambda: item.question(self.view))

    def ask_for_a_value(self) -> None:
        """A setting's answer may be a word, whose letters must not be read as hotkeys."""
        if self.prompt is None and (item := self.shown) and self.question(item).takes == "value":
            from aftermath.tui.prompts.answers import AnswerPrompt

            self.prompt = AnswerPrompt(self, item)

    def stop_sharing(self) -> None:
        if self.sharing:
            self.sharing.process.stop()
            self.sharing, self.message = None, ("Sharing has stopped. The links will work next time.", "accent")

    def submit(self, line: str, shown: Owed | None = None, wary: bool = False) -> None:
        self.perform(lambda: self.table.submit(line, shown, on_screen=True, wary=wary))

    def perform(self, step: Callable[[], Receipt]) -> None:
        """Take a step, and turn to what it did."""
        arrivals, place = self.campaign.last_character, self.table.place
        was_paused = self._pause()
        outcome = step()
        self.rewind_log()
        self.marks.clear()
        if arrivals < self.campaign.last_character and outcome.events and arrivals + 1 in self.on_table:
            self.select(arrivals + 1)
        self.shown_id = 0
        _, concerned = pause = self._pause()
        # After an undo, the next key is for whoever was selected.
        if concerned and pause != was_paused and not self.table.place.redo:
            self.mark(concerned)
        popup = notices.of_replies(outcome.replies, passing=self.table.place != place)
        if outcome.replies and not popup:
            self.message = " ".join(outcome.replies), "accent"
        elif outcome.events and not popup and self.screen == "chronicle":
            self.message = outcome.events[-1].told, outcome.events[-1].tone
        self.popup = popup or self.popup or (None if self.shown else notices.account(self.view, outcome.events))

    def _pause(self) -> tuple[int, list[int]]:
        """When time paused, and whom that concerns, if it waits for nothing but the GM's word."""
        skip = self.campaign.skip
        if skip is None or not skip.paused or self.campaign.round or self.campaign.owed:
            return 0, []
        return self.view.clock.now, pauses.concerned(self.view, skip)
