"""Mending the past by keys: one list of the steps and the branches, and changing a step with the outcome in view."""

from contextlib import suppress
from string import digits

from aftermath.engine.declare.adjustments import measure_of
from aftermath.engine.declare.arguments import Arg, Offer, Option
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.story.notes import strike
from aftermath.engine.text import quote
from aftermath.language.guide import Ask, Guide
from aftermath.language.recorded import Line
from aftermath.past import Step
from aftermath.tui.drawing.styled import Row, fit, highlighted, numbered, styled
from aftermath.tui.prompts.guided import GuidedPrompt
from aftermath.tui.prompts.line import Rehearsing
from aftermath.tui.prompts.prompt import Browsing
from aftermath.tui.state import ScreenState

_ROWS = 9


class Steps(Browsing):
    """It stands above the prompt line. The branches come after the last step."""

    own_keys = (*"taexs", *digits)

    def __init__(self, ui: ScreenState) -> None:
        super().__init__(ui)
        self.place, self.steps = ui.table.place, ui.table.step
        self.count = self.steps + ui.table.count_branches()
        if not self.count:
            raise Refusal("No step has been taken, so there is none to mend.")
        self.move(self.steps - 1)

    def move(self, rows: int) -> None:
        super().move(rows)
        # The digits typed so far, which go to the step of that number.
        self.number = ""
        seen = self.scroll.window(self.count, _ROWS, keeping=self.at)
        self.scroll.settle_on(seen)
        last = min(seen.stop, self.steps)
        self.listed = [
            (step, Line.model_validate_json(step.line) if step.line else None)
            for step in self.ui.table.past.steps(max(0, last - seen.start), self.steps - last)
        ]
        self.branches = self.ui.table.branches(slice(max(0, seen.start - self.steps), max(0, seen.stop - self.steps)))

    @property
    def branch(self) -> int:
        """The number of the one that is pointed at, or 0 at a step."""
        return max(0, self.at + 1 - self.steps)

    @property
    def picked(self) -> tuple[Step, Line | None]:
        return self.listed[self.at - self.scroll.top]

    def label(self) -> Row:
        return styled(f"Go to branch {self.branch:,} " if self.branch else f"Mend step {self.at + 1:,} ", "key")

    def keys(self) -> dict[str, str]:
        moves = f"{self.ui.keymap.key('up')}/{self.ui.keymap.key('down')}"
        if self.branch:
            return {moves: "pick", "Enter": "go there", "Esc": "drop"}
        line = self.picked[1]
        parts = {key: word for key, word in (("t", "target"), ("a", "amount")) if line and self._part(key, line)}
        return {f"{moves} 1-9": "pick", **parts, "Enter": "edit", "x": "omit", "s": "strike", "Esc": "drop"}

    def above(self, width: int) -> list[Row]:
        digits = len(str(self.steps))
        rows: list[Row] = []
        for step, line in self.listed:
            text = line.text(self.ui.game) if line else ""
            typed = fit(styled(text), max(12, width // 3))
            rows.append(
                ((f"{step.number:>{digits}} ", "dim"), *typed, (step.credit, "accent"), (f" {step.summary}", "dim"))
            )
        rows += [((f"Branch {number} ", "accent"), (text, "dim")) for number, text in self.branches.items()]
        return [
            highlighted(styled("▸ ", "key") + row, width) if at == self.at else styled("  ") + row
            for at, row in enumerate(rows, self.scroll.top)
        ]

    def act(self, key: str) -> None:
        if key.isdecimal():
            number = self.number + key if int(self.number + key) <= self.steps else key
            self.move(min(int(number), self.steps) - 1 - self.at)
            self.number = number
        elif self.branch:
            raise Refusal("That is a branch, and not a step.", "Enter goes there.")
        else:
            self._mend(key, *self.picked)

    def _mend(self, key: str, step: Step, line: Line | None) -> None:
        ui = self.ui
        if key == "e":
            ui.prompt = Fixing(ui, step, line.text(ui.game) if line else "")
        elif key == "x":
            ui.prompt = Omitting(ui, step)
        elif key == "s":
            entries = [str(event.entry) for event in ui.table.past.within(range(step.id, step.id + 1)) if event.entry]
            offer = Offer("".join(entries[:1]), hint="The Chronicle shows each entry's number.")
            ui.prompt = GuidedPrompt(ui, Guide(strike, {}, Ask("Entry", offer, strike.args[0])))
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
        if not self.branch:
            self.act("e")
        elif self.ui.table.place != self.place:
            raise Refusal("Another window has just changed the campaign. Pick the branch again.")
        else:
            self.ui.submit(f"branch {self.branch}")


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
