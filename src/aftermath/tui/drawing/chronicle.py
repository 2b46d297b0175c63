"""The Chronicle screen: anyone's scars, lifeline and timeline, the memorial, and the whole log."""

from aftermath.engine.declare.pieces import Section, line
from aftermath.engine.text import plural
from aftermath.reports import charts, chronicle
from aftermath.reports.lifeline import Lifeline
from aftermath.tui.chronicle_list import ALL_SCARS, MEMORIAL, MINOR, WHOLE_LOG
from aftermath.tui.chronicle_pages import Timeline
from aftermath.tui.drawing import log, styled
from aftermath.tui.drawing.area import Area, Layout, list_pane, page
from aftermath.tui.drawing.styled import Row

_TWO_PANES = 50
_PAGES = {WHOLE_LOG: "The whole log", ALL_SCARS: "Party's scars", MEMORIAL: "Memorial", MINOR: "Minor NPCs"}
_FATES = {"active": "", "dead": " †", "retired": " retired", "removed": " away"}


def draw(layout: Layout, area: Area) -> list[Row]:
    if area.width < _TWO_PANES:
        return _page(layout, area)
    left, right = area.split(min(30, area.width // 4))
    return styled.beside(_people(layout, left), _page(layout, right))


def _people(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui

    def row(id: int) -> Row:
        if id in _PAGES:
            return styled.row(plural(len(ui.chronicles.minor), "minor NPC") if id == MINOR else _PAGES[id], "accent")
        _, name, npc, status = ui.members[id]
        fate, runs = _FATES[status], styled.row(name, "dim" if npc else "plain")
        return *styled.fit(runs, min(styled.width_of(runs), area.width - 4 - len(fate))), (fate, "dim")

    return list_pane(layout, "Who", layout.content.people, row, area)


def _page(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui
    width = area.width - 4
    timeline, life, sections = layout.content.chronicle
    if (character := ui.selected) and timeline:
        rows = ui.memo(("timeline rows", character.id, width), lambda: _timeline(timeline, width))
        return page(layout, character.name, [*_scars_and_lifeline(timeline, life, width), *rows], area)
    if sections is not None and ui.cursor:
        return page(layout, _PAGES[ui.cursor], styled.sections(sections, width), area)
    return log.draw(layout, area, whole=True)


def _scars_and_lifeline(timeline: Timeline, life: Lifeline | None, width: int) -> list[Row]:
    scars = chronicle.scar_lines(timeline.scars) or [line("None", "dim")]
    rows = [*styled.sections([Section("Scars", scars)], width), styled.BLANK]
    if life is None:
        rows += [styled.dim("Reading the lifeline…"), styled.BLANK]
    elif len(life.points) > 1:
        rows += [*styled.sections([Section(life.pool, charts.in_cells(life, width - 1))], width), styled.BLANK]
    return rows


def _timeline(timeline: Timeline, width: int) -> list[Row]:
    rows = [*styled.wrap(styled.dim(timeline.standing), width)]
    for story in timeline.stories:
        rows += [styled.BLANK, ((story.when, "heading"), (f"  #{story.number}", "dim"))]
        for event, text in [(story.events[0], story.heading), *story.sequel()]:
            rows += styled.wrap(((" ", "plain"), (text, event.tone)), width, 3)
    return [*rows, styled.BLANK, *styled.sections(timeline.record, width)]
