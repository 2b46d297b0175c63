"""Rewriting every record of a campaign, live and in each step of each branch."""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache

from aftermath import rules
from aftermath.engine.old_formats import Record, Then
from aftermath.engine.state.campaign import Campaign
from aftermath.engine.state.events import LEVELS, Event
from aftermath.store.campaign import levels, log
from aftermath.store.campaign.file import CAMPAIGN, CampaignFile
from aftermath.store.campaign.history import Changes, pack

_LEVEL_KINDS = {each.kind for each in LEVELS}
_WATCHES = '"watch":"yes"'


def walk(file: CampaignFile) -> Iterator[tuple[int, bool]]:
    """Every step after its parent, with True. Where that leaves a line of play, its steps come again with False."""
    children: dict[int, list[int]] = {}
    for id, parent in file.db.run("SELECT id, parent FROM steps"):
        children.setdefault(parent, []).append(id)
    to_do = [(id, True) for id in children.pop(0, [])]
    while to_do:
        step, forward = to_do.pop()
        if forward:
            to_do += [(step, False)] if to_do else []
            to_do += [(id, True) for id in children.pop(step, [])]
        yield step, forward


class Rewriting:
    """Two functions change one record in place. A character's is asked again if the skip or their chronicle changes.

    The third gives an event's new facts. Each step is also given its levels.
    """

    def __init__(
        self,
        file: CampaignFile,
        campaign: Callable[[Record], None],
        character: Callable[[Record, Then], None],
        facts: Callable[[Event, "Rewriting"], Record] = lambda event, table: {},
    ) -> None:
        self.file, self.campaign, self.character, self.facts = file, campaign, character, facts
        self.game = rules.load(file.header.system, file.game)
        self._level = lru_cache(maxsize=1000)(self._level_in)
        # As they stand on the line of play that is being walked: in the old format, and in the new.
        self.old: dict[int, str] = {}
        self.new: dict[int, str] = {}
        self.chronicles: dict[int, list[Event]] = {}
        self.unseen: set[int] = set()
        self.then: Record = {}
        self.ways_back: list[tuple[dict[int, str], dict[int, str], list[Event]]] = []

    def run(self) -> None:
        file, head = self.file, self.file.header.place.head
        first = (change[0] for id, _ in walk(file) if (change := file.history.changes(id).get(CAMPAIGN)))
        self._stand({CAMPAIGN: next(first, file.record(CAMPAIGN))})
        self.new[CAMPAIGN] = self._rewritten(CAMPAIGN)
        live = dict(self.new)
        for step, forward in walk(file):
            if forward:
                self._take(step)
            else:
                self._take_back()
            if forward and step == head:
                live = {id: record for id, record in self.new.items() if record}
        file.write(live)
        file.history.seal_all()

    def _take(self, step: int) -> None:
        afters = {id: after for id, (_, after) in self.file.history.changes(step).items()}
        logged = [event for event in self.file.log.of_step(step) if event.kind not in _LEVEL_KINDS]
        events = [event for event in logged if event.who and event.entry]
        old, skips, began = {id: self.old.get(id, "") for id in afters}, self._skips(), self.then["clock"]["now"]
        self._stand(afters)
        for event in events:
            assert event.who and event.entry
            self.chronicles.setdefault(event.who, []).append(event)
            if event.secret or json.loads(self.old[event.who]).get("npc"):
                self.unseen.add(event.entry)
            else:
                self.unseen.discard(event.entry)
        in_play = [id for id in self.old if '"status":"active"' in self.old[id]] if self._skips() != skips else []
        watch_changes = any(_WATCHES in old[id] or _WATCHES in after for id, after in afters.items())
        ids = dict.fromkeys(
            [*afters, *[CAMPAIGN] * watch_changes, *in_play, *(event.who for event in events if event.who)]
        )
        pairs = {id: (self.new.get(id, ""), self._rewritten(id)) for id in ids}
        changes = {id: (before, after) for id, (before, after) in pairs.items() if before != after}
        self.file.db.run("UPDATE steps SET changes = ? WHERE id = ?", pack(changes), step)
        saved = [event._replace(facts={**event.facts, **self.facts(event, self)}) for event in logged]
        rows = log.rows(step, [*saved, *self._levels(changes, began, logged)])
        self.file.db.put("events", [row for n, row in enumerate(rows) if n >= len(logged) or saved[n] != logged[n]])
        self.new |= {id: after for id, (_, after) in changes.items()}
        self.ways_back.append((old, {id: before for id, (before, _) in changes.items()}, events))

    def _levels(self, changes: Changes, began: int, logged: list[Event]) -> Iterator[Event]:
        now, offset = self.then["clock"]["now"], self.then["clock"]["offset"]
        for id, (old, new) in changes.items():
            if id != CAMPAIGN and (before := self._level(old) if old else None) != (after := self._level(new)):
                yield levels.event(self.game, id, before, after, now + offset, now != began, logged)

    def _level_in(self, record: str) -> levels.Level:
        game = self.game
        return levels.level_of(game, game.rules.character.model_validate_json(record, context=game.kinds))

    def _take_back(self) -> None:
        old, new, events = self.ways_back.pop()
        self._stand(old)
        self.new |= new
        for event in events:
            self.chronicles[event.who or 0].pop()

    def _stand(self, records: dict[int, str]) -> None:
        self.old |= records
        if CAMPAIGN in records:
            self.then = json.loads(records[CAMPAIGN])

    def _skips(self) -> list[Record]:
        return Then(self.then, [], set()).skips

    def _rewritten(self, id: int) -> str:
        record = json.loads(self.old[id])
        if id == CAMPAIGN:
            record["rota"] = [id for id, each in self.old.items() if _WATCHES in each]
            self.campaign(record)
        else:
            self.character(record, Then(self.then, self.chronicles.get(id, []), self.unseen))
        # Through its model, so that it is known to load, and has every key.
        model = Campaign if id == CAMPAIGN else self.game.rules.character
        return model.model_validate(record, context=self.game.kinds).model_dump_json()
