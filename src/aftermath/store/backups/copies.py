"""Copying one campaign file to another, whole."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.store.campaign import checking, migrations
from aftermath.store.campaign.database import BUSY_SECONDS, Damaged, Database, Locked, suspecting
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.migrations import NotUpgraded

DRAFT_SUFFIX = ".draft"
# The source is locked only while this many pages are read, which is under a millisecond.
_PAGES_AT_ONCE = 64
# Each write to the source starts a copy over.
_MOST_RESTARTS = 20


@contextmanager
def blank_draft(folder: Path) -> Iterator[CampaignFile]:
    """An empty file under a passing name. Close it and use `series.put_in_place` to keep it."""
    path = folder / f"{os.getpid()}-{threading.get_ident()}-{time.time_ns()}{DRAFT_SUFFIX}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(CampaignFile(Database(path, create=True))) as draft:
            # Otherwise all of a copy is written and flushed at its very end, with the source still locked.
            for setting in ("journal_mode = MEMORY", "synchronous = OFF", "cache_spill = ON", "cache_size = -2000"):
                draft.db.run(f"PRAGMA {setting}")
            yield draft
    finally:
        with suppress(OSError):
            path.unlink()


@contextmanager
def draft_of(source: CampaignFile, folder: Path) -> Iterator[CampaignFile]:
    with blank_draft(folder) as draft:
        with suspecting(source.path):
            copy(source, draft)
        yield draft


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
            raise Locked("Another program keeps the campaign file busy. Try again in a moment.")

    with source.db.explained():
        source.db.connection.backup(target.db.connection, pages=_PAGES_AT_ONCE, progress=watch, sleep=BUSY_SECONDS / 20)


@contextmanager
def checked_copy(live: CampaignFile, folder: Path) -> Iterator[CampaignFile]:
    """A draft that has passed every check. Any damage is reported as the original's."""
    with draft_of(live, folder) as draft:
        try:
            check(draft)
        except (Damaged, NotUpgraded) as fault:
            raise type(fault)(live.path, fault.symptom) from None
        yield draft


def check(copy: CampaignFile) -> None:
    """Format 1 has no checksums or seals, so a copy of it is given them, and checked too."""
    checking.check(copy)
    if copy.format == 1:
        with draft_of(copy, copy.path.parent) as scratch:
            migrations.upgrade(scratch, checking.check, to=2)


def is_sound(backup: Path) -> bool:
    """Read in place, so not for a file that is being played."""
    try:
        with CampaignFile.reading(backup) as file:
            check(file)
    except Refusal:
        return False
    return True
