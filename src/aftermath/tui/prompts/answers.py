"""Answering the owed item that is shown."""

from aftermath.engine.declare.values import pick
from aftermath.engine.flow import can_kill_a_player
from aftermath.engine.refusal import Grave
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.text import slug
from aftermath.tui.drawing.styled import BLANK, Row
from aftermath.tui.prompts.prompt import Confirmation, Prompt, preview_of
from aftermath.tui.state import ScreenState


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
        guessed = pick(text, choices) if text.isalpha() and text not in (*choices, "y", "n") else None
        try:
            if guessed and can_kill_a_player(self.ui.view, self.item):
                raise Grave
            self.ui.submit(self._line(), self.item, wary=bool(guessed))
        except Grave:
            self.ui.prompt = Confirmation(self.ui, self._line(), guessed or text, self.item)
