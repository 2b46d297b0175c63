"""The header and the footer."""

import re
from functools import lru_cache

from rich.cells import cell_len

from aftermath.engine.rolls.owed import Question
from aftermath.engine.time.clock import Clock, spell_time
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row, Run, dim, fit, styled, width_of
from aftermath.tui.state import SCREENS, ScreenState

# A key and what it does.
Pair = tuple[str, str]
_CLICKED = {"Enter": "enter", "Esc": "escape", "Tab": "tab"}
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
    """The menus, or the keys of the prompt that is open."""
    ui = area.ui
    if ui.prompt:
        return keys(area, tuple(ui.prompt.keys().items()))
    return keys(area, tuple((ui.keymap.key(menu), menu.removesuffix("-menu")) for menu in ui.keymap.menus))


def keys_of_the_moment(area: Area) -> Row:
    """For the prompt line while nothing is typed: how to answer what is owed, or else what is likely to be wanted."""
    ui, key = area.ui, area.ui.keymap.key
    always = [(key("undo"), "undo"), (key("help"), "help")]
    if ui.shown:
        likely = _answers(ui, ui.question(ui.shown))
    else:
        likely = [(key(command.name), command.label) for command in area.content.usable]
        always[1:1] = (key("mend-step"), "mend"), (key("line"), "line")
    room = area.width - sum(map(_cells, always))
    shown = []
    for pair in likely:
        if _cells(pair) <= room:
            shown.append(pair)
            room -= _cells(pair)
    return keys(area, (*shown, *always))


def _answers(ui: ScreenState, question: Question) -> list[Pair]:
    key = ui.keymap.key
    more = [(key("next-owed"), "next")] if len(ui.campaign.owed) > 1 else []
    if question.takes in ("choice", "value"):
        return [("", "Type its number" if question.choices else "Press Enter, and type the answer"), *more]
    rulings = ", pass or fail" if question.need is not None else ""
    rolling = (key("roll-shown"), "roll"), (key("keep-rolling"), "keep rolling")
    return [("", f"Type the {question.takes}{rulings}"), *rolling, *more]


def keys(area: Area, pairs: tuple[Pair, ...]) -> Row:
    """A row of keys, on which a click presses one."""
    row, presses = _laid_out(pairs, area.width)
    area.spot("keys", presses)
    return row


def _cells(pair: Pair) -> int:
    return len("".join(pair)) + 3


@lru_cache(maxsize=64)
def _laid_out(pairs: tuple[Pair, ...], width: int) -> tuple[Row, list[str]]:
    """The row, and the keys that a click on each cell presses."""
    gap = " " if sum(map(_cells, pairs)) <= width else ""
    runs: list[Run] = []
    presses: list[str] = []
    for key, label in pairs:
        item = (key and f" {key}", "key"), (f" {label}{gap}", "dim")
        runs += item
        presses += [_CLICKED.get(key, key if re.fullmatch("[!-~]( [!-~])?", key) else "")] * width_of(item)
    return fit(tuple(runs), width), presses
