"""A few sentences for one of the party who has died or retired."""

from collections import Counter
from itertools import dropwhile
from typing import NamedTuple

from aftermath.engine.state.character import Character
from aftermath.engine.state.events import DIED, JOINED, Beat, Event
from aftermath.engine.story.telling import death_by
from aftermath.engine.text import listed, sentence
from aftermath.engine.time.clock import day_of
from aftermath.reports import players
from aftermath.reports.narration import Narrator
from aftermath.reports.wording import counted, paragraph, times


class Tribute(NamedTuple):
    text: str
    opens_with_name: bool
    # For the GM alone: the game's own epitaph.
    footnote: str


def tribute(narrator: Narrator, character: Character) -> Tribute:
    """Who they were, how long they travelled, how it ended, who tried to save them, and who follows them."""
    life, view = _Life(narrator, character), narrator.view
    age, retirement = character.age_at(view.clock), "" if character.death else life.last("retirement")
    travels = life.travels(age)
    opening = [travels or ("" if age is None else f"aged {age}"), life.deeds()]
    ending = [life.dying(), life.would_be_saviours()] if character.death else [retirement or "retired"]
    return Tribute(
        paragraph([*opening, *ending, life.last("succession")]),
        bool(travels if any(opening) else retirement),
        "" if narrator.public else sentence(view.rules.display.epitaph(view, character)),
    )


class _Life:
    """What the narrator may know of it. Each sentence is empty if there is nothing to say."""

    def __init__(self, narrator: Narrator, character: Character) -> None:
        self.narrator, self.character, self.clock = narrator, character, narrator.view.clock
        self.name, self.events = narrator.name(character.id), _known(narrator, character.id)
        self.death = players.seen_death(narrator.table, character) if narrator.public else character.death
        self.last_fall = character.last_fall if character.death else None
        self.joined = next((day_of(each.minute) for each in self.events if each.kind == JOINED.kind), None)
        fights = narrator.fights
        # None are counted if it is not known who was in one of those in their time.
        are_known = self.events and all(each.present or each.minute < self.events[0].minute for each in fights)
        self.fights = [each for each in fights if are_known and character.id in each.present]
        # The one in which they died, or took the fall that they died of.
        self.fatal = next((each for each in fights[::-1] if self.death and self.last_fall in each.entries), None)

    def having(self, beat: Beat) -> list[Event]:
        return [each for each in self.events if self.narrator.beat(each) == beat]

    def last(self, beat: Beat) -> str:
        return next((self.narrator.clause(each).words for each in self.having(beat)[::-1]), "")

    def travels(self, age: int | None) -> str:
        retired = next((day_of(each.minute) for each in self.having("retirement")[::-1]), None)
        first, last = self.joined, self.death.day if self.death else retired
        if first is None or last is None or last < first:
            return ""
        who = self.name if age is None else f"{self.name}, aged {age},"
        # Their only fight is told with their death, if it was in that.
        fought = "" if self.fights in ([], [self.fatal]) else f" and was in {counted(len(self.fights), 'fight')}"
        if first == last:
            return f"{who} joined the company on {self.clock.date(first)}{fought}"
        return f"{who} travelled with the company for {counted(last - first + 1, 'day')}{fought}"

    def deeds(self) -> str:
        narrator, past, id = self.narrator, self.narrator.table.past, self.character.id
        falls = {each.entry: each for each in self.having("fall") if each.entry != self.last_fall}
        known = [each for each in falls.values() if not narrator.public or past.was_in_view(id, each.entry)]
        counts = Counter(narrator.clause(each).predicate() for each in known)
        deeds = [f"{words} {times(count)}" for words, count in counts.items()]
        if saved := [each.id for each in past.members() if not each.npc and each.id != id and self._saved(each.id)]:
            deeds.append(f"saved {listed(map(narrator.name, saved))}")
        return f"along the way, {self.name} {listed(deeds)}" if deeds else ""

    def _saved(self, other: int) -> bool:
        """From a fall that they lived through."""
        narrator, events = self.narrator, _known(self.narrator, other)
        falls = {each.entry for each in events if narrator.beat(each) == "fall"}
        falls -= {each.entry for each in events if each.kind == DIED.kind}
        rescues = [each.facts for each in events if each.entry in falls and narrator.beat(each) == "rescue"]
        return any(f.get("by") == self.character.id and not (narrator.public and "by_hidden" in f) for f in rescues)

    def dying(self) -> str:
        narrator, character = self.narrator, self.character
        cause, _ = narrator.cause(character.id, self.last_fall)
        cause = cause or ("" if narrator.public else death_by(character, self.last_fall))
        day = ""
        if self.death:
            day = " that same day" if self.death.day == self.joined else f" on {self.clock.date(self.death.day)}"
        endings = [narrator.happening(each).ending for each in self.events if each.entry == self.last_fall]
        how = "" if cause else next((f", {ending}" for ending in endings if ending), "")
        if fight := self.fatal:
            died_in_it = any(each.kind == DIED.kind and each.who == character.id for each in fight.events)
            which, comma = ("their only fight", ",") if self.fights == [fight] else ("a fight", "")
            foes = narrator.foes(fight)
            how = f", {'in' if died_in_it else 'after'} {which}" + (f"{comma} with {foes}" if foes else "")
        return f"died{day}{how}" + (f": {cause}" if cause else "")

    def would_be_saviours(self) -> str:
        """Whoever tended the harm that killed them, or failed them at any time since it began."""
        narrator = self.narrator
        since = dropwhile(lambda each: each.entry != self.last_fall, self.events)
        tries = [each for each in since if narrator.beat(each) in ("rescue", "failed-rescue")]
        names = players.helpers(narrator.view, tries, narrator.public)
        return f"{listed(names)} tried to save {self.name}" if names else ""


def _known(narrator: Narrator, who: int) -> list[Event]:
    chronicle = narrator.table.past.chronicles.of(who)
    events = [each for each in chronicle.events if each.entry not in chronicle.struck]
    return [each for each in events if not narrator.public or players.tell(narrator.view, each)]
