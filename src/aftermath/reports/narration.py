"""A fight or a stretch of time as a paragraph. Each clause is a `Happening.recap`, so nothing is made up."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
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
from aftermath.reports.sentences import Clause, sentences, stories
from aftermath.reports.wording import banded, counted, number, paragraph, times
from aftermath.table import Table

# A blow to one who is at 0 already is no new fall.
_HIT_AGAIN = Happening("hit-again", public="{who} is hit again", recap="{who} was hit again")
_WAS_HURT = HURT._replace(recap="{who} was hurt", beat="detail")
# For an event that is too old to have these facts.
_UNNAMED: dict[str, Fact] = {"harm": "an injury", "wound": "injury"}


class Narrator:
    """For the players it has their names for everyone, and only public causes. It is given only public events then."""

    def __init__(self, table: Table, public: bool, events: list[Event]) -> None:
        self.table, self.view, self.public = table, table.view, public
        self.happenings = self.view.game.happenings
        self._combatants = Combatants(table)
        self._singled_out = {each.who for each in events if each.kind == CAUSE_TOLD.kind or self.beat(each) == "rescue"}
        self._explained: set[int | None] = set()
        self._credited: set[tuple[object, ...]] = set()

    def happening(self, event: Event) -> Happening:
        happening = _WAS_HURT if event.kind == HURT.kind else self.happenings[event.kind]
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
        entry = self.table.past.chronicles.of(event.who).entry(event.entry) if event.who else []
        return [each for each in entry if not (self.public and each.secret)]

    def clause(self, event: Event) -> Clause:
        happening, story = self.happening(event), self._story(event)
        template = happening.recap or happening.public or ""
        known = _UNNAMED | dict(story[0].facts if story else {}) | dict(event.facts)
        for each in story:
            if self.beat(each) == "correction":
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
        if passage.is_fight:
            told = [self._opening(passage), *self._sentences(passage, passage.events)]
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

    def _lines(self, events: list[Event]) -> list[str]:
        lines = []
        for words, alike in groupby(events, lambda event: str(event.facts["words"])):
            names = dict.fromkeys(self.name(event.who) for event in alike if event.who)
            says_whom = all(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words) for name in names)
            lines.append(words if says_whom else f"About {listed(names)}: {words}")
        return lines

    def _is_told(self, event: Event) -> bool:
        happening = self.happening(event)
        is_of_the_story = happening.public and (happening.chronicle or happening.recap) and happening.beat != "detail"
        return bool(is_of_the_story) and not (_is_a_line(event) or self.is_erased(event))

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
        heirs = {event.facts.get("by") for event in events if self.beat(event) == "succession"}
        told = [each for each in events if self._is_told(each) and (each.kind != JOINED.kind or each.who not in heirs)]
        clauses = self._care_once([self.clause(each) for each in told if not self.is_counted(each.who)])
        timed = stories([*self._with_causes(clauses)], _round_of if passage.is_fight else self._day_of)
        today = f"on {self.view.clock.date(day_of(passage.minute))}"
        return sentences([*timed, *self._toll(events, told)], today)

    def _day_of(self, clause: Clause, story: list[Clause]) -> str:
        is_dated = clause in (story[0], story[-1]) or clause.event.kind == DIED.kind
        day = self.view.clock.date(day_of(clause.event.minute))
        return f"on {day}" if is_dated and clause.event.kind != CAUSE_TOLD.kind else ""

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

    def _with_causes(self, clauses: Iterable[Clause]) -> Iterator[Clause]:
        """A cause is given once: with its story, or by itself if that lies before the recap."""
        for clause in clauses:
            event = clause.event
            is_new = event.entry not in self._explained
            cause, is_name = self.cause(event.who, event.entry) if event.who and is_new else ("", False)
            # A name belongs with the scar, and not with the fall.
            if cause and (clause.value or not is_name):
                self._explained.add(event.entry)
                yield clause if event.kind == CAUSE_TOLD.kind else clause._replace(cause=cause)
            elif event.kind != CAUSE_TOLD.kind:
                yield clause

    def _toll(self, events: list[Event], told: list[Event]) -> list[Clause]:
        """What became of the NPCs who are only counted, and who was hurt but has no story."""
        pool, named = self.view.rules.pool.label, {each.who for each in told if each.kind != JOINED.kind}
        losses = (each for each in events if each.kind == HURT.kind and each.facts.get("lost"))
        fates = {each.who: each for each in losses if each.facts["pool"] == pool and each.who not in named}
        for event in (each for each in told if self.is_counted(each.who)):
            if event.kind == SPARED.kind:
                fates.pop(event.who, None)
            elif event.kind == DIED.kind or self.beat(event) == "fall" or self.happening(event).leaves:
                fates[event.who] = event
        clauses = (self.clause(each)._replace(cause=self._blow(each)) for each in fates.values())
        return sorted(clauses, key=lambda each: (each.predicate(), each.event.who))

    def _blow(self, event: Event) -> str:
        """The cause of a mere hurt, if it was made public."""
        return "" if event.entry else str(event.facts.get("told", ""))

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


def _round_of(clause: Clause, _: list[Clause]) -> str:
    is_dated = clause.happening.beat == "fall" or clause.event.kind == DIED.kind
    return f"in round {clause.event.round}" if is_dated else ""
