"""The preview of a `fix` or an `omit`, which is slow to make: every later step is played again."""

from aftermath.engine.refusal import Refusal
from aftermath.engine.story import history
from aftermath.engine.text import plural
from aftermath.language.completion import command_of
from aftermath.language.parser import parse
from aftermath.tui.drawing.styled import BLANK, Row, dim
from aftermath.tui.prompts.prompt import Prompt, on_enter

# A fix that plays no more steps than this is rehearsed as the GM types. A longer one is rehearsed on Enter.
_LIVE_STEPS = 40


class Rehearsing(Prompt):
    """A prompt whose line may be a fix."""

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
