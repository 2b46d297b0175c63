"""The header and the footer."""

from rich.cells import cell_len

from aftermath.engine.time.clock import Clock, spell_time
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Layout
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import SCREENS, ScreenState, Spot

_LEAST_NAME = 8
_LEAST_COMPANY = 12


def header(layout: Layout, width: int) -> Row:
    ui = layout.ui
    view, table = ui.view, ui.table
    titles = ("Table", view.rules.display.downtime, "Chronicle")
    kept = "demo" if ui.throwaway else table.trouble or "saved"
    tone = "danger" if table.trouble else "dim"
    around = view.rules.display.surroundings(view)
    notes: Row = (*_company(ui, width), *([(f" {around.text} ", around.tone)] if around else []))
    saved: Row = ((f" {kept} ", tone),)
    tabs = [
        (f" {title} ", "tab" if screen == ui.screen else "dim") for screen, title in zip(SCREENS, titles, strict=True)
    ]
    room = width - styled.width_of((*tabs, *notes, *saved))
    moment = _moment(view.clock, room - _LEAST_NAME, room - cell_len(table.name) - 2)
    right = (*notes, *moment, *saved)
    room -= styled.width_of(moment)
    if room < _LEAST_NAME:
        return styled.fit((tabs[SCREENS.index(ui.screen)], *right), width)
    name: Row = ((f" {table.name}", "heading"),)
    if cell_len(table.name + table.game.title) + 5 <= room:
        name += ((f" · {table.game.title}", "dim"),)
    x = min(room, max(styled.width_of(name) + 1, (width - styled.width_of(tabs)) // 2))
    row = (*styled.fit(name, x), *tabs, (" " * (room - x), "plain"), *right)
    for index, (text, _) in enumerate(tabs):
        layout.spots.append(Spot(range(x, x := x + cell_len(text)), range(1), "screen", index))
    return row


def _company(ui: ScreenState, width: int) -> Row:
    """Who has their page open: by name, or where room is short by initial or as a count."""
    if ui.sharing is None or not ui.sharing.status.base:
        return ()
    view = ui.view
    ids = [id for id in ui.sharing.status.connected if (id or 0) <= view.campaign.last_character]
    names = [view[id].name if id else "TV" for id in ids]
    initials = " ".join(name if name == "TV" else name[0] for name in names)
    forms = (" ".join(names), initials, str(len(names)))
    words = next((form for form in forms if cell_len(form) <= max(_LEAST_COMPANY, width - 90)), forms[-1])
    return styled.row(f" ⇄ {words or 0} ", "good" if names else "dim")


def _moment(clock: Clock, most: int, spare: int) -> Row:
    """The date and time. The weekday, the era and a moon take only cells that are `spare`."""
    time = spell_time(clock.calendar)
    plain = styled.row(f" {clock.when(clock.now)} ")
    if clock.dating is None:
        return plain
    full = styled.row(f" {clock.in_full(clock.day)} {time} ")
    weekday = clock.column(clock.day)[0] if clock.dating.date(clock.day).weekday else ""
    brief = styled.row(f" {weekday} {clock.when(clock.now)} ") if weekday else plain
    moon: Row = tuple((f" {name} {phase} ", "dim") for name, phase in clock.moons(clock.day)[:1])
    for row in ((*moon, *full), (*moon, *brief), full, brief):
        if styled.width_of(row) <= min(most, spare):
            return row
    return plain if styled.width_of(plain) <= most else styled.row(f" {clock.date(clock.day, short=True)} {time} ")


def footer(layout: Layout, width: int) -> Row:
    ui = layout.ui
    if ui.prompt:
        return styled.fit(_keys(ui.prompt.keys()), width)
    key = ui.keymap.key
    always = [(key("undo"), "undo"), (key("line"), "command"), (key("help"), "help")]
    room = width - styled.width_of(_keys(always))
    shown: list[tuple[str, str]] = []
    for pair in [
        *((key(command.name), command.label) for command in layout.content.usable),
        (key("mend-step"), "mend"),
    ]:
        if (cells := cell_len("".join(pair)) + 3) <= room:
            shown.append(pair)
            room -= cells
    return styled.fit(_keys(shown + always), width)


def _keys(pairs: list[tuple[str, str]]) -> Row:
    return tuple([run for key, label in pairs for run in ((f" {key}", "key"), (f" {label} ", "dim"))])
