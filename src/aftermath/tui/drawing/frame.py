"""Laying out one frame of the GM's screen."""

from aftermath.tui.drawing import bars, foot, pages, styled, table
from aftermath.tui.drawing.area import Area, Layout, scrolled
from aftermath.tui.drawing.styled import Row
from aftermath.tui.notices import Card

# The panes are sized as if the prompt took this many rows. A taller prompt takes its rows from the log.
_USUAL_PROMPT = 3


def draw(layout: Layout, width: int, height: int) -> list[Row]:
    ui = layout.ui
    header = [bars.header(layout, width)] if height > 5 else []
    footer = [bars.footer(layout, width)] if height > 7 else []
    room = height - len(header) - len(footer)
    if ui.prompt and ui.prompt.covers:
        return [*header, *ui.prompt.cover(width, room), *footer]
    asking = foot.draw(layout, Area(0, len(header), width, room), most=max(min(room, 3), room * 3 // 5))
    body = Area(0, len(header), width, room - len(asking))
    if ui.card:
        rows = _card(layout, ui.card, body)
    elif layout.content.page:
        rows = pages.draw(layout, layout.content.page, body)
    elif ui.screen == "chronicle":
        from aftermath.tui.drawing import chronicle

        rows = chronicle.draw(layout, body)
    elif ui.screen == "downtime":
        from aftermath.tui.drawing import downtime

        rows = downtime.draw(layout, body, room - _USUAL_PROMPT)
    else:
        rows = table.draw(layout, body, room - _USUAL_PROMPT)
    return [*header, *rows, *asking, *footer]


def _card(layout: Layout, card: Card, area: Area) -> list[Row]:
    rows = styled.padded(styled.sections(card.sections, area.width - 4, hints=layout.ui.keymap.row))
    shown, more = scrolled(layout, card.scroll, rows, area.inner_height)
    if card.passing:
        keys = f"{more}  [ ] scroll · any other key goes on" if more else "Any key goes on"
    else:
        keys = f"{more}  j k scroll · Esc closes".strip()
    return styled.box(card.title, shown, area.width, area.height, styled.dim(keys))
