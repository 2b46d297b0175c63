"""Importing a roster or a calendar from inside the app: which file, and then which side."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from aftermath.engine.declare.pieces import Section, line
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, plural
from aftermath.rosters.rows import BadRoster, Side
from aftermath.tui.notices import Popup
from aftermath.tui.prompts.questions import Choosing, PathPrompt
from aftermath.tui.state import ScreenState

if TYPE_CHECKING:
    from aftermath.rosters.importing import Import

_SIDES: dict[str, Side] = {"party": "party", "NPCs": "npcs", "templates": "templates"}
_MOST_ON_A_CARD = 500


def begin(ui: ScreenState, path: str = "") -> None:
    ui.prompt = PathPrompt(ui, "Roster or calendar to import", lambda file: _read(ui, file))
    if path:
        ui.prompt.set(path)
        ui.prompt.enter()


def _read(ui: ScreenState, path: Path) -> None:
    from aftermath.rosters import formats, kinds
    from aftermath.rosters.importing import LARGEST_PARTY, Import
    from aftermath.rosters.sides import Claim

    data = formats.content_of(path)
    if other := kinds.other_than_roster(ui.table, path, data):
        ui.perform(other.bring_in)
        return
    roster = Import(ui.view, path, data)
    with _mistakes_on_a_card(ui):
        if roster.mistakes:
            raise BadRoster(roster.source, roster.mistakes)
        # A long list of monsters may be a bestiary, which does not belong on the table.
        npcs = len(roster.claiming(Claim.NPC))
        if roster.undecided or npcs > LARGEST_PARTY:
            ui.prompt = _question(ui, roster, npcs)
        else:
            ui.perform(lambda: roster.apply(ui.table, None))


def _question(ui: ScreenState, roster: Import, npcs: int) -> Choosing:
    """It has no default, so that one Enter too many can't show monsters to the players."""
    browsing = ui.prompt
    undecided = len(roster.undecided)
    choices = {
        "party": f"{plural(undecided, 'row')} to the party. The players see their numbers.",
        "NPCs": f"{plural(undecided + npcs, 'row')} to the table, as NPCs.",
        "templates": f"{plural(undecided + npcs, 'row')} to the templates, to add later with {ui.keymap.key('npc')}.",
    }
    if undecided:
        hint = f"{roster.source} gives no side for {listed((sheet.name for sheet in roster.undecided), most=4)}."
    else:
        hint = f"{roster.source} lists {plural(npcs, 'NPC')}."
        del choices["party"]

    def done(word: str) -> None:
        # If it is refused, Enter reads the mended file again.
        ui.prompt = browsing
        with _mistakes_on_a_card(ui):
            ui.perform(lambda: roster.apply(ui.table, _SIDES[word]))
        ui.prompt = None

    return Choosing(ui, "Import as", hint, choices, done)


@contextmanager
def _mistakes_on_a_card(ui: ScreenState) -> Iterator[None]:
    try:
        yield
    except BadRoster as bad:
        if len(bad.mistakes) == 1:
            raise
        lines = [line(mistake) for mistake in bad.mistakes[:_MOST_ON_A_CARD]]
        if len(bad.mistakes) > _MOST_ON_A_CARD:
            lines.append(line("To list them all, run aftermath import in a terminal.", "dim"))
        ui.popup = Popup("Mistakes", [Section("", lines)])
        raise Refusal(bad.summary) from None
