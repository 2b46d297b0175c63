"""The downtime screen: what each character needs, and the selected one's page."""

from functools import partial

from rich.cells import cell_len

from aftermath.engine.declare.display import Section, Span, line
from aftermath.reports import overview
from aftermath.tui.drawing import clock, styled
from aftermath.tui.drawing.area import Area, Layout, beyond, list_window, mark_rows, page, pointed
from aftermath.tui.drawing.styled import Row

_TWO_PANES = 50


def draw(layout: Layout, area: Area) -> list[Row]:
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
    wanted = len(ui.on_table) + 2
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
    view, ids, cursor = ui.view, ui.on_table, ui.cursor
    seen = list_window(layout, ids, area.inner_height)
    name_width = min(max([0, *(cell_len(view[id].name) for id in ids)]), area.width // 3)

    def need(id: int) -> Span:
        return (overview.needs(view, view[id]) or Span("well", "dim")) if view[id].in_play else Span("dead", "dim")

    rows = []
    for id in ids[seen.start : seen.stop]:
        runs = (
            *styled.fit(styled.row(view[id].name), name_width),
            (" ", "plain"),
            ui.memo(("need", id), partial(need, id)),
        )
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
