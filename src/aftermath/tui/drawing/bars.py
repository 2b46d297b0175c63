"""The header and the footer."""

from rich.cells import cell_len

from aftermath.engine.declare.arguments import CHRONICLE, Command
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Layout
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import SCREENS, ScreenState, Spot

_RECORD_TOPICS = (CHRONICLE, "Notes")
_OFF = 9


def header(layout: Layout, width: int) -> Row:
    ui = layout.ui
    view, table = ui.view, ui.table
    titles = ("Table", view.rules.display.downtime, "Chronicle")
    kept = "demo" if ui.throwaway else table.trouble or "saved"
    tone = "danger" if table.trouble else "dim"
    right: Row = (f" {view.clock.when(view.clock.now)} ", "plain"), (f" {kept} ", tone)
    if around := view.rules.display.surroundings(view):
        right = (f" {around.text} ", around.tone), *right
    tabs = [
        (f" {title} ", "tab" if screen == ui.screen else "dim") for screen, title in zip(SCREENS, titles, strict=True)
    ]
    room = width - styled.width_of(tabs) - styled.width_of(right)
    if room < 8:
        return styled.fit((tabs[SCREENS.index(ui.screen)], *right), width)
    name: Row = ((f" {table.name}", "heading"),)
    if cell_len(table.name + table.game.title) + 5 <= room:
        name += ((f" · {table.game.title}", "dim"),)
    x = min(room, max(styled.width_of(name) + 1, (width - styled.width_of(tabs)) // 2))
    row = (*styled.fit(name, x), *tabs, (" " * (room - x), "plain"), *right)
    for index, (text, _) in enumerate(tabs):
        layout.spots.append(Spot(range(x, x := x + cell_len(text)), range(1), "screen", index))
    return row


def footer(layout: Layout, width: int) -> Row:
    ui = layout.ui
    if ui.prompt:
        return styled.fit(_keys(ui.prompt.keys()), width)
    return ui.memo(("footer", ui.screen, ui.cursor, width), lambda: _hotkeys(ui, layout.content.usable, width))


def _hotkeys(ui: ScreenState, usable: list[Command], width: int) -> Row:
    key = ui.keymap.key
    always = [(key("undo"), "undo"), (key("line"), "command"), (key("help"), "help")]
    room = width - styled.width_of(_keys(always))
    shown: list[tuple[str, str]] = []
    for rank, _, command in sorted((_rank(ui, command), at, command) for at, command in enumerate(usable)):
        pair = key(command.name), command.label
        cells = cell_len("".join(pair)) + 3
        if rank < _OFF and cells <= room:
            shown.append(pair)
            room -= cells
    if room >= len(key("mend-step") + "mend") + 3:
        shown.append((key("mend-step"), "mend"))
    return styled.fit(_keys(shown + always), width)


def _keys(pairs: list[tuple[str, str]]) -> Row:
    return tuple(run for key, label in pairs for run in ((f" {key}", "key"), (f" {label} ", "dim")))


def _rank(ui: ScreenState, command: Command) -> int:
    """Lower comes first, and `_OFF` stays off this screen's footer."""
    if ui.screen == "chronicle":
        return 1 if command.topic in _RECORD_TOPICS else _OFF
    if command.name in ("next", "resume"):
        return 0
    if command.topic in _RECORD_TOPICS:
        return _OFF
    if ui.screen == "downtime":
        return {"Fight": 5, "Characters": 6}.get(command.topic, 2)
    if ui.view.campaign.round:
        return _rank_in_rounds(ui, command)
    return 1 if command.name == "fight" else {"Fight": 3, "Characters": 2}.get(command.topic, 4)


def _rank_in_rounds(ui: ScreenState, command: Command) -> int:
    if command.name in ("fight", "end"):
        return 3 if ui.view.campaign.fight else 6
    if command.name == "hit":
        return 1
    if command.topic == "Characters":
        return 7
    # What is offered only in some states is what the selected character needs.
    return 2 if command.guard or command.when else 4
