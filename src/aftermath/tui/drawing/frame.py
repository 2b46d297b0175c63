"""Laying out one frame of the GM's screen."""

from aftermath.tui.drawing import bars, chronicle, clock, downtime, foot, log, party, styled
from aftermath.tui.drawing.area import Area, scrolled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import Card, ScreenState

# The panes are sized as if the prompt took this many rows. A taller prompt takes its rows from the log.
_USUAL_PROMPT = 3
_TWO_PANES = 60
_ROOM_FOR_LOG = 10


def draw(ui: ScreenState, width: int, height: int) -> list[Row]:
    ui.spots = []
    header = [bars.header(ui, width)] if height > 5 else []
    footer = [bars.footer(ui, width)] if height > 7 else []
    room = height - len(header) - len(footer)
    asking = foot.draw(ui, Area(0, len(header), width, room), most=max(min(room, 3), room * 3 // 5))
    body = Area(0, len(header), width, room - len(asking))
    if ui.card:
        rows = _card(ui, ui.card, body)
    elif ui.screen == "chronicle":
        rows = chronicle.draw(ui, body)
    else:
        rows = _above_log(ui, body, room - _USUAL_PROMPT)
    return [*header, *rows, *asking, *footer]


def _above_log(ui: ScreenState, body: Area, usual: int) -> list[Row]:
    least_log = 0 if usual < _ROOM_FOR_LOG else max(5, usual // 4) - (ui.screen == "downtime")
    top = body._replace(height=min(usual - least_log, body.height))
    if ui.screen == "downtime":
        rows = downtime.draw(ui, top)
    else:
        side = 0 if body.width < _TWO_PANES else min(44, max(26, body.width * 3 // 10))
        rows = party.draw(ui, top._replace(width=body.width - side), least=min(top.height, max(9, usual // 2)))
        if side:
            rows = styled.beside(rows, clock.draw(ui, side, len(rows)))
    return rows + log.draw(ui, body._replace(y=body.y + len(rows), height=body.height - len(rows)))


def _card(ui: ScreenState, card: Card, area: Area) -> list[Row]:
    rows = styled.padded(styled.sections(card.sections, area.width - 4, card.hang, ui.keymap.row))
    ui.page_height = area.inner_height
    card.top, shown, more = scrolled(rows, card.top, area.inner_height)
    keys = "Any key goes on" if card.passing else f"{more}  j k scroll · Esc closes".strip()
    return styled.box(card.title, shown, area.width, area.height, styled.row(keys, "dim"))
