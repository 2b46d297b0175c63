"""The text being typed on the prompt line."""

import re

from rich.cells import cell_len

from aftermath.engine import limits
from aftermath.engine.text import UNPRINTABLE
from aftermath.tui.drawing.styled import Row, width_of
from aftermath.tui.terminal import keycodes

# As in a shell, `health=10` is two words. An apostrophe or an accent does not end one.
_WORD = re.compile(r"[\w'’\u0300-\u036f]+")


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text = text
        self.cursor = len(text)

    def insert(self, text: str) -> None:
        # One past the limit, so that the line is refused for its length and never silently cut.
        text = UNPRINTABLE.sub(" ", text[: max(0, limits.LINE_LENGTH + 1 - len(self.text))])
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: str) -> None:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "ctrl+w":
                before = re.sub(r"\S*\s*$", "", before)
            case keycodes.DELETE_WORD_LEFT:
                before = before[: self._word_start()]
            case keycodes.DELETE_WORD_RIGHT:
                after = self.text[self._word_end() :]
            case keycodes.WORD_LEFT:
                before, after = self._cut_at(self._word_start())
            case keycodes.WORD_RIGHT:
                before, after = self._cut_at(self._word_end())
            case "ctrl+u":
                before = ""
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                before, after = "", self.text
            case "end" | "ctrl+e":
                before, after = self.text, ""
            case "space":
                self.insert(" ")
                return
            case _ if len(key) == 1:
                self.insert(key)
                return
        self.text, self.cursor = before + after, len(before)

    def _cut_at(self, place: int) -> tuple[str, str]:
        return self.text[:place], self.text[place:]

    def _word_start(self) -> int:
        starts = (word.start() for word in _WORD.finditer(self.text, 0, self.cursor))
        return max(starts, default=0)

    def _word_end(self) -> int:
        word = _WORD.search(self.text, self.cursor)
        return word.end() if word else len(self.text)

    def row(self, label: Row, width: int) -> Row:
        """The label and the text, scrolled so that the cursor shows."""
        if width_of(label) > width - 12:
            label = (("> ", "key"),)
        room = max(1, width - width_of(label) - 2)
        before = self.text[max(0, self.cursor - room) : self.cursor]
        while cell_len(before) > room:
            before = before[1:]
        at = self.text[self.cursor : self.cursor + 1] or " "
        return *label, (before, "plain"), (at, "cursor"), (self.text[self.cursor + 1 :], "plain")
