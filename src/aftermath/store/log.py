"""The saved log. Events of undone steps are kept for redo, and never read."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from aftermath.engine.events import STRUCK, Event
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
            [
                (step, n, *event[:-1], json.dumps(event.facts, ensure_ascii=False) if event.facts else "")
                for n, event in enumerate(events)
            ],
        )

    def tail(self, count: int, back: int = 0, holding: str = "") -> list[Event]:
        """The newest `count` events, oldest first, after passing over `back` of them; or only those holding a text."""
        if not holding:
            match = ""
        elif holding.isascii():
            match = "AND instr(lower(text || facts), ?3)"
        else:
            match = "AND instr(casefold(text || facts), ?3)"
        sql = f"SELECT {_COLUMNS} FROM events WHERE {_IN_FORCE} {match} ORDER BY step DESC, n DESC LIMIT ?1 OFFSET ?2"
        return _events(reversed(self.db.run(sql, count, back, *([holding.casefold()] if holding else []))))

    def chronicle(self, who: int) -> list[Event]:
        sql = f"""SELECT {_COLUMNS} FROM events INDEXED BY chronicles
            WHERE who = ? AND entry IS NOT NULL AND {_IN_FORCE} ORDER BY step, n"""
        return _events(self.db.run(sql, who))

    def entry_owner(self, entry: int) -> tuple[int | None, bool]:
        rows = self.db.run(f"SELECT who, kind FROM events INDEXED BY entries WHERE entry = ? AND {_IN_FORCE}", entry)
        return (rows[0][0] if rows else None), any(kind == STRUCK.kind for _, kind in rows)


def _events(rows: Iterable[Any]) -> list[Event]:
    return [Event._make((*row[:-2], bool(row[-2]), json.loads(row[-1]) if row[-1] else {})) for row in rows]
