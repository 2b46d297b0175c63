"""The Table screen: which panes it has at each size, and where."""

from aftermath.tui.drawing import cards, clock, log, party
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row, beside

_TWO_PANES = 60
_ROOM_FOR_LOG = 10
# A pane with less than this says too little to be worth its border.
_LEAST_CARD = 7
_CROWDED_LOG = 3
_ROOM_FOR_A_PARTY = 14


def draw(body: Area, usual: int) -> list[Row]:
    """The panes are sized for a body of `usual` rows. A taller prompt takes its rows from the log."""
    least_log = 0 if usual < _ROOM_FOR_LOG else max(5, usual // 4)
    top = body.top(usual - least_log)
    least = min(top.height, max(9, usual // 2))
    if body.content.card is not None:
        rows = _large(top)
    else:
        left, right = top.split(body.width - min(44, max(26, body.width * 3 // 10)))
        is_crowded = body.ui.listed and (party.needs_the_whole_width(left) or clock.least_height(right) > top.height)
        if body.width < _TWO_PANES or is_crowded:
            return _stacked(body, usual - (_CROWDED_LOG if least_log else 0))
        rows = _with_clock(party.draw(left, max(least, clock.least_height(right))), right)
    return rows + log.draw(body.below(len(rows)))


def _with_clock(rows: list[Row], right: Area) -> list[Row]:
    return beside(rows, clock.draw(right.top(len(rows))))


def _stacked(body: Area, most: int) -> list[Row]:
    """The party, the round clock and the log each have the whole width."""
    strip = clock.strip(body.top(most // 4))
    height = most - len(strip)
    if body.ui.listed and height < _ROOM_FOR_A_PARTY:
        height = max(height, party.height_needed(body))
    rows = party.draw(body.top(min(height, body.height - len(strip))), least=0) + strip
    return rows + log.draw(body.below(len(rows)))


def _large(top: Area) -> list[Row]:
    """The selected character's card is under the party and the round clock, or else under the clock alone."""
    left, right = top.split(top.width - min(56, top.width // 3))
    clock_height = min(clock.height_wanted(right), right.height * 3 // 5)
    height = max(party.height_wanted(left), clock_height)
    if top.height - height >= _LEAST_CARD:
        rows = _with_clock(party.draw(left.top(top.height - _LEAST_CARD), least=height), right)
        return rows + cards.glance(top.below(len(rows)))
    rights = clock.draw(right.top(clock_height)) + cards.glance(right.below(clock_height))
    return beside(party.draw(left, least=left.height), rights)
