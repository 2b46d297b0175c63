"""The commands that the footer and the help offer at this moment."""

from aftermath.engine.declare.arguments import Command
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.tui.state import ScreenState

# The uses that are offered, in order: on the Table and on the downtime screen, outside rounds and in them.
# What is `needed` is care or combat that applies only in some states.
_TABLE = "onward turn fight blow wait cast healing combat care time downtime order"
_IN_A_FIGHT = "onward turn blow needed fight healing order combat care cast"
_IN_OTHER_ROUNDS = "onward turn blow needed healing combat care order fight cast"
_DOWNTIME = "onward wait care time downtime blow healing combat fight order cast"
_DOWNTIME_IN_ROUNDS = "onward healing needed care blow combat turn order fight cast"


def usable(ui: ScreenState) -> list[Command]:
    """Those with a label whose keys would get anywhere, the likeliest first."""
    return ui.memo(("usable", ui.screen, ui.cursor), lambda: _usable(ui))


def _usable(ui: ScreenState) -> list[Command]:
    view, selected = ui.view, ui.selected
    in_rounds = view.campaign.round > 0
    if ui.screen == "chronicle":
        order = "record"
    elif ui.screen == "downtime":
        order = _DOWNTIME_IN_ROUNDS if in_rounds else _DOWNTIME
    else:
        order = _IN_A_FIGHT if view.campaign.fight else _IN_OTHER_ROUNDS if in_rounds else _TABLE
    by_use: dict[str, list[Command]] = {use: [] for use in order.split()}
    for command in view.game.commands.values():
        if command.label and command.use in by_use and (command.when is None or command.when(view, selected)):
            # Pressed too soon, a key for care says what must come first.
            is_early = in_rounds and ui.screen == "downtime" and command.use == "care"
            is_needed = in_rounds and command.use in ("care", "combat") and (command.guard or command.when)
            if is_early or _is_allowed(view, command, selected):
                by_use["needed" if is_needed else command.use].append(command)
    return [command for commands in by_use.values() for command in commands]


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
        if command.guard:
            command.guard(view, given)
    except Refusal:
        return False
    return True
