"""The events of a recap: which there are, and how they fall into fights and days."""

from dataclasses import dataclass, field

from aftermath.engine.procedures.damage import HURT
from aftermath.engine.state.clock import DAY, day_of
from aftermath.engine.state.events import (
    CAUSE,
    CAUSE_TOLD,
    CAUSE_WITHHELD,
    FIGHT_BEGAN,
    FIGHT_ENDED,
    STRUCK,
    TOLD,
    TOLD_OF,
    Event,
)
from aftermath.past import EVENING_GAP_SECONDS, Dated
from aftermath.reports import players
from aftermath.table import Table

# A recap may be touched up the morning after. These alone make no new evening.
_AFTERTHOUGHTS = {each.kind for each in (TOLD, TOLD_OF, CAUSE, CAUSE_TOLD, CAUSE_WITHHELD, STRUCK)}
_BOUNDS = (FIGHT_BEGAN.kind, FIGHT_ENDED.kind)


@dataclass
class Passage:
    """One fight with what came of it, or what else happened on one day."""

    minute: int
    is_fight: bool = False
    events: list[Event] = field(default_factory=list)
    # Of a fight: whether it began within the recap; its last round, once it is over; and how many events it held then.
    began: bool = True
    rounds: int | None = None
    fought: int | None = None


def events_of(table: Table, public: bool, evening: bool) -> list[Event]:
    """For the players, only what the allow-list lets through. Even where an evening begins depends on nothing else."""
    if not evening:
        return [each.event for each in _since(table, public, 0)]
    last = max((step.evening for step in table.past.steps(1)), default=0)
    back = 1
    while True:
        found = _since(table, public, last - back)
        played = [at for at, each in enumerate(found) if each.event.kind not in _AFTERTHOUGHTS]
        # It takes the evening before, too, to tell whether the computer's clock was set back.
        if back >= last or (played and found[0].evening < found[played[-1]].evening):
            start = _evening_start(found[: played[-1] + 1], public) if played else 0
            return [each.event for each in found[start:]]
        back = 2 * back + 1


def _since(table: Table, public: bool, evening: int) -> list[Dated]:
    view = table.view
    if public:
        found = table.past.dated(players.public_kinds(view), evening)
        return [each for each in found if players.tell(view, each.event)]
    kinds = [kind for kind, each in view.game.happenings.items() if each.chronicle or each.public]
    found = table.past.dated(kinds, evening)
    return [
        each for each in found if each.event.entry is None or not view.cast.archive.entry_owner(each.event.entry)[1]
    ]


def _evening_start(found: list[Dated], public: bool) -> int:
    """When the GM last prepared something is a secret too, so for the players any long gap parts two evenings."""
    start, latest, number, set_back = 0, 0.0, 0, False
    for place, each in enumerate(found):
        if each.evening != number or (public and each.at - latest >= EVENING_GAP_SECONDS and not set_back):
            start = place
        latest, number, set_back = max(latest, each.at), each.evening, each.at < latest
    return start


def passages(events: list[Event], fight_is_on: bool) -> list[Passage]:
    """A rescue or a scar within a day of a fight is told with that fight."""
    first_bound = next((event.kind for event in events if event.kind in _BOUNDS), None)
    found: list[Passage] = []
    if events and (first_bound == FIGHT_ENDED.kind or (first_bound is None and fight_is_on)):
        found.append(Passage(events[0].minute, is_fight=True, began=False))
    fight = found[0] if found else None
    entries: set[int] = set()
    for event in events:
        if event.kind == FIGHT_BEGAN.kind:
            found.append(fight := Passage(event.minute, is_fight=True))
            entries = set()
        elif fight and event.kind == FIGHT_ENDED.kind:
            fight.rounds, fight.fought = event.round, len(fight.events)
        elif fight and fight.rounds is None:
            fight.events.append(event)
            entries |= {event.entry} if event.entry else set()
        elif fight and event.entry in entries and event.minute - fight.minute < DAY:
            fight.events.append(event)
        elif event.kind != HURT.kind:
            if not found or found[-1].is_fight or day_of(found[-1].minute) != day_of(event.minute):
                found.append(Passage(event.minute))
            found[-1].events.append(event)
    return found
