"""Entries for the screen's own business, which compose no line."""

import os
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path

from aftermath.engine.text import masked
from aftermath.tui import ink
from aftermath.tui.desk import Desk
from aftermath.tui.entries import Entry
from aftermath.tui.ink import Row


class Asking(Entry):
    """One question: a name to jump to, say."""

    def __init__(
        self, desk: Desk, question: str, done: Callable[[str], None], hint: Callable[[str], str] = lambda _: ""
    ) -> None:
        super().__init__(desk)
        self.question, self.done, self.hint = question, done, hint

    def label(self) -> Row:
        return (self.question, "key"), (": ", "plain")

    def preview(self) -> Row:
        hint = self.hint(self.editor.text.strip())
        return ink.row(hint, "dim") if hint else ink.BLANK

    def enter(self) -> None:
        self.done(self.editor.text.strip())


class Browsing(Asking):
    """A file's path, which Tab completes. It stays open if the file is refused."""

    def __init__(self, desk: Desk, question: str, done: Callable[[Path], None]) -> None:
        super().__init__(desk, question, lambda _: done(self._path()), lambda _: self._listing())

    def _path(self) -> Path:
        # A file dragged onto a terminal arrives in quotes.
        text = self.editor.text.strip().strip("\"'")
        return Path.home() / text[2:] if text[:2] in ("~", "~/", "~\\") else Path(text)

    def _matches(self) -> list[str]:
        whole = not self.editor.text or self.editor.text.endswith(("/", os.sep))
        folder, begun = (self._path(), "") if whole else (self._path().parent, self._path().name)
        try:
            found = sorted(each for each in folder.iterdir() if each.name.startswith(begun) and each.name[0] != ".")
            return [each.name[len(begun) :] + os.sep * each.is_dir() for each in found]
        except (OSError, ValueError):
            return []

    def _listing(self) -> str:
        begun = "" if self.editor.text.endswith(("/", os.sep)) else self._path().name
        return masked("Tab: " + "  ".join(begun + rest for rest in self._matches()[:30]))

    def press(self, key: str) -> None:
        if key == "tab":
            self.editor.set(self.editor.text)
            shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*self._matches(), strict=False))
            self.editor.insert("".join(letters[0] for letters in shared))
        else:
            super().press(key)

    def enter(self) -> None:
        if self.editor.text.strip():
            self.desk.entry = self
            super().enter()
            self.desk.entry = None
