"""The list down the left of the Chronicle, with the minor NPCs folded away at its end."""

from typing import NamedTuple

from aftermath.engine.state.events import CAUSE_TOLD, NOTED
from aftermath.engine.text import unnumbered
from aftermath.past import Member
from aftermath.table import Table

# The Chronicle's pages that are not a character's.
WHOLE_LOG, MEMORIAL, ALL_SCARS, MINOR = -1, -2, -3, -4


class ChronicleList(NamedTuple):
    folded: list[int]
    # Those on the table, and then the latest first.
    minor: list[int]

    def ids(self, cursor: int) -> list[int]:
        """It unfolds while the cursor is on the fold, or beyond it."""
        return self.folded if cursor != MINOR and cursor in self.folded else self.folded + self.minor


def arrange(table: Table, members: dict[int, Member], on_table: list[int]) -> ChronicleList:
    """A minor NPC is one of a numbered group, or is dead with no alias, public cause, note or line about them."""
    present = set(on_table)
    party = [each.id for each in members.values() if not each.npc]
    npcs = [id for id in on_table if members[id].npc]
    npcs += [each.id for each in reversed(members.values()) if each.npc and each.id not in present]
    named = [id for id in npcs if unnumbered(members[id].name)[1] is None]
    dead = [id for id in named if members[id].status == "dead"]
    noted = table.past.having((*NOTED, CAUSE_TOLD.kind), dead)
    noted |= {id for id in dead if table.view[id].alias}
    notable = dict.fromkeys(id for id in named if members[id].status != "dead" or id in noted)
    minor = [id for id in npcs if id not in notable]
    return ChronicleList([WHOLE_LOG, ALL_SCARS, MEMORIAL, *party, *notable, *([MINOR] if minor else [])], minor)
