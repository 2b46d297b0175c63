"""A fight or a stretch of time as a paragraph. Each clause is a `Happening.recap`, so nothing is made up."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from string import Formatter

from aftermath.engine.state.events import (
    CAUSE_TOLD,
    DIED,
    FIGHT_BEGAN,
    FIGHT_ENDED,
    HURT,
    JOINED,
    SPARED,
    Beat,
    Event,
    Fact,
    Happening,
    cause_of,
    told_of,
)
from aftermath.engine.text import listed, unnumbered
from aftermath.engine.time.clock import day_of
from aftermath.reports import players
from aftermath.reports.fights import Combatants
from aftermath.reports.passages import LINES, Passage, passages
from aftermath.reports.sentences import Clause, merged, sentences, stories
from aftermath.reports.wording import banded, counted, number, paragraph, times
from aftermath.table import Table

# A blow to one who is at 0 already is no new fall.
_HIT_AGAIN = Happening("hit-again", public="{who} is hit again", recap="{who} was hit again")
# For an event that is too old to have these facts.
_UNNAMED: dict[str, Fact] = {"harm": "an injury", "wound": "injury"}


class Narrator:
    """For the players it has their names for everyone, and only public causes. It is given only public events then."""

    def __init__(self, table: Table, public: bool, events: list[Event]) -> None:
        self.table, self.view, self.public = table, table.view, public
        self.happenings = self.view.game.happenings
        self._combatants = Combatants(table)
        self._entries = {event.entry for event in events if self._is_told(event)}
        self._singled_out = {each.who for each in events if each.kind == CAUSE_TOLD.kind or self.beat(each) == "rescue"}
        self._explained: set[int | None] = set()
        self._credited: set[tuple[object, ...]] = set()

    def happening(self, event: Event) -> Happening:
        happening = self.happenings[event.kind]
        return _HIT_AGAIN if happening.beat == "fall" and "again" in event.facts else happening

    def beat(self, event: Event) -> Beat:
        return self.happening(event).beat

    @cached_property
    def fights(self) -> list[Passage]:
        """All of the campaign's, with only their falls and deaths."""
        kinds = [kind for kind, each in self.happenings.items() if each.beat == "fall"]
        dated = self.table.past.dated([FIGHT_BEGAN.kind, FIGHT_ENDED.kind, DIED.kind, *kinds])
        known = [each for each in dated if not self.public or players.tell(self.view, each.event)]
        return [each for each in passages(known, self.view) if each.is_fight]

    def foes(self, fight: Passage) -> str:
        """`Grell and the Wolf band of twelve`."""
        return self._side(self._combatants.foes(fight))

    def _side(self, ids: list[int]) -> str:
        return banded(map(self.name, ids), "the {name} band of {count}")

    def name(self, who: int | None) -> str:
        return str(self.view[who].known_as if self.public else self.view[who].name)

    def is_counted(self, who: int | None) -> bool:
        """One of a numbered group, unless someone saved them or the GM has told their cause."""
        if who is None or not self.view[who].npc or who in self._singled_out:
            return False
        return unnumbered(self.name(who))[1] is not None

    def cause(self, who: int, entry: int | None) -> tuple[str, bool]:
        """And whether it is only the name of the mark that it left."""
        events = self.table.past.chronicles.of(who).entry(entry)
        return told_of(events) if self.public else (cause_of(events), False)

    def _story(self, event: Event) -> list[Event]:
        """Its whole entry, with what lies outside the recap."""
        return self.table.past.chronicles.of(event.who).entry(event.entry) if event.who and event.entry else []

    def clause(self, event: Event) -> Clause:
        happening, story = self.happening(event), self._story(event)
        template = happening.recap or happening.public or ""
        known = _UNNAMED | dict(story[0].facts if story else {}) | dict(event.facts)
        for each in story:
            if self.beat(each) == "correction" and not (self.public and each.secret):
                known |= each.facts
        name = self.name(event.who) if event.who else ""
        facts = {key: known.get(key, "") for _, key, _, _ in Formatter().parse(template) if key}
        facts |= {"who": name, "it": f"{name}'s {known['wound']}", "by": players.doer(self.view, event, self.public)}
        first, _, rest = template.partition(" ")
        if event.facts.get("by") == event.who and event.who:
            facts |= {"who": "themselves"} if first == "{by}" else {"by": "their own hand"}
        if first in ("{who}", "{it}"):
            return Clause(event, happening, first.format_map(facts), rest, facts)
        return Clause(event, happening, "", template[0].lower() + template[1:], facts)

    def paragraphs(self, passage: Passage) -> list[str]:
        """The GM's own lines stand apart: where they were told, or after the fight."""
        found = []
        events = sorted(passage.events, key=_is_a_line) if passage.is_fight else passage.events
        runs = [(are_lines, [*run]) for are_lines, run in groupby(events, _is_a_line)]
        if passage.is_fight and (not runs or runs[0][0]):
            runs.insert(0, (False, []))
        last_run = next((run for are_lines, run in reversed(runs) if not are_lines), None)
        for are_lines, run in runs:
            if are_lines:
                found += self._lines(run)
            else:
                told = self._sentences(passage, run)
                if told and passage.is_aftermath and not found:
                    told[0] = f"afterwards, {told[0]}"
                if told and passage.until and run is last_run:
                    told.append(f"in all, {counted(day_of(passage.until) - day_of(passage.minute), 'day')} passed")
                found += filter(None, [paragraph(told + self._old_causes(run))])
        return found

    def _lines(self, events: list[Event]) -> list[str]:
        lines = []
        for words, alike in groupby(events, lambda event: str(event.facts["words"])):
            names = dict.fromkeys(self.name(event.who) for event in alike if event.who)
            says_whom = all(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words) for name in names)
            lines.append(words if says_whom else f"About {listed(names)}: {words}")
        return lines

    def _is_told(self, event: Event) -> bool:
        happening = self.happening(event)
        if not happening.public or happening.beat == "detail" or happening is CAUSE_TOLD:
            return False
        return happening.chronicle or bool(happening.recap)

    def is_erased(self, event: Event) -> bool:
        """It gave a mark that has been taken back as a mistake, or it followed from one."""
        story = self._story(event)
        harms = [each for each in story if self.happening(each).leaves]
        if not harms or event.kind == DIED.kind or story.index(event) < story.index(harms[0]):
            return False
        kind = self.happening(harms[0]).leaves
        borne = sum(mark.kind == kind and mark.entry == event.entry for mark in self.view[event.who].lasting_marks)
        # The oldest of the mended leave the sheet.
        return max(borne, sum(self.beat(each) == "mended" for each in story)) < len(harms)

    def _sentences(self, passage: Passage, events: list[Event]) -> list[str]:
        heirs = {event.facts.get("by") for event in passage.events if self.beat(event) == "succession"}
        told = [each for each in events if self._is_told(each) and not self.is_erased(each)]
        told = [each for each in told if each.kind != JOINED.kind or each.who not in heirs]
        story = self._care_once([self.clause(each) for each in told if not self.is_counted(each.who)])
        clauses = [*map(self._with_cause, story)]
        if not passage.is_fight:
            return [*sentences(self._by_date(clauses, day_of(passage.minute))), *self._toll(told)]
        named = {each.who for each in told if each.kind != JOINED.kind}
        hurt = [*dict.fromkeys(each.who for each in events if each.who not in named and self._is_a_hurt(each))]
        hurts = [f"{self._some(hurt)} {'was' if len(hurt) == 1 else 'were'} hurt"] if hurt else []
        return [self._opening(passage), *sentences(_by_round(clauses)), *self._toll(told), *hurts]

    def _is_a_hurt(self, event: Event) -> bool:
        is_a_loss = event.kind == HURT.kind and bool(event.facts.get("lost"))
        return is_a_loss and event.facts["pool"] == self.view.rules.pool.label

    def _care_once(self, clauses: list[Clause]) -> Iterator[Clause]:
        """Each helper is named once in a story, with their failures if they also succeeded."""
        failures = Counter(each.care for each in clauses if each.happening.beat == "failed-rescue")
        successes = {each.care for each in clauses if each.happening.beat == "rescue"}
        helped = {patient for patient, _ in successes}
        for clause in clauses:
            beat, credit = clause.happening.beat, (clause.care, clause.event.entry, clause.event.kind)
            if beat == "rescue":
                if credit not in self._credited:
                    self._credited.add(credit)
                    count = failures.pop(clause.care, 0)
                    yield clause.by(f"{clause.facts['by']} (with {_tries(count)})") if count else clause
            elif beat == "failed-rescue":
                is_routine = not clause.happening.chronicle and clause.event.who in helped
                if clause.care not in successes and not is_routine and (count := failures.pop(clause.care, 0)):
                    yield clause._replace(when=times(count)) if count > 1 else clause
            else:
                yield clause

    def _with_cause(self, clause: Clause) -> Clause:
        event = clause.event
        if not event.who or event.entry in self._explained:
            return clause
        cause, is_name = self.cause(event.who, event.entry)
        # A name belongs with the scar, and not with the fall.
        if not cause or (is_name and not clause.value):
            return clause
        self._explained.add(event.entry)
        return clause._replace(cause=cause)

    def _by_date(self, clauses: list[Clause], today: int) -> list[Clause]:
        """A story's first and last clause have their day, unless that was just given."""
        found: list[Clause] = []
        for story in stories(clauses):
            for clause in story:
                day = day_of(clause.event.minute)
                is_dated = clause in (story[0], story[-1]) or clause.event.kind == DIED.kind
                if is_dated and not (clause.when or story[-1].when) and (day != today or _is_echo(clause, found)):
                    clause, today = clause._replace(when=f"on {self.view.clock.date(day)}"), day
                found.append(clause)
        return found

    def _toll(self, events: list[Event]) -> list[str]:
        """What became of the NPCs who are only counted, in the game's own words."""
        fates: dict[int | None, Event] = {}
        for event in (each for each in events if self.is_counted(each.who)):
            if event.kind == SPARED.kind:
                fates.pop(event.who, None)
            elif event.kind == DIED.kind or self.beat(event) == "fall" or self.happening(event).leaves:
                fates[event.who] = event
        alike: dict[str, list[Clause]] = {}
        for clause in map(self.clause, sorted(fates.values(), key=lambda each: each.kind != DIED.kind)):
            alike.setdefault(clause.predicate(), []).append(clause)
        return [
            f"{self._some([each.event.who for each in same])} {same[0].predicate(len(same) > 1)}"
            for same in alike.values()
        ]

    def _some(self, ids: list[int | None]) -> str:
        return banded(map(self.name, ids), "{count} of the {name} band")

    def _old_causes(self, events: list[Event]) -> list[str]:
        """A cause that is told now, of something that happened before the recap begins."""
        found = []
        for event in events:
            if event.kind != CAUSE_TOLD.kind or event.entry in self._entries | self._explained or not event.who:
                continue
            self._explained.add(event.entry)
            shown = next((each for each in self._story(event) if not each.secret and self._is_told(each)), None)
            day = f" on {self.view.clock.date(day_of(shown.minute))}" if shown else ""
            found.append(f"what befell {self.name(event.who)}{day}: {event.facts['words']}")
        return found

    def _opening(self, fight: Passage) -> str:
        foes, allies = self.foes(fight), self._side(self._combatants.allies(fight))
        subject = ("a fight" if fight.began else "the fight") + (f" with {foes}" if foes else "")
        if fight.rounds is None:
            course = f"{'began' if fight.began else 'went on'}, and is not over"
        elif not fight.began:
            course = f"went on, and ended in round {fight.rounds}"
        else:
            course = f"lasted {number(fight.rounds)} rounds" if fight.rounds > 1 else "was over in one round"
        return f"{subject} {course}" + (f", with {allies} on the company's side" if allies else "")


def _is_a_line(event: Event) -> bool:
    return event.kind in LINES


def _tries(count: int) -> str:
    return f"{number(count)} failed {'try' if count == 1 else 'tries'}"


def _is_echo(clause: Clause, before: list[Clause]) -> bool:
    """The same was just said of someone else, with its date, so the two can share a sentence."""
    return any(each.when and each._replace(when="").predicate() == clause.predicate() for each in before[-1:])


def _by_round(clauses: list[Clause]) -> list[Clause]:
    """A fall or a death has its round, unless that was just given."""
    found: list[Clause] = []
    last_round = 0
    for clause in merged(clauses):
        is_dated = (clause.happening.beat == "fall" or clause.event.kind == DIED.kind) and not clause.when
        if is_dated and (clause.event.round != last_round or _is_echo(clause, found)):
            clause, last_round = clause._replace(when=f"in round {clause.event.round}"), clause.event.round
        found.append(clause)
    return found
