"""A key's command, asked for one argument at a time."""

import re
from contextlib import suppress
from dataclasses import replace

from aftermath.engine.declare.arguments import Command, named
from aftermath.engine.declare.pieces import Line
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Grave, Refusal
from aftermath.engine.text import fold, quote
from aftermath.language.guide import Guide
from aftermath.language.tokens import Token
from aftermath.table import Locked
from aftermath.tui import offers
from aftermath.tui.drawing import at_hand
from aftermath.tui.drawing.styled import BLANK, Row, dim, flow, numbered, row_of, styled, wrap
from aftermath.tui.prompts.prompt import Confirmation, Prompt, preview_of, remember
from aftermath.tui.prompts.questions import Choosing
from aftermath.tui.state import ScreenState

# More choices than this are searched as the GM types.
_MANY_CHOICES = 30


def guide_for(ui: ScreenState, command: Command, typed: dict[str, Token] | None = None) -> Guide:
    """For whoever is marked or selected. With a healer selected, care is for the one patient who needs it."""
    targets = ui.targets
    first = command.args[0] if command.args else None
    if first and isinstance(first.reads, Who):
        if typed is not None:
            targets = [target for target in targets if target.status in first.reads.among]
        # Someone is always selected, so that does not make a note theirs. Marks do, and so does their own page.
        if not (first.required or ui.marks or ui.screen == "chronicle"):
            targets = []
    if ui.selected and not (ui.marks or typed) and (patient := offers.only_patient(ui.view, command, ui.selected)):
        typed = {"who": Token(quote(patient.name))}
    return Guide.start(ui.view, command, targets, typed)


def begin(ui: ScreenState, command: Command, typed: dict[str, Token] | None = None, at_once: bool = True) -> None:
    """Ask for whatever the command needs. If that is nothing, it acts `at_once` unless it is grave."""
    guide = guide_for(ui, command, typed)
    if (command.grave or not at_once) and guide.ask is None:
        ui.table.preview(guide.line)
        ui.prompt = Confirmation(ui, guide.line, guide.title(ui.view))
    else:
        _go_on(ui, guide, wary=True)


def _go_on(ui: ScreenState, guide: Guide, wary: bool) -> None:
    if guide.ask:
        ui.prompt = GuidedPrompt(ui, guide)
        return
    try:
        ui.submit(guide.line, wary=wary)
    except Grave:
        ui.prompt = Confirmation(ui, guide.line, guide.title(ui.view))
    if guide.typed:
        remember(ui, guide.line)


