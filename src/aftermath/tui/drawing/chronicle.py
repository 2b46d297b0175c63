"""The Chronicle screen: anyone's timeline, the memorial, and the whole log."""

from aftermath.tui.content import Timeline
from aftermath.tui.drawing import log, styled
from aftermath.tui.drawing.area import Area, Layout, beyond, list_window, mark_rows, page, pointed
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import MEMORIAL, WHOLE_LOG

_TWO_PANES = 50
_PAGES = {WHOLE_LOG: "The whole log", MEMORIAL: "Memorial"}
_FATES = {"active": "", "dead": " †", "retired": " retired", "removed": " away"}


def draw(layout: Layout, area: Area) -> list[Row]:
    if area.width < _TWO_PANES:
        return _page(layout, area)
    left, right = area.split(min(30, area.width // 4))
    return styled.beside(_people(layout, left), _page(layout, right))


def _people(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui
    ids, cursor = layout.content.people, ui.cursor
    seen = list_window(layout, ids, area.inner_height)
    rows = []
    for id in ids[seen.start : seen.stop]:
        if id in _PAGES:
            runs = styled.row(_PAGES[id], "accent")
        else:
            _, name, npc, status = ui.members[id]
            fate, runs = _FATES[status], styled.row(name, "dim" if npc else "plain")
            runs = (*styled.fit(runs, min(styled.width_of(runs), area.width - 4 - len(fate))), (fate, "dim"))
        rows.append(pointed(ui, id, cursor, runs, area.width - 2))
    mark_rows(layout, area, ids[seen.start : seen.stop])
    more = beyond(seen.start, len(ids) - seen.stop)
    return styled.box("Who", rows, area.width, area.height, styled.row(more, "dim") if more else styled.BLANK)


def _page(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui
    width = area.width - 4
    if (character := ui.selected) and (timeline := layout.content.timeline):
        rows = ui.memo(("timeline rows", character.id, width), lambda: _timeline(timeline, width))
        return page(layout, character.name, rows, area)
    if ui.cursor == MEMORIAL:
        nobody = [styled.row("Nobody in the party has died or retired.", "dim")]
        return page(layout, "Memorial", styled.sections(layout.content.memorial, width) or nobody, area)
    return log.draw(layout, area, whole=True)


def _timeline(timeline: Timeline, width: int) -> list[Row]:
    rows = [*styled.wrap(styled.row(timeline.standing, "dim"), width)]
    if timeline.lasting_harm:
        rows += styled.wrap((("Bears: ", "dim"), ("; ".join(timeline.lasting_harm), "warn")), width, 2)
    for story in timeline.stories:
        rows += [styled.BLANK, ((story.when, "heading"), (f"  #{story.number}", "dim"))]
        for event, text in [(story.events[0], story.heading), *story.sequel()]:
            rows += styled.wrap(((" ", "plain"), (text, event.tone)), width, 3)
    return [*rows, styled.BLANK, *styled.sections(timeline.record, width)]
