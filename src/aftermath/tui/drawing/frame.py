"""Laying out one frame of the GM's screen."""

from typing import TYPE_CHECKING

from aftermath.tui.drawing import bars, foot, table
from aftermath.tui.drawing.area import Area, beyond
from aftermath.tui.drawing.styled import Row, dim, highlighted, section_rows
from aftermath.tui.notices import Popup

if TYPE_CHECKING:
    from aftermath.tui.prompts.prompt import Page

# The panes are sized as if the prompt took this many rows. A taller prompt takes its rows from the log.
_USUAL_PROMPT = 3


def draw(whole: Area) -> list[Row]:
    ui = whole.ui
    header = [bars.header(whole)] if whole.height > 5 else []
    footer = [bars.footer(whole.below(whole.height - 1))] if whole.height > 7 else []
    room = whole.height - len(header) - len(footer)
    between = whole.below(len(header)).top(room)
    if ui.prompt and ui.prompt.covers:
        return [*header, *ui.prompt.cover(whole.width, room), *footer]
    asking = foot.draw(between, most=max(min(room, 3), room * 3 // 5))
    body = between.top(room - len(asking))
    page = whole.content.page
    if ui.popup:
        rows = _popup(ui.popup, body)
    elif page and not page.keys:
        rows = _page(page, body)
    elif ui.screen == "chronicle":
        from aftermath.tui.drawing import chronicle

        rows = chronicle.draw(body)
    elif ui.screen == "downtime":
        from aftermath.tui.drawing import downtime

        rows = downtime.draw(body, room - _USUAL_PROMPT)
    else:
        rows = table.draw(body, room - _USUAL_PROMPT)
    if page and page.keys:
        above = max(0, body.height - len(page.rows) - 2)
        rows = rows[:above] + _page(page, body.below(above))
    return [*header, *rows, *asking, *footer]


def _popup(popup: Popup, area: Area) -> list[Row]:
    shown, more = area.scrolled(popup.scroll, section_rows(popup.sections, area.width - 4, hints=area.ui.keymap.row))
    if popup.passing:
        keys = f"{more}  PgUp PgDn scroll · any other key goes on" if more else "Any key goes on"
    else:
        keys = f"{more}  j k scroll · Esc closes".strip()
    return area.box(popup.title, shown, dim(keys))


def _page(page: "Page", area: Area) -> list[Row]:
    """What a prompt lays over the screen."""
    picked = page.picked
    seen = area.window(page.scroll, len(page.rows), area.inner_height, picked[-1] if picked else None)
    if picked and picked.start < seen.start:
        seen = area.content.windows[page.scroll] = range(picked.start, picked.start + len(seen))
    rows = []
    for at in seen:
        row = ("▸" if picked and at == picked.start else " ", "key"), *page.rows[at]
        rows.append(highlighted(row, area.width - 2) if at in picked else row)
    if page.keys:
        area.spot("keys", [""] * area.border + [*page.keys[seen.start : seen.stop]])
    else:
        area.spot("prompt")
    return area.box(page.title, rows, dim(beyond(seen, len(page.rows))))
