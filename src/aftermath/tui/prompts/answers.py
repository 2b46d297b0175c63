"""Answering the owed item that is shown."""

from aftermath.engine.declare.values import pick
from aftermath.engine.flow import can_kill_a_player
from aftermath.engine.refusal import Grave, Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.text import slug
from aftermath.tui.drawing.styled import BLANK, Row, styled
from aftermath.tui.prompts.prompt import Confirmation, Prompt, preview_of
from aftermath.tui.state import ScreenState


def ask_for_a_value(ui: ScreenState) -> None:
    """A setting's answer may be a word, whose letters must not be read as hotkeys."""
    if ui.prompt is None and (item := ui.shown) and ui.question(item).takes == "value":
        ui.prompt = AnswerPrompt(ui, item)


class AnswerPrompt(Prompt):
    """The answer to the item that was shown when typing began."""

    answers = True

    def __init__(self, ui: ScreenState, item: Owed, text: str = "") -> None:
        super().__init__(ui, text)
        self.item = item.model_copy(deep=True)
        ui.shown_id = item.id
        self.question = ui.question(item)

    def _line(self) -> str:
        answer = self.typed if self.question.takes in ("dice", "total") else self.typed.removeprefix("=")
        return f"settle {self.item.id} {answer}"

    def preview(self) -> Row:
        return preview_of(self.ui, self._line()) if self.text.strip(" =") else BLANK

    def enter(self) -> None:
        text = slug(self.text.strip(" ="))
        if not text:
            return
        # `a` begins a choice, and is a word too. Where a life hangs on it, only the whole choice is sure.
        choices = [slug(word) for word, _ in self.question.choices]
        doubtful = text.isalpha() and text not in (*choices, "y", "n") and pick(text, choices) is not None
        try:
            if doubtful and can_kill_a_player(self.ui.view, self.item):
                raise Grave
            self.ui.submit(self._line(), self.item, wary=doubtful)
        except Grave:
            self.ui.prompt = Confirmation(self.ui, self._line(), pick(text, choices) or text, self.item)


class Overtaken(Prompt):
    """A number that was meant for a roll which someone else has just answered. It must not answer the next one."""

    def __init__(self, ui: ScreenState, why: str, text: str) -> None:
        super().__init__(ui, text)
        self.why = why

    def preview(self) -> Row:
        return styled(f"{self.why} Enter or Esc drops this.", "warn")

    def enter(self) -> None:
        self.ui.overtaken = ""
        raise Refusal(f"{self.why} Nothing was entered.")
