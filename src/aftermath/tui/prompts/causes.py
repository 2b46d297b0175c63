"""Picking which causes the players may read. Each pick is a `cause` line."""

from aftermath.engine.text import quote
from aftermath.reports.causes import Cause, causes
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.encounter_edits import Over
from aftermath.tui.prompts.prompt import Page, Prompt
from aftermath.tui.prompts.questions import TextPrompt
from aftermath.tui.scroll import FAR, Scroll
from aftermath.tui.state import ScreenState

_MOVES = {"up": -1, "down": 1, "page-up": -9, "page-down": 9, "first": -FAR, "last": FAR}


class Aside(Over):
    """The page stays open even after a step."""

    def enter(self) -> None:
        super().enter()
        self.ui.prompt = self.ui.prompt or self.behind


class Causes(Prompt):
    """Only Enter makes one public, and a letter that is no key of its own leaves the page, so no word can."""

    waits = True

    def __init__(self, ui: ScreenState, behind: Prompt) -> None:
        super().__init__(ui)
        self.behind = behind
        self.scroll = Scroll()
        self.at = 0

    @property
    def items(self) -> list[Cause]:
        return self.ui.memo("causes", lambda: causes(self.ui.table))

    @property
    def picked(self) -> Cause | None:
        return self.items[min(self.at, len(self.items) - 1)] if self.items else None

    def label(self) -> Row:
        return styled.row("Causes ", "key")

    def keys(self) -> list[tuple[str, str]]:
        if self.picked is None:
            return [("Esc", "back")]
        switch = "make private" if self.picked.told else "make public"
        return [("↑↓", "pick"), ("Enter", switch), ("=", "tell it in other words"), ("Esc", "back")]

    def page(self, width: int) -> Page:
        title = "Causes that the players may read, latest first"
        if not self.items:
            return Page(title, [styled.dim("Nobody has a collapse, a scar or a death to explain.")], self.scroll)
        blocks = self.ui.memo(("cause rows", width), lambda: [styled.wrap(_row(each), width, 9) for each in self.items])
        at = min(self.at, len(blocks) - 1)
        first = sum(map(len, blocks[:at]))
        return Page(
            title, [row for block in blocks for row in block], self.scroll, range(first, first + len(blocks[at]))
        )

    def takes(self, key: str) -> bool:
        return key == "=" or any(name in _MOVES for name in self.ui.keymap.names(key))

    def press(self, key: str) -> None:
        if key == "=":
            self._reword()
        else:
            move = next(_MOVES[name] for name in self.ui.keymap.names(key) if name in _MOVES)
            self.at = max(0, min(self.at + move, len(self.items) - 1))

    def enter(self) -> None:
        self.ui.prompt = self
        if (cause := self.picked) and (cause.told or cause.text):
            self._submit(cause, "public=no" if cause.told else "public=yes")
        else:
            self._reword()

    def _reword(self) -> None:
        if cause := self.picked:

            def tell(text: str) -> None:
                if text:
                    self._submit(cause, f"{quote(text)} public=yes")

            self.ui.prompt, self.ui.run = Aside(self, TextPrompt(self.ui, "The cause, for all to read", tell)), None

    def _submit(self, cause: Cause, words: str) -> None:
        self.ui.submit(f"cause {quote(cause.name)} {words} entry={cause.entry}")


def _row(cause: Cause) -> Row:
    state = ("public  ", "good") if cause.told else ("private ", "dim")
    words = (cause.told or cause.text, "accent") if cause.told or cause.text else ("no cause given", "dim")
    return state, (f"{cause.when}  ", "dim"), (f"{cause.what}: ", "plain"), words
