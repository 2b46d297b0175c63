"""The preview of a `fix` or an `omit`, which is slow to make: every later step is played again."""

from aftermath.engine.refusal import Refusal
from aftermath.engine.story import history
from aftermath.engine.text import plural
from aftermath.language.completion import command_of
from aftermath.language.parser import parse
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import ScreenState

# A fix that plays no more steps than this is rehearsed as the GM types. A longer one is rehearsed on Enter.
_LIVE_STEPS = 40


class Rehearsal:
    def __init__(self, ui: ScreenState) -> None:
        self.ui = ui
        # The line that was last rehearsed, and how it came out.
        self._line, self._outcome = "", styled.BLANK

    def is_behind(self, line: str) -> bool:
        later = self._later_steps(line)
        return later is not None and later <= _LIVE_STEPS and line != self._line

    def catch_up(self, line: str) -> None:
        if self.is_behind(line):
            self._rehearse(line)

    def comes_first(self, line: str) -> bool:
        """On Enter: a long fix is made only once its outcome has been shown, so the first Enter shows it."""
        if line == self._line or (self._later_steps(line) or 0) <= _LIVE_STEPS:
            return False
        self._rehearse(line)
        return True

    def preview(self, line: str) -> Row | None:
        """None for any other kind of line."""
        later = self._later_steps(line)
        if later is None:
            return None
        if line == self._line:
            return self._outcome
        if later <= _LIVE_STEPS:
            return styled.BLANK
        return styled.dim(f"Enter plays the {plural(later, 'later step')} again, and shows the outcome first.")

    def _later_steps(self, line: str) -> int | None:
        if command_of(self.ui.view, line) not in (history.FIX, history.OMIT):
            return None
        try:
            number: int = parse(self.ui.view, line).arguments["step"]
        except Refusal:
            return None
        last = self.ui.table.step
        later = history.steps_after(number, last)
        return later if later < last else 0

    def _rehearse(self, line: str) -> None:
        """Who would end up different, and then whatever else the fix has to report."""
        self._line = line
        try:
            different, _, *rest = self.ui.table.rehearse(line).replies
        except Refusal as refusal:
            self._outcome = styled.dim(str(refusal))
            return
        tone = "danger" if " DIE" in different or " now LIVE" in different else "accent"
        self._outcome = ("⏎ ", "key"), (different, tone), *((f" {text}", "warn") for text in rest)