class GuidedPrompt(Prompt):
    def __init__(self, ui: ScreenState, guide: Guide) -> None:
        super().__init__(ui)
        assert guide.ask
        self.guide, self.asked, self.offer, self.command = guide, guide.ask, guide.ask.offer, guide.command
        self.title = guide.title(ui.view)
        self.waits = guide.command.grave
        self.is_for_a_blow = guide.command.use == "blow"
        # While Tab is going through the choices: those that hold what was typed, and which one is on the line.
        self.cycle: tuple[list[str], int] | None = None
        # The last line that passes time to be played on a copy, and what came of it.
        self._foreseen = ""
        self._ahead: list[Line] = []

    def label(self) -> Row:
        default = f" [{self.offer.default}]" if self.offer.default else ""
        return (self.title, "key"), (f" · {self.asked.label}", "plain"), (default, "accent"), (": ", "plain")

    def above(self, width: int) -> list[Row]:
        offer = self.offer
        hint = offer.hint
        if self.command.brings_npcs:
            hint += " Shift+Tab: do not hide them." if self._hiding else " Shift+Tab: hide them from the players."
        hint = self.ui.keymap.respelled(hint.removeprefix(" "))
        rows = wrap(dim(hint), width) if hint else ()
        if self.is_for_a_blow:
            rows = (*at_hand.defences(self.ui, named(self.guide.given(self.ui.view)), width), *rows)
        if len(offer.choices) <= _MANY_CHOICES:
            ahead = [row for line in self._ahead for row in wrap(row_of(line), width, 2)]
            return [*rows, *numbered(offer.choices, width, offer.default), *ahead]
        found, at = self.cycle or (self._matches(), 0)
        counted = f"{len(found):,} of {len(offer.choices):,}: type to search, and Tab picks."
        if found and self.text and fold(self.text) not in map(fold, found):
            counted = f"{len(found):,} of {len(offer.choices):,}: Tab picks. Enter keeps what you typed, and uses none."
        first = max(0, at - 3)
        words = [
            styled(word, "tab" if index == at else "plain")
            for index, word in enumerate(found[first : first + _MANY_CHOICES], first)
        ]
        more = [dim("…")] if len(found) > first + _MANY_CHOICES else []
        return [*rows, dim(counted), *flow([*words, *more], width, " · ")]

    def whole_line(self) -> str:
        """If this answer, and every default after it, were accepted."""
        with suppress(Refusal):
            return self.guide.answered(self.ui.view, self.text).with_defaults(self.ui.view).line
        return ""

    @property
    def is_behind(self) -> bool:
        return self.command.passes_time and self.whole_line() != self._foreseen

    def catch_up(self) -> None:
        if self.is_behind:
            from aftermath.reports import time_ahead

            self._foreseen = self.whole_line()
            self._ahead = time_ahead.of(self.ui.table, self._foreseen)

    @property
    def _hiding(self) -> bool:
        return "hidden" in self.guide.typed

    def _matches(self) -> list[str]:
        """The choices that hold each word typed, those that begin as typed first."""
        typed, parts = fold(self.text), [fold(part) for part in self.text.split()]
        found = [word for word, _ in self.offer.choices if all(part in fold(word) for part in parts)]
        return sorted(found, key=lambda word: not fold(word).startswith(typed))

    def takes(self, key: str) -> bool:
        return key.isdecimal() or key == "backspace"

    def press(self, key: str) -> None:
        cycle, self.cycle = self.cycle, None
        if key == "shift+tab" and self.command.brings_npcs:
            typed = {name: token for name, token in self.guide.typed.items() if name != "hidden"}
            self.guide = replace(self.guide, typed=typed if self._hiding else typed | {"hidden": Token("yes")})
        elif key in ("tab", "down", "up"):
            found, at = cycle or (self._matches(), 0 if key == "up" else -1)
            if found:
                at = (at + (-1 if key == "up" else 1)) % len(found)
                self.set(found[at])
                self.cycle = found, at
        else:
            super().press(key)

    def preview(self) -> Row:
        """The result if this answer, and every default after it, were accepted."""
        try:
            guide = self.guide.answered(self.ui.view, self.text)
        except Refusal as refusal:
            return dim(str(refusal)) if self.text else BLANK
        if "cause" not in self.guide.typed and guide.aimed_at_its_cause(self.ui.view):
            return dim("That is someone's name, so Enter asks whom you mean.")
        if guide.ask and self.asked.arg is None and guide.ask.arg:
            return dim(guide.ask.label)
        final = guide.ask is None
        if final and guide.command.sheet == "correct" and len(guide.typed) == 1:
            return BLANK
        untouched = not (self.text or self.offer.default)
        try:
            return preview_of(self.ui, guide.with_defaults(self.ui.view).line, final, quiet=untouched)
        except Refusal:
            return BLANK

    def takes_a_choice(self) -> bool:
        """Enter would take the default, or one of the words that are offered."""
        offer = self.offer
        return fold(self.typed) in (fold(word) for word, _ in offer.choices) if self.typed else bool(offer.default)

    def would_be_grave(self) -> bool:
        try:
            return bool(self.text) and self.ui.table.preview(self.whole_line()).grave
        except Refusal:
            return False

    def _ask_which(self, other: Guide, as_typed: Guide) -> None:
        ui, cause = self.ui, as_typed.typed["cause"].text
        guides = {other.title(ui.view): other, f"{as_typed.title(ui.view)}, with “{cause}” as the cause": as_typed}
        choices = {title: guide.line for title, guide in guides.items()}
        advice = "That is someone's name."
        ui.prompt = Choosing(ui, "Which", advice, choices, lambda title: _go_on(ui, guides[title], wary=False))

    def enter(self) -> None:
        # A number or a bare Enter is meant. A word may have strayed here.
        wary = bool(self.typed) and not re.search(r"\d", self.typed)
        try:
            guide = self.guide.answered(self.ui.view, self.text)
            if "cause" not in self.guide.typed and (other := guide.aimed_at_its_cause(self.ui.view)):
                self._ask_which(other, guide)
            else:
                _go_on(self.ui, guide, wary)
        except Locked:
            # Nothing was wrong with the answer, so Enter tries it again.
            self.ui.prompt = self
            raise
        except Refusal:
            # It asks again. If it closed, the corrected number would answer whatever roll is owed.
            self.ui.prompt = GuidedPrompt(self.ui, self.guide)
            raise
