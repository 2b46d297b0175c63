"""The events of a recap: which there are, and how they fall into fights and days."""

from dataclasses import dataclass, field

from aftermath.engine.play import Play
from aftermath.engine.state.events import (
    CAUSE,
    CAUSE_TOLD,
    CAUSE_WITHHELD,
    FIGHT_BEGAN,
    FIGHT_ENDED,
    HURT,
    JOINED,
    STRUCK,
    TOLD,
    TOLD_OF,
    Event,
    ids_in,
)
from aftermath.engine.time.clock import DAY, day_of
from aftermath.past import EVENING_GAP_SECONDS, Dated
from aftermath.reports import players
from aftermath.reports.chronicle import AMENDMENTS
from aftermath.table import Table

# A recap may be touched up the morning after. These alone make no new evening.
_AFTERTHOUGHTS = {each.kind for each in (TOLD, TOLD_OF, CAUSE, CAUSE_TOLD, CAUSE_WITHHELD, STRUCK)}
_BOUNDS = (FIGHT_BEGAN.kind, FIGHT_ENDED.kind)
# A story that is silent for longer is taken up again under a new heading.
_LONGEST_SILENCE = 7 * DAY


@dataclass
class Passage:
    """One fight, or what else happened on one day, or one story that ran over several."""

    minute: int
    is_fight: bool = False
    events: list[Event] = field(default_factory=list)
    # Of a fight: whether it began within the recap; its last round, once it is over; who was seen in it; and its foes.
    began: bool = True
    rounds: int | None = None
    present: list[int] = field(default_factory=list)
    foes: list[int] = field(default_factory=list)
    # It comes straight after a fight.
    is_aftermath: bool = False

    @property
    def minutes(self) -> tuple[int, int]:
        """Its first and its last."""
        minutes = [event.minute for event in self.events if event.kind not in AMENDMENTS]
        minutes += [self.minute] if self.is_fight or not minutes else []
        return min(minutes), max(minutes)

    @property
    def entries(self) -> set[int | None]:
        return {event.entry for event in self.events if event.kind not in AMENDMENTS}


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
    struck = table.past.struck()
    return [each for each in table.past.dated(kinds, evening) if each.event.entry not in struck]


def _evening_start(found: list[Dated], public: bool) -> int:
    """When the GM last prepared something is a secret too, so for the players any long gap parts two evenings."""
    start, latest, number, set_back = 0, 0.0, 0, False
    for place, each in enumerate(found):
        if each.evening != number or (public and each.at - latest >= EVENING_GAP_SECONDS and not set_back):
            start = place
        latest, number, set_back = max(latest, each.at), each.evening, each.at < latest
    return start


def passages(events: list[Event], view: Play) -> list[Passage]:
    first_bound = next((event.kind for event in events if event.kind in _BOUNDS), None)
    found: list[Passage] = []
    if events and (first_bound == FIGHT_ENDED.kind or (first_bound is None and view.campaign.fight)):
        found.append(Passage(events[0].minute, is_fight=True, began=False))
    fight = found[0] if found else None
    for event in events:
        if event.kind == FIGHT_BEGAN.kind:
            found.append(fight := Passage(event.minute, is_fight=True))
        elif fight and event.kind == FIGHT_ENDED.kind:
            fight.rounds = event.round
            fight.present, fight.foes = (ids_in(event, fact) for fact in ("present", "foes"))
            fight = None
        elif fight:
            fight.events.append(event)
        elif event.kind != HURT.kind:
            is_same_day = bool(found) and day_of(found[-1].minute) == day_of(event.minute)
            if not is_same_day or found[-1].is_fight:
                found.append(Passage(event.minute, is_aftermath=is_same_day))
            found[-1].events.append(event)
    if fight:
        fight.present = view.campaign.in_the_fight
        fight.foes = [id for id in fight.present if view[id].side == "foe"]
    joined: list[Passage] = []
    for passage in found:
        if joined and _carries_on(joined[-1], passage):
            joined[-1].events += passage.events
        else:
            joined.append(passage)
    return joined


def _carries_on(last: Passage, passage: Passage) -> bool:
    """A day that only carries on the story of the last, as a sickness does, is told with it."""
    if last.is_fight or passage.is_fight or not passage.entries or None in passage.entries:
        return False
    people = {event.who for event in last.events if event.entry in passage.entries}
    others = [event for event in passage.events if event.entry not in last.entries and event.kind != JOINED.kind]
    is_one_story = bool(people) and all(event.who in people for event in others)
    return is_one_story and 0 < passage.minute - last.minutes[1] <= _LONGEST_SILENCE
