"""The prepared encounters, as a page to pick from. Its keys compose `prepare`, `forget` and `encounter` lines."""

from string import digits
from typing import NamedTuple

from aftermath.engine.prepared import groups, templates
from aftermath.engine.prepared.entries import Prepared, key_of, readable_entries
from aftermath.engine.prepared.templates import ENCOUNTERS, TEMPLATES
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, masked, plural
from aftermath.tui.drawing.styled import BLANK, Row, dim, styled, wrap
from aftermath.tui.prompts import encounter_edits as edits
from aftermath.tui.prompts.prompt import Browsing, Page
from aftermath.tui.prompts.questions import TextPrompt
from aftermath.tui.state import ScreenState


class Item(NamedTuple):
    """An encounter's heading, or one of its groups."""

    encounter: Prepared
    group: Prepared | None = None

    @property
    def key(self) -> tuple[str, str]:
        return key_of(self.encounter.name), key_of(self.group.name) if self.group else ""


class Encounters(Browsing):
    title = "Encounters "
    own_keys = (*"nacexb/", *digits, "delete", "backspace", "left", "right")

    def __init__(self, ui: ScreenState) -> None:
        super().__init__(ui)
        self.items: list[Item] = []
        # Why the file can't be read.
        self.trouble = ""
        self._read_from: object = None
        self._rows: dict[int, list[tuple[Row, ...]]] = {}
        self.catch_up()

    def catch_up(self) -> None:
        """Follow the files. The pointer stays where it is, or goes to a group that is new."""
        preparations = self.ui.view.preparations
        try:
            entries, self.trouble = preparations.entries(ENCOUNTERS), ""
        except Refusal as refusal:
            entries, self.trouble = {}, masked(str(refusal))
        read_from = entries, readable_entries(preparations, TEMPLATES)
        if read_from == self._read_from:
            return
        before = [item.key for item in self.items]
        self.items = [Item(each, group) for each in entries.values() for group in (None, *templates.parts_of(each))]
        self.count = len(self.items)
        places = {item.key: at for at, item in enumerate(self.items)}
        if self._read_from and (new := places.keys() - before):
            self.at = max(places[key] for key in new)
        elif before:
            self.at = places.get(before[self.at], max(0, min(self.at, self.count) - 1))
        self._read_from, self._rows = read_from, {}

    def keys(self) -> dict[str, str]:
        if not self.items:
            return {"n": "new encounter", "Esc": "close"}
        if self.items[self.at].group:
            own = {"a": "add", "c": "count", "e": "edit", "x": "take out"}
        else:
            own = {"a": "add a group", "x": "forget"}
        return {"↑↓": "pick", "n": "new", **own, "b": "bring", "/": "find", "Esc": "close"}

    def page(self, width: int) -> Page:
        self.catch_up()
        title = f"Prepared encounters: {self.ui.game.title}"
        if not self.items:
            advice = dim("No encounter is prepared yet. Press n to make one.")
            said = styled(self.trouble, "danger") if self.trouble else advice
            return Page(title, wrap(said, width), self.scroll)
        if width not in self._rows:
            self._rows[width] = [wrap(self._row(item), width, 6) for item in self.items]
        return self.pointing(title, self._rows[width])

    def _row(self, item: Item) -> Row:
        encounter, group = item
        if group is None:
            counts = [groups.count_of(part) for part in templates.parts_of(encounter)]
            size = plural(sum(map(int, counts)), "NPC") if all(map(str.isdecimal, counts)) else ""
            mistake = encounter.mistake or ("" if counts else "It has nobody in it.")
            return (f" {excerpt(encounter.name)}", "heading"), (f"  {size}", "dim"), *_mistake(mistake)
        sheet = " ".join(f"{excerpt(key)}={excerpt(text)}" for key, text in edits.sheet_of(self.ui, group).items())
        name = f"   {excerpt(group.name)} x{groups.count_of(group)}"
        return (name, "plain"), (f"  {sheet}", "dim"), *_mistake(groups.mistake_in(self.ui.view, group))

    def act(self, key: str) -> None:
        if key == "n":
            self.ask(TextPrompt(self.ui, "The new encounter's name", self._begin))
        elif not self.items:
            raise Refusal("There is no encounter to pick. Press n to make one.")
        elif key == "/":
            self.ask(TextPrompt(self.ui, "Jump to an encounter or a group", self._jump))
        else:
            self._edit(key, *self.items[self.at])

    def _edit(self, key: str, encounter: Prepared, group: Prepared | None) -> None:
        ui = self.ui
        if key == "a":
            self.ask(edits.adding(ui, encounter.name))
        elif key == "b":
            self.ask(edits.Bringing(ui, encounter))
        elif key in ("x", "delete"):
            self.ask(edits.removing(ui, encounter, group))
        elif key in ("c", "e") or key.isdecimal():
            if group is None:
                raise Refusal("Pick one of its groups first, with ↓.")
            fields = edits.Fields(ui, encounter, group)
            prompt = fields if key == "e" else fields.counting()
            prompt.set(key if key.isdecimal() else "")
            self.ask(prompt)

    def enter(self) -> None:
        self.ui.prompt = self
        self.act("n" if not self.items else "e" if self.items[self.at].group else "b")

    def _begin(self, name: str) -> None:
        if name:
            self.ui.prompt = edits.adding(self.ui, name.strip('"“”'))

    def _jump(self, text: str) -> None:
        onward = [*range(self.at + 1, self.count), *range(self.at + 1)] if self.items else []
        for at in onward:
            encounter, group = self.items[at].key
            if key_of(text) in (group or encounter):
                self.at = at
                return
        raise Refusal(f"No encounter or group is named {text[:40]}.")


def _mistake(text: str) -> Row:
    return styled(f"  MISTAKE: {masked(text)}", "danger") if text else BLANK
