"""The Table screen: which panes it has at each size, and where."""

from aftermath.tui.drawing import cards, clock, log, party, styled
from aftermath.tui.drawing.area import Area, Layout
from aftermath.tui.drawing.styled import Row

_TWO_PANES = 60
_ROOM_FOR_LOG = 10
# A pane with less than this says too little to be worth its border.
_LEAST_CARD = 7
_CROWDED_LOG = 4


def draw(layout: Layout, body: Area, usual: int) -> list[Row]:
    """The panes are sized for a body of `usual` rows. A taller prompt takes its rows from the log."""
    least_log = 0 if usual < _ROOM_FOR_LOG else max(5, usual // 4)
    top = body._replace(height=min(usual - least_log, body.height))
    least = min(top.height, max(9, usual // 2))
    if layout.content.card is not None:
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
    """The selected character's card is under the party and the round clock, or else under the clock alone."""
    ui = layout.ui
    left, right = top.split(top.width - min(56, top.width // 3))
    clock_height = min(clock.height_wanted(ui, right.width), right.height * 3 // 5)
    height = max(party.height_wanted(ui, left.width), clock_height)
    if top.height - height >= _LEAST_CARD:
        rows = party.draw(layout, left._replace(height=top.height - _LEAST_CARD), least=height)
        rows = styled.beside(rows, clock.draw(ui, right.width, len(rows)))
        return rows + cards.glance(layout, top.below(len(rows)))
    rights = clock.draw(ui, right.width, clock_height) + cards.glance(layout, right.below(clock_height))
    return styled.beside(party.draw(layout, left, least=left.height), rights)
