"""Making or changing a random table, by pasting its rows or by typing them."""

from aftermath.engine.own_tables import changes, reading, rolls
from aftermath.engine.own_tables.reading import TABLES
from aftermath.engine.own_tables.table import OwnTable
from aftermath.engine.own_tables.table import Row as TableRow
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, masked, plural
from aftermath.rosters.random_tables import cells, importing, notes
from aftermath.tui.drawing.styled import BLANK, Row, dim, styled, wrap
from aftermath.tui.prompts.prompt import Page, Prompt, on_enter
from aftermath.tui.prompts.questions import Choosing, TextPrompt
from aftermath.tui.state import ScreenState

_ADVICE = (
    "Paste the rows, or type one to a line: Rain, or 1-3 Rain. The first line may be the dice, as in 2d6. "
    "A row may end in a change, as in health=-1d4, or in pause=yes."
)
_KINDS = {
    "secret": "The players see nothing of it.",
    "public": "The players see what is drawn.",
    "scars": "Each result is a lasting mark, which the players do not read.",
    "open-scars": "Each result is a lasting mark, which the players read.",
}


def begin(ui: ScreenState, name: str = "") -> None:
    held = ui.view.preparations.entries(TABLES)
    if name:
        name = reading.NAME.read(name.strip('"'))
        ui.prompt = Rows(ui, held.get(key_of(name), Prepared(name, {})))
    else:
        yours = f" Or one to change: {listed((each.name for each in held.values()), 'or')}." if held else ""
        ui.prompt = TextPrompt(
            ui, "Table", lambda text: begin(ui, text) if text else None, lambda _: f"A new name.{yours}"
        )


def _as_lines(entry: Prepared) -> list[str]:
    lines = [entry.values["dice"]] if "dice" in entry.values else []
    for row in (each.values for each in entry.rows):
        pause = row.get("pause") and f"pause={row['pause']}"
        words = f"{row['roll']}:" if "roll" in row else "-", row.get("text"), row.get("change"), pause
        lines.append(masked(" ".join(filter(None, words))))
    return lines


def _effects(row: TableRow) -> str:
    return f"  {changes.spell(row.change)}{' pause=yes' * row.pause}"


class Rows(Prompt):
    """The line that is pointed at is the one being typed. Below the last is an empty one."""

    subtitle = " · row: "

    def __init__(self, ui: ScreenState, old: Prepared) -> None:
        super().__init__(ui)
        self.old, self.title = old, old.name
        self.lines = _as_lines(old)
        self.table: OwnTable | None = None
        self.is_over = False
        self._go_to(len(self.lines))

    def _go_to(self, at: int) -> None:
        self.at = max(0, min(at, len(self.lines)))
        self.set("".join(self.lines[self.at : self.at + 1]))
        self.entry = importing.entry_of(self.ui.view, self.title, notes.listed(self.lines, ""))
        try:
            self.table = table = reading.read(self.ui.view, self.entry)
            self.verdict = on_enter(f"Done: {table.dice}, {plural(len(table.rows), 'row')}")
        except Refusal as refusal:
            self.verdict = dim(str(refusal)) if self.lines else BLANK

    def _put(self, lines: list[str]) -> int:
        """In place of the line that is pointed at. Gives the place after them."""
        self.lines[self.at : self.at + 1] = lines = [line for line in lines if line]
        return self.at + len(lines)

    def paste_lines(self, lines: list[str]) -> None:
        found = cells.joined(notes.in_text("\n".join(lines), "The paste"))
        if len(found) != 1:
            raise Refusal(f"The paste holds {plural(len(found), 'table')}.", "Paste one, or `import` the file.")
        self._go_to(self._put([self.typed, *_as_lines(importing.entry_of(self.ui.view, "", found[0]))]))

    def press(self, key: str) -> None:
        if key in ("up", "down"):
            after = self._put([self.typed])
            self._go_to(self.at - 1 if key == "up" else after)
        else:
            super().press(key)

    def page(self, width: int) -> Page:
        if self.ui.prompt is not self and self.table:
            read = [
                ((f"{rolls.spell(row.rolls):>7}  ", "key"), (row.text, "plain"), (_effects(row), "accent"))
                for row in self.table.rows
            ]
            return Page(f"{self.title}, on {self.table.dice}", read, self.scroll)
        rows = [wrap(styled(line, "accent" if at == self.at else "plain"), width) for at, line in enumerate(self.lines)]
        return self.pointing(self.title, [*rows, [BLANK]])

    def above(self, width: int) -> list[Row]:
        return list(wrap(dim(_ADVICE), width))

    def preview(self) -> Row:
        return BLANK if self.typed or self.at < len(self.lines) else self.verdict

    def keys(self) -> dict[str, str]:
        return {"Enter": "next row, or done", "↑↓": "another row", "Esc": "leave"}

    def enter(self) -> None:
        self.ui.prompt = self
        if self.typed or self.at < len(self.lines):
            self._go_to(self._put([self.typed]))
            return
        reading.read(self.ui.view, self.entry)
        is_public, scars = (self.old.values.get(flag) == "yes" for flag in ("public", "scar"))
        was = ("scars", "open-scars") if scars else ("secret", "public")
        self.ask(Choosing(self.ui, "Save it as", "", _KINDS, self._save, was[is_public]))

    def after_escape(self) -> Prompt | None:
        self._go_to(self._put([self.typed]))
        if self.lines == _as_lines(self.old):
            return None
        choices = {"keep": "Go back to the rows.", "discard": "Leave, and save none of this."}
        question = Choosing(self.ui, "These rows are not saved", "", choices, self._leave, "keep")
        question.behind = self
        return question

    def _leave(self, word: str) -> None:
        self.is_over = word == "discard"

    def _save(self, word: str) -> None:
        flags = {"public": word in ("public", "open-scars"), "scar": word in ("scars", "open-scars")}
        values = {name: "yes" for name, is_on in flags.items() if is_on}
        values |= {key: text for key, text in self.old.values.items() if key == "title"}
        entry = self.entry._replace(values={**self.entry.values, **values})
        self.ui.perform(lambda: importing.save(self.ui.table, [entry]))
        self.is_over = True

    def catch_up(self) -> None:
        if self.is_over:
            self.ui.prompt = None
