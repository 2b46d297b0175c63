"""Importing from inside the app: which file, and then how a roster's columns and rows are to be read."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from aftermath.engine.declare.pieces import Section, line
from aftermath.engine.refusal import BadFile, Refusal
from aftermath.engine.text import excerpt, listed, plural, shortened
from aftermath.rosters.rows import BadRoster, Side
from aftermath.table import Receipt
from aftermath.tui.drawing.styled import Row, dim, fit, styled, wrap
from aftermath.tui.notices import Popup
from aftermath.tui.prompts.prompt import Page, on_enter
from aftermath.tui.prompts.questions import Choosing, PathPrompt
from aftermath.tui.state import ScreenState

if TYPE_CHECKING:
    from aftermath.rosters.importing import Reading

_SIDES: dict[str, Side] = {"party": "party", "NPCs": "npcs", "templates": "templates"}
_AS_LISTED = "as listed"
_MOST_MISTAKES, _MISTAKES_BY_THE_PROMPT = 500, 3
_MOST_PREVIEWED = 30


def begin(ui: ScreenState, path: str = "") -> None:
    ui.prompt = PathPrompt(ui, "Roster, tables, calendar or game to import", lambda file: _read(ui, file))
    if path:
        ui.prompt.set(path)
        ui.prompt.enter()


def _read(ui: ScreenState, path: Path) -> None:
    from aftermath.rosters import formats, kinds

    data = formats.content_of(path)
    other = kinds.other_than_roster(ui.table, path, data)
    if other is None:
        ui.prompt = Review(ui, path, data)
    elif other.preview:
        _confirm(ui, other.preview, partial(other.bring_in, is_sure=True))
    else:
        ui.perform(other.bring_in)


def _confirm(ui: ScreenState, preview: Callable[[], Receipt], bring_in: Callable[[], Receipt]) -> None:
    try:
        told = ". ".join(preview().lines[:_MOST_PREVIEWED])
    except BadFile as bad:
        ui.popup = Popup("Mistakes", [Section("", [line(mistake) for mistake in bad.mistakes[:_MOST_PREVIEWED]])])
        raise Refusal(bad.summary) from None
    choices = {"yes": "One undo takes it back."}
    ui.prompt = Choosing(ui, "Import it", f"{told}.", choices, lambda _: ui.perform(bring_in), "yes")


class Review(Choosing):
    """A page of how each column was read, over the question of where the rows go."""

    def __init__(self, ui: ScreenState, path: Path, data: bytes) -> None:
        super().__init__(ui, "Import as", "", {}, self._apply)
        self.path = path
        self._load(data, {})

    def _load(self, data: bytes, told: dict[str, str]) -> None:
        from aftermath.rosters.importing import LARGEST_PARTY, Import
        from aftermath.rosters.sides import Claim

        self.roster = roster = Import(self.ui.view, self.path, data, told=told)
        self.data, self.told = data, told
        self.readings, self.mistakes = roster.readings(), roster.mistakes
        # Which row of the page is pointed at: none, at first.
        self.scroll.top, self.at = 0, -1
        undecided, npcs = len(roster.undecided), len(roster.claiming(Claim.NPC))
        choices = {
            "party": f"{plural(undecided, 'row')} to the party. The players see their numbers.",
            "NPCs": f"{plural(undecided + npcs, 'row')} to the table, as NPCs.",
            "templates": f"{plural(undecided + npcs, 'row')} to the templates, for every campaign.",
        }
        # Where rows do not say there is no default, so that one Enter too many can't show monsters to the players.
        if undecided:
            advice = f"{roster.source} gives no side for {listed(roster.undecided, most=4)}."
        else:
            pcs = plural(len(roster.claiming(Claim.PC)), "player character")
            advice = f"{roster.source} lists {pcs} and {plural(npcs, 'NPC')}."
            choices = {_AS_LISTED: "Bring them to the table.", "templates": choices["templates"]}
        self.default = "" if undecided or npcs > LARGEST_PARTY else _AS_LISTED
        self.advice, self.choices = " ".join([advice, *roster.remarks[:2]]), choices

    @property
    def _column(self) -> Reading | None:
        return self.readings[self.at] if 0 <= self.at < len(self.readings) and not self.typed else None

    @property
    def _more_mistakes(self) -> list[str]:
        return self.mistakes[_MISTAKES_BY_THE_PROMPT:_MOST_MISTAKES]

    def page(self, width: int) -> Page:
        named = min(width // 3, max(len(excerpt(each.heading)) for each in self.readings))
        rows: list[Row] = [
            fit(styled(excerpt(heading), "heading"), named)
            + fit(dim("  " + shortened(excerpt(sample), width // 4 - 3)), width // 4)
            + styled(f"→ {read_as}")
            + styled(f", or {nearest}?" if nearest else "", "warn")
            for heading, sample, read_as, nearest in self.readings
        ]
        items = [wrap(row, width, 2) for row in (*rows, *(styled(each, "danger") for each in self._more_mistakes))]
        return self.pointing(f"How {self.roster.source} was read", items)

    def above(self, width: int) -> list[Row]:
        if not self.mistakes:
            return super().above(width)
        rows = [row for each in self.mistakes[:_MISTAKES_BY_THE_PROMPT] for row in wrap(styled(each, "danger"), width)]
        return [*rows, dim(f"{plural(len(self.mistakes), 'mistake')}. Change how a column is read, or mend the file.")]

    def keys(self) -> dict[str, str]:
        return {"↑↓": "pick a column to change"} | super().keys()

    def press(self, key: str) -> None:
        if key in ("up", "down"):
            # The rows, and the question below them, are a ring.
            places = len(self.readings) + len(self._more_mistakes) + 1
            self.at = (self.at + 1 + (1 if key == "down" else -1)) % places - 1
        else:
            super().press(key)

    def preview(self) -> Row:
        if self._column:
            return on_enter(f"Change how {excerpt(self._column.heading)} is read.")
        return on_enter("Read the file again.") if self.mistakes else super().preview()

    def enter(self) -> None:
        self.ui.prompt = self
        if self._column:
            self._ask_about(self._column)
        elif self.mistakes:
            from aftermath.rosters import formats

            self.set("")
            self._load(formats.content_of(self.path), self.told)
        else:
            super().enter()

    def _ask_about(self, column: Reading) -> None:
        def read_again(word: str) -> None:
            self._load(self.data, self.told | {column.heading: word})

        choices = self.roster.headings.choices
        question = f"Read {excerpt(column.heading)} as"
        self.ask(Choosing(self.ui, question, f"Now: {column.read_as}.", choices, read_again, column.nearest))

    def _apply(self, word: str) -> None:
        try:
            self.ui.perform(lambda: self.roster.apply(self.ui.table, _SIDES.get(word)))
        except BadRoster as bad:
            self.ui.prompt, self.mistakes = self, bad.mistakes
            self.set("")
            raise Refusal(bad.summary) from None
        self.ui.prompt = None
