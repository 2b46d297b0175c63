"""The saved log. Events of undone steps are kept for redo, and never read."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from aftermath.engine.events import STRUCK, Event, Fact
from aftermath.store.database import Database

_COLUMNS = "kind, text, tone, who, minute, round, entry, secret, facts"
_IN_FORCE = "step <= (SELECT cursor FROM campaign)"


class Log:
    def __init__(self, database: Database) -> None:
        self.db = database
        database.connection.create_function("casefold", 1, str.casefold, deterministic=True)

    def replace_from(self, step: int, events: Sequence[Event]) -> None:
        self.db.run("DELETE FROM events WHERE step >= ?", step)
        self.db.run_many(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(step, n, *event[:-1], _pack(event.facts)) for n, event in enumerate(events)],
        )

    def tail(self, count: int, back: int = 0, holding: str = "", kinds: Collection[str] = ()) -> list[Event]:
        """The newest `count` events, oldest first, after passing over `back` of them."""
        where, values = _filter(holding, kinds)
        sql = f"SELECT {_COLUMNS} FROM events WHERE {where} ORDER BY step DESC, n DESC LIMIT ? OFFSET ?"
        return _events(reversed(self.db.run(sql, *values, count, back)))

    def count(self, holding: str = "") -> int:
        where, values = _filter(holding, ())
        return int(self.db.value(f"SELECT count(*) FROM events WHERE {where}", *values))

    def dated(self, kinds: Collection[str]) -> list[tuple[float, Event]]:
        """Every event of these kinds, each after the real time of its step."""
        where, values = _filter("", kinds)
        rows = self.db.run(
            f"SELECT at, {_COLUMNS} FROM events JOIN steps ON id = step WHERE {where} ORDER BY step, n", *values
        )
        return list(zip((row[0] for row in rows), _events(row[1:] for row in rows), strict=True))

    def evening_began(self) -> float:
        """The real time of the first step of the last evening in force."""
        last = "(SELECT evening FROM steps WHERE id = (SELECT cursor FROM campaign))"
        return float(self.db.value(f"SELECT min(at) FROM steps WHERE evening = {last}") or 0)

    def chronicle(self, who: int) -> list[Event]:
        sql = f"""SELECT {_COLUMNS} FROM events INDEXED BY chronicles
            WHERE who = ? AND entry IS NOT NULL AND {_IN_FORCE} ORDER BY step, n"""
        return _events(self.db.run(sql, who))

    def entry_owner(self, entry: int) -> tuple[int | None, bool]:
        rows = self.db.run(f"SELECT who, kind FROM events INDEXED BY entries WHERE entry = ? AND {_IN_FORCE}", entry)
        return (rows[0][0] if rows else None), any(kind == STRUCK.kind for _, kind in rows)


def _events(rows: Iterable[Any]) -> list[Event]:
    return [Event._make((*row[:-2], bool(row[-2]), json.loads(row[-1]) if row[-1] else {})) for row in rows]


def _filter(holding: str, kinds: Collection[str]) -> tuple[str, list[str]]:
    """Events in force: only those holding a text, in any letter case, and only those of some kinds, if given."""
    where, values = _IN_FORCE, [*kinds]
    if kinds:
        where += f" AND kind IN ({', '.join('?' * len(kinds))})"
    if holding:
        # SQLite's own lower() knows only ASCII, and is several times quicker.
        lower = "lower" if holding.isascii() else "casefold"
        where += f" AND instr({lower}(text || ' ' || coalesce(json_extract(nullif(facts, ''), '$.cause'), '')), ?)"
        values.append(holding.casefold())
    return where, values


def _pack(facts: Mapping[str, Fact]) -> str:
    kept = {name: fact for name, fact in facts.items() if fact != "" or name != "cause"}
    return json.dumps(kept, ensure_ascii=False) if kept else ""
