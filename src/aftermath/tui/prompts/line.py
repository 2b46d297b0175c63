"""The `:` line, with its history, its completion and the rehearsal of a fix."""

from aftermath.engine.refusal import NothingToChange, Refusal
from aftermath.engine.story import history
from aftermath.engine.text import plural
from aftermath.language.completion import Completion, command_of, complete
from aftermath.language.parser import Incomplete, assign, is_answer, parse
from aftermath.language.tokens import split
from aftermath.tui.drawing.styled import BLANK, Row, dim, flow, styled, wrap
from aftermath.tui.prompts import guided
from aftermath.tui.prompts.prompt import Prompt, on_enter, preview_of, remember
from aftermath.tui.state import ScreenState

# A fix that plays no more steps than this is rehearsed as the GM types. A longer one is rehearsed on Enter.
_LIVE_STEPS = 40


class Rehearsing(Prompt):
    """A prompt whose line may be a `fix` or an `omit`, whose preview is slow: every later step is played again."""

    # The line that was last rehearsed, and how it came out.
    _rehearsed, _outcome = "", BLANK

    @property
    def line(self) -> str:
        return self.typed

    @property
    def is_behind(self) -> bool:
        later = self._later_steps()
        return later is not None and later <= _LIVE_STEPS and self.line != self._rehearsed

    def catch_up(self) -> None:
        if self.is_behind:
            self._rehearse()

    def rehearses_first(self) -> bool:
        """On Enter: a long fix is made only once its outcome has been shown, so the first Enter shows it."""
        if self.line == self._rehearsed or (self._later_steps() or 0) <= _LIVE_STEPS:
            return False
        self._rehearse()
        self.ui.prompt = self
        return True

    def preview(self) -> Row:
        if self.line == self._rehearsed:
            return self._outcome
        if (later := self._later_steps() or 0) <= _LIVE_STEPS:
            return BLANK
        return dim(f"Enter plays the {plural(later, 'later step')} again, and shows the outcome first.")

    def _later_steps(self) -> int | None:
        """None for any other kind of line."""
        if command_of(self.ui.view, self.line) not in (history.FIX, history.OMIT):
            return None
        try:
            number: int = parse(self.ui.view, self.line).arguments["step"]
        except Refusal:
            return None
        last = self.ui.table.step
        later = history.steps_after(number, last)
        return later if later < last else 0

    def _rehearse(self) -> None:
        """Who would end up different, and then whatever else the fix has to report."""
        self._rehearsed = self.line
        try:
            outcome = self.ui.table.rehearse(self.line)
        except Refusal as refusal:
            self._outcome = dim(str(refusal))
            return
        different, _, *rest = outcome.replies
        tone = "danger" if outcome.grave else "accent"
        self._outcome = *on_enter(different, tone), *((f" {text}", "warn") for text in rest)


class LinePrompt(Rehearsing):
    """A full line of the table language, or one of the screen's own actions by name."""

    title = ": "

    def __init__(self, ui: ScreenState, text: str = "") -> None:
        super().__init__(ui, text)
        self.actions = ui.actions.by_name
        self.recalled = len(ui.history)
        self.draft = ""
        # While Tab is cycling: the completions of what was typed, and which one is on the line.
        self.cycle: tuple[list[Completion], int] | None = None
        # A bare answer is for this, whatever the players answer meanwhile.
        self.first_owed = next((item.model_copy(deep=True) for item in ui.campaign.owed), None)
        self.overtaken = ui.overtaken

    def overtake(self, why: str) -> None:
        self.overtaken = why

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
        lines = self.ui.history
        cycle, self.cycle = self.cycle, None
        if key in ("tab", "shift+tab"):
            found, at = cycle or (self.completions(), -1 if key == "tab" else 0)
            if found:
                at = (at + (1 if key == "tab" else -1)) % len(found)
                self.set(found[at].line)
                self.cycle = (found, at) if len(found) > 1 else None
        elif key in ("up", "down"):
            self.draft = self.text if self.recalled == len(lines) else self.draft
            self.recalled = min(max(0, self.recalled + (1 if key == "down" else -1)), len(lines))
            self.set([*lines, self.draft][self.recalled])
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

    def enter_warily(self) -> None:
        """For a line typed with no colon. One that is grave, or shows no preview, waits here for a second Enter."""
        try:
            receipt = self.ui.table.preview(self.line)
            waits = receipt.grave or not (receipt.events or receipt.replies)
        except Refusal:
            waits = False
        if waits:
            self.ui.prompt = self
        else:
            self.enter()

    def enter(self) -> None:
        line = self.line
        if not line or self.rehearses_first():
            return
        remember(self.ui, line)
        name, _, rest = line.partition(" ")
        if name.casefold() in self.actions:
            self.actions[name.casefold()](rest.strip())
            return
        answered = self.first_owed if is_answer(self.ui.view, line) else None
        if answered and self.overtaken:
            raise Refusal(f"{self.overtaken} Nothing was entered.")
        try:
            self.ui.submit(f"settle {answered.id} {line}" if answered else line, answered)
        except Incomplete as incomplete:
            guided.begin(self.ui, incomplete.command, incomplete.typed)
        except NothingToChange:
            command = command_of(self.ui.view, line)
            if command is None:
                raise
            guided.begin(self.ui, command, assign(command, list(split(rest)), rest))
