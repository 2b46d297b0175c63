"""A few sentences for one of the party who has died or retired."""

from collections import Counter
from itertools import dropwhile, takewhile

from aftermath.engine.state.character import Character
from aftermath.engine.state.events import DIED, JOINED, Beat, Event, ids_in
from aftermath.engine.story.telling import death_by
from aftermath.engine.text import listed
from aftermath.engine.time.clock import day_of
from aftermath.reports.narration import Narrator
from aftermath.reports.wording import against, counted, paragraph, times


def tribute(narrator: Narrator, character: Character) -> str:
    """Who they were, how long they travelled, how it ended, who tried to save them, and who follows them."""
    life, age = _Life(narrator, character), character.age_at(narrator.view.clock)
    opening = life.travels(age) or ("" if age is None else f"aged {age}")
    ending = [life.dying(), life.would_be_saviours()] if character.death else [life.last("retirement") or "retired"]
    return paragraph([opening, life.deeds(), *ending, life.last("succession")])


class _Life:
    """What the narrator may know of it. Each sentence is empty if there is nothing to say."""

    def __init__(self, narrator: Narrator, character: Character) -> None:
        self.narrator, self.character, self.clock = narrator, character, narrator.view.clock
        self.name, self.events = narrator.name(character.id), narrator.life(character.id)
        self.death = narrator.death(character)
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
        last = self.fatal.entries if self.fatal else {self.last_fall}
        falls = {each.entry: each for each in self.having("fall")}
        earlier = [each for each in falls.values() if each.entry not in last]
        known = [each for each in earlier if not narrator.public or past.was_in_view(id, each.entry)]
        counts = Counter(narrator.clause(each).predicate() for each in known)
        deeds = [f"{words} {times(count)}" for words, count in counts.items()]
        if saved := [each.id for each in narrator.party if self._saved(each.id)]:
            deeds.append(f"saved {listed(map(narrator.name, saved))}")
        when = "before their last fall" if last & falls.keys() else "along the way"
        return f"{when}, {self.name} {listed(deeds)}" if deeds else ""

    def _saved(self, other: int) -> bool:
        """From a fall that they lived through."""
        narrator, events = self.narrator, self.narrator.life(other)
        falls = {each.entry for each in events if narrator.beat(each) == "fall"}
        falls -= {each.entry for each in events if each.kind == DIED.kind}
        return self.name in narrator.helpers(e for e in events if e.entry in falls and narrator.beat(e) == "rescue")

    def dying(self) -> str:
        """A cause that was given before they died is the fall's, since something else may have killed them."""
        narrator, character = self.narrator, self.character
        story = narrator.story(character.id, self.last_fall)
        cause = narrator.cause(story)[0] or ("" if narrator.public else death_by(character, self.last_fall))
        alive = [*takewhile(lambda each: each.kind != DIED.kind, story)]
        blows = [each for each in alive if narrator.happening(each).recap.startswith("{who} ")]
        died = f"died{self._day()}" + (f" ({cause})" if cause else "")
        if cause and blows and narrator.cause(alive)[0] == cause:
            blow = next((each for each in blows if each.facts.get("told") == cause), blows[0])
            died = f"{narrator.clause(blow)._replace(cause=cause).predicate()}, and died{self._day()}"
        if fight := self.fatal:
            deaths = [each for each in fight.events if each.kind == DIED.kind and each.who == character.id]
            foes = narrator.foes(fight, among=ids_in(deaths[-1], "present") if deaths else ())
            which = "their only fight," if self.fights == [fight] else "a fight"
            ending, entry = narrator.ending(character)
            died += f" {ending}" if ending and entry == self.last_fall else ""
            return f"{died}, {'in' if deaths else 'after'} {which}{against(foes)}".rstrip(",")
        return ", ".join(filter(None, (died, "" if cause else narrator.ending(character)[0])))

    def _day(self) -> str:
        if self.death is None:
            return ""
        return " that same day" if self.death.day == self.joined else f" on {self.clock.date(self.death.day)}"

    def would_be_saviours(self) -> str:
        """Whoever failed them since the harm that killed them, or tended it on their last day."""
        narrator = self.narrator
        since = dropwhile(lambda each: each.entry != self.last_fall, self.events)
        tries = [each for each in since if narrator.beat(each) in ("rescue", "failed-rescue")]
        last_day = self.death and self.death.day
        tries = [each for each in tries if narrator.beat(each) != "rescue" or day_of(each.minute) == last_day]
        names = narrator.helpers(tries)
        return f"{listed(names)} tried to save {self.name}" if names else ""
