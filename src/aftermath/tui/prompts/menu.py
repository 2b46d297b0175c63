"""A menu: each item beside its line, and greyed with the reason where it does not apply."""

import re

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed
from aftermath.tui.config.keymap import ACTIONS
from aftermath.tui.drawing.styled import BLANK, Row, dim
from aftermath.tui.prompts.guided import guide_for
from aftermath.tui.prompts.prompt import Page, Prompt
from aftermath.tui.state import ScreenState


class Menu(Prompt):
    # Nothing is pointed at until an arrow is pressed.
    at = -1

    def __init__(self, ui: ScreenState, name: str) -> None:
        super().__init__(ui)
        self.name = name
        self.title, self.subtitle = ui.keymap.key(name), " and a letter: "

    @property
    def items(self) -> dict[str, str]:
        """The command or action that each letter now stands for."""
        return {letter: self.ui.applying(names) for letter, names in self.ui.keymap.menu(self.name).items()}

    @property
    def pointed(self) -> str:
        """The letter that the arrows have come to."""
        return list(self.items)[self.at] if self.at >= 0 else ""

    def keys(self) -> dict[str, str]:
        return {"↑ ↓": "pick", "Enter": "begin", "← →": "other menus", "Esc": "close"}

    def page(self, width: int) -> Page:
        ui, items = self.ui, self.items
        lines = {letter: self._line(name) for letter, name in items.items()}
        cells = max(map(len, lines.values()))
        rows: list[Row] = []
        for letter, name in items.items():
            key, line = f"{letter}  ", f"{lines[letter]:{cells}}  "
            if why := self._why_not(name):
                rows.append(dim(f"{key}{line}({why})"))
            else:
                rows.append(((key, "key"), (line, "accent"), (_first_sentence(ui.keymap.declared[name].help), "plain")))
        whom = listed((each.name for each in ui.targets), most=3)
        title = " · ".join(filter(None, (self.name.removesuffix("-menu").title(), whom)))
        return self.pointing(title, [[row] for row in rows])._replace(keys=list(items))

    def _line(self, name: str) -> str:
        if name in ACTIONS:
            return name.rpartition("-")[2]
        command = self.ui.keymap.commands[name]
        return " ".join([command.name, *(arg.usage for arg in command.places if arg.required)])

    def _why_not(self, name: str) -> str:
        ui = self.ui

        def try_it() -> str:
            try:
                if name in ACTIONS:
                    ui.actions.check(name)
                elif (guide := guide_for(ui, ui.keymap.commands[name])).ask is None:
                    ui.table.preview(guide.line)
            except Refusal as refusal:
                return ui.keymap.respelled(refusal.why)
            return ""

        return ui.memo(("why not", name, ui.outlook()), try_it)

    def preview(self) -> Row:
        return dim(self.ui.keymap.declared[self.items[self.pointed]].help) if self.pointed else BLANK

    def press(self, key: str) -> None:
        """Only the arrows. The interpreter takes the letters, which may be part of a word."""
        menus = self.ui.keymap.menus
        if key in ("left", "right"):
            at = menus.index(self.name) + (1 if key == "right" else -1)
            self.ui.prompt = Menu(self.ui, menus[at % len(menus)])
        elif key in ("up", "down"):
            self.at = (self.at + 1 if key == "down" else max(0, self.at) - 1) % len(self.items)


def _first_sentence(help: str) -> str:
    """A row has room for no more. The preview has all of it."""
    return re.split(r"\. (?![a-z])", help)[0]
