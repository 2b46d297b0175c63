"""The downtime screen: what each character needs, and the selected one's card."""

from rich.cells import cell_len

from aftermath.tui.drawing import cards, log, road
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row, beside, fit, styled

_TWO_PANES = 50
_ROOM_FOR_LOG = 10
_ROAD_WIDTH, _ROAD_HEIGHT = 70, 14


def draw(body: Area, usual: int) -> list[Row]:
    """The panes are sized for a body of `usual` rows. A taller prompt takes its rows from the log."""
    if body.width >= _ROAD_WIDTH and usual >= _ROAD_HEIGHT and body.ui.listed and not body.ui.view.campaign.round:
        rows = road.draw(body.top(usual * 3 // 5))
        left, right = body.below(len(rows)).split(body.width * 11 // 20)
        return rows + beside(cards.whole(left), log.draw(right))
    least_log = 0 if usual < _ROOM_FOR_LOG else max(4, usual // 4 - 1)
    top = body.top(usual - least_log)
    left, right = top.split(min(50, body.width * 2 // 5))
    rows = cards.whole(top) if body.width < _TWO_PANES else beside(_patients(left), cards.whole(right))
    return rows + log.draw(body.below(len(rows)))


def _patients(area: Area) -> list[Row]:
    ui = area.ui
    name_width = min(max([0, *map(cell_len, ui.listed_names.values())]), area.width // 3)

    def row(id: int) -> Row:
        return *fit(styled(ui.view[id].name), name_width), (" ", "plain"), road.need(ui, id)

    return area.list_pane("Needs next", ui.listing.rows, row)
