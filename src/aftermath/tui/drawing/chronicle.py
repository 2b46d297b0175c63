"""The Chronicle screen: anyone's timeline, the memorial, and the whole log."""

from aftermath.engine.declare.display import Section, line
from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence
from aftermath.reports import chronicle, overview
from aftermath.tui.drawing import log, styled
from aftermath.tui.drawing.area import Area, beyond, mark_rows, page, pointed, window
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import MEMORIAL, WHOLE_LOG, Desk

_TWO_PANES = 50
_PAGES = {WHOLE_LOG: "The whole log", MEMORIAL: "Memorial"}
_FATES = {"active": "", "dead": " †", "retired": " retired", "removed": " away"}


def draw(desk: Desk, area: Area) -> list[Row]:
    if area.width < _TWO_PANES:
        return _page(desk, area)
    left, right = area.split(min(30, area.width // 4))
    return styled.beside(_people(desk, left), _page(desk, right))


def _people(desk: Desk, area: Area) -> list[Row]:
    ids, cursor = desk.listed, desk.cursor
    seen = window(desk, ids, area.inner_height)
    rows = []
    for id in ids[seen.start : seen.stop]:
        if id in _PAGES:
            runs = styled.row(_PAGES[id], "accent")
        else:
            name, npc, status = desk.names[id]
            fate, runs = _FATES[status], styled.row(name, "dim" if npc else "plain")
            runs = (*styled.fit(runs, min(styled.width_of(runs), area.width - 4 - len(fate))), (fate, "dim"))
        rows.append(pointed(desk, id, cursor, runs, area.width - 2))
    mark_rows(desk, area, ids[seen.start : seen.stop])
    more = beyond(seen.start, len(ids) - seen.stop)
    return styled.box("Who", rows, area.width, area.height, styled.row(more, "dim") if more else styled.BLANK)


def _page(desk: Desk, area: Area) -> list[Row]:
    width = area.width - 4
    if character := desk.selected:
        rows = desk.memo(("timeline", character.id, width), lambda: _timeline(desk, character, width))
        return page(desk, character.name, rows, area)
    if desk.cursor == MEMORIAL:
        return page(desk, "Memorial", desk.memo(("memorial", width), lambda: _memorial(desk, width)), area)
    return log.draw(desk, area, whole=True)


def _timeline(desk: Desk, character: Character, width: int) -> list[Row]:
    view = desk.view
    rows = [*styled.wrap(styled.row(sentence(chronicle.standing(view, character)), "dim"), width)]
    if harm := overview.lasting_harm(view, character):
        rows += styled.wrap((("Bears: ", "dim"), ("; ".join(harm), "warn")), width, 2)
    for story in chronicle.stories(desk.table, character):
        rows += [styled.BLANK, ((story.when, "heading"), (f"  #{story.number}", "dim"))]
        for event, text in [(story.events[0], story.heading), *story.sequel()]:
            rows += styled.wrap(((" ", "plain"), (text, event.tone)), width, 3)
    return [*rows, styled.BLANK, *styled.sections(chronicle.record(view, character), width)]


def _memorial(desk: Desk, width: int) -> list[Row]:
    view = desk.view
    sections = [
        Section(each.name, [line(sentence(chronicle.standing(view, each)))]) for each in chronicle.memorial(desk.table)
    ]
    return styled.sections(sections, width) or [styled.row("Nobody in the party has died or retired.", "dim")]
