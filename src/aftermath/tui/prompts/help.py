"""The help. Whatever is typed in it is a search, and never a hotkey."""

from itertools import groupby

from aftermath.engine.declare.pieces import Section, line
from aftermath.engine.text import slug
from aftermath.reports import reference
from aftermath.tui import help_entries
from aftermath.tui.drawing.styled import BLANK, Row, dim, padded, row_of, section_rows, wrap
from aftermath.tui.help_entries import KEY_COLUMN, Entry
from aftermath.tui.prompts.prompt import Page, Prompt, on_enter
from aftermath.tui.scroll import FAR
from aftermath.tui.state import ScreenState

_HOW_IT_WORKS = Section(
    "How it works",
    [
        line("A key acts on whoever is selected, and the prompt asks for the rest."),
        line("Enter accepts the [default], Esc drops the prompt, and `undo` takes it back."),
    ],
)


class Help(Prompt):
    title, subtitle = "Search the help", ": "

    def __init__(self, ui: ScreenState, text: str = "") -> None:
        """`text` is a command to explain, or else a search."""
        command = ui.game.command(slug(text))
        super().__init__(ui, "" if command else text)
        self.entries = help_entries.entries(ui)
        self.named = {entry.name: entry for entry in self.entries}
        # The command whose arguments are being shown.
        self.explained = self.named[command.name] if command else None
        self._searched = ""
        self._found: list[Entry] = []

    @property
    def found(self) -> list[Entry]:
        text = self.typed
        if text != self._searched:
            self._searched, self._found = text, help_entries.search(self.entries, text) if text else []
            self.explained, self.at, self.scroll.top = None, 0, 0
        return self._found

    @property
    def picked(self) -> Entry | None:
        found = self.found
        return self.explained or (found[self.at] if found else None)

    def keys(self) -> dict[str, str]:
        if self.explained:
            return {"Enter": "use it", "Tab": "back", "↑ ↓": "scroll", "Esc": "close"}
        if self.found:
            return {"↑ ↓": "pick", "Enter": "use it", "Tab": "its arguments", "Esc": "close"}
        return {"Type": "to search", "↑ ↓ PgUp PgDn": "scroll", "Esc": "close"}

    def page(self, width: int) -> Page:
        ui, found = self.ui, self.found
        title = f"Help: {ui.game.title}"
        if self.explained:
            usage, *rest = reference.help_text(ui.game, self.explained.name)
            keys = [line(f"Key: {', '.join(self.explained.keys)}", "accent")] if self.explained.keys else []
            section = Section(usage, [*keys, *(line(text.strip()) for text in rest)])
            return Page(title, section_rows([section], width, hints=ui.keymap.row), self.scroll)
        if not self._searched:
            return Page(title, ui.memo(("help", ui.outlook(), width), lambda: self._everything(width)), self.scroll)
        title += f" · {len(found)} found"
        if not found:
            return Page(title, [dim("Nothing in this game's help matches. Try another word.")], self.scroll)
        rows = padded(ui.keymap.row(row_of(entry.line)) for entry in found)
        return self.pointing(title, [wrap(row, width, KEY_COLUMN + 1) for row in rows])

    def _everything(self, width: int) -> list[Row]:
        by_topic = groupby(self.entries, lambda entry: entry.topic)
        topics = [Section(topic, [entry.line for entry in entries]) for topic, entries in by_topic]
        sections = [*help_entries.now(self.ui, self.named), _HOW_IT_WORKS, *topics]
        return section_rows(sections, width, KEY_COLUMN + 1, self.ui.keymap.row)

    def preview(self) -> Row:
        entry = self.picked
        return on_enter(f"Close the help, and begin `{entry.name}`") if entry and entry.name else BLANK

    def press(self, key: str) -> None:
        found, entry = self.found, self.picked
        self.count = 0 if self.explained else len(found)
        page = max(1, self.scroll.height // 2) if self.count else self.scroll.page
        moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        if not self.text:
            moves |= {"home": -FAR, "end": FAR, "space": page}
        if key in moves:
            self.move(moves[key])
        elif key == "tab" and entry and entry.usage:
            self.explained, self.scroll.top = None if self.explained else entry, 0
        elif not self.text and not key.isalpha() and "help" in self.ui.keymap.names(key):
            self.ui.prompt = None
        else:
            super().press(key)

    def enter(self) -> None:
        ui, entry = self.ui, self.picked
        if entry is None and not self._searched:
            return
        # If it is refused, the help stays: what was to be typed at its prompts must not reach the table.
        ui.prompt = self
        if entry is None or entry.name in ("", "help"):
            self.set("")
        else:
            ui.actions.begin(entry.name)
