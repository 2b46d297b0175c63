"""The Chronicle screen: anyone's scars, lifeline and timeline, the memorial, and the whole log."""

from aftermath.engine.text import plural
from aftermath.tui.chronicle_pages import list_width
from aftermath.tui.drawing import log
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row, beside, fit, styled, width_of
from aftermath.tui.listing import ALL_SCARS, MEMORIAL, MINOR, WHOLE_LOG

_PAGES = {WHOLE_LOG: "The whole log", ALL_SCARS: "Party's scars", MEMORIAL: "Memorial", MINOR: "Minor NPCs"}
_FATES = {"active": "", "dead": " †", "retired": " retired", "removed": " away"}


def draw(area: Area) -> list[Row]:
    ui, rows = area.ui, area.content.chronicle
    left, right = area.split(list_width(area.width))
    title = ui.selected.name if ui.selected else _PAGES[ui.cursor or WHOLE_LOG]
    shown = log.draw(right) if rows is None else right.page(title, rows)

    def row(id: int) -> Row:
        if id in _PAGES:
            return styled(plural(len(ui.chronicles.minor), "minor NPC") if id == MINOR else _PAGES[id], "accent")
        member = ui.members[id]
        fate, runs = _FATES[member.status], styled(member.name, "dim" if member.npc else "plain")
        return *fit(runs, min(width_of(runs), left.width - 4 - len(fate))), (fate, "dim")

    return beside(left.list_pane("Who", area.content.people, row), shown) if left.width else shown
