"""The evening's recap for the players, as a page to read, add to, copy and save."""

from collections.abc import Sequence
from contextlib import suppress

import pyperclip

from aftermath.engine.text import plural, quote
from aftermath.reports import chat, recap
from aftermath.reports.causes import Cause, causes
from aftermath.store.userfiles import recaps
from aftermath.tui.drawing.styled import Row, dim, styled, wrap
from aftermath.tui.prompts.prompt import Browsing, Page
from aftermath.tui.prompts.questions import Choosing, TextPrompt

_FORMS = {"html": "Save it as a page, with the lifelines", "markdown": "Save it as Markdown", "chat": "Save it as text"}


class Recap(Browsing):
    # No letter begins a line for the players, or a stray word would be told to them.
    own_keys = ("c", "s", "y", "+")
    outlasts_steps = True
    # The parts as they were when last copied, and how many of them have been.
    _copying: Sequence[str] = ()
    _copied = 0

    @property
    def parts(self) -> list[str]:
        return self.ui.memo("recap", lambda: chat.parts(recap.recap(self.ui.table, public=True, evening=True)))

    @property
    def next_part(self) -> int:
        """It begins again after the last, or once the recap has changed."""
        return self._copied % len(self.parts) if self._copying == self.parts else 0

    def label(self) -> Row:
        return ("Recap ", "key"), (f"Only what the players may know, in {plural(len(self.parts), 'message')}. ", "dim")

    def keys(self) -> dict[str, str]:
        copy = "copy" if len(self.parts) == 1 else f"copy {self.next_part + 1}/{len(self.parts)}"
        return {"c": copy, "s": "save", "y": "public causes", "+": "add a line", "↑↓": "scroll", "Esc": "close"}

    def page(self, width: int) -> Page:
        rows = self.ui.memo(("recap rows", width), lambda: _rows(self.parts, width))
        return Page("The evening, for the players", rows, self.scroll)

    def act(self, key: str) -> None:
        ui = self.ui
        if key == "c":
            self._copy()
        elif key == "s":
            self.ask(Choosing(ui, "Save as", f"In {recaps.folder()}", _FORMS, self._save, default="html"))
        else:
            self.ask(Causes(ui) if key == "y" else TextPrompt(ui, "Tell the players", self._tell))

    def _copy(self) -> None:
        parts, at = self.parts, self.next_part
        # The terminal's way works over SSH, and the system's in a terminal that has none.
        self.ui.actions.host.copy_to_clipboard(parts[at])
        with suppress(pyperclip.PyperclipException, OSError):
            pyperclip.copy(parts[at])
        self._copying, self._copied = parts, at + 1
        what = "it" if len(parts) == 1 else f"part {at + 1} of {len(parts)}"
        more = " Paste it, then c for the next." if at + 1 < len(parts) else ""
        self.ui.message = f"Copied {what}.{more} If nothing pastes, s saves it.", "accent"

    def _save(self, form: str) -> None:
        table = self.ui.table
        path = recaps.save(table.name, table.now(), form, recap.export(table, form, players=True, evening=True))
        self.ui.message = f"Saved {path}", "accent"

    def _tell(self, text: str) -> None:
        if text:
            self.ui.submit(f"postscript {text}")


def _rows(parts: list[str], width: int) -> list[Row]:
    headings = ("THE LAST EVENING", "THE COMPANY", "MEMORIAL")
    rows: list[Row] = []
    for text in "\n\n".join(parts).replace("\u200b", "").split("\n"):
        style = "heading" if text in headings else "plain"
        rows += wrap(styled(text, style), width, 2 if text.startswith("• ") else 0)
    return rows


class Causes(Browsing):
    """Picking which causes the players may read. Each pick is a `cause` line.

    Only Enter makes one public, and a letter that is no key of its own leaves the page, so no word can.
    """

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

    def keys(self) -> dict[str, str]:
        if self.picked is None:
            return {"Esc": "back"}
        switch = "make private" if self.picked.told else "make public"
        return {"↑↓": "pick", "Enter": switch, "=": "tell it in other words", "Esc": "back"}

    def page(self, width: int) -> Page:
        title = "Causes that the players may read, latest first"
        if self.picked is None:
            return Page(title, [dim("Nobody has a collapse, a scar or a death to explain.")], self.scroll)
        blocks = self.ui.memo(("cause rows", width), lambda: [wrap(_cause_row(each), width, 9) for each in self.items])
        return self.pointing(title, blocks)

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


def _cause_row(cause: Cause) -> Row:
    state = ("public  ", "good") if cause.told else ("private ", "dim")
    text = cause.told or cause.text
    words = (text, "accent") if text else ("no cause given", "dim")
    return state, (f"{cause.when}  ", "dim"), (f"{cause.what}: ", "plain"), words
