"""Bringing in characters from a list, as an import does and as its step does when it is played again."""

from aftermath.engine.characters import joining, sheets
from aftermath.engine.characters.commands import add_npcs
from aftermath.engine.play import Play
from aftermath.engine.state.events import NOTE
from aftermath.engine.state.model import Model


class Listed(Model):
    """One row of a roster."""

    name: str
    # As they would be typed.
    fields: dict[str, str]
    # How many NPCs; 0 for a player character.
    npcs: int = 0
    # Steps of format 3 and before kept other columns here.
    note: str = ""


def enrol(play: Play, row: Listed) -> None:
    fields = sheets.read_fields(play, row.fields)
    if row.npcs:
        character, *_ = add_npcs(play, row.name, row.npcs, fields)
    else:
        character = joining.admit(play, row.name, fields)
    if row.note:
        play.log(NOTE, character, f"Note on {character.name}: {row.note}")
