"""What the prompt line can be asking for. Each prompt says what to show above it, and what Enter does."""

import re
from collections.abc import Callable
from dataclasses import replace

from aftermath.engine.commands.preparation import template
from aftermath.engine.declare.arguments import Command
from aftermath.engine.declare.values import Choices, pick
from aftermath.engine.declare.who import Who
from aftermath.engine.flow import can_kill_a_player
from aftermath.engine.refusal import Grave, NothingToChange, Refusal
from aftermath.engine.state.events import DIED
from aftermath.engine.state.owed import Owed
from aftermath.engine.text import fold, slug
from aftermath.language.completion import Completion, command_of, complete
from aftermath.language.guide import Guide
from aftermath.language.parser import Incomplete, assign
from aftermath.language.tokens import Token, split
from aftermath.store.campaign.database import Locked
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.editor import Editor
from aftermath.tui.state import ScreenState

_HISTORY = 200
# More choices than this are searched as the GM types.
_MANY_CHOICES = 30


class Prompt:
    # The owed item shown stays in full view while this is typed.
    answers = False
    # It is a grave key's, and waits for a bare Enter. Letters that follow make the key part of a word.
    waits = False

    def __init__(self, ui: ScreenState, text: str = "") -> None:
        self.ui = ui
        self.editor = Editor(text)

    def label(self) -> Row:
        raise NotImplementedError

    def above(self, width: int) -> list[Row]:
        """Choices and hints."""
        return []

    def preview(self) -> Row:
        """What Enter would do."""
        return styled.BLANK

    def keys(self) -> list[tuple[str, str]]:
        """For the footer."""
        return [("Enter", "accept"), ("Esc", "drop")]

    def takes(self, key: str) -> bool:
        """Whether a key belongs to it, though it `waits`."""
        return False

    def press(self, key: str) -> None:
        self.editor.press(key)

    def enter(self) -> None:
        """The prompt has been closed. It may open itself again, or another."""
        raise NotImplementedError


def preview_of(ui: ScreenState, line: str, final: bool = True) -> Row:
    """What a line would do. It is marked with Enter's sign only if Enter is all that it takes."""
    try:
        outcome = ui.table.preview(line)
    except Incomplete:
        return styled.BLANK
    except Refusal as refusal:
        return styled.row(str(refusal), "dim")
    # A death is said first, where a short terminal can't cut it off.
    events = sorted(outcome.events, key=lambda event: event.kind != DIED.kind)
    told: list[styled.Run] = [(caution, "accent") for caution in outcome.cautions]
    told += [(event.told, event.tone) for event in events[:8]]
    told += [(reply, "warn") for reply in outcome.replies]
    return (("⏎ ", "key") if final else ("So far: ", "dim"), *styled.joined(told, " · ")) if told else styled.BLANK


def numbered(choices: Choices, width: int, default: str = "") -> list[Row]:
    return styled.flow(
        (
            (
                (f"{number} ", "key"),
                (why if word == str(number) and why else word, "accent" if word == default else "plain"),
                (f" ({why})" if why and word != str(number) else "", "dim"),
            )
            for number, (word, why) in enumerate(choices, 1)
        ),
        width,
    )


class AnswerPrompt(Prompt):
    """The answer to the item that was shown when typing began."""

    answers = True

    def __init__(self, ui: ScreenState, item: Owed, text: str = "") -> None:
        super().__init__(ui, text)
        self.item = item.model_copy(deep=True)
        ui.show(item.id)
        self.numbers = item.question(ui.view).takes in ("dice", "total")

    def label(self) -> Row:
        return styled.row("> ", "key")

    def _line(self) -> str:
        text = self.editor.text.strip()
        return f"settle {self.item.id} {text if self.numbers else text.removeprefix('=')}"

    def preview(self) -> Row:
        return preview_of(self.ui, self._line()) if self.editor.text.strip(" =") else styled.BLANK

    def enter(self) -> None:
        text = slug(self.editor.text.strip(" ="))
        if not text:
            return
        # `a` begins a choice, and is a word too. Where a life hangs on it, only the whole choice is sure.
        choices = [slug(word) for word, _ in self.item.question(self.ui.view).choices]
        doubtful = text.isalpha() and text not in (*choices, "y", "n") and pick(text, choices) is not None
        try:
            if doubtful and can_kill_a_player(self.ui.view, self.item):
                raise Grave
            self.ui.submit(self._line(), self.item, wary=doubtful)
        except Grave:
            self.ui.prompt = Confirmation(self.ui, self._line(), pick(text, choices) or text, self.item)


class Confirmation(Prompt):
    """A grave key's line, previewed."""

    waits = True

    def __init__(self, ui: ScreenState, line: str, title: str, shown: Owed | None = None) -> None:
        super().__init__(ui)
        self.line, self.title = line, title
        self.shown = shown and shown.model_copy(deep=True)
        self.answers = shown is not None
        if shown:
            ui.show(shown.id)

    def label(self) -> Row:
        return (self.title, "key"), (" · Enter confirms ", "plain")

    def preview(self) -> Row:
        return preview_of(self.ui, self.line)

    def enter(self) -> None:
        self.ui.submit(self.line, self.shown)


