"""Who is listed down the left of a screen, and under which headings."""

from collections.abc import Sequence
from typing import NamedTuple

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import CAUSE_TOLD, NOTED
from aftermath.engine.text import listed
from aftermath.engine.turns import turn_order
from aftermath.past import Member
from aftermath.reports import overview
from aftermath.table import Table

OTHERS = "Others"


class Listing(NamedTuple):
    # A character's id, or a heading.
    rows: list[int | str]
    # The NPCs among them who are out of the fight, and need no answer.
    fallen: Sequence[int] = ()


def of_table(view: Play) -> Listing:
    """In a fight, each other place is one line, but for anyone there who needs the GM."""
    here, elsewhere = _by_place(view.cast.on_table)
    turns = view.campaign.turns
    rows: list[int | str] = [each.id for slot in turn_order.slots(here) for each in slot] if turns else _by_side(here)
    owing = {id for item in view.campaign.owed for id in item.concerns}
    for place, there in elsewhere.items():
        if view.campaign.fight:
            rows.append(f"At {place}: {listed((each.name for each in there), most=4)}")
            rows += [each.id for each in there if each.id in owing or (each.in_play and view.hold_on(each))]
        else:
            rows += [f"At {place}", *(each.id for each in there)]
    busy = owing | set(turns.up if turns else ())
    down = [each.id for each in here if each.npc and (not each.in_play or view.rules.is_down(each))]
    return Listing(rows, [id for id in down if id not in busy])


def of_downtime(view: Play) -> Listing:
    """The party first, whatever the initiative."""
    patients = sorted((each for each in view.cast.on_table if _is_a_patient(view, each)), key=lambda each: each.npc)
    here, elsewhere = _by_place(patients)
    rows = _by_side(here)
    for place, there in elsewhere.items():
        rows += [f"At {place}", *(each.id for each in there)]
    return Listing(rows)


def _is_a_patient(view: Play, character: Character) -> bool:
    """An NPC is one if they need something or have something coming; but in a fight, only once they are down."""
    if not character.npc:
        return True
    if not character.in_play:
        return False
    if view.campaign.fight:
        return view.rules.is_down(character) or view.hold_on(character) is not None
    is_due = any(timer.describe(view, character) for timer in character.timers)
    return bool(is_due or character.camp or character.place or overview.needs(view, character))


def _by_place(characters: list[Character]) -> tuple[list[Character], dict[str, list[Character]]]:
    places: dict[str, list[Character]] = {}
    for character in characters:
        places.setdefault(character.place, []).append(character)
    return places.pop("", []), places


def _by_side(characters: list[Character]) -> list[int | str]:
    """A heading stands between the party and the rest, unless initiative has mixed them."""
    rows: list[int | str] = [each.id for each in characters]
    sides = [each.npc for each in characters]
    party = sides.count(False)
    if 0 < party < len(rows) and sides == sorted(sides):
        rows.insert(party, OTHERS)
    return rows


# The Chronicle's pages that are not a character's.
WHOLE_LOG, MEMORIAL, ALL_SCARS, MINOR = -1, -2, -3, -4


class ChronicleList(NamedTuple):
    """The minor NPCs are folded away at its end."""

    folded: list[int]
    # Those on the table, and then the latest first.
    minor: list[int]

    def ids(self, cursor: int) -> list[int]:
        """It unfolds while the cursor is on the fold, or beyond it."""
        return self.folded if cursor != MINOR and cursor in self.folded else self.folded + self.minor


def of_chronicle(table: Table, members: dict[int, Member], on_table: list[int]) -> ChronicleList:
    """A minor NPC is one of a numbered group, or is dead with no alias, public cause, note or line about them."""
    present = set(on_table)
    party = [each.id for each in members.values() if not each.npc]
    npcs = [id for id in on_table if members[id].npc]
    npcs += [each.id for each in reversed(members.values()) if each.npc and each.id not in present]
    named = [id for id in npcs if not members[id].is_numbered]
    dead = [id for id in named if members[id].status == "dead"]
    noted = table.past.having((*NOTED, CAUSE_TOLD.kind), dead)
    noted |= {id for id in dead if table.view[id].alias}
    notable = dict.fromkeys(id for id in named if members[id].status != "dead" or id in noted)
    minor = [id for id in npcs if id not in notable]
    return ChronicleList([WHOLE_LOG, ALL_SCARS, MEMORIAL, *party, *notable, *([MINOR] if minor else [])], minor)
