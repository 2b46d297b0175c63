"""The commands that the prompt line and the help offer at this moment."""

from functools import lru_cache

from aftermath.engine.declare.arguments import Command
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.tui.config.keymap import Keymap
from aftermath.tui.state import Screen, ScreenState

# The uses that each screen offers, in order.
_USES = {
    "table": ("care", "onward", "blow", "wait"),
    "downtime": ("care", "wait", "time", "onward", "blow"),
    "chronicle": ("record",),
}


def usable(ui: ScreenState) -> list[Command]:
    """Those with a label whose keys would get anywhere, the likeliest first."""
    return ui.memo(("usable", ui.screen, ui.cursor), lambda: _usable(ui))


def _usable(ui: ScreenState) -> list[Command]:
    view, selected = ui.view, ui.selected
    applying = [each for each in _offered(ui.keymap, ui.screen) if each.when is None or each.when(view, selected)]
    return [each for each in applying if _is_allowed(view, each, selected)]


@lru_cache(maxsize=8)
def _offered(keymap: Keymap, screen: Screen) -> list[Command]:
    """Single keys come before a menu's items, unless someone needs care."""
    uses = _USES[screen]
    offered = [each for each in keymap.game.commands.values() if each.label and each.use in uses]
    return sorted(offered, key=lambda each: (each.use != "care" and " " in keymap.key(each.name), uses.index(each.use)))


def only_patient(view: Play, command: Command, selected: Character) -> Character | None:
    """If a healer's command does not apply to the selected one, and to just one other: that one."""
    if not any(arg.name == "by" for arg in command.args) or _is_allowed(view, command, selected):
        return None
    patients = [each for each in view.cast.at(selected.place) if _is_allowed(view, command, each)]
    patients = [each for each in patients if each.side != "foe"] or patients
    return patients[0] if len(patients) == 1 else None


def _is_allowed(view: Play, command: Command, selected: Character | None) -> bool:
    given: dict[str, object] = {}
    who = command.args[0].reads if command.needs_who else None
    if isinstance(who, Who):
        if selected is None or selected.status not in who.among:
            return False
        given["who"] = [selected] if who.many else selected
    try:
        command.check(view, given)
    except Refusal:
        return False
    return True
