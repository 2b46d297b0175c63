"""The Table screen: which panes it has at each size, and where."""

from aftermath.tui.drawing import clock, downtime, log, party, sheet, styled
from aftermath.tui.drawing.area import Area, Layout
from aftermath.tui.drawing.styled import Row

_TWO_PANES = 60
_ROOM_FOR_LOG = 10
_LARGE_WIDTH, _LARGE_HEIGHT = 110, 28
# A pane with less than this says too little to be worth its border.
_LEAST_PAGE = 7
_CROWDED_LOG = 4


def draw(layout: Layout, body: Area, usual: int) -> list[Row]:
    """The panes are sized for a body of `usual` rows. A taller prompt takes its rows from the log."""
    least_log = 0 if usual < _ROOM_FOR_LOG else max(5, usual // 4)
    top = body._replace(height=min(usual - least_log, body.height))
    least = min(top.height, max(9, usual // 2))
    if body.width >= _LARGE_WIDTH and usual >= _LARGE_HEIGHT:
        rows = _large(layout, top)
    elif body.width < _TWO_PANES:
        rows = party.draw(layout, top, least, alone=True)
    else:
        side = min(44, max(26, body.width * 3 // 10))
        beside = top._replace(width=body.width - side)
        if layout.ui.listed and party.needs_the_whole_width(layout.ui, beside):
            return _crowded(layout, body, usual - (_CROWDED_LOG if least_log else 0))
        rows = party.draw(layout, beside, least)
        rows = styled.beside(rows, clock.draw(layout.ui, side, len(rows)))
    return rows + log.draw(layout, body.below(len(rows)))


def _crowded(layout: Layout, body: Area, most: int) -> list[Row]:
    """The party has the whole width, and the round clock goes beside the log."""
    rows = party.draw(layout, body._replace(height=min(most, body.height)), least=0, alone=True)
    rest = body.below(len(rows))
    if rest.height < 3:
        return rows + log.draw(layout, rest)
    left, right = rest.split(rest.width * 5 // 8)
    return rows + styled.beside(log.draw(layout, left), clock.draw(layout.ui, right.width, right.height))


def _large(layout: Layout, top: Area) -> list[Row]:
    """Under the party is what the selected character needs, and under the round clock is their sheet."""
    ui = layout.ui
    left, right = top.split(top.width - min(56, top.width // 3))
    wanted = party.height_wanted(ui, left.width)
    lefts = party.draw(layout, left, least=0 if left.height - wanted >= _LEAST_PAGE else left.height)
    if len(lefts) < left.height:
        lefts += downtime.glance(layout, left.below(len(lefts)))
    clock_height = min(clock.height_wanted(ui, right.width), right.height * 3 // 5)
    rights = clock.draw(ui, right.width, clock_height) + sheet.draw(ui, right.width, right.height - clock_height)
    return styled.beside(lefts, rights)
