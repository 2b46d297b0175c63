"""The downtime screen: what each character needs, and the selected one's card."""

from rich.cells import cell_len

from aftermath.tui.drawing import cards, log, road, styled
from aftermath.tui.drawing.area import Area, Layout, list_pane
from aftermath.tui.drawing.styled import Row

_TWO_PANES = 50
_ROOM_FOR_LOG = 10
_ROAD_WIDTH, _ROAD_HEIGHT = 70, 14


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
    left, right = rest.split(rest.width * 11 // 20)
    return rows + styled.beside(cards.whole(layout, left), log.draw(layout, right))


def _without_road(layout: Layout, area: Area) -> list[Row]:
    if area.width < _TWO_PANES:
        return cards.whole(layout, area)
    left, right = area.split(min(50, area.width * 2 // 5))
    return styled.beside(_patients(layout, left), cards.whole(layout, right))


def _patients(layout: Layout, area: Area) -> list[Row]:
    ui = layout.ui
    name_width = min(max([0, *map(cell_len, ui.listed_names.values())]), area.width // 3)

    def row(id: int) -> Row:
        return *styled.fit(styled.row(ui.view[id].name), name_width), (" ", "plain"), road.need(ui, id)

    return list_pane(layout, "Needs next", ui.listing.rows, row, area)
