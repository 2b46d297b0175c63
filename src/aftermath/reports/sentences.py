"""Clauses as sentences. They share one only if they are one story."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from aftermath.engine.state.events import DIED, Event, Fact, Happening
from aftermath.engine.text import listed
from aftermath.engine.time.clock import day_of
from aftermath.reports.wording import banded, number, times

_CLAUSES_IN_A_SENTENCE = 4


class Clause(NamedTuple):
    event: Event
    happening: Happening
    # Empty if the template names everyone itself.
    subject: str
    # What follows the subject, as in `took a scar ({scar})`.
    template: str
    facts: Mapping[str, Fact]
    # Its round or its day; how often; and its cause.
    when: str = ""
    often: str = ""
    cause: str = ""
    # It tells of several events, on more than one day.
    spans_days: bool = False

    @property
    def value(self) -> str:
        """What tells it from the next of its kind, if anything does."""
        return " ".join(str(fact) for name, fact in self.facts.items() if name not in ("who", "by", "it"))

    @property
    def is_of_a_wound(self) -> bool:
        return self.happening.recap.startswith("{it}")

    @property
    def care(self) -> tuple[int | None, Fact | None]:
        """The patient and the helper."""
        return self.event.who, self.event.facts.get("by")

    def by(self, helpers: str) -> "Clause":
        return self._replace(facts={**self.facts, "by": helpers})

    def predicate(self, of_many: bool = False) -> str:
        template, aside = self.template, f"({self.cause})" if self.cause else ""
        if aside and template.endswith(")"):
            # A second bracket would be hard to read, so the cause shares the template's.
            template, aside = template.removesuffix(")") + "; {cause})", ""
        deed = template.format_map({**self.facts, "cause": self.cause})
        words = " ".join(filter(None, (deed, self.when, self.often, aside)))
        # In a game from a file, the verb is one of the facts.
        return re.sub("^was ", "were ", words) if of_many else words

    @property
    def words(self) -> str:
        return f"{self.subject} {self.predicate()}".lstrip()


def sentences(clauses: list[Clause], when: str, foes: list[str]) -> list[str]:
    """Those of whom the same is said share one. A time is left out if it is the last one given, or else `when`."""
    runs: list[list[Clause]] = []
    for clause in clauses:
        if runs and len(runs[-1]) < _CLAUSES_IN_A_SENTENCE and _goes_on(runs[-1][-1], clause):
            runs[-1].append(clause)
        else:
            runs.append([clause])
    found: list[str] = []
    # That of the last sentence, if it told of one wound alone.
    last_entry = None
    for _, [run, *others] in groupby(runs, lambda run: [(each.predicate(), each.subject in foes) for each in run]):
        names = dict.fromkeys(each[0].subject for each in (run, *others))
        subject = banded([*names], foes)
        if run[0].is_of_a_wound and not others and last_entry == run[0].event.entry:
            subject = "the injury"
        elif len(names) > 1 and names.keys() == set(foes):
            subject = "both foes" if len(foes) == 2 else f"all {number(len(foes))} foes"
        elif len(names) > 1 and run[0].happening.leaves:
            subject += " each"
        predicates = []
        for clause in run:
            # Without its own time, a fall would seem to share that of what came of it.
            is_set_apart = clause.happening.beat == "fall" and any(each.when not in ("", when) for each in run)
            is_implied = clause.when == when and not is_set_apart
            predicates.append((clause._replace(when="") if is_implied else clause).predicate(len(names) > 1))
            when = clause.when or when
        found.append(f"{subject} {listed(predicates)}".lstrip())
        names_it = run[0].is_of_a_wound or run[0].happening.leaves or last_entry == run[0].event.entry
        last_entry = run[0].event.entry if names_it and not (others or "count" in run[0].facts) else None
    return found


def _goes_on(last: Clause, clause: Clause) -> bool:
    """A death is joined only to a fall of that day, and no harm to a rescue: it would read as what came of it."""
    story = last.subject, last.event.entry
    if not all(story) or story != (clause.subject, clause.event.entry):
        return False
    if clause.event.kind == DIED.kind:
        return last.happening.beat == "fall" and day_of(last.event.minute) == day_of(clause.event.minute)
    return last.is_of_a_wound or last.happening.beat != "rescue" or clause.happening.beat == "rescue"


def stories(clauses: list[Clause], when: Callable[[Clause, list[Clause]], str]) -> Iterator[Clause]:
    """Each whole, where it began or else at a death that joins its fall. One that is lived several times is counted."""
    entries: dict[object, list[Clause]] = {}
    sizes = Counter(each.event.entry for each in clauses)
    for clause in clauses:
        event = clause.event
        # Several of a kind that came together, and came to nothing more, are one story.
        is_one_of_several = clause.happening.several and (sizes[event.entry] == 1 or not event.entry)
        key: object = (event.who, event.kind, event.minute) if is_one_of_several else event.entry or clause.words
        if event.kind == DIED.kind:
            joins = key in entries and _goes_on(entries[key][-1], clause)
            entries[key, DIED] = entries.pop(key) if joins else []
            key = key, DIED
        story = entries.setdefault(key, [])
        if story and _says_it_again(story[-1], clause):
            story.pop()
        story.append(clause)
    alike: dict[tuple[str, ...], list[list[Clause]]] = {}
    for story in ([*_merged(entry)] for entry in entries.values()):
        alike.setdefault(tuple(each.words for each in story), []).append(story)
    for story, *again in alike.values():
        if again:
            yield from story[:-1]
            yield story[-1]._replace(often=times(len(again) + 1) + (" over" if story[1:] else ""))
        else:
            yield from (each if each.often else each._replace(when=when(each, story)) for each in story)


def _says_it_again(last: Clause, clause: Clause) -> bool:
    """What came of a fall at once tells of the fall too."""
    is_at_once = (last.event.minute, last.event.round) == (clause.event.minute, clause.event.round)
    return is_at_once and (last.happening.beat, clause.happening.beat) == ("fall", "upshot") and not last.cause


def _merged(clauses: list[Clause]) -> Iterator[Clause]:
    """Several of a kind are one clause, as are several who gave the same help. The same again is counted."""
    for _, [first, *rest] in groupby(clauses, lambda each: (each.event.who, each.subject, each.happening, each.cause)):
        values = [each.value for each in (first, *rest)]
        if rest and first.subject and first.happening.several and len(set(values)) > 1:
            which = listed(each if count == 1 else f"{each} {times(count)}" for each, count in Counter(values).items())
            in_turn = ", then ".join(value for value, _ in groupby(values))
            facts = {"count": number(len(values)), "which": which, "in_turn": in_turn}
            spans_days = day_of(first.event.minute) != day_of(rest[-1].event.minute)
            yield first._replace(template=first.happening.several, facts=facts, spans_days=spans_days)
        elif rest and first.happening.beat == "rescue":
            yield first.by(listed(str(each.facts["by"]) for each in (first, *rest)))
        else:
            for _, [one, *again] in groupby([first, *rest], lambda each: each.facts):
                yield one._replace(often=times(len(again) + 1)) if again else one
