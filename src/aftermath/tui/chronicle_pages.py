"""What the open page of the Chronicle shows. It is read before anything is drawn."""

from aftermath.engine.declare.pieces import Section, line
from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence
from aftermath.reports import charts, chronicle, lifeline
from aftermath.reports.scars import scars_of
from aftermath.tui.drawing.styled import BLANK, Row, dim, section_rows, wrap
from aftermath.tui.listing import ALL_SCARS, MEMORIAL, MINOR
from aftermath.tui.state import ScreenState

_TWO_PANES = 50


def list_width(width: int) -> int:
    """Of the list beside the page. A narrow screen has none."""
    return min(30, width // 4) if width >= _TWO_PANES else 0


def read(ui: ScreenState, width: int) -> list[Row] | None:
    """None for the whole log."""
    if character := ui.selected:
        return ui.memo(("timeline", character.id, width), lambda: _timeline(ui, character, width))
    page = {MEMORIAL: _memorial, ALL_SCARS: _all_scars, MINOR: _minor}.get(ui.cursor or 0)
    return ui.memo((page, width), lambda: section_rows(page(ui), width)) if page else None


def _timeline(ui: ScreenState, character: Character, width: int) -> list[Row]:
    scars = chronicle.scar_lines(scars_of(ui.table, character, public=False)) or [line("None", "dim")]
    sections, life = [Section("Scars", scars)], lifeline.lifeline(ui.table, character)
    if len(life.points) > 1:
        sections.append(Section(life.pool, charts.in_cells(life, width - 1)))
    rows = [*section_rows(sections, width), BLANK]
    rows += wrap(dim(sentence(chronicle.standing(ui.view, character))), width)
    for story in chronicle.stories(ui.table, character):
        rows += [BLANK, ((story.when, "heading"), (f"  #{story.number}", "dim"))]
        for span in story.lines:
            rows += wrap(((" ", "plain"), span), width, 3)
    return [*rows, BLANK, *section_rows(chronicle.record(ui.view, character), width)]


def _memorial(ui: ScreenState) -> list[Section]:
    from aftermath.reports.memorial import tribute
    from aftermath.reports.narration import Narrator

    narrator = Narrator(ui.table, public=False)
    sections = []
    for each in chronicle.memorial(ui.table):
        epitaph = sentence(ui.view.rules.display.epitaph(ui.view, each))
        lines = [line(tribute(narrator, each)), *([line(epitaph, "dim")] if epitaph else [])]
        sections.append(Section(each.name, lines + chronicle.scar_lines(scars_of(ui.table, each, public=False))))
    return sections or [Section("", [line("Nobody in the party has died or retired.", "dim")])]


def _all_scars(ui: ScreenState) -> list[Section]:
    party = [ui.view[each.id] for each in ui.members.values() if not each.npc]
    scars = {each.name: scars_of(ui.table, each, public=False) for each in party}
    sections = [Section(name, chronicle.scar_lines(theirs)) for name, theirs in scars.items() if theirs]
    if unmarked := [name for name, theirs in scars.items() if not theirs]:
        sections.append(Section("No scars", [line(", ".join(unmarked), "dim")]))
    return sections or [Section("", [line("Nobody has joined the party yet.", "dim")])]


def _minor(ui: ScreenState) -> list[Section]:
    down, find = ui.keymap.key("down"), ui.keymap.key("find")
    rule = "An NPC is minor if their name has a number, or if they are dead with no alias, public cause or note."
    return [Section("", [line(rule), line(f"Press {down} to go through them, or {find} to jump to one.", "dim")])]
