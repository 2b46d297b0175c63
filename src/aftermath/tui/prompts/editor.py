"""The text being typed on the prompt line."""

import re

from rich.cells import cell_len

from aftermath.engine import limits
from aftermath.engine.text import UNPRINTABLE
from aftermath.tui.drawing.styled import Row, width_of
from aftermath.tui.terminal import keycodes

# As in a shell, `health=10` is two words. An apostrophe or an accent does not end one.
_WORD = re.compile(r"[\w'’\u0300-\u036f]+")
_DELETING = ("backspace", "delete", "ctrl+w", "ctrl+u", keycodes.DELETE_WORD_LEFT, keycodes.DELETE_WORD_RIGHT)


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
        if key == "space" or len(key) == 1:
            self.insert(" " if key == "space" else key)
        elif key in _DELETING:
            self.cursor, end = sorted((self.cursor, self._reach(key)))
            self.text = self.text[: self.cursor] + self.text[end:]
        else:
            self.cursor = self._reach(key)

    def _reach(self, key: str) -> int:
        """Where a key moves the cursor to, or deletes up to."""
        text, at = self.text, self.cursor
        match key:
            case "left" | "backspace":
                return max(0, at - 1)
            case "right" | "delete":
                return min(at + 1, len(text))
            case keycodes.WORD_LEFT | keycodes.DELETE_WORD_LEFT:
                return max((word.start() for word in _WORD.finditer(text, 0, at)), default=0)
            case keycodes.WORD_RIGHT | keycodes.DELETE_WORD_RIGHT:
                word = _WORD.search(text, at)
                return word.end() if word else len(text)
            case "ctrl+w":
                return len(re.sub(r"\S*\s*$", "", text[:at]))
            case "home" | "ctrl+a" | "ctrl+u":
                return 0
            case "end" | "ctrl+e":
                return len(text)
        return at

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
