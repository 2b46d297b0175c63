"""Events as sentences, in the order they happened. Clauses share a sentence only if they are one story."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from aftermath.engine.state.events import DIED, Event, Fact, Happening
from aftermath.engine.text import listed
from aftermath.reports.wording import number, times

_CLAUSES_IN_A_SENTENCE = 4


class Clause(NamedTuple):
    event: Event
    happening: Happening
    # Empty if the template names everyone itself.
    subject: str
    # What follows the subject, as in `took a scar ({scar})`.
    template: str
    facts: Mapping[str, Fact]
    # Its round, its day or how often; and its cause.
    when: str = ""
    cause: str = ""

    @property
    def value(self) -> str:
        """What tells it from the next of its kind, if anything does."""
        return " ".join(str(fact) for name, fact in self.facts.items() if name not in ("who", "by"))

    def predicate(self, of_many: bool = False) -> str:
        main, _, aside = self.template.removesuffix(")").partition(" (")
        verb, *rest = main.split()
        words = " ".join(["were" if of_many and verb == "was" else verb, *rest]).format_map(self.facts)
        aside = ": ".join(filter(None, (aside.format_map(self.facts), self.cause)))
        return " ".join(filter(None, (words, self.when, aside and f"({aside})")))

    @property
    def words(self) -> str:
        return f"{self.subject} {self.predicate()}".lstrip()


def sentences(clauses: list[Clause]) -> list[str]:
    """Each is yet to be given its capital and its full stop. Those of whom the same is said share one."""
    runs: list[list[Clause]] = []
    for clause in _merged(clauses):
        if runs and len(runs[-1]) < _CLAUSES_IN_A_SENTENCE and _goes_on(runs[-1][-1], clause):
            runs[-1].append(clause)
        else:
            runs.append([clause])
    found = []
    last, then = [""], False
    for _, [run, *others] in groupby(runs, lambda run: [each.predicate() for each in run]):
        names = [*dict.fromkeys(each[0].subject for each in (run, *others))]
        then = names == last and len(names) == 1 and bool(run[0].subject) and not then
        of_many = len(names) > 1
        one_each = of_many and any({"a", "an"} & {*clause.template.split()} for clause in run)
        predicate = listed(clause.predicate(of_many) for clause in run)
        words = ("then" if then else "", listed(names), "each" if one_each else "", predicate)
        found.append(" ".join(filter(None, words)))
        last = names
    return found


def _goes_on(last: Clause, clause: Clause) -> bool:
    """Nothing is joined to a rescue, nor a death to anything but its fall: it would read as what came of it."""
    if not last.subject or last.subject != clause.subject or last.event.entry != clause.event.entry:
        return False
    if clause.event.kind == DIED.kind:
        return last.happening.beat == "fall"
    return last.happening.beat != "rescue" and clause.happening.beat != "fall"


def _merged(clauses: list[Clause]) -> Iterator[Clause]:
    """The same again is counted, and several of a kind are one clause."""
    for _, [first, *rest] in groupby(clauses, lambda each: (each.event.who, each.happening, each.cause)):
        if rest and first.subject and first.happening.several:
            values = [each.value for each in (first, *rest)]
            which = listed(each if count == 1 else f"{each} {times(count)}" for each, count in Counter(values).items())
            in_turn = ", then ".join(value for value, _ in groupby(values))
            facts = {"count": number(len(values)), "which": which, "in_turn": in_turn}
            yield first._replace(template=first.happening.several, facts=facts, when="")
        else:
            for _, [one, *again] in groupby([first, *rest], lambda each: each.facts):
                yield one._replace(when=times(len(again) + 1)) if again else one
