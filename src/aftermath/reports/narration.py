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
    Event,
    cause_of,
    public_cause_of,
)
from aftermath.engine.text import listed, sentence, unnumbered
from aftermath.engine.time.clock import day_of
from aftermath.reports import players
from aftermath.reports.passages import Passage, passages
from aftermath.reports.sentences import Clause, sentences
from aftermath.reports.wording import afterwards, counted, number, stopped
from aftermath.table import Table

# A blow to one who is at 0 already is no new fall.
_STILL_AT_0 = re.compile(r"\b0 → 0\b")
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
        beat = self.happenings[event.kind].beat
        return "another-blow" if beat == "fall" and _STILL_AT_0.search(event.text) else beat

    @cached_property
    def fights(self) -> list[Passage]:
        """All of the campaign's, with only their falls, rescues and deaths."""
        kinds = [kind for kind, each in self.happenings.items() if each.beat in ("fall", "rescue", "failed-rescue")]
        dated = self.table.past.dated([FIGHT_BEGAN.kind, FIGHT_ENDED.kind, DIED.kind, *kinds])
        events = [each.event for each in dated if not self.public or players.tell(self.view, each.event)]
        return [each for each in passages(events, self.view.campaign) if each.is_fight]

    def foes(self, fight: Passage) -> list[int]:
        """The NPCs seen in it, but for any who tended one of the party. An older campaign has no record of them."""
        if not fight.present:
            return []
        tending = [each for each in fight.events if self.beat(each) in ("rescue", "failed-rescue")]
        tending = [each for each in tending if "by_hidden" not in each.facts]
        friends = {each.facts.get("by") for each in tending if not self.view[each.who].npc}
        ids = {*fight.present, *(each.who for each in fight.events if each.who and each.kind == HURT.kind)}
        npcs = [self.view[id] for id in sorted(ids - friends) if 0 < id <= self.view.campaign.last_character]
        return [each.id for each in npcs if each.npc and not (self.public and each.unseen)]

    def roll_call(self, ids: list[int]) -> str:
        """`Grell and twelve Wolves`."""
        groups: dict[str, list[str]] = {}
        for name in map(self.name, ids):
            groups.setdefault(unnumbered(name)[0], []).append(name)
        named = [names[0] for names in groups.values() if len(names) == 1]
        return listed([*named, *(counted(len(names), stem) for stem, names in groups.items() if len(names) > 1)])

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
        template = happening.recap or happening.public or ""
        words = ("{who} was hit again" if self.beat(event) == "another-blow" else template).format_map(facts)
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
            elif told := self._sentences(passage, run):
                if passage.is_aftermath and not found:
                    told[0] = afterwards(told[0])
                found.append(" ".join(map(stopped, told + self._old_causes(run))))
            elif told := self._old_causes(run):
                found.append(" ".join(map(stopped, told)))
        return found

    def _lines(self, events: list[Event]) -> list[str]:
        lines = []
        for words, alike in groupby(events, lambda event: str(event.facts["words"])):
            names = dict.fromkeys(self.name(event.who) for event in alike if event.who)
            says_whom = all(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words) for name in names)
            lines.append(words if says_whom else f"About {listed(names)}: {words}")
        return lines

    def _is_told(self, event: Event) -> bool:
        happening = self.happenings[event.kind]
        if not happening.public or happening.beat == "detail":
            return False
        return happening.chronicle or bool(happening.recap)

    def _sentences(self, passage: Passage, events: list[Event]) -> list[str]:
        told = [event for event in events if self._is_told(event) and not self.is_counted(event.who)]
        heirs = {event.facts.get("by") for event in passage.events if self.beat(event) == "succession"}
        story = [each for each in told if each.kind != CAUSE_TOLD.kind]
        story = [each for each in story if each.kind != JOINED.kind or each.who not in heirs]
        named = {each.who for each in story if each.kind != JOINED.kind}
        found = [_opening(passage, self.roll_call(self.foes(passage)))] if passage.is_fight else []
        found += sentences(self._clauses(passage, story))
        if passage.is_fight:
            found += self._bloodied(events, named)
        return found + self._toll(events, named, passage.is_fight)

    def _bloodied(self, events: list[Event], named: set[int | None]) -> list[str]:
        """Those of the party who were hurt, and have no story beyond that."""
        hurt = dict.fromkeys(each.who for each in events if each.kind == HURT.kind and each.who not in named)
        names = [self.name(who) for who in hurt if not self.view[who].npc]
        return [f"{listed(names)} {'was' if len(names) == 1 else 'were'} hurt in the fight"] if names else []

    def _clauses(self, passage: Passage, events: list[Event]) -> list[Clause]:
        """A fall or a death has its round, and anything on a later day has its date, unless that was just given."""
        clauses = []
        last_when = ""
        for event in events:
            words, name = self.clause(event), "" if event.who is None else self.name(event.who)
            subject = name if words.startswith(f"{name} ") else ""
            values = [str(fact) for key, fact in players.allowed(self.view, event).items() if key not in ("who", "by")]
            clause = Clause(event, self.happenings[event.kind], subject, words.removeprefix(f"{subject} "))
            clause.value, when = " ".join(values), self._when(passage, event)
            if when and when != last_when:
                clause.when = last_when = when
            if event.who is not None and event.entry not in self._explained and (values or not self._is_named(event)):
                clause.cause = self.cause(event.who, event.entry)
                self._explained |= {event.entry} if clause.cause else set()
            clauses.append(clause)
        return clauses

    def _is_named(self, event: Event) -> bool:
        """The players were told the name of the harm, which belongs with the scar and not with the fall."""
        if not (self.public and event.who):
            return False
        entry = self.table.past.chronicles.of(event.who).entry(event.entry)
        told = [each for each in entry if each.kind == CAUSE_TOLD.kind and not each.secret]
        return bool(told and told[-1].facts.get("is_name"))

    def _when(self, passage: Passage, event: Event) -> str:
        if passage.is_fight:
            return f"in round {event.round}" if self.beat(event) == "fall" or event.kind == DIED.kind else ""
        day = day_of(event.minute)
        is_the_end = day == day_of(passage.minutes[1]) or event.kind == DIED.kind
        return f"on {self.view.clock.date(day)}" if is_the_end and day != day_of(passage.minute) else ""

    def _toll(self, events: list[Event], named: set[int | None], is_fight: bool) -> list[str]:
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
        found = []
        for event in events:
            if event.kind != CAUSE_TOLD.kind or event.entry in self._entries | self._explained or not event.who:
                continue
            self._explained.add(event.entry)
            seen = [each for each in self.table.past.chronicles.of(event.who).entry(event.entry) if not each.secret]
            shown = next((each for each in seen if self._is_told(each) and each.kind != CAUSE_TOLD.kind), None)
            day = f" on {self.view.clock.date(day_of(shown.minute))}" if shown else ""
            found.append(f"What befell {self.name(event.who)}{day}: {event.facts['words']}")
        return found


def _is_a_line(event: Event) -> bool:
    return event.kind in (TOLD.kind, TOLD_OF.kind)


def _opening(fight: Passage, foes: str) -> str:
    subject = ("A fight" if fight.began else "The fight") + (f" with {foes}" if foes else "")
    if fight.rounds is None:
        return f"{subject} {'began' if fight.began else 'went on'}, and is not over"
    if not fight.began:
        return f"{subject} went on, and ended in round {fight.rounds}"
    return f"{subject} lasted {number(fight.rounds)} rounds" if fight.rounds > 1 else f"{subject} was over in one round"
