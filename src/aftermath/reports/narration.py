"""A fight or a day as a paragraph. Each clause is a `Happening.recap`, so nothing is said that did not happen."""

import re
from collections import Counter
from functools import cached_property
from itertools import groupby

from aftermath.engine.state.events import (
    CAUSE_TOLD,
    DIED,
    FIGHT_BEGAN,
    FIGHT_ENDED,
    HURT,
    JOINED,
    SPARED,
    TOLD,
    TOLD_OF,
    Beat,
    Event,
    Happening,
    cause_of,
    told_of,
)
from aftermath.engine.text import listed, unnumbered
from aftermath.engine.time.clock import day_of
from aftermath.reports import players
from aftermath.reports.passages import Passage, passages
from aftermath.reports.sentences import Clause, sentences
from aftermath.reports.wording import counted, number, paragraph
from aftermath.table import Table

# A blow to one who is at 0 already is no new fall.
_HIT_AGAIN = Happening("hit-again", public="{who} is hit again", recap="{who} was hit again")
_FATES = {"dead": ("died", "died"), "down": ("fell", "fell"), "hurt": ("was hurt", "were hurt")}


class Narrator:
    """For the players it has their names for everyone, and only public causes. It is given only public events then."""

    def __init__(self, table: Table, public: bool, events: list[Event]) -> None:
        self.table, self.view, self.public = table, table.view, public
        self.happenings = self.view.game.happenings
        self._entries = {event.entry for event in events if self._is_told(event)}
        self._singled_out = {each.who for each in events if each.kind == CAUSE_TOLD.kind or self.beat(each) == "rescue"}
        self._explained: set[int | None] = set()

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
        events = [each.event for each in dated if not self.public or players.tell(self.view, each.event)]
        return [each for each in passages(events, self.view) if each.is_fight]

    def foes(self, fight: Passage) -> str:
        """`Grell and twelve Wolves`. The GM also reads of any hidden foe who was hurt."""
        unseen = {each.who or 0 for each in fight.events if each.kind == HURT.kind and each.secret}
        ids = {*fight.foes, *(who for who in unseen if self.view[who].side == "foe")}
        groups: dict[str, list[str]] = {}
        for name in (self.name(id) for id in sorted(ids) if not (self.public and self.view[id].unseen)):
            groups.setdefault(unnumbered(name)[0], []).append(name)
        named = [names[0] for names in groups.values() if len(names) == 1]
        return listed([*named, *(counted(len(names), stem) for stem, names in groups.items() if len(names) > 1)])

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

    def clause(self, event: Event) -> Clause:
        happening = self.happening(event)
        facts = players.allowed(self.view, event, self.public)
        template = happening.recap or happening.public or ""
        first, _, rest = template.partition(" ")
        if first == "{who}":
            return Clause(event, happening, self.name(event.who), rest, facts)
        return Clause(event, happening, "", template[0].lower() + template[1:], facts)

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
            else:
                told = self._sentences(passage, run)
                if told and passage.is_aftermath and not found:
                    told[0] = f"afterwards, {told[0]}"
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

    def _sentences(self, passage: Passage, events: list[Event]) -> list[str]:
        heirs = {event.facts.get("by") for event in passage.events if self.beat(event) == "succession"}
        story = [event for event in events if self._is_told(event) and not self.is_counted(event.who)]
        story = [each for each in story if each.kind != JOINED.kind or each.who not in heirs]
        named = {each.who for each in story if each.kind != JOINED.kind}
        unnamed = [each for each in events if each.who and each.who not in named]
        found = sentences(self._clauses(passage, story))
        if passage.is_fight:
            found.insert(0, _opening(passage, self.foes(passage)))
            # Those of the party who were hurt, and have no story beyond that.
            hurt = dict.fromkeys(each.who for each in unnamed if each.kind == HURT.kind)
            if names := [self.name(who) for who in hurt if not self.view[who].npc]:
                found.append(f"{listed(names)} {'was' if len(names) == 1 else 'were'} hurt in the fight")
        return found + self._toll(unnamed, passage.is_fight)

    def _clauses(self, passage: Passage, events: list[Event]) -> list[Clause]:
        """A fall or a death has its round, and anything on a later day has its date, unless that was just given."""
        clauses = []
        last_when = ""
        for event in events:
            clause, when = self.clause(event), self._when(passage, event)
            if when and when != last_when:
                clause, last_when = clause._replace(when=when), when
            if event.who and event.entry not in self._explained:
                cause, is_name = self.cause(event.who, event.entry)
                # A name belongs with the scar, and not with the fall.
                if cause and (clause.value or not is_name):
                    clause = clause._replace(cause=cause)
                    self._explained.add(event.entry)
            clauses.append(clause)
        return clauses

    def _when(self, passage: Passage, event: Event) -> str:
        if passage.is_fight:
            return f"in round {event.round}" if self.beat(event) == "fall" or event.kind == DIED.kind else ""
        day = day_of(event.minute)
        is_the_end = day == day_of(passage.minutes[1]) or event.kind == DIED.kind
        return f"on {self.view.clock.date(day)}" if is_the_end and day != day_of(passage.minute) else ""

    def _toll(self, events: list[Event], is_fight: bool) -> list[str]:
        """What became of the NPCs who have no sentence of their own."""
        fates: dict[int | None, str] = {}
        for event in (each for each in events if self.view[each.who].npc):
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
                parts.append(f"{listed(names, most=6)} {of_one if len(theirs) == 1 else of_many}")
        return ["; ".join(parts)] if parts else []

    def _old_causes(self, events: list[Event]) -> list[str]:
        """A cause that is told now, of something that happened before the recap begins."""
        found = []
        for event in events:
            if event.kind != CAUSE_TOLD.kind or event.entry in self._entries | self._explained or not event.who:
                continue
            self._explained.add(event.entry)
            entry = self.table.past.chronicles.of(event.who).entry(event.entry)
            shown = next((each for each in entry if not each.secret and self._is_told(each)), None)
            day = f" on {self.view.clock.date(day_of(shown.minute))}" if shown else ""
            found.append(f"what befell {self.name(event.who)}{day}: {event.facts['words']}")
        return found


def _is_a_line(event: Event) -> bool:
    return event.kind in (TOLD.kind, TOLD_OF.kind)


def _opening(fight: Passage, foes: str) -> str:
    subject = ("a fight" if fight.began else "the fight") + (f" with {foes}" if foes else "")
    if fight.rounds is None:
        return f"{subject} {'began' if fight.began else 'went on'}, and is not over"
    if not fight.began:
        return f"{subject} went on, and ended in round {fight.rounds}"
    return f"{subject} lasted {number(fight.rounds)} rounds" if fight.rounds > 1 else f"{subject} was over in one round"
