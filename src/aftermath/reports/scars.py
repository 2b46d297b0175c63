"""A character's scar history: each lasting harm, with its date, its cause and who saved them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from aftermath.engine.declare.display import Harm
from aftermath.engine.own_tables.draws import DREW, DREW_OPENLY
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import CAUSE_TOLD, Event, cause_of, public_cause_of
from aftermath.engine.state.marks import Mark
from aftermath.engine.text import listed, sentence
from aftermath.engine.time.clock import day_of
from aftermath.reports import players
from aftermath.table import Table

# A table of the GM's own gives scars if its name says so. Any other may as well give loot.
_OF_SCARS = re.compile("scar(?!c|ab)|wound|injur|maim", re.IGNORECASE)


class ScarLine(NamedTuple):
    what: str
    when: str
    cause: str
    saved_by: str

    @property
    def story(self) -> str:
        """All but `what`, in a line."""
        return " · ".join(filter(None, (self.when, self.cause, self.saved_by and f"saved by {self.saved_by}")))

    @property
    def in_a_line(self) -> str:
        return f"{self.what} ({self.story})" if self.story else self.what


def harms_of(table: Table, character: Character) -> list[Harm]:
    """Oldest first."""
    chronicle = table.past.chronicles.of(character.id)
    logged = _drawn(chronicle.by_kind)
    harms = table.view.rules.display.harms(character, chronicle.by_kind)
    harms += [Harm(m.what, m.public, m.day, m.entry, m.name, m.cost) for m in character.marks_of(Mark)]
    harms += [harm for harm in logged if harm.entry not in chronicle.struck]
    return sorted(harms, key=lambda each: (each.day is not None, each.day or 0, each.entry or 0))


def came_in_view(table: Table, character: Character, harm: Harm) -> bool:
    """They did not take it while hidden or an NPC."""
    return not table.past.levels.out_of_view(
        character.id, harm.entry, lambda then: any(each.entry == harm.entry for each in harms_of(table, then))
    )


def scars_of(table: Table, character: Character, public: bool) -> list[ScarLine]:
    """Oldest first. With `public`, only what the players may know."""
    view = table.view
    chronicle = table.past.chronicles.of(character.id)
    lines = []
    for harm in harms_of(table, character):
        events = [event for event in chronicle.entry(harm.entry) if not (public and event.secret)]
        when = "" if harm.day is None else sentence(view.clock.date(harm.day))
        what, cause = _as_told(harm, events) if public else (harm.what, cause_of(events))
        if what and (not public or came_in_view(table, character, harm)):
            what += f", {harm.penalty}" if harm.penalty else ""
            lines.append(ScarLine(sentence(what), when, cause, _saviours(view, events, public)))
    return lines


def _as_told(harm: Harm, events: list[Event]) -> tuple[str, str]:
    """What the players call it, and its cause as they know it."""
    words = public_cause_of(events)
    told = [event for event in events if event.kind == CAUSE_TOLD.kind]
    if words and told[-1].facts.get("is_name"):
        return words, ""
    return harm.public, words


def _drawn(chronicle: Mapping[str, Sequence[Event]]) -> list[Harm]:
    harms = []
    for event in (*chronicle.get(DREW.kind, ()), *chronicle.get(DREW_OPENLY.kind, ())):
        if _OF_SCARS.search(str(event.facts["table"])):
            what = str(event.facts["result"])
            is_open = event.kind == DREW_OPENLY.kind and not event.secret
            harms.append(
                Harm(what, what if is_open else "", day_of(event.minute), event.entry, "" if is_open else what)
            )
    return harms


def _saviours(view: Play[Any], events: list[Event], public: bool) -> str:
    rescues = [each for each in events if view.game.happenings[each.kind].beat == "rescue" and each.facts.get("by")]
    others = [each for each in rescues if each.facts["by"] != each.who]
    names = [players.doer(view, each) if public else view[int(each.facts["by"])].name for each in others]
    return listed(dict.fromkeys(names), most=3)
