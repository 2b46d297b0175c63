"""How the events of a recap fall into fights, and the stretches of time between them."""

import sys
from dataclasses import dataclass, field

from aftermath.engine.characters import seen_by_players
from aftermath.engine.play import Play
from aftermath.engine.state.events import (
    AMENDMENTS,
    EVENING_ENDED,
    FIGHT_BEGAN,
    FIGHT_ENDED,
    HURT,
    JOINED,
    POSTSCRIPT,
    TIME_PASSED,
    TOLD,
    TOLD_OF,
    Event,
    ids_in,
)
from aftermath.engine.time.clock import DAY, day_of
from aftermath.past import Dated

# The GM's own words for the players.
LINES = (TOLD.kind, TOLD_OF.kind, POSTSCRIPT.kind)
_BOUNDS = (FIGHT_BEGAN.kind, FIGHT_ENDED.kind)
_SHORTEST_DOWNTIME, _LONGEST_STRETCH = 7 * DAY, 60 * DAY


@dataclass
class Passage:
    """One fight, or a stretch of time with none."""

    minute: int
    is_fight: bool = False
    events: list[Event] = field(default_factory=list)
    # It comes straight after a fight.
    is_aftermath: bool = False
    # Downtime takes in the quiet days around its events, up to this minute.
    until: int | None = None
    # Of a fight: whether it began within the recap; its steps; and its last round, once it is over.
    began: bool = True
    steps: range = range(0)
    rounds: int | None = None
    # Whom the players saw at the table, and the foes and allies among them.
    present: list[int] = field(default_factory=list)
    foes: list[int] = field(default_factory=list)
    allies: list[int] = field(default_factory=list)

    @property
    def minutes(self) -> tuple[int, int]:
        """Its first and its last."""
        minutes = [self.minute, *(event.minute for event in self.events if event.kind not in AMENDMENTS)]
        return min(minutes), self.until or max(minutes)

    @property
    def entries(self) -> set[int | None]:
        return {event.entry for event in self.events if event.kind not in AMENDMENTS}


def passages(dated: list[Dated], view: Play) -> list[Passage]:
    first_bound = next((each.event.kind for each in dated if each.event.kind in _BOUNDS), None)
    found: list[Passage] = []
    if dated and (first_bound == FIGHT_ENDED.kind or (first_bound is None and view.campaign.fight)):
        found.append(Passage(dated[0].event.minute, is_fight=True, began=False, steps=_from(dated[0].step)))
    fight = found[0] if found else None
    for *_, step, event in (each for each in dated if each.event.kind not in (TIME_PASSED.kind, EVENING_ENDED.kind)):
        if event.kind == FIGHT_BEGAN.kind:
            found.append(fight := Passage(event.minute, is_fight=True, steps=_from(step)))
        elif fight and event.kind == FIGHT_ENDED.kind:
            fight.rounds, fight.steps = event.round, range(fight.steps.start, step + 1)
            fight.present, fight.foes, fight.allies = (ids_in(event, fact) for fact in ("present", "foes", "allies"))
            fight = None
        elif fight:
            fight.events.append(event)
        elif event.kind != HURT.kind or "told" in event.facts:
            if not found or found[-1].is_fight or not 0 <= event.minute - found[-1].minute <= _LONGEST_STRETCH:
                is_same_day = bool(found) and day_of(found[-1].minute) == day_of(event.minute)
                found.append(Passage(event.minute, is_aftermath=is_same_day and found[-1].is_fight))
            found[-1].events.append(event)
    if fight:
        fight.present = view.campaign.in_the_fight
        fight.foes, fight.allies = seen_by_players.foes_and_allies(view)
    return [part for passage in found for part in _here_and_elsewhere(passage)]


def _here_and_elsewhere(passage: Passage) -> list[Passage]:
    """What befell someone who was not at a fight is no part of it."""
    elsewhere = Passage(passage.minute)
    if passage.present:
        during, passage.events = passage.events, []
        for event in during:
            if event.secret or event.who in (None, *passage.present):
                passage.events.append(event)
            elif event.kind != HURT.kind:
                elsewhere.events.append(event)
    return [passage, elsewhere] if elsewhere.events else [passage]


def widen_downtime(found: list[Passage], began: int | None, now: int) -> None:
    """A long stretch runs from the passage before it, or from when the evening `began`, to the one after."""
    for passage, following in zip(found, [*(each.minute for each in found[1:]), now], strict=False):
        first = min(passage.minute, passage.minute if began is None else began)
        is_eventful = any(each.kind not in (*LINES, *AMENDMENTS, JOINED.kind) for each in passage.events)
        is_long = following - first >= _SHORTEST_DOWNTIME or passage.minutes[1] - passage.minutes[0] > 2 * DAY
        if is_eventful and is_long and not passage.is_fight:
            passage.minute, passage.until = first, max(following, passage.minutes[1])
        began = passage.minutes[1]


def _from(step: int) -> range:
    return range(step, sys.maxsize)
