"""A number that was meant for a roll which someone else has just answered. It must not answer the next one."""

from aftermath.engine.refusal import Refusal
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.prompt import Prompt
from aftermath.tui.state import ScreenState


class Overtaken(Prompt):
    def __init__(self, ui: ScreenState, why: str, text: str) -> None:
        super().__init__(ui, text)
        self.why = why

    def preview(self) -> Row:
        return styled.row(f"{self.why} Enter or Esc drops this.", "warn")

    def enter(self) -> None:
        self.ui.overtaken = ""
        raise Refusal(f"{self.why} Nothing was entered.")
