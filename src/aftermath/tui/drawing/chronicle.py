"""The Chronicle screen: anyone's timeline, the memorial, and the whole log."""

from aftermath.engine.declare.display import Section, line
from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence
from aftermath.reports import chronicle, overview
from aftermath.tui.drawing import log, styled
from aftermath.tui.drawing.area import Area, beyond, mark_rows, page, pointed, window
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import MEMORIAL, WHOLE_LOG, ScreenState

_TWO_PANES = 50
_PAGES = {WHOLE_LOG: "The whole log", MEMORIAL: "Memorial"}
_FATES = {"active": "", "dead": " †", "retired": " retired", "removed": " away"}


def draw(ui: ScreenState, area: Area) -> list[Row]:
    if area.width < _TWO_PANES:
        return _page(ui, area)
    left, right = area.split(min(30, area.width // 4))
    return styled.beside(_people(ui, left), _page(ui, right))


def _people(ui: ScreenState, area: Area) -> list[Row]:
    ids, cursor = ui.listed, ui.cursor
    seen = window(ui, ids, area.inner_height)
    rows = []
    for id in ids[seen.start : seen.stop]:
        if id in _PAGES:
            runs = styled.row(_PAGES[id], "accent")
        else:
            name, npc, status = ui.names[id]
            fate, runs = _FATES[status], styled.row(name, "dim" if npc else "plain")
            runs = (*styled.fit(runs, min(styled.width_of(runs), area.width - 4 - len(fate))), (fate, "dim"))
        rows.append(pointed(ui, id, cursor, runs, area.width - 2))
    mark_rows(ui, area, ids[seen.start : seen.stop])
    more = beyond(seen.start, len(ids) - seen.stop)
    return styled.box("Who", rows, area.width, area.height, styled.row(more, "dim") if more else styled.BLANK)


def _page(ui: ScreenState, area: Area) -> list[Row]:
    width = area.width - 4
    if character := ui.selected:
        rows = ui.memo(("timeline", character.id, width), lambda: _timeline(ui, character, width))
        return page(ui, character.name, rows, area)
    if ui.cursor == MEMORIAL:
        return page(ui, "Memorial", ui.memo(("memorial", width), lambda: _memorial(ui, width)), area)
    return log.draw(ui, area, whole=True)


def _timeline(ui: ScreenState, character: Character, width: int) -> list[Row]:
    view = ui.view
    rows = [*styled.wrap(styled.row(sentence(chronicle.standing(view, character)), "dim"), width)]
    if harm := overview.lasting_harm(view, character):
        rows += styled.wrap((("Bears: ", "dim"), ("; ".join(harm), "warn")), width, 2)
    for story in chronicle.stories(ui.table, character):
        rows += [styled.BLANK, ((story.when, "heading"), (f"  #{story.number}", "dim"))]
        for event, text in [(story.events[0], story.heading), *story.sequel()]:
            rows += styled.wrap(((" ", "plain"), (text, event.tone)), width, 3)
    return [*rows, styled.BLANK, *styled.sections(chronicle.record(view, character), width)]


def _memorial(ui: ScreenState, width: int) -> list[Row]:
    view = ui.view
    sections = [
        Section(each.name, [line(sentence(chronicle.standing(view, each)))]) for each in chronicle.memorial(ui.table)
    ]
    return styled.sections(sections, width) or [styled.row("Nobody in the party has died or retired.", "dim")]
