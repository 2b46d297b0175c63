"""The saved log. Only the events of the steps in force are read."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json

from aftermath.engine.state.events import STRUCK, Event, Fact
from aftermath.store.campaign.database import Database
from aftermath.store.campaign.schema import IS_LEVEL

COLUMNS = "kind, text, tone, who, minute, round, entry, secret, facts"
_IN_FORCE = "+step IN present"
_PRESENT = "present CROSS JOIN events USING (step)"
_WORDS = "text || ' ' || coalesce(json_extract(nullif(facts, ''), '$.cause'), '')"


class Dated(NamedTuple):
    # The real time of its step, and that step's evening of play.
    at: float
    evening: int
    step: int
    event: Event


class Log:
    def __init__(self, database: Database) -> None:
        self.db = database
        database.connection.create_function("casefold", 1, str.casefold, deterministic=True)

    def tail(self, count: int, back: int = 0, kinds: Collection[str] = ()) -> list[Event]:
        """The newest `count` events, oldest first, after passing over `back` of them."""
        sql = f"SELECT {COLUMNS} FROM {_PRESENT} WHERE {_among(kinds)} ORDER BY present.step DESC, n DESC"
        return read(reversed(self.db.run(f"{sql} LIMIT ? OFFSET ?", *kinds, count, back)))

    def within(self, steps: range, holding: str = "") -> list[Event]:
        """The events of those steps in force that have these ids, or only the events that hold a text, in any case."""
        sql = f"SELECT {COLUMNS} FROM {_PRESENT} WHERE present.step >= ? AND present.step < ? AND NOT {IS_LEVEL}"
        # SQLite's own lower() knows only ASCII, and is several times quicker.
        lower = "lower" if holding.isascii() else "casefold"
        sql += f" AND (?3 = '' OR instr({lower}({_WORDS}), ?3)) ORDER BY present.step, n"
        return read(self.db.run(sql, steps.start, steps.stop, holding.casefold()))

    def kinds(self) -> set[str]:
        """Of every event, in force or not."""
        return {kind for (kind,) in self.db.run("SELECT DISTINCT kind FROM events")}

    def dated(self, kinds: Collection[str], evening: int = 0) -> list[Dated]:
        """Every event of these kinds, or of any, from that evening on."""
        earlier = "SELECT step FROM present CROSS JOIN steps ON id = step WHERE evening < ? ORDER BY step DESC LIMIT 1"
        where = f"{_among(kinds)} AND present.step > {(evening > 1 and self.db.value(earlier, evening)) or 0:d}"
        sql = f"SELECT at, evening, step, {COLUMNS} FROM {_PRESENT} JOIN steps ON id = step WHERE {where}"
        rows = self.db.run(f"{sql} ORDER BY step, n", *kinds)
        events = read(row[3:] for row in rows)
        return [Dated(row[0], row[1], row[2], event) for row, event in zip(rows, events, strict=True)]

    def of_step(self, step: int) -> list[Event]:
        """In force or not, and with its levels."""
        return read(self.db.run(f"SELECT {COLUMNS} FROM events WHERE step = ? ORDER BY n", step))

    def of_entry(self, entry: int) -> list[Event]:
        sql = f"SELECT {COLUMNS} FROM events INDEXED BY entries WHERE entry = ? AND {_IN_FORCE} ORDER BY step, n"
        return read(self.db.run(sql, entry))

    def having(self, kinds: Collection[str], among: Collection[int]) -> set[int]:
        """Those of them whose chronicle has an event of one of these kinds."""
        sql = f"""SELECT who FROM events INDEXED BY chronicles
            WHERE who IN (SELECT value FROM json_each(?)) AND entry IS NOT NULL AND {_IN_FORCE} AND {_among(kinds)}"""
        return {who for (who,) in self.db.run(sql, json.dumps([*among]), *kinds)}

    def is_in(self, kind: str, steps: Iterable[int]) -> bool:
        """Whether these steps, in force or not, have an event of that kind."""
        sql = "SELECT 1 FROM events WHERE step IN (SELECT value FROM json_each(?)) AND kind = ? LIMIT 1"
        return bool(self.db.value(sql, json.dumps([*steps]), kind))

    def chronicled_in(self, steps: Iterable[int]) -> set[int]:
        """Whose chronicles these steps add to, in force or not."""
        sql = "SELECT who FROM events WHERE step IN (SELECT value FROM json_each(?)) AND entry IS NOT NULL"
        return {who for (who,) in self.db.run(sql, json.dumps([*steps]))}

    def chronicle(self, who: int, after: int = 0) -> list[Event]:
        sql = f"""SELECT {COLUMNS} FROM events INDEXED BY chronicles
            WHERE who = ? AND entry IS NOT NULL AND step > ? AND {_IN_FORCE} ORDER BY step, n"""
        return read(self.db.run(sql, who, after))

    def struck(self) -> set[int]:
        """The chronicle entries that are."""
        sql = f"SELECT entry FROM events INDEXED BY struck WHERE kind = '{STRUCK.kind}' AND {_IN_FORCE}"
        return {entry for (entry,) in self.db.run(sql)}


def rows(step: int, events: Sequence[Event]) -> list[tuple[Any, ...]]:
    """A step's events as they are saved."""
    return [(step, n, *event[:-2], int(event.secret), _pack(event.facts)) for n, event in enumerate(events)]


def read(rows: Iterable[Any]) -> list[Event]:
    return [Event._make((*row[:-2], bool(row[-2]), from_json(row[-1]) if row[-1] else {})) for row in rows]


def _among(kinds: Collection[str]) -> str:
    """Give the kinds as its values. With none, it is every kind that the log shows."""
    return f"kind IN ({', '.join('?' * len(kinds))})" if kinds else f"NOT {IS_LEVEL}"


def _pack(facts: Mapping[str, Fact]) -> str:
    kept = {name: fact for name, fact in facts.items() if fact != "" or name != "cause"}
    return json.dumps(kept, ensure_ascii=False) if kept else ""
