"""What a fight needs of a stat block, above the prompt: the attacks of whoever is up, and a blow's target."""

from collections.abc import Sequence

from aftermath.engine.declare.pieces import Line
from aftermath.engine.state.character import Character
from aftermath.engine.turns import turn_order
from aftermath.reports import stat_block
from aftermath.tui.drawing.styled import Row, clipped, row_of, wrap
from aftermath.tui.state import ScreenState

_MOST_TARGETS = 3


def attacks(ui: ScreenState, width: int, most: int) -> list[Row]:
    """Of the NPC who is up. With no turns kept, that is the selected one."""
    if ui.screen != "table" or not ui.campaign.round or ui.shown or (ui.prompt and not ui.prompt.is_for_a_blow):
        return []
    up = turn_order.up(ui.view) if ui.campaign.turns else [ui.selected]
    npc = next((each for each in up if each and each.npc and each.in_play), None)
    return _rows(npc, stat_block.on_their_turn(ui.view, npc), width, most) if npc else []


def defences(ui: ScreenState, targets: Sequence[Character], width: int) -> list[Row]:
    """Those whose are alike are shown once."""
    alike: dict[tuple[Line, ...], Character] = {}
    for target in targets:
        alike.setdefault(tuple(stat_block.against_a_blow(ui.view, target)), target)
    most = 3 if len(alike) == 1 else 1
    return [row for lines, target in [*alike.items()][:_MOST_TARGETS] for row in _rows(target, lines, width, most)]


def _rows(character: Character, lines: Sequence[Line], width: int, most: int) -> list[Row]:
    if not lines:
        return []
    runs = [run for line in lines for run in (*row_of(line), (" · ", "dim"))][:-1]
    return clipped(wrap(((f"{character.name}: ", "accent"), *runs), width, 2), width, most)
