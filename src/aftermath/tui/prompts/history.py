"""Mending the past by keys: picking a step, changing it with the outcome in view, and going to a branch."""

from contextlib import suppress
from string import digits

from aftermath.engine.declare.adjustments import measure_of
from aftermath.engine.declare.arguments import Arg, Option
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import quote
from aftermath.language.recorded import Line
from aftermath.past import Step
from aftermath.tui.drawing.styled import Row, fit, highlighted, styled
from aftermath.tui.prompts.line import Rehearsing
from aftermath.tui.prompts.prompt import Browsing, numbered
from aftermath.tui.state import ScreenState

_ROWS = 9


class Picking(Browsing):
    """One of a list, which stands above the prompt line."""

    def __init__(self, ui: ScreenState, count: int, at: int) -> None:
        super().__init__(ui)
        self.count, self.place = count, ui.table.place
        self.moves = f"{ui.keymap.key('up')} {ui.keymap.key('down')}"
        self.move(at)

    def move(self, rows: int) -> None:
        super().move(rows)
        self.scroll.settle_on(self.scroll.window(self.count, _ROWS, keeping=self.at))

    def pointed(self, rows: list[Row], width: int) -> list[Row]:
        """`rows` are those that show."""
        return [
            highlighted(styled("▸ ", "key") + row, width) if at == self.at else styled("  ") + row
            for at, row in enumerate(rows, self.scroll.top)
        ]


class Steps(Picking):
    own_keys = (*"taexb", *digits)

    def __init__(self, ui: ScreenState) -> None:
        if not ui.table.step:
            raise Refusal("No step has been taken, so there is none to mend.")
        super().__init__(ui, ui.table.step, ui.table.step - 1)

    def move(self, rows: int) -> None:
        super().move(rows)
        # The digits typed so far, which go to the step of that number.
        self.number = ""
        count = min(_ROWS, self.count)
        self.listed = [
            (step, Line.model_validate_json(step.line) if step.line else None)
            for step in self.ui.table.past.steps(count, self.count - self.scroll.top - count)
        ]

    @property
    def picked(self) -> tuple[Step, Line | None]:
        return self.listed[self.at - self.scroll.top]

    def label(self) -> Row:
        return styled(f"Mend step {self.at + 1:,} ", "key")

    def keys(self) -> dict[str, str]:
        line = self.picked[1]
        parts = {key: word for key, word in (("t", "target"), ("a", "amount")) if line and self._part(key, line)}
        return {f"{self.moves} 1-9": "pick", **parts, "Enter": "edit", "x": "omit", "b": "branches", "Esc": "drop"}

    def above(self, width: int) -> list[Row]:
        digits = len(str(self.count))
        rows: list[Row] = []
        for step, line in self.listed:
            text = line.text(self.ui.game) if line else ""
            typed = fit(styled(text), max(12, width // 3))
            rows.append(
                ((f"{step.number:>{digits}} ", "dim"), *typed, (step.credit, "accent"), (f" {step.summary}", "dim"))
            )
        return self.pointed(rows, width)

    def act(self, key: str) -> None:
        ui, (step, line) = self.ui, self.picked
        if key.isdecimal():
            number = self.number + key if int(self.number + key) <= self.count else key
            self.move(int(number) - 1 - self.at)
            self.number = number
        elif key == "e":
            self.enter()
        elif key == "x":
            ui.prompt = Omitting(ui, step)
        elif key == "b":
            ui.prompt = Branches(ui)
        elif line and (arg := self._part(key, line)):
            ui.prompt = FixingPart(ui, step, line, arg)
        else:
            raise Refusal(f"That step has no {'target' if key == 't' else 'amount'}. Enter edits its whole line.")

    def _part(self, key: str, line: Line) -> Arg | None:
        command = self.ui.game.command(line.do)
        for arg in command.args if command else ():
            if isinstance(arg, Option) or arg.name not in line.words or arg.name == "id":
                continue
            is_amount = measure_of(arg.reads) is not None or arg.name == "answer"
            if (key == "t" and isinstance(arg.reads, Who)) or (key == "a" and is_amount):
                return arg
        return None

    def enter(self) -> None:
        step, line = self.picked
        self.ui.prompt = Fixing(self.ui, step, line.text(self.ui.game) if line else "")


class Fixing(Rehearsing):
    """A step's whole line. A long fix is made only once its outcome has been shown."""

    def __init__(self, ui: ScreenState, step: Step, text: str = "") -> None:
        super().__init__(ui, text)
        self.step = step
        self.place = ui.table.place
        self.title, self.subtitle = f"Step {step.number:,}", " should have been: "

    @property
    def line(self) -> str:
        return self.typed and f"fix {self.step.number} {self.typed}"

    def enter(self) -> None:
        ui, line = self.ui, self.line
        if ui.table.place != self.place:
            raise Refusal("Another window has just changed the campaign. Pick the step again.")
        ui.prompt = self
        if line and not self.rehearses_first():
            ui.submit(line)
            ui.prompt = None


class FixingPart(Fixing):
    """Only a step's target, or only its amount."""

    def __init__(self, ui: ScreenState, step: Step, old: Line, arg: Arg) -> None:
        self.old, self.arg = old, arg
        self.names = [each.name for each in ui.view.cast.on_table] if isinstance(arg.reads, Who) else []
        super().__init__(ui, step)
        self.title, self.subtitle = old.text(ui.game)[:40], f" · {arg.help} instead: "

    @property
    def line(self) -> str:
        text = self.typed
        if not text:
            return ""
        words = {self.arg.name: text if self.arg.verbatim else self._word(text)}
        return f"fix {self.step.number} {self.old.text(self.ui.game, **words)}"

    def _word(self, text: str) -> str:
        if text.isdecimal() and 1 <= int(text) <= len(self.names):
            return quote(self.names[int(text) - 1])
        if isinstance(self.arg.reads, Who):
            with suppress(Refusal):
                return quote(Who(many=False, among=ANYONE).find(self.ui.view, [text]).name)
        return quote(text)

    def above(self, width: int) -> list[Row]:
        return numbered([(name, "") for name in self.names], width)


class Omitting(Fixing):
    waits = True

    @property
    def line(self) -> str:
        return f"omit {self.step.number}"

    def label(self) -> Row:
        return (f"Omit step {self.step.number:,}", "key"), (" · Enter confirms ", "plain")


class Branches(Picking):
    def __init__(self, ui: ScreenState) -> None:
        self.described = ui.table.branches()
        if not self.described:
            raise Refusal("There is no branch: nothing has been left by undo or by a fix.")
        super().__init__(ui, len(self.described), 0)

    def label(self) -> Row:
        return styled(f"Go to branch {self.at + 1:,} ", "key")

    def keys(self) -> dict[str, str]:
        return {self.moves: "pick", "Enter": "go there", "Esc": "drop"}

    def above(self, width: int) -> list[Row]:
        shown = enumerate(self.described[self.scroll.top : self.scroll.top + _ROWS], self.scroll.top + 1)
        return self.pointed([((f"{number} ", "dim"), (text, "plain")) for number, text in shown], width)

    def enter(self) -> None:
        if self.ui.table.place != self.place:
            raise Refusal("Another window has just changed the campaign. Pick the branch again.")
        self.ui.submit(f"branch {self.at + 1}")
