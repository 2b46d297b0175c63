"""The selected character, beside the table: their sheet, their scars and what is due for them."""

from aftermath.engine.characters.sheets import typed_sheet
from aftermath.engine.declare.pieces import Line, Section, line
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.reports import chronicle, overview
from aftermath.reports.scars import scars_of
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import ScreenState

# These values say nothing.
_BLANK = ("none", "no", "0", "+0", "")


def draw(ui: ScreenState, width: int, height: int) -> list[Row]:
    character = ui.selected
    if character is None:
        return styled.box("", [], width, height)
    rows = ui.memo(("sheet", character.id, width), lambda: _rows(ui, character, width - 4))
    more = styled.row(f"{ui.keymap.key('previous-screen')} for the rest", "dim") if len(rows) > height - 2 else ()
    return styled.box(character.name, styled.padded(rows), width, height, more)


def _rows(ui: ScreenState, character: Character, width: int) -> list[Row]:
    view = ui.view
    on_their_row = {"hidden", *(field.name for field in view.game.fields if field.correction)}
    fields = [
        ((f"{name} ", "dim"), (value, "plain"))
        for name, value in typed_sheet(view, character).items()
        if value not in _BLANK and name not in on_their_row
    ]
    due = [line(f"{each.when}: {each.what}") for each in overview.due_later(view, 6, character)]
    sections = [Section("Due", due)] if due else []
    if scars := _scars(ui, character):
        sections.append(Section("Scars", scars))
    sections += chronicle.record(view, character)
    return [*styled.flow(fields, width), styled.BLANK, *styled.sections(sections, width)]


def _scars(ui: ScreenState, character: Character) -> list[Line]:
    """Their causes are in the file. While that can't be read, the sheet alone stays in view."""
    try:
        return chronicle.scar_lines(scars_of(ui.table, character, public=False))
    except Refusal:
        return [line(harm, "warn") for harm in overview.lasting_harm(ui.view, character)]
