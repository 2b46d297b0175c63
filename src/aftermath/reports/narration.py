"""A fight or a stretch of time as a paragraph. Each clause is a `Happening.recap`, so nothing is made up."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from aftermath.engine.state.events import (
    CAUSE_TOLD,
    DIED,
    FOUGHT_ON,
    HURT,
    JOINED,
    LEFT,
    SPARED,
    YIELDED,
    Event,
)
from aftermath.engine.text import listed, unnumbered
from aftermath.engine.time.clock import day_of
from aftermath.reports.fights import Fights
from aftermath.reports.passages import LINES, Passage
from aftermath.reports.sentences import Clause, sentences, stories
from aftermath.reports.wording import against, banded, counted, paragraph, times
from aftermath.table import Table


class Narrator(Fights):
    def __init__(self, table: Table, public: bool, events: Iterable[Event] = ()) -> None:
        super().__init__(table, public)
        self._singled_out = {each.who for each in events if each.kind == CAUSE_TOLD.kind or self.beat(each) == "rescue"}
        self._explained: set[tuple[int | None, str]] = set()
        self._credited: set[tuple[object, ...]] = set()
        # Of the last fight told.
        self._foes: list[str] = []

    def is_counted(self, who: int | None) -> bool:
        """One of a numbered group, unless someone saved them or the GM has told their cause."""
        if who is None or not self.view[who].npc or who in self._singled_out:
            return False
        return unnumbered(self.name(who))[1] is not None

    def clause(self, event: Event) -> Clause:
        happening = self.happening(event)
        template = happening.recap or happening.public or ""
        facts, (first, _, rest) = self.facts(event, template), template.partition(" ")
        if first in ("{who}", "{it}"):
            # A mere hurt has no story, so its cause is the blow's own.
            cause = "" if event.entry else self.told(event)
            return Clause(event, happening, first.format_map(facts), rest, facts, cause=cause)
        return Clause(event, happening, "", template[0].lower() + template[1:], facts)

    def paragraphs(self, passage: Passage) -> list[str]:
        """The GM's own lines stand apart: where they were told, or after the fight."""
        if passage.is_fight:
            self._foes = self.foes(passage)
            allies = self.allies(passage)
            events = [each for each in passage.events if not self._is_an_onlooker_leaving(each, [*self._foes, *allies])]
            told = [*self._opening(passage, banded(allies)), *self._sentences(passage, events)]
            return [paragraph(told), *self._lines([*filter(_is_a_line, passage.events)])]
        found: list[str] = []
        for are_lines, [*run] in groupby(passage.events, _is_a_line):
            if are_lines:
                found += self._lines(run)
            elif told := self._sentences(passage, run):
                if passage.is_aftermath and not found:
                    told[0] = f"afterwards, {told[0]}"
                if passage.until and run[-1] is passage.events[-1]:
                    told.append(f"in all, {counted(day_of(passage.until) - day_of(passage.minute), 'day')} passed")
                found.append(paragraph(told))
        return found

    def _is_an_onlooker_leaving(self, event: Event, fighters: list[str]) -> bool:
        return event.kind == LEFT.kind and self.view[event.who].npc and self.subject(event) not in fighters

    def _lines(self, events: list[Event]) -> list[str]:
        lines = []
        for words, alike in groupby(events, lambda event: str(event.facts["words"])):
            names = dict.fromkeys(self.subject(event) for event in alike if event.who)
            says_whom = all(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words) for name in names)
            lines.append(words if says_whom else f"About {listed(names)}: {words}")
        return lines

    def _is_told(self, event: Event) -> bool:
        happening = self.happening(event)
        is_of_the_story = happening.public and (happening.chronicle or happening.recap)
        return bool(is_of_the_story) and happening.beat != "detail" and not _is_a_line(event)

    def _sentences(self, passage: Passage, events: list[Event]) -> list[str]:
        heirs = {event.facts.get("by") for event in events if self.beat(event) == "succession"}
        mishaps = [] if passage.is_fight else self._mishaps(events)
        told = [each for each in events if self._is_told(each) or each in mishaps]
        told = [each for each in told if each.kind != JOINED.kind or each.who not in heirs]
        stances = {each.who: each for each in told if self.beat(each) == "stance"}
        told = [each for each in told if self.beat(each) != "stance" or each is stances[each.who]]
        clauses = self._care_once([self.clause(each) for each in told if not self.is_counted(each.who)])
        timed = stories([*self._with_causes([*clauses])], _round_of if passage.is_fight else self._day_of)
        timed = timed if passage.is_fight else map(self._with_ending, timed)
        today = f"on {self.view.clock.date(day_of(passage.minute))}"
        return sentences([*timed, *self._toll(events, told)], today, self._foes)

    def _mishaps(self, events: list[Event]) -> list[Event]:
        """Outside a fight, a mere hurt is told if it has a public cause that no story of theirs gives."""
        explained = {(each.who, self.told(each)) for each in events if each.entry}
        hurts = (each for each in events if each.kind == HURT.kind and each.facts.get("lost"))
        return [each for each in hurts if (cause := self.told(each)) and (each.who, cause) not in explained]

    def _day_of(self, clause: Clause, story: list[Clause]) -> str:
        is_dated = clause in (story[0], story[-1]) or clause.event.kind == DIED.kind
        if not is_dated or clause.event.kind == CAUSE_TOLD.kind:
            return ""
        day = self.view.clock.date(day_of(clause.event.minute))
        return f"from {day}" if clause.spans_days else f"on {day}"

    def _care_once(self, clauses: list[Clause]) -> Iterator[Clause]:
        """Each helper is named once in a story. The failures of one who also succeeded are only counted."""
        failures = Counter(each.care for each in clauses if each.happening.beat == "failed-rescue")
        successes = {each.care for each in clauses if each.happening.beat == "rescue"}
        for clause in clauses:
            beat, credit = clause.happening.beat, (clause.care, clause.event.entry, clause.event.kind)
            if credit in self._credited or (beat == "failed-rescue" and clause.care in successes):
                continue
            if beat in ("rescue", "failed-rescue"):
                self._credited.add(credit)
            count = failures.pop(clause.care, 0) if beat == "rescue" else 0
            yield clause.by(f"{clause.facts['by']} (who failed {times(count)})") if count else clause

    def _with_ending(self, clause: Clause) -> Clause:
        """A death whose own story does not explain it."""
        if clause.event.kind != DIED.kind or clause.cause:
            return clause
        ending, entry = self.ending(self.view[clause.event.who])
        return clause if entry == clause.event.entry else clause._replace(often=ending)

    def _with_causes(self, clauses: list[Clause]) -> Iterator[Clause]:
        """A cause is given once: with its blow, or else its story, or by itself if that lies before the recap."""
        fact = "told" if self.public else "cause"
        blows = {(each.event.entry, each.event.facts.get(fact)) for each in clauses}
        for clause in clauses:
            event = clause.event
            cause, is_name = self.cause_for(event)
            is_of_another = event.facts.get(fact) != cause and ((event.entry, cause) in blows or self._is_sequel(event))
            # A name belongs with the scar, and not with the fall.
            is_new = cause and (event.entry, cause) not in self._explained
            if clause.happening.beat == "mended":
                is_named_here = (event.entry, cause) in blows
                yield clause._replace(cause=cause if is_name and not is_named_here else "")
            elif is_new and (clause.value or clause.happening.ending if is_name else not is_of_another):
                self._explained.add((event.entry, cause))
                yield clause if event.kind == CAUSE_TOLD.kind else clause._replace(cause=cause)
            elif event.kind != CAUSE_TOLD.kind:
                yield clause

    def _is_sequel(self, event: Event) -> bool:
        """It is care or a consequence, to which the cause of the harm would seem to belong."""
        if event.kind in (DIED.kind, CAUSE_TOLD.kind) or self.beat(event) in ("fall", "upshot"):
            return False
        return event != next(filter(self.knows, self.story(event.who, event.entry)), event)

    def _toll(self, events: list[Event], told: list[Event]) -> list[Clause]:
        """What became of the NPCs who are only counted, and who was hurt but has no story."""
        pool, named = self.view.rules.pool.label, {each.who for each in told if each.kind != JOINED.kind}
        losses = (each for each in events if each.kind == HURT.kind and each.facts.get("lost"))
        fates = {each.who: each for each in losses if each.facts["pool"] == pool and each.who not in named}
        for event in (each for each in told if self.is_counted(each.who)):
            if event.kind in (SPARED.kind, FOUGHT_ON.kind):
                fates.pop(event.who, None)
            elif (
                event.kind in (DIED.kind, YIELDED.kind, LEFT.kind)
                or self.beat(event) == "fall"
                or self.happening(event).leaves
            ):
                fates[event.who] = event
        clauses = (self.clause(each)._replace(cause=self.told(each)) for each in fates.values())
        return sorted(clauses, key=lambda each: (each.predicate(), each.event.who))

    def _opening(self, fight: Passage, allies: str) -> list[str]:
        if fight.rounds is None:
            course = "is still fighting"
        elif fight.began:
            course = f"fought for {counted(fight.rounds, 'round')}"
        else:
            course = f"fought on until round {fight.rounds}"
        return [f"the company {course}{against(self._foes)}", allies and f"{allies} stood with the company"]


def _is_a_line(event: Event) -> bool:
    return event.kind in LINES


def _round_of(clause: Clause, _: list[Clause]) -> str:
    is_dated = clause.happening.beat in ("fall", "upshot")
    return f"in round {clause.event.round}" if is_dated else ""
