"""Copying one campaign file to another: whole, or only the steps that the other lacks."""

import json
import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import UNPRINTABLE
from aftermath.store.changes import CAMPAIGN, unpack
from aftermath.store.database import BUSY_SECONDS, Damaged, Database
from aftermath.store.file import CampaignFile

DRAFT_SUFFIX = ".draft"
# The source is locked only while this many pages are read, which is a few milliseconds.
_PAGES_AT_ONCE = 512
# Each write to the source starts a copy over.
_MOST_RESTARTS = 20
# Past these, a copy is better made afresh, and left as it is.
_MOST_STEPS_ADDED = 2_000
_MOST_STEPS_DROPPED = 2
_UNREADABLE = (zlib.error, ValueError, LookupError, TypeError)


@contextmanager
def draft_of(source: CampaignFile, folder: Path) -> Iterator[CampaignFile]:
    """A whole copy under a passing name. Close and rename it to keep it."""
    path = folder / f"{os.getpid()}-{threading.get_ident()}-{time.time_ns()}{DRAFT_SUFFIX}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(CampaignFile(Database(path, create=True))) as draft:
            copy(source, draft)
            yield draft
    finally:
        with suppress(OSError):
            path.unlink()


def copy(source: CampaignFile, target: CampaignFile) -> None:
    """Through SQLite's backup API: a plain read could catch half a step, and would drop this process's locks."""
    waits, restarts, left = 0, 0, None

    def watch(status: int, remaining: int, total: int) -> None:
        nonlocal waits, restarts, left
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            waits += 1
        else:
            restarts += left is not None and remaining >= left
            left = remaining
        # Left alone, sqlite3 tries for ever.
        if waits > 2 or restarts > _MOST_RESTARTS:
            raise Refusal("Another program keeps the campaign file busy. Try again in a moment.")

    with source.db.explained():
        source.db.connection.backup(target.db.connection, pages=_PAGES_AT_ONCE, progress=watch, sleep=BUSY_SECONDS / 20)


def check_pages(file: CampaignFile) -> None:
    if (verdict := file.db.value("PRAGMA quick_check(1)")) != "ok":
        raise Damaged(file.path, " ".join(str(verdict).split()[-12:]))


def check(file: CampaignFile) -> None:
    """Read all of a copy, and hold its records against its history. Too slow for a file that is being played."""
    check_pages(file)
    try:
        told = _read_steps(file, after=0)
        saved = {CAMPAIGN: file.record(CAMPAIGN), **dict(file.db.run("SELECT id, record FROM characters"))}
        told.setdefault(CAMPAIGN, saved[CAMPAIGN])
        sound = (
            told.keys() == saved.keys() == {CAMPAIGN, *(member.id for member in file.members())}
            and all(_holds(json.loads(saved[id]), json.loads(told[id])) for id in saved)
            and not UNPRINTABLE.search(file.name + file.system)
        )
    except _UNREADABLE:
        sound = False
    if not sound:
        raise Damaged(file.path, "its records do not match its history")


def _holds(saved: object, told: object) -> bool:
    """An undo writes back the fields that a later Aftermath added, so the saved record may have more."""
    if isinstance(saved, dict) and isinstance(told, dict):
        return all(key in saved and _holds(saved[key], value) for key, value in told.items())
    if isinstance(saved, list) and isinstance(told, list):
        return len(saved) == len(told) and all(map(_holds, saved, told))
    return saved == told


def _read_steps(file: CampaignFile, after: int) -> dict[int, str]:
    """Check the steps past `after`, and give the records as the last of them in force left each."""
    db, cursor = file.db, file.cursor
    if db.value("SELECT 1 FROM events WHERE step > ? AND facts != '' AND NOT json_valid(facts)", after):
        raise Damaged(file.path, "the log is unreadable")
    records: dict[int, str] = {}
    expected = after
    with db.explained():
        for id, packed in db.connection.execute("SELECT id, changes FROM steps WHERE id > ? ORDER BY id", (after,)):
            changes = unpack(packed)
            if id <= cursor:
                records.update((who, pair[1]) for who, pair in changes.items())
            expected += 1
    if _last_step(file) != expected or not 0 <= cursor <= expected:
        raise Damaged(file.path, "steps are missing from the history")
    return records


def alike(one: CampaignFile, other: CampaignFile) -> bool:
    """History only grows or is cut short, so two files that end in the same step agree on all before it."""
    return _mark(one) == _mark(other)


def catch_up(behind: CampaignFile, live: CampaignFile) -> bool:
    """Give a copy the steps that it lacks, however long the history. False, and no change, if they are far apart.

    Its records are rebuilt from the steps, which carry checksums, so damage elsewhere in `live` does not spread.
    """
    with behind.db.transaction():
        with live.db.transaction(write=False):
            shared = _last_shared_step(behind, live)
            if shared is None:
                return False
            name, cursor = live.name, live.cursor
            steps = live.db.run("SELECT * FROM steps WHERE id > ?", shared)
            events = live.db.run("SELECT * FROM events WHERE step > ?", shared)
        try:
            _move_cursor(behind, min(shared, behind.cursor))
            for table, key, rows in (("steps", "id", steps), ("events", "step", events)):
                behind.db.run(f"DELETE FROM {table} WHERE {key} > ?", shared)
                if rows:
                    behind.db.run_many(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
            _read_steps(behind, after=shared)
            _move_cursor(behind, cursor)
        except _UNREADABLE:
            raise Damaged(live.path, "its history is unreadable") from None
        behind.rename(name)
    return True


def _last_shared_step(behind: CampaignFile, live: CampaignFile) -> int | None:
    if (behind.format, behind.system) != (live.format, live.system):
        return None
    ours, theirs = _last_step(behind), _last_step(live)
    for id in range(min(ours, theirs), max(ours - _MOST_STEPS_DROPPED, 0) - 1, -1):
        # With no step in common, it may be another campaign altogether.
        if not ours or (id and _step(behind, id) == _step(live, id)):
            return id if theirs - min(id, behind.cursor, live.cursor) <= _MOST_STEPS_ADDED else None
    return None


def _move_cursor(file: CampaignFile, cursor: int) -> None:
    forward = cursor > file.cursor
    records: dict[int, str] = {}
    for id in range(file.cursor + 1, cursor + 1) if forward else range(file.cursor, cursor, -1):
        changes = unpack(file.db.value("SELECT changes FROM steps WHERE id = ?", id))
        records |= {who: pair[forward] for who, pair in changes.items()}
    file.write(records, cursor)


def _mark(file: CampaignFile) -> object:
    with file.db.transaction(write=False):
        return file.format, file.name, file.cursor, _step(file, _last_step(file))


def _last_step(file: CampaignFile) -> int:
    return int(file.db.value("SELECT coalesce(max(id), 0) FROM steps"))


def _step(file: CampaignFile, id: int) -> object:
    return file.db.run("SELECT * FROM steps WHERE id = ?", id)
