"""Answering the owed item that is shown."""

from aftermath.engine.declare.values import pick
from aftermath.engine.flow import can_kill_a_player
from aftermath.engine.refusal import Grave
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.text import slug
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.confirmation import Confirmation
from aftermath.tui.prompts.prompt import Prompt, preview_of
from aftermath.tui.state import ScreenState


class AnswerPrompt(Prompt):
    """The answer to the item that was shown when typing began."""

    answers = True

    def __init__(self, ui: ScreenState, item: Owed, text: str = "") -> None:
        super().__init__(ui, text)
        self.item = item.model_copy(deep=True)
        ui.show(item.id)
        self.numbers = item.question(ui.view).takes in ("dice", "total")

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
