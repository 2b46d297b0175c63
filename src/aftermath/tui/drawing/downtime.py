"""The downtime screen: what each character needs, and the selected one's page."""

from itertools import zip_longest

from rich.cells import cell_len

from aftermath.engine.declare.pieces import Section, line
from aftermath.reports import overview
from aftermath.tui.drawing import clock, log, road, styled
from aftermath.tui.drawing.area import Area, Layout, beyond, list_window, mark_rows, page, pointed
from aftermath.tui.drawing.styled import Row

_TWO_PANES = 50
_ROOM_FOR_LOG = 10
_GLANCE_COLUMN = 48
_ROAD_WIDTH, _ROAD_HEIGHT = 70, 14
# With this many rows below the road, the log has the whole width.
_ROOM_FOR_LOG_BELOW = 22


def draw(layout: Layout, body: Area, usual: int) -> list[Row]:
    """The panes are sized for a body of `usual` rows. A taller prompt takes its rows from the log."""
    fits = body.width >= _ROAD_WIDTH and usual >= _ROAD_HEIGHT
    if fits and layout.ui.listed and not layout.ui.view.campaign.round:
        return _with_road(layout, body, usual)
    least_log = 0 if usual < _ROOM_FOR_LOG else max(4, usual // 4 - 1)
    rows = _without_road(layout, body._replace(height=min(usual - least_log, body.height)))
    return rows + log.draw(layout, body.below(len(rows)))


def _with_road(layout: Layout, body: Area, usual: int) -> list[Row]:
    rows = road.draw(layout, body._replace(height=min(body.height, usual * 3 // 5)))
    rest = body.below(len(rows))
    if usual - len(rows) < _ROOM_FOR_LOG_BELOW:
        left, right = rest.split(rest.width * 11 // 20)
        return rows + styled.beside(_page(layout, left), log.draw(layout, right) or styled.box("", [], *right[2:]))
    left, right = rest._replace(height=min(rest.height, (usual - len(rows)) * 2 // 3)).split(rest.width * 3 // 5)
    due = clock.later(layout.ui, right.width - 3, right.height)[1:]
    rows += styled.beside(_page(layout, left), styled.box("Due", styled.padded(due), right.width, right.height))
    return rows + log.draw(layout, body.below(len(rows)))


def _without_road(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui
    if area.width < _TWO_PANES:
        return _page(layout, area)
    left, right = area.split(min(50, area.width * 2 // 5))
    view, inner = ui.view, left.width - 3
    banner = [
        row
        for each in view.rules.display.banner(view)
        for row in styled.wrap(ui.keymap.row(styled.drawn(each)), inner, 2)
    ]
    wanted = len(ui.listing.rows) + 2
    below = max(0, left.height - max(wanted, 5), min(len(banner) + 2, left.height // 2) if banner else 0)
    below = below if below >= 3 else 0
    rows = _patients(layout, left._replace(height=left.height - below))
    if below:
        due = clock.later(ui, inner, below)
        rows += styled.box(
            "The camp" if banner else "Due", styled.padded([*banner, *(due if banner else due[1:])]), left.width, below
        )
    return styled.beside(rows, _page(layout, right))


def _patients(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui
    view, ids, cursor = ui.view, ui.listing.rows, ui.cursor
    seen = list_window(layout, ids, area.inner_height)
    name_width = min(max([0, *map(cell_len, ui.listed_names.values())]), area.width // 3)
    rows = []
    for id in ids[seen.start : seen.stop]:
        if isinstance(id, str):
            rows.append(styled.row(f"  {id}", "dim"))
        else:
            runs = (*styled.fit(styled.row(view[id].name), name_width), (" ", "plain"), road.need(ui, id))
            rows.append(pointed(ui, id, cursor, runs, area.width - 2))
    mark_rows(layout, area, ids[seen.start : seen.stop])
    more = beyond(seen.start, len(ids) - seen.stop)
    return styled.box("Needs next", rows, area.width, area.height, styled.row(more, "dim") if more else styled.BLANK)


def _page(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui
    view, patient, width = ui.view, ui.selected, area.width - 4
    if patient is None:
        return page(layout, "", [styled.row("Nobody is here yet.", "dim")], area)
    display = view.rules.display

    def rows() -> list[Row]:
        cells = zip(display.columns, display.cells(view, patient), strict=True)
        head = styled.flow((((f"{title} ", "dim"), *styled.drawn([cell])) for title, cell in cells), width)
        head += styled.flow(((span,) for span in overview.states(view, patient)), width, ", ")
        if not patient.in_play:
            return head
        due = [line(f"{each.when}: {each.what}") for each in overview.due_later(view, 8, patient)]
        sections = [*display.details(view, patient), *([Section("Due", due)] if due else [])]
        return [*head, styled.BLANK, *styled.sections(sections, width, hints=ui.keymap.row)]

    return page(layout, patient.name, ui.memo(("patient", patient.id, width), rows), area)


def glance(layout: Layout, area: Area) -> list[Row]:
    """As much of the selected one's page as fits, for the Table. Its sections stand side by side where they can."""
    ui = layout.ui
    view, patient = ui.view, ui.selected
    if patient is None or not patient.in_play:
        return styled.box("", [], area.width, area.height)
    count = max(1, (area.width - 2) // _GLANCE_COLUMN)
    width = (area.width - 2) // count

    def rows() -> list[Row]:
        columns: list[list[Row]] = [[] for _ in range(count)]
        for section in view.rules.display.details(view, patient):
            shortest = min(columns, key=len)
            shortest += [*styled.padded(styled.sections([section], width - 2, hints=ui.keymap.row)), styled.BLANK]
        return [sum((styled.fit(row, width) for row in each), ()) for each in zip_longest(*columns, fillvalue=())][:-1]

    lines = ui.memo(("glance", patient.id, area.width), rows)
    more = styled.row(f"{ui.keymap.key('next-screen')} for the rest", "dim") if len(lines) > area.inner_height else ()
    return styled.box(f"What {patient.name} needs", lines, area.width, area.height, more)
