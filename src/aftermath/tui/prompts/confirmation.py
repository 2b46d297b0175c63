"""Waiting for a bare Enter, before a grave line is applied."""

from aftermath.engine.rolls.owed import Owed
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.prompt import Prompt, preview_of
from aftermath.tui.state import ScreenState


class Confirmation(Prompt):
    """A grave key's line, previewed."""

    waits = True
    subtitle = " · Enter confirms "

    def __init__(self, ui: ScreenState, line: str, title: str, shown: Owed | None = None, warning: str = "") -> None:
        """A `warning` takes the place of the preview."""
        super().__init__(ui)
        self.line, self.title, self.warning = line, title, warning
        self.shown = shown and shown.model_copy(deep=True)
        self.answers = shown is not None
        if shown:
            ui.show(shown.id)

    def preview(self) -> Row:
        return (("⏎ ", "key"), (self.warning, "warn")) if self.warning else preview_of(self.ui, self.line)

    def enter(self) -> None:
        self.ui.submit(self.line, self.shown)