class GuidedPrompt(Prompt):
    def __init__(self, ui: ScreenState, guide: Guide) -> None:
        super().__init__(ui)
        self.guide = guide
        self.title = guide.title(ui.view)
        self.waits = guide.command.grave
        # While Tab is going through the choices: those that hold what was typed, and which one is on the line.
        self.cycle: tuple[list[str], int] | None = None

    @classmethod
    def begin(cls, ui: ScreenState, command: Command, typed: dict[str, Token] | None = None) -> None:
        """Ask for whatever the command needs. If that is nothing, it acts at once unless it is grave."""
        targets = ui.targets
        first = command.args[0] if command.args else None
        if first and isinstance(first.reads, Who):
            if typed is not None:
                targets = [target for target in targets if target.status in first.reads.among]
            # Someone is always selected, so that does not make a note theirs. Marks do, and so does their own page.
            if not (first.required or ui.marks or ui.screen == "chronicle"):
                targets = []
        guide = Guide.start(ui.view, command, targets, typed)
        if command.grave and guide.ask is None:
            ui.table.preview(guide.line)
            ui.prompt = Confirmation(ui, guide.line, guide.title(ui.view))
        else:
            cls._go_on(ui, guide, wary=True)

    @classmethod
    def _go_on(cls, ui: ScreenState, guide: Guide, wary: bool) -> None:
        if guide.ask:
            ui.prompt = cls(ui, guide)
            return
        try:
            ui.submit(guide.line, wary=wary)
        except Grave:
            ui.prompt = Confirmation(ui, guide.line, guide.title(ui.view))
        if guide.typed:
            remember(ui, guide.line)

    def label(self) -> Row:
        ask = self.guide.ask
        default = f" [{ask.offer.default}]" if ask and ask.offer.default else ""
        return (
            (self.title, "key"),
            (f" · {ask.label if ask else ''}", "plain"),
            (default, "accent"),
            (": ", "plain"),
        )

    def above(self, width: int) -> list[Row]:
        if self.guide.ask is None:
            return []
        offer = self.guide.ask.offer
        hints = [offer.hint]
        if self._can_hide:
            hints.append("Shift+Tab: do not hide them." if self._hiding else "Shift+Tab: hide them from the players.")
        hint = self.ui.keymap.respelled(" ".join(filter(None, hints)))
        rows = list(styled.wrap(styled.row(hint, "dim"), width)) if hint else []
        if len(offer.choices) <= _MANY_CHOICES:
            return [*rows, *numbered(offer.choices, width, offer.default)]
        found, at = self.cycle or (self._matches(), 0)
        counted = f"{len(found):,} of {len(offer.choices):,}: type to search, and Tab picks."
        if found and self.editor.text and fold(self.editor.text) not in map(fold, found):
            counted = f"{len(found):,} of {len(offer.choices):,}: Tab picks. Enter keeps what you typed, and uses none."
        first = max(0, at - 3)
        words = [
            styled.row(word, "tab" if index == at else "plain")
            for index, word in enumerate(found[first : first + _MANY_CHOICES], first)
        ]
        more = [styled.row("…", "dim")] if len(found) > first + _MANY_CHOICES else []
        return [*rows, styled.row(counted, "dim"), *styled.flow([*words, *more], width, " · ")]

    @property
    def _can_hide(self) -> bool:
        return self.guide.command.brings_npcs

    @property
    def _hiding(self) -> bool:
        return "hidden" in self.guide.typed

    def _matches(self) -> list[str]:
        """The choices that hold each word typed, those that begin as typed first."""
        typed, parts = fold(self.editor.text), [fold(part) for part in self.editor.text.split()]
        choices = self.guide.ask.offer.choices if self.guide.ask else ()
        found = [word for word, _ in choices if all(part in fold(word) for part in parts)]
        return sorted(found, key=lambda word: not fold(word).startswith(typed))

    def takes(self, key: str) -> bool:
        return key.isdecimal() or key == "backspace"

    def press(self, key: str) -> None:
        cycle, self.cycle = self.cycle, None
        if key == "shift+tab" and self._can_hide:
            typed = {name: token for name, token in self.guide.typed.items() if name != "hidden"}
            self.guide = replace(self.guide, typed=typed if self._hiding else typed | {"hidden": Token("yes")})
        elif key in ("tab", "down", "up"):
            found, at = cycle or (self._matches(), 0 if key == "up" else -1)
            if found:
                at = (at + (-1 if key == "up" else 1)) % len(found)
                self.editor.set(found[at])
                self.cycle = found, at
        else:
            self.editor.press(key)

    def preview(self) -> Row:
        """The result if this answer, and every default after it, were accepted."""
        try:
            guide = self.guide.answered(self.ui.view, self.editor.text)
        except Refusal as refusal:
            return styled.row(str(refusal), "dim") if self.editor.text else styled.BLANK
        if guide.ask and self.guide.ask and self.guide.ask.arg is None and guide.ask.arg:
            return styled.row(guide.ask.label, "dim")
        final = guide.ask is None
        if final and guide.command.sheet == "correct" and len(guide.typed) == 1:
            return styled.BLANK
        try:
            return preview_of(self.ui, guide.with_defaults(self.ui.view).line, final)
        except Refusal:
            return styled.BLANK

    def would_be_grave(self) -> bool:
        """Or would change what is prepared, which undo does not reach."""
        view = self.ui.view
        try:
            line = self.guide.answered(view, self.editor.text).with_defaults(view).line
            return self.ui.table.preview(line).grave or (self.guide.command is template and bool(self.editor.text))
        except Refusal:
            return False

    def enter(self) -> None:
        text = self.editor.text.strip()
        # A number or a bare Enter is meant. A word may have strayed here.
        wary = bool(text) and not re.search(r"\d", text)
        try:
            self._go_on(self.ui, self.guide.answered(self.ui.view, text), wary)
        except Locked:
            # Nothing was wrong with the answer, so Enter tries it again.
            self.ui.prompt = self
            raise
        except Refusal:
            # It asks again. If it closed, the corrected number would answer whatever roll is owed.
            self.ui.prompt = GuidedPrompt(self.ui, self.guide)
            raise


