"""Events as sentences, in the order they happened. Clauses share a sentence only if they are one story."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from aftermath.engine.state.events import DIED, Event, Happening
from aftermath.engine.text import listed
from aftermath.reports.wording import number, times

_CLAUSES_IN_A_SENTENCE = 4


@dataclass
class Clause:
    event: Event
    happening: Happening
    # Empty if the words do not begin with their name.
    subject: str
    words: str
    # The one fact that tells it from the next of its kind, if there is one.
    value: str = ""
    # Its round or its day, and its cause.
    when: str = ""
    cause: str = ""

    @property
    def text(self) -> str:
        words = f"{self.words} {self.when}".strip()
        if not self.cause:
            return words
        return f"{words[:-1]}: {self.cause})" if words.endswith(")") else f"{words} ({self.cause})"


def sentences(clauses: list[Clause]) -> list[str]:
    runs: list[list[Clause]] = []
    for clause in _merged(clauses):
        if runs and len(runs[-1]) < _CLAUSES_IN_A_SENTENCE and _goes_on(runs[-1][-1], clause):
            runs[-1].append(clause)
        else:
            runs.append([clause])
    found: list[str] = []
    last: list[str] = []
    for (words, has_subject), alike in groupby(runs, lambda run: (_predicate(run), bool(run[0].subject))):
        names = [*dict.fromkeys(run[0].subject for run in alike)]
        if not has_subject:
            found.append(words)
        elif len(names) > 1:
            found.append(f"{listed(names)} {_of_many(words)}")
        else:
            then = "Then " if names == last and not found[-1].startswith("Then ") else ""
            found.append(f"{then}{names[0]} {words}")
        last = names
    return found


def _predicate(run: list[Clause]) -> str:
    return listed(clause.text for clause in run)


def _of_many(words: str) -> str:
    if words.startswith("was ") and " was " not in words:
        return f"were {words.removeprefix('was ')}"
    return f"each {words}" if "was " in words or " a " in words or " an " in words else words


def _goes_on(last: Clause, clause: Clause) -> bool:
    """Nothing is joined to a rescue, nor a death to anything but its fall: it would read as what came of it."""
    if not last.subject or last.subject != clause.subject or last.event.entry != clause.event.entry:
        return False
    if clause.event.kind == DIED.kind:
        return last.happening.beat == "fall"
    return last.happening.beat != "rescue" and clause.happening.beat != "fall"


def _merged(clauses: list[Clause]) -> Iterator[Clause]:
    """The same again is counted, and several of a kind are one clause."""
    for _, alike in groupby(clauses, lambda each: (each.event.who, each.event.kind, each.cause)):
        first, *rest = run = [*alike]
        if rest and first.subject and first.happening.several:
            values = Counter(each.value for each in run)
            which = listed(value if count == 1 else f"{value} {times(count)}" for value, count in values.items())
            in_turn = ", then ".join(value for value, _ in groupby(each.value for each in run))
            first.words = first.happening.several.format(count=number(len(run)), which=which, in_turn=in_turn)
            first.when = ""
            yield first
            continue
        for _, same in groupby(run, lambda each: each.words):
            first, *rest = same
            if rest:
                first.words, first.when = f"{first.words} {times(len(rest) + 1)}", ""
            yield first
