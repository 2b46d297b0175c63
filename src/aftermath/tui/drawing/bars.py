"""The header and the footer."""

from collections.abc import Iterable

from rich.cells import cell_len

from aftermath.engine.time.clock import Clock, spell_time
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row, dim, fit, styled, width_of
from aftermath.tui.state import SCREENS, ScreenState

_LEAST_NAME = 8
_LEAST_COMPANY = 12


def header(area: Area) -> Row:
    ui, width = area.ui, area.width
    view, table = ui.view, ui.table
    titles = ("Table", view.rules.display.downtime, "Chronicle")
    kept = "demo" if ui.throwaway else table.trouble or "saved"
    around = view.rules.display.surroundings(view)
    notes = _company(ui, width) + (styled(f" {around.text} ", around.tone) if around else ())
    saved = styled(f" {kept} ", "danger" if table.trouble else "dim")
    tabs = [
        (f" {title} ", "tab" if screen == ui.screen else "dim") for screen, title in zip(SCREENS, titles, strict=True)
    ]
    room = width - width_of((*tabs, *notes, *saved))
    moment = _moment(view.clock, room - _LEAST_NAME, room - cell_len(table.name) - 2)
    right = notes + moment + saved
    room -= width_of(moment)
    if room < _LEAST_NAME:
        return fit((tabs[SCREENS.index(ui.screen)], *right), width)
    name = styled(f" {table.name}", "heading")
    if cell_len(table.name + table.game.title) + 5 <= room:
        name += dim(f" · {table.game.title}")
    x = min(room, max(width_of(name) + 1, (width - width_of(tabs)) // 2))
    row = (*fit(name, x), *tabs, (" " * (room - x), "plain"), *right)
    for index, (text, _) in enumerate(tabs):
        area._replace(x=x, width=cell_len(text), height=1).spot("screen", [index])
        x += cell_len(text)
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
    return styled(f" ⇄ {words or 0} ", "good" if names else "dim")


def _moment(clock: Clock, most: int, spare: int) -> Row:
    """The date and time. The weekday, the era and a moon take only cells that are `spare`."""
    time = spell_time(clock.calendar)
    plain = styled(f" {clock.when(clock.now)} ")
    if clock.dating is None:
        return plain
    full = styled(f" {clock.in_full(clock.day)} {time} ")
    weekday = clock.column(clock.day)[0] if clock.dating.date(clock.day).weekday else ""
    brief = styled(f" {weekday} {clock.when(clock.now)} ") if weekday else plain
    moon: Row = tuple((f" {name} {phase} ", "dim") for name, phase in clock.moons(clock.day)[:1])
    for row in (moon + full, moon + brief, full, brief):
        if width_of(row) <= min(most, spare):
            return row
    return plain if width_of(plain) <= most else styled(f" {clock.date(clock.day, short=True)} {time} ")


def footer(area: Area) -> Row:
    ui, width = area.ui, area.width
    if ui.prompt:
        return fit(_keys(ui.prompt.keys().items()), width)
    key = ui.keymap.key
    always = [(key("undo"), "undo"), (key("line"), "command"), (key("help"), "help")]
    room = width - width_of(_keys(always))
    shown: list[tuple[str, str]] = []
    for pair in [
        *((key(command.name), command.label) for command in area.content.usable),
        (key("mend-step"), "mend"),
    ]:
        if (cells := cell_len("".join(pair)) + 3) <= room:
            shown.append(pair)
            room -= cells
    return fit(_keys(shown + always), width)


def _keys(pairs: Iterable[tuple[str, str]]) -> Row:
    return tuple([run for key, label in pairs for run in ((f" {key}", "key"), (f" {label} ", "dim"))])
