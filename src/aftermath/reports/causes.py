"""The causes that the GM could make public."""

from typing import NamedTuple

from aftermath.engine.state.events import CAUSE_TOLD, DIED, cause_of, public_cause_of
from aftermath.engine.story.telling import death_by
from aftermath.engine.text import sentence, unnumbered
from aftermath.engine.time.clock import day_of
from aftermath.reports.knowledge import Knowledge
from aftermath.reports.narration import Narrator
from aftermath.table import Table


class Cause(NamedTuple):
    entry: int
    name: str
    when: str
    what: str
    # As the GM has it, and as the players do.
    text: str
    told: str


def causes(table: Table) -> list[Cause]:
    """Latest first: each fall, death or harm that the players saw, but for those of a numbered group of NPCs."""
    view, narrator, players = table.view, Narrator(table, public=False), Knowledge(table)
    found = []
    for member in table.past.members():
        if (member.npc and unnumbered(member.name)[1] is not None) or view[member.id].unseen:
            continue
        chronicle = table.past.chronicles.of(member.id)
        names = {mark.entry: mark.untold for mark in view[member.id].lasting_marks}
        for entry in chronicle.by_entry:
            events = chronicle.entry(entry)
            seen = [each for each in events if players.knows(each) and each.kind != CAUSE_TOLD.kind]
            text = cause_of(events) or death_by(view[member.id], entry) or names.get(entry, "")
            is_harm = any(each.beat == "fall" or each.ending or each is DIED for each in map(players.happening, seen))
            if entry is None or not events or not (text or is_harm or entry in names):
                continue
            if not seen and (member.npc or (events[0].secret and entry not in names)):
                continue
            first = (seen or events)[0]
            what = sentence(narrator.clause(first).words) if seen else first.text
            if any(each.kind == DIED.kind for each in seen[1:]):
                what += ", and died"
            when = sentence(view.clock.date(day_of(first.minute)))
            found.append(Cause(entry, member.name, when, what, text, public_cause_of(events)))
    return sorted(found, reverse=True)
