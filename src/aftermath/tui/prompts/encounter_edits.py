"""The questions that are asked over the page of encounters."""

from contextlib import suppress
from dataclasses import replace

from aftermath.engine.characters import own_fields, sheets
from aftermath.engine.declare.arguments import Arg, Offer
from aftermath.engine.declare.values import pick
from aftermath.engine.prepared import groups, templates
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import did_you_mean, excerpt, quote, shortened
from aftermath.language.guide import Ask, Guide
from aftermath.language.tokens import Token
from aftermath.tui.drawing.styled import Row, dim, numbered
from aftermath.tui.prompts.guided import GuidedPrompt
from aftermath.tui.prompts.prompt import Confirmation, Prompt, preview_of
from aftermath.tui.state import ScreenState


def sheet_of(ui: ScreenState, group: Prepared) -> dict[str, str]:
    """With what its template gives, or as it is written if it has a mistake."""
    written = {key: text for key, text in groups.written(group).items() if key_of(key) != "count"}
    with suppress(Refusal):
        source = {key_of(key): text for key, text in written.items() if key_of(key) == "template"}
        return templates.spelled(templates.read_group(ui.view, group).fields) | source
    return written


def adding(ui: ScreenState, encounter: str) -> Prompt:
    guide = Guide.start(ui.view, ui.game.commands["prepare"], [], {"encounter": Token(quote(encounter))})
    return GuidedPrompt(ui, guide)


def _words(encounter: Prepared, group: Prepared) -> str:
    return f"prepare {quote(encounter.name)} {quote(group.name)}"


class Fields(Prompt):
    """Which of a group's fields to change."""

    def __init__(self, ui: ScreenState, encounter: Prepared, group: Prepared) -> None:
        super().__init__(ui)
        self.command = own_fields.extended(ui.view, ui.game.commands["prepare"])
        self.args = {arg.name: arg for arg in self.command.args}
        self.names = {"encounter": Token(quote(encounter.name)), "name": Token(quote(group.name))}
        self.words, self.size = _words(encounter, group), groups.count_of(group)
        self.title, self.subtitle = excerpt(group.name), " · Which, or name=value…: "
        self.values = {"count": self.size} | dict.fromkeys(sheets.new_fields(ui.view), "")
        for key, text in sheet_of(ui, group).items():
            field = sheets.find_field(ui.view, key)
            self.values[field.name if field else excerpt(key)] = text

    def above(self, width: int) -> list[Row]:
        choices = [(name, shortened(excerpt(text), 16)) for name, text in self.values.items()]
        return [dim("A minus before a name or number clears that field."), *numbered(choices, width)]

    def counting(self) -> Prompt:
        return self._asking(self.args["xN"], self.size)

    def _asking(self, arg: Arg, now: str) -> Prompt:
        choices = arg.reads.choices
        ask = Ask(arg.help, Offer(now, choices, "" if choices else f"Type {arg.reads.wanted}."), arg)
        return GuidedPrompt(self.ui, Guide(self.command, self.names, ask, frozenset({"xN"})))

    def _picked(self) -> str | None:
        return pick(self.typed.removeprefix("-"), list(self.values), numbered=True)

    def _line(self) -> str:
        """If what is typed needs no further question."""
        text, name = self.typed, self._picked()
        if "=" in text:
            words = [word.replace("count=", "x") if word.startswith("count=") else word for word in text.split(" ")]
            return " ".join([self.words, *words])
        if name and text.startswith("-"):
            return f"{self.words} without={quote(name)}"
        return ""

    def preview(self) -> Row:
        line = self._line()
        return preview_of(self.ui, line) if line else dim(self._picked() or "")

    def enter(self) -> None:
        ui, text, name = self.ui, self.typed, self._picked()
        others = ui.game.rules.other_fields
        if line := self._line():
            ui.submit(line)
        elif not text:
            return
        elif name is None:
            self.set("")
            raise Refusal(f"{text[:40]} is not on the list.{did_you_mean(text, self.values)}")
        elif name == "count":
            ui.prompt = self.counting()
        elif arg := self.args.get(name) or (others and replace(others, name=name, help=name)):
            ui.prompt = self._asking(arg, excerpt(self.values[name]))
        else:
            self.set(f"-{name}")
            raise Refusal(f"There is no field {name}. Enter clears it.")


def removing(ui: ScreenState, encounter: Prepared, group: Prepared | None) -> Prompt:
    """A group, or else the whole encounter."""
    every = templates.parts_of(encounter)
    lost = "; ".join(map(groups.described, [group] if group else every))
    warning = f"Undo does not bring this back: {lost or 'nobody'}."
    if group is None:
        line, title = f"forget {quote(encounter.name)} among=encounters", f"Forget {excerpt(encounter.name)}"
    else:
        line, title = f"{_words(encounter, group)} x0", f"Take out {excerpt(group.name)}"
        warning += " It is the last group, so the encounter goes too." if len(every) == 1 else ""
    return Confirmation(ui, line, title, warning=warning)


class Bringing(Confirmation):
    def __init__(self, ui: ScreenState, encounter: Prepared, hidden: bool = False) -> None:
        line = f"encounter {quote(encounter.name)}" + (" hidden=yes" if hidden else "")
        super().__init__(ui, line, f"Bring {excerpt(encounter.name)} to the table" + (", hidden" if hidden else ""))
        self.encounter, self.hidden = encounter, hidden

    def keys(self) -> dict[str, str]:
        return super().keys() | {"Shift+Tab": "do not hide them" if self.hidden else "hide them from the players"}

    def takes(self, key: str) -> bool:
        return key == "shift+tab"

    def press(self, key: str) -> None:
        self.ui.prompt = Bringing(self.ui, self.encounter, not self.hidden)
        self.ui.prompt.behind = self.behind
