"""A character's scar history: each of their marks, with its date, its cause and who saved them."""

from itertools import dropwhile
from typing import NamedTuple

from aftermath.engine.state.character import Character
from aftermath.engine.text import listed, sentence
from aftermath.reports.knowledge import Knowledge
from aftermath.table import Table


class ScarLine(NamedTuple):
    what: str
    when: str
    cause: str
    saved_by: str

    @property
    def story(self) -> str:
        """All but `what`, in a line."""
        return " · ".join(filter(None, (self.when, self.cause, self.saved_by and f"saved by {self.saved_by}")))


def scars_of(table: Table, character: Character, public: bool) -> list[ScarLine]:
    """Oldest first. With `public`, only what the players may know."""
    known = Knowledge(table, public)
    lines = []
    for mark in sorted(character.scars, key=lambda each: (each.day or 0, each.entry or 0)):
        events = known.story(character.id, mark.entry)
        when = "" if mark.day is None else sentence(table.view.clock.date(mark.day))
        words, is_name = known.cause(events)
        what, cause = (words, "") if is_name else (mark.public if public else mark.what, words)
        if what and (mark.seen or words or not public):
            # Only the fallen are saved: the care of a wound may be the very thing that scarred.
            since_a_fall = dropwhile(lambda each: known.beat(each) != "fall", events)
            saved_by = listed(known.helpers(each for each in since_a_fall if known.beat(each) == "rescue"), most=3)
            lines.append(ScarLine(mark.told_as(what), when, cause, saved_by))
    return lines
