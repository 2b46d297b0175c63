"""The folder of a campaign's backups: their names, their order, and taking turns to change it."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from aftermath.store.campaign.file import CampaignFile

BEFORE_UPGRADE = "before-upgrade"
BEFORE_RESTORE = "before-restore"
BEFORE_REPLACEMENT = "before-replacement"
TURN_SECONDS = 60

# The serial number gives the order, which a clock that is set back would not.
_NAME = re.compile(r"(\d+)-(\d{8}T\d{6}Z)(?:-([a-z-]+))?")


class Backup(NamedTuple):
    serial: int
    begun: float
    # Why it was kept apart; empty for an ordinary one.
    occasion: str
    path: Path
    saved: float


def of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    try:
        files = list(paths.backups_of(campaign).glob("*" + paths.BACKUP_SUFFIX))
    except OSError:
        return []
    for path in files:
        if parts := _NAME.fullmatch(path.stem):
            # Another window may be thinning them.
            with suppress(OSError, ValueError):
                begun = datetime.fromisoformat(parts[2]).timestamp()
                found.append(Backup(int(parts[1]), begun, parts[3] or "", path, path.stat().st_mtime))
    return sorted(found, reverse=True)


def add(campaign: Path, draft: CampaignFile, occasion: str, now: float | None = None) -> Backup:
    """Close a checked draft, and make it the newest backup. It is on the disk before it counts."""
    draft.close()
    now = time.time() if now is None else now
    serial = max((backup.serial for backup in of(campaign)), default=0) + 1
    parts = (f"{serial:04}", f"{datetime.fromtimestamp(now, UTC):%Y%m%dT%H%M%SZ}", occasion)
    path = paths.backups_of(campaign) / ("-".join(filter(None, parts)) + paths.BACKUP_SUFFIX)
    os.utime(draft.path, (now, now))
    put_in_place(draft.path, path)
    return Backup(serial, int(now), occasion, path, now)


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    # Windows can't open a folder, and some file systems can't flush one.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def set_apart(backup: Backup, occasion: str) -> None:
    """Only its name changes. One that is open on Windows stays as it is, and is spared all the same."""
    if not backup.occasion:
        with suppress(OSError):
            backup.path.rename(backup.path.with_stem(f"{backup.path.stem}-{occasion}"))


@contextmanager
def turn(campaign: Path) -> Iterator[None]:
    """One program at a time adds, thins or restores. Take it before any lock on the campaign file."""
    folder = paths.backups_of(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        # SQLite's lock works on every system, and ends with the program that held it.
        try:
            lock = stack.enter_context(closing(sqlite3.connect(folder / ".lock", timeout=TURN_SECONDS)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            # A lock file that is unusable must not stop a backup.
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise Refusal("Another program is busy with the backups. Try again in a moment.") from None
        yield


@contextmanager
def announcing_restore(campaign: Path) -> Iterator[None]:
    """Lets an open app tell a restore from a file that was swapped behind its back."""
    _restore_note(campaign).write_text(str(time.time_ns()), encoding="ascii")
    try:
        yield
    except BaseException:
        with suppress(OSError):
            _restore_note(campaign).unlink()
        raise


def last_restore(campaign: Path) -> bytes:
    """Different after each restore. Empty if none is known."""
    try:
        return _restore_note(campaign).read_bytes()
    except OSError:
        return b""


def _restore_note(campaign: Path) -> Path:
    return paths.backups_of(campaign) / ".restored"
