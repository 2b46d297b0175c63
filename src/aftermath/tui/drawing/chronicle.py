"""The Chronicle screen: anyone's scars, lifeline and timeline, the memorial, and the whole log."""

from aftermath.engine.text import plural
from aftermath.tui.chronicle_list import ALL_SCARS, MEMORIAL, MINOR, WHOLE_LOG
from aftermath.tui.chronicle_pages import list_width
from aftermath.tui.drawing import log, styled
from aftermath.tui.drawing.area import Area, Layout, list_pane, page
from aftermath.tui.drawing.styled import Row

_PAGES = {WHOLE_LOG: "The whole log", ALL_SCARS: "Party's scars", MEMORIAL: "Memorial", MINOR: "Minor NPCs"}
_FATES = {"active": "", "dead": " †", "retired": " retired", "removed": " away"}


def draw(layout: Layout, area: Area) -> list[Row]:
    ui, rows = layout.ui, layout.content.chronicle
    left, right = area.split(list_width(area.width))
    title = ui.selected.name if ui.selected else _PAGES[ui.cursor or WHOLE_LOG]
    shown = log.draw(layout, right, whole=True) if rows is None else page(layout, title, rows, right)
    return styled.beside(_people(layout, left), shown) if left.width else shown


def _people(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui

    def row(id: int) -> Row:
        if id in _PAGES:
            return styled.row(plural(len(ui.chronicles.minor), "minor NPC") if id == MINOR else _PAGES[id], "accent")
        _, name, npc, status = ui.members[id]
        fate, runs = _FATES[status], styled.row(name, "dim" if npc else "plain")
        return *styled.fit(runs, min(styled.width_of(runs), area.width - 4 - len(fate))), (fate, "dim")

    return list_pane(layout, "Who", layout.content.people, row, area)
