"""The `:` line, with its history and completion."""

from collections.abc import Callable

from aftermath.engine.refusal import NothingToChange, Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.language.completion import Completion, command_of, complete
from aftermath.language.parser import Incomplete, assign, is_answer
from aftermath.language.tokens import split
from aftermath.tui.drawing.styled import BLANK, Row, flow, styled, wrap
from aftermath.tui.prompts.guided import GuidedPrompt
from aftermath.tui.prompts.prompt import preview_of, remember
from aftermath.tui.prompts.rehearsal import Rehearsing
from aftermath.tui.state import ScreenState


class LinePrompt(Rehearsing):
    """A full line of the table language, or one of the screen's own actions by name."""

    title = ": "

    def __init__(self, ui: ScreenState, actions: dict[str, Callable[[str], None]]) -> None:
        super().__init__(ui)
        self.actions = actions
        self.recalled = len(ui.history)
        self.draft = ""
        # While Tab is cycling: the completions of what was typed, and which one is on the line.
        self.cycle: tuple[list[Completion], int] | None = None
        # A bare answer is for this, whatever the players answer meanwhile.
        self.first_owed = next((item.model_copy(deep=True) for item in ui.view.campaign.owed), None)
        self.overtaken = ui.overtaken

    def keys(self) -> dict[str, str]:
        return super().keys() | {"Tab": "complete", "↑ ↓": "history"}

    def completions(self) -> list[Completion]:
        text = self.text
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
                self.set(found[at].line)
                self.cycle = (found, at) if len(found) > 1 else None
        elif key in ("up", "down"):
            self.draft = self.text if self.recalled == len(history) else self.draft
            self.recalled = min(max(0, self.recalled + (1 if key == "down" else -1)), len(history))
            self.set([*history, self.draft][self.recalled])
        elif key == "backspace" and not self.text:
            self.ui.prompt = None
        else:
            super().press(key)

    def above(self, width: int) -> list[Row]:
        found, at = self.cycle or (self.completions(), -1)
        rows: list[Row] = []
        if command := command_of(self.ui.view, self.text):
            rows += wrap(((command.usage, "accent"), (f"  {command.help}", "dim")), width, 2)[:2]
        words = [styled(each.word, "tab" if index == at else "plain") for index, each in enumerate(found)]
        if words:
            rows += flow([styled("Tab", "key"), *words[max(0, at - 5) :][:40]], width)[:2]
        return rows

    def preview(self) -> Row:
        text = self.typed
        if self._later_steps() is not None:
            return super().preview()
        whole = " " in text or command_of(self.ui.view, text) or text[:1].isdecimal()
        return preview_of(self.ui, text) if whole and text.split()[0] not in self.actions else BLANK

    def enter(self) -> None:
        line = self.line
        if not line or self.rehearses_first():
            return
        remember(self.ui, line)
        name, _, rest = line.partition(" ")
        if name.casefold() in self.actions:
            self.actions[name.casefold()](rest.strip())
            return
        try:
            self.ui.submit(*self._aimed(line))
        except Incomplete as incomplete:
            GuidedPrompt.begin(self.ui, incomplete.command, incomplete.typed)
        except NothingToChange:
            command = command_of(self.ui.view, line)
            if command is None:
                raise
            GuidedPrompt.begin(self.ui, command, assign(command, list(split(rest)), rest))

    def _aimed(self, line: str) -> tuple[str, Owed | None]:
        if not is_answer(self.ui.view, line) or self.first_owed is None:
            return line, None
        if self.overtaken:
            raise Refusal(f"{self.overtaken} Nothing was entered.")
        return f"settle {self.first_owed.id} {line}", self.first_owed
