"""A fight or a day as a paragraph. Each clause is a `Happening.recap`, so nothing is said that did not happen."""

import math
from collections import Counter
from itertools import groupby

from aftermath.engine.procedures.damage import HURT
from aftermath.engine.state.clock import day_of
from aftermath.engine.state.events import (
    CAUSE_TOLD,
    DIED,
    JOINED,
    SPARED,
    TOLD,
    TOLD_OF,
    Event,
    cause_of,
    public_cause_of,
)
from aftermath.engine.text import listed, sentence, unnumbered
from aftermath.reports import players
from aftermath.reports.passages import Passage
from aftermath.reports.wording import counted, number, stopped, times
from aftermath.table import Table

_CLAUSES_IN_A_SENTENCE = 4
_FATES = {"dead": ("died", "died"), "down": ("fell", "fell"), "hurt": ("was hurt", "were hurt")}


class Narrator:
    """For the players it has their names for everyone, and only public causes. It is given only public events then."""

    def __init__(self, table: Table, public: bool, events: list[Event]) -> None:
        self.table, self.view, self.public = table, table.view, public
        self.happenings = self.view.game.happenings
        self._entries = {event.entry for event in events if event.kind != CAUSE_TOLD.kind and self._is_told(event)}
        self._singled_out = {each.who for each in events if each.kind == CAUSE_TOLD.kind or self.beat(each) == "rescue"}
        self._explained: set[int | None] = set()

    def beat(self, event: Event) -> str:
        return self.happenings[event.kind].beat

    def name(self, who: int | None) -> str:
        return str(self.view[who].known_as if self.public else self.view[who].name)

    def doer(self, event: Event) -> str:
        if self.public or not event.facts.get("by"):
            return players.doer(self.view, event)
        return self.name(int(event.facts["by"]))

    def is_counted(self, who: int | None) -> bool:
        """One of a numbered group, unless someone saved them or the GM has told their cause."""
        if who is None or not self.view[who].npc or who in self._singled_out:
            return False
        return unnumbered(self.name(who))[1] is not None

    def cause(self, who: int, entry: int | None) -> str:
        events = self.table.past.chronicles.of(who).entry(entry)
        return public_cause_of(events) if self.public else cause_of(events)

    def clause(self, event: Event) -> str:
        happening = self.happenings[event.kind]
        facts = players.allowed(self.view, event) | {"by": self.doer(event)}
        if event.who is not None:
            facts["who"] = self.name(event.who)
        words = (happening.recap or happening.public or "").format_map(facts)
        return sentence(words) if words.startswith("someone ") else words

    def paragraphs(self, passage: Passage) -> list[str]:
        """The GM's own lines stand apart: where they were told, or after the fight."""
        found = []
        events = sorted(passage.events, key=_is_a_line) if passage.is_fight else passage.events
        runs = [(are_lines, [*run]) for are_lines, run in groupby(events, _is_a_line)]
        if passage.is_fight and (not runs or runs[0][0]):
            runs.insert(0, (False, []))
        for are_lines, run in runs:
            if are_lines:
                found += self._lines(run)
            elif sentences := self._sentences(passage, run):
                found.append(" ".join(map(stopped, sentences)))
        return found

    def _lines(self, events: list[Event]) -> list[str]:
        lines = []
        for words, alike in groupby(events, lambda event: str(event.facts["words"])):
            names = listed(dict.fromkeys(self.name(event.who) for event in alike if event.who))
            lines.append(f"{names}: {words}" if names else words)
        return lines

    def _is_told(self, event: Event) -> bool:
        happening = self.happenings[event.kind]
        if not happening.public or happening.beat == "detail":
            return False
        return happening.chronicle or bool(happening.recap)

    def _sentences(self, passage: Passage, events: list[Event]) -> list[str]:
        told = [event for event in events if self._is_told(event) and not self.is_counted(event.who)]
        heirs = {event.facts.get("by") for event in passage.events if self.beat(event) == "succession"}
        joined = [self.name(each.who) for each in told if each.kind == JOINED.kind and each.who not in heirs]
        by_whom: dict[int | None, list[Event]] = {}
        for event in told:
            if event.kind not in (JOINED.kind, CAUSE_TOLD.kind):
                by_whom.setdefault(event.who, []).append(event)
        sentences = [_opening(passage)] if passage.is_fight else []
        sentences += [f"{listed(joined)} joined the company"] if joined else []
        fighting = passage.events[: passage.fought] if passage.is_fight else []
        if passage.is_fight:
            sentences += self._bloodied(fighting, by_whom)
        for who, theirs in by_whom.items():
            sentences += self._of_one(who, theirs, fighting)
        return sentences + self._toll(events, by_whom, passage.is_fight) + self._old_causes(told)

    def _bloodied(self, events: list[Event], named: dict[int | None, list[Event]]) -> list[str]:
        """Those of the party who were hurt, and have no story beyond that."""
        hurt = dict.fromkeys(each.who for each in events if each.kind == HURT.kind and each.who not in named)
        names = [self.name(who) for who in hurt if not self.view[who].npc]
        return [f"{listed(names)} {'was' if len(names) == 1 else 'were'} hurt"] if names else []

    def _of_one(self, who: int | None, events: list[Event], fighting: list[Event]) -> list[str]:
        """Clauses that begin with their name share it: `Oda collapsed, was stabilized by Tam and took a scar`."""
        subject = "" if who is None else f"{self.name(who)} "
        clauses: list[str] = []
        for words, run in groupby(events, self.clause):
            first, *again = run
            if again:
                words += f" {times(len(again) + 1)}"
            elif (self.beat(first) == "fall" or first.kind == DIED.kind) and first in fighting:
                earlier = [each for each in events[: events.index(first)] if self.beat(each) == "fall"]
                words += "" if earlier and earlier[-1].round == first.round else f" in round {first.round}"
            if who is not None and first.entry not in self._explained and (cause := self.cause(who, first.entry)):
                self._explained.add(first.entry)
                words += f" ({cause})"
            clauses.append(words)
        sentences = []
        for shares, alike in groupby(clauses, lambda words: bool(subject) and words.startswith(subject)):
            rest = [words.removeprefix(subject) if shares else words for words in alike]
            if not shares:
                sentences += rest
                continue
            each = math.ceil(len(rest) / math.ceil(len(rest) / _CLAUSES_IN_A_SENTENCE))
            for start in range(0, len(rest), each):
                sentences.append(("Then " if start else "") + subject + listed(rest[start : start + each]))
        return sentences

    def _toll(self, events: list[Event], named: dict[int | None, list[Event]], is_fight: bool) -> list[str]:
        """What became of the NPCs who have no sentence of their own."""
        fates: dict[int, str] = {}
        for event in events:
            if event.who is None or event.who in named or not self.view[event.who].npc:
                continue
            if event.kind == DIED.kind:
                fates[event.who] = "dead"
            elif self.beat(event) == "fall" or event.kind == SPARED.kind:
                fates[event.who] = "down"
            elif event.kind == HURT.kind and is_fight:
                fates.setdefault(event.who, "hurt")
        parts: list[str] = []
        for fate, (of_one, of_many) in _FATES.items():
            theirs = [who for who in fates if fates[who] == fate]
            groups = Counter(unnumbered(self.name(who))[0] for who in theirs if self.is_counted(who))
            names = [counted(count, name) for name, count in groups.items()]
            names += [self.name(who) for who in theirs if not self.is_counted(who)]
            if names:
                words = f"{listed(names, most=6)} {of_one if len(theirs) == 1 else of_many}"
                parts.append(sentence(words) if groups and not parts else words)
        return ["; ".join(parts)] if parts else []

    def _old_causes(self, events: list[Event]) -> list[str]:
        """A cause that is told now, of something that happened before the recap begins."""
        sentences = []
        for event in events:
            if event.kind != CAUSE_TOLD.kind or event.entry in self._entries | self._explained or not event.who:
                continue
            self._explained.add(event.entry)
            seen = [each for each in self.table.past.chronicles.of(event.who).entry(event.entry) if not each.secret]
            shown = next((each for each in seen if self._is_told(each)), event)
            day = self.view.clock.date(day_of(shown.minute))
            sentences.append(f"What befell {self.name(event.who)} on {day}: {event.facts['words']}")
        return sentences


def _is_a_line(event: Event) -> bool:
    return event.kind in (TOLD.kind, TOLD_OF.kind)


def _opening(fight: Passage) -> str:
    if fight.rounds is None:
        return "A fight began, and is not over" if fight.began else "The fight went on, and is not over"
    if not fight.began:
        return f"The fight went on, and ended in round {fight.rounds}"
    return f"A fight of {number(fight.rounds)} rounds" if fight.rounds > 1 else "A fight, over in one round"
