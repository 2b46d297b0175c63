"""Picking which causes the players may read. Each pick is a `cause` line."""

from aftermath.engine.text import quote
from aftermath.reports.causes import Cause, causes
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.prompt import Browsing, Page
from aftermath.tui.prompts.questions import TextPrompt


class Causes(Browsing):
    """Only Enter makes one public, and a letter that is no key of its own leaves the page, so no word can."""

    title = "Causes "
    own_keys = ("=",)
    outlasts_steps = True

    @property
    def items(self) -> list[Cause]:
        return self.ui.memo("causes", lambda: causes(self.ui.table))

    @property
    def picked(self) -> Cause | None:
        self.count = len(self.items)
        self.move(0)
        return self.items[self.at] if self.items else None

    def keys(self) -> list[tuple[str, str]]:
        if self.picked is None:
            return [("Esc", "back")]
        switch = "make private" if self.picked.told else "make public"
        return [("↑↓", "pick"), ("Enter", switch), ("=", "tell it in other words"), ("Esc", "back")]

    def page(self, width: int) -> Page:
        title = "Causes that the players may read, latest first"
        if self.picked is None:
            return Page(title, [styled.dim("Nobody has a collapse, a scar or a death to explain.")], self.scroll)
        blocks = self.ui.memo(("cause rows", width), lambda: [styled.wrap(_row(each), width, 9) for each in self.items])
        return Page.pointing(title, blocks, self.scroll, self.at)

    def enter(self) -> None:
        self.ui.prompt = self
        if (cause := self.picked) and (cause.told or cause.text):
            self._submit(cause, "public=no" if cause.told else "public=yes")
        else:
            self.act("=")

    def act(self, key: str) -> None:
        if cause := self.picked:

            def tell(text: str) -> None:
                if text:
                    self._submit(cause, f"{quote(text)} public=yes")

            self.ask(TextPrompt(self.ui, "The cause, for all to read", tell))

    def _submit(self, cause: Cause, words: str) -> None:
        self.ui.submit(f"cause {quote(cause.name)} {words} entry={cause.entry}")


def _row(cause: Cause) -> Row:
    state = ("public  ", "good") if cause.told else ("private ", "dim")
    words = (cause.told or cause.text, "accent") if cause.told or cause.text else ("no cause given", "dim")
    return state, (f"{cause.when}  ", "dim"), (f"{cause.what}: ", "plain"), words
