"""Bringing a new character to the table."""

from aftermath.engine import limits
from aftermath.engine.camp import camps
from aftermath.engine.characters.sheets import missing_fields, require_free_name, set_common, sheet_fields
from aftermath.engine.declare.arguments import Given
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls import amounts
from aftermath.engine.state.cast import C
from aftermath.engine.state.events import JOINED
from aftermath.engine.text import listed
from aftermath.engine.triggers import JOINS


def admit(play: Play[C], name: str, fields: Given, npc: bool = False, followed: C | None = None) -> C:
    """Make a character from typed fields and put them in play. They camp like the one `followed`, or the party."""
    require_free_name(play, name)
    require_room(play)
    npc = fields["side"] != "party" if "side" in fields else npc
    if missing := [f"{field}=" for field in missing_fields(play.game, fields, npc)]:
        raise Refusal(f"{name} needs {listed(missing)}.", f"Add {'it' if len(missing) == 1 else 'them'} to the line.")
    with amounts.worked_out(play, fields) as plain:
        character = play.rules.create(sheet_fields(plain))
        play.campaign.last_character += 1
        character.id = play.campaign.last_character
        character.name = character.added_as = name
        character.side = "foe" if npc else "party"
        character.met = not npc
        play.cast.loaded[character.id] = character
        set_common(play, character, plain)
        _log_arrival(play, character)
    camps.follow(play, character, followed, but=fields)
    JOINS.comes(play, character)
    return character


def bring_back(play: Play[C], character: C) -> int:
    """From death or from out of play, with their timers as they left them. Gives the minutes that they were away."""
    character.status, character.on_table = "active", True
    away = play.clock.now - character.away_since
    for timer in character.timers:
        if timer.freezes:
            timer.due += away
    return away


def _log_arrival(play: Play[C], character: C) -> None:
    display = play.rules.display
    cells = zip(display.columns, display.cells(play, character), strict=True)
    text = f"{character.name} joins: " + ", ".join(f"{column} {cell.text}" for column, cell in cells)
    if character.npc:
        play.say(text, character)
    else:
        play.log(JOINED, character, text)


def require_room(play: Play, more: int = 1) -> None:
    if sum(character.in_play for character in play.cast.loaded.values()) + more > limits.IN_PLAY:
        raise Refusal(f"That is past the limit of {limits.IN_PLAY} characters in play.", "Remove some first.")
