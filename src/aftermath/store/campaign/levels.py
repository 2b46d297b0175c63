"""How each character's main pool has risen and fallen: saved with each step, as events that the log does not show."""

import json
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from pydantic_core import from_json

from aftermath.engine.game import Game
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import LEVEL, LEVEL_DECLINE, LEVEL_RISE, LEVEL_TURN, Event, Fact
from aftermath.store.campaign import log
from aftermath.store.campaign.database import Database
from aftermath.store.campaign.schema import IS_LEVEL

MOST_READINGS = 120
# However many turns there are, this many readings are left for the lows and highs between them.
_LEAST_BETWEEN = 20
_THEIRS = f"events INDEXED BY levels WHERE {IS_LEVEL} AND who = ? AND +step IN present"
# Thousands of rows are quick to fetch and compare only as one number each: the level, then the step, then the kind.
_KEY = f"""text << 36 | step << 3 | CASE kind WHEN '{LEVEL.kind}' THEN 0
    WHEN '{LEVEL_RISE.kind}' THEN 1 WHEN '{LEVEL_DECLINE.kind}' THEN 2 ELSE 4 END"""
_DRIFT, _TURN = 3, 4


class Level(NamedTuple):
    level: int
    maximum: int
    # The players see the numbers only of one of the party who is not hidden.
    in_view: bool


class Reading(NamedTuple):
    level: int
    maximum: int
    # A rise or decline over time has the minute of what followed it, if anything has: a secret may have paused it.
    minute: int | None
    # The chronicle entry of the collapse that it is.
    fall: Fact | None


def level_of(game: Game, character: Character) -> Level:
    pool = game.rules.pool
    return Level(pool.level(character), pool.maximum(character), not (character.npc or character.hidden))


def event(
    game: Game, who: int, before: Level | None, after: Level, minute: int, time_passed: bool, logged: Iterable[Event]
) -> Event:
    """For a step that brought them in or changed their `Level`. Its text is the level after."""
    kind, facts = LEVEL_TURN, {"before": (before or after).level, "maximum": after.maximum}
    falls = (each.entry for each in logged if each.who == who and game.happenings[each.kind].beat == "fall")
    if before and before.level and not after.level and (fall := next(falls, None)):
        facts["fall"] = fall
    elif before and (before.maximum, before.in_view) == (after.maximum, after.in_view):
        kind = LEVEL if not time_passed else LEVEL_RISE if after.level > before.level else LEVEL_DECLINE
    return Event(kind.kind, str(after.level), "dim", who, minute, 0, None, not after.in_view, facts)


def readings(db: Database, who: int, public: bool) -> list[Reading]:
    """Oldest first. A rise or decline is one reading, however often the skip was paused."""
    keys = from_json(db.value(f"SELECT json_group_array({_KEY}) FROM {_THEIRS} AND secret <= ?", who, not public))
    turns = []
    for place in reversed([place for place, key in enumerate(keys) if key & 7]):
        if keys[place] & _TURN:
            turns.append(keys[place])
        elif place + 1 < len(keys) and keys[place] & keys[place + 1] & _DRIFT:
            del keys[place]
    dated_by = {key: _next_at_once(keys, key) for key in _thinned(keys, turns)}
    sql = f"""SELECT {_KEY}, {log.COLUMNS} FROM events NOT INDEXED
        WHERE step IN (SELECT value FROM json_each(?)) AND who = ? AND {IS_LEVEL}"""
    rows = db.run(sql, json.dumps([*map(_step, {*dated_by, *dated_by.values()})]), who)
    events = dict(zip((row[0] for row in rows), log.read(row[1:] for row in rows), strict=True))
    found: list[Reading] = []
    for key, dated in dated_by.items():
        text, facts = events[key].text, events[key].facts
        reading = Reading(int(text), int(facts["maximum"]), events[dated].minute if dated else None, facts.get("fall"))
        if not found or reading.fall or reading[:2] != found[-1][:2]:
            found.append(reading)
    return found


def _thinned(keys: list[int], turns: list[int]) -> list[int]:
    """The first and last, the turns, and the lowest and highest of each stretch."""
    if len(keys) <= MOST_READINGS:
        return keys
    kept = {keys[0], keys[-1], *turns[:: 1 + len(turns) // (MOST_READINGS - _LEAST_BETWEEN)]}
    stretches = (MOST_READINGS - len(kept)) // 2
    for start, stop in pairwise(len(keys) * each // stretches for each in range(stretches + 1)):
        kept |= {min(keys[start:stop]), max(keys[start:stop])}
    return sorted(kept, key=_step)


def _next_at_once(keys: list[int], key: int) -> int:
    """It, or else the first after it that is no rise or decline; 0 if there is none."""
    if not key & _DRIFT:
        return key
    places = range(bisect_left(keys, _step(key), key=_step), len(keys))
    return next((keys[place] for place in places if not keys[place] & _DRIFT), 0)


def _step(key: int) -> int:
    return key % (1 << 36) >> 3


def was_in_view(db: Database, who: int, entry: int | None) -> bool:
    """Whether they were one of the party, and not hidden, as a chronicle entry began."""
    began = "SELECT min(step) FROM events INDEXED BY entries WHERE entry = ? AND +step IN present"
    return not db.value(f"SELECT secret FROM {_THEIRS} AND step <= ({began}) ORDER BY step DESC LIMIT 1", who, entry)
