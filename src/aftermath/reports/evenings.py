"""The events that a recap tells: those of the whole campaign, or of its last evening."""

from collections.abc import Iterator

from aftermath.engine.state.events import AFTERWORDS, CAUSE_TOLD, EVENING_ENDED, TIME_PASSED, TOLD, TOLD_OF
from aftermath.past import EVENING_GAP_SECONDS, Dated
from aftermath.reports.knowledge import Knowledge
from aftermath.table import Table


def whole(table: Table, public: bool) -> list[Dated]:
    kinds = [kind for kind, each in table.game.happenings.items() if each.chronicle or each.public]
    return [*_known(table, public, table.past.dated(kinds))]


def last(table: Table, public: bool) -> tuple[int, list[Dated]]:
    """The minute at which it began, and its events. For the players, no secret moves its beginning."""
    newest = max((step.evening for step in table.past.steps(1)), default=0)
    back = 1
    while True:
        found = [*_known(table, public, table.past.dated((), newest - back))]
        start = _beginning(found, public)
        # It takes the evening before, too, to tell whether the computer's clock was set back.
        if back >= newest or (found and found[0].evening < found[start].evening):
            minute = found[max(0, start - 1)].event.minute if found else table.view.clock.calendar
            return minute, found[start:]
        back = 2 * back + 1


def _known(table: Table, public: bool, found: list[Dated]) -> Iterator[Dated]:
    """Everyone sees the clock, so an event that is not theirs to know still shows that time has passed."""
    known = Knowledge(table, public)
    for before, each in zip(found[:1] + found, found, strict=False):
        event, happening = each.event, known.happening(each.event)
        if public and event.entry and "told" in event.facts and not happening.public:
            # Of a secret harm that the GM has named in public, they have only that name.
            event = event._replace(kind=CAUSE_TOLD.kind, facts={"words": event.facts["told"]})
        if happening is EVENING_ENDED or known.knows(event):
            yield each._replace(event=event)
        elif event.minute != before.event.minute:
            yield each._replace(event=event._replace(kind=TIME_PASSED.kind))


def _beginning(found: list[Dated], public: bool) -> int:
    """A recap may be touched up the morning after, so after a long gap only play begins another evening."""
    start = after_gap = number = 0
    latest, set_back, ended = 0.0, False, False
    for place, each in enumerate(found):
        # When the GM last prepared something is a secret, so for the players any long gap counts.
        if each.evening != number or (public and each.at - latest >= EVENING_GAP_SECONDS and not set_back):
            after_gap = place
        latest, number, set_back = max(latest, each.at), each.evening, each.at < latest
        kind = each.event.kind
        if kind in AFTERWORDS:
            continue
        if kind == EVENING_ENDED.kind:
            ended = True
        elif ended:
            start, after_gap, ended = place, place, False
        elif kind not in (TOLD.kind, TOLD_OF.kind):
            start = after_gap
    return start
