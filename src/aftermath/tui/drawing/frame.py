"""Laying out one frame of the GM's screen."""

from aftermath.tui.drawing import bars, chronicle, clock, downtime, foot, log, party, styled
from aftermath.tui.drawing.area import Area, Layout, scrolled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import Card

# The panes are sized as if the prompt took this many rows. A taller prompt takes its rows from the log.
_USUAL_PROMPT = 3
_TWO_PANES = 60
_ROOM_FOR_LOG = 10


def draw(layout: Layout, width: int, height: int) -> list[Row]:
    ui = layout.ui
    header = [bars.header(layout, width)] if height > 5 else []
    footer = [bars.footer(layout, width)] if height > 7 else []
    room = height - len(header) - len(footer)
    asking = foot.draw(layout, Area(0, len(header), width, room), most=max(min(room, 3), room * 3 // 5))
    body = Area(0, len(header), width, room - len(asking))
    if ui.card:
        rows = _card(layout, ui.card, body)
    elif ui.screen == "chronicle":
        rows = chronicle.draw(layout, body)
    elif ui.screen == "downtime" and downtime.shows_the_road(layout, body._replace(height=room - _USUAL_PROMPT)):
        rows = downtime.draw_with_road(layout, body, room - _USUAL_PROMPT)
    else:
        rows = _above_log(layout, body, room - _USUAL_PROMPT)
    return [*header, *rows, *asking, *footer]


def _above_log(layout: Layout, body: Area, usual: int) -> list[Row]:
    ui = layout.ui
    least_log = 0 if usual < _ROOM_FOR_LOG else max(5, usual // 4)
    if least_log and ui.screen == "downtime":
        least_log -= 1
    top = body._replace(height=min(usual - least_log, body.height))
    if ui.screen == "downtime":
        rows = downtime.draw(layout, top)
    else:
        side = 0 if body.width < _TWO_PANES else min(44, max(26, body.width * 3 // 10))
        rows = party.draw(layout, top._replace(width=body.width - side), least=min(top.height, max(9, usual // 2)))
        if side:
            rows = styled.beside(rows, clock.draw(ui, side, len(rows)))
    return rows + log.draw(layout, body._replace(y=body.y + len(rows), height=body.height - len(rows)))


def _card(layout: Layout, card: Card, area: Area) -> list[Row]:
    rows = styled.padded(styled.sections(card.sections, area.width - 4, card.hang, layout.ui.keymap.row))
    shown, more = scrolled(layout, card.scroll, rows, area.inner_height)
    if card.passing:
        keys = f"{more}  [ ] scroll · any other key goes on" if more else "Any key goes on"
    else:
        keys = f"{more}  j k scroll · Esc closes".strip()
    return styled.box(card.title, shown, area.width, area.height, styled.row(keys, "dim"))