def remember(ui: ScreenState, line: str) -> None:
    ui.history = [*(earlier for earlier in ui.history[-_HISTORY:] if earlier != line), line]


class LinePrompt(Prompt):
    """A full line of the table language, or one of the screen's own actions by name."""

    def __init__(self, ui: ScreenState, actions: dict[str, Callable[[str], None]], text: str = "") -> None:
        super().__init__(ui, text)
        self.actions = actions
        self.recalled = len(ui.history)
        self.draft = ""
        # While Tab is cycling: the completions of what was typed, and which one is on the line.
        self.cycle: tuple[list[Completion], int] | None = None

    def label(self) -> Row:
        return styled.row(": ", "key")

    def keys(self) -> list[tuple[str, str]]:
        return [*super().keys(), ("Tab", "complete"), ("↑ ↓", "history")]

    def completions(self) -> list[Completion]:
        text = self.editor.text
        own = [Completion(name, name + " ") for name in self.actions if text and name.startswith(text)]
        try:
            found = complete(self.ui.view, text)
        except Refusal:
            return own
        return sorted([*found, *own], key=lambda each: not each.line.startswith(text)) if own else found

    def press(self, key: str) -> None:
        history = self.ui.history
        cycle, self.cycle = self.cycle, None
        if key in ("tab", "shift+tab"):
            found, at = cycle or (self.completions(), -1 if key == "tab" else 0)
            if found:
                at = (at + (1 if key == "tab" else -1)) % len(found)
                self.editor.set(found[at].line)
                self.cycle = (found, at) if len(found) > 1 else None
        elif key in ("up", "down"):
            self.draft = self.editor.text if self.recalled == len(history) else self.draft
            self.recalled = min(max(0, self.recalled + (1 if key == "down" else -1)), len(history))
            self.editor.set([*history, self.draft][self.recalled])
        elif key == "backspace" and not self.editor.text:
            self.ui.prompt = None
        else:
            self.editor.press(key)

    def above(self, width: int) -> list[Row]:
        found, at = self.cycle or (self.completions(), -1)
        rows: list[Row] = []
        if command := command_of(self.ui.view, self.editor.text):
            rows += styled.wrap(((command.usage, "accent"), (f"  {command.help}", "dim")), width, 2)[:2]
        words = [styled.row(each.word, "tab" if index == at else "plain") for index, each in enumerate(found)]
        if words:
            rows += styled.flow([styled.row("Tab", "key"), *words[max(0, at - 5) :][:40]], width)[:2]
        return rows

    def preview(self) -> Row:
        text = self.editor.text.strip()
        whole = " " in text or command_of(self.ui.view, text) or text[:1].isdecimal()
        return preview_of(self.ui, text) if whole and text.split()[0] not in self.actions else styled.BLANK

    def enter(self) -> None:
        line = self.editor.text.strip()
        if not line:
            return
        remember(self.ui, line)
        name, _, rest = line.partition(" ")
        if name.casefold() in self.actions:
            self.actions[name.casefold()](rest.strip())
            return
        try:
            self.ui.submit(line)
        except Incomplete as incomplete:
            GuidedPrompt.begin(self.ui, incomplete.command, incomplete.typed)
        except NothingToChange:
            command = command_of(self.ui.view, line)
            if command is None:
                raise
            GuidedPrompt.begin(self.ui, command, assign(command, list(split(rest)), rest))
