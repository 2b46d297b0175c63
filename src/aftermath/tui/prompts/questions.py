"""Prompts for the screen's own business, which compose no line."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from aftermath.engine.declare.values import pick
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, masked
from aftermath.tui.drawing.styled import BLANK, Row, dim, numbered, wrap
from aftermath.tui.prompts.prompt import Prompt, on_enter
from aftermath.tui.prompts.typed_paths import typed_path
from aftermath.tui.state import ScreenState


class TextPrompt(Prompt):
    """One question: a name to jump to, say."""

    subtitle = ": "

    def __init__(
        self, ui: ScreenState, question: str, done: Callable[[str], None], hint: Callable[[str], str] = lambda _: ""
    ) -> None:
        super().__init__(ui)
        self.title, self.done, self.hint = question, done, hint

    def preview(self) -> Row:
        return dim(self.hint(self.typed))

    def enter(self) -> None:
        self.done(self.typed)


class Choosing(TextPrompt):
    """One of a few words, by its number or its beginning. Anything else is asked again."""

    def __init__(
        self,
        ui: ScreenState,
        question: str,
        advice: str,
        choices: Mapping[str, str],
        done: Callable[[str], None],
        default: str = "",
    ) -> None:
        """Each of the `choices` comes with what it would do."""
        super().__init__(ui, question, done)
        self.advice, self.choices, self.default = advice, choices, default

    def above(self, width: int) -> list[Row]:
        return [
            *wrap(dim(self.advice), width),
            *numbered([(word, "") for word in self.choices], width),
        ]

    def preview(self) -> Row:
        chosen = self._chosen()
        return on_enter(self.choices[chosen]) if chosen else BLANK

    def enter(self) -> None:
        chosen = self._chosen()
        if chosen is None:
            self.set("")
            self.ui.prompt = self
            raise Refusal(f"Type {listed(self.choices, 'or')}, or its number. Esc leaves it.")
        self.done(chosen)

    def _chosen(self) -> str | None:
        return pick(self.typed or self.default, list(self.choices), numbered=True)


class PathPrompt(TextPrompt):
    """A file's path, typed or dragged, which Tab completes. It stays open if the file is refused."""

    def __init__(self, ui: ScreenState, question: str, done: Callable[[Path], None]) -> None:
        super().__init__(ui, question, lambda _: done(typed_path(self.text)), lambda _: self._listing())

    def _begun(self) -> tuple[Path, str]:
        """The folder, and what has been typed of a name in it."""
        path = typed_path(self.text)
        if not self.text or self.text.endswith(("/", os.sep)):
            return path, ""
        return path.parent, path.name

    def _matches(self) -> list[str]:
        folder, begun = self._begun()
        try:
            found = sorted(each for each in folder.iterdir() if each.name.startswith(begun) and each.name[0] != ".")
            return [each.name + os.sep if each.is_dir() else each.name for each in found]
        except (OSError, ValueError):
            return []

    def _listing(self) -> str:
        return masked("Tab: " + "  ".join(self._matches()[:30]))

    def press(self, key: str) -> None:
        if key != "tab":
            super().press(key)
        elif matches := self._matches():
            name = os.path.commonprefix(matches)  # noqa: RUF071 (letter by letter is what Tab wants)
            folder, begun = self._begun()
            typed = self.text.rstrip()
            # A dragged path ends in a quote or has backslashes, so it is written out again plainly.
            lead = typed.removesuffix(begun) if typed.endswith(begun) else f"{folder}{os.sep}"
            self.set("")
            self.insert(lead + name)

    def enter(self) -> None:
        if self.typed:
            self.ui.prompt = self
            super().enter()
            if self.ui.prompt is self:
                self.ui.prompt = None
