"""A campaign's backups: a series of whole campaign files, thinned with age."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.store import copies, paths
from aftermath.store.database import Damaged
from aftermath.store.file import CampaignFile, TooNew
from aftermath.store.history import EVENING_GAP_SECONDS

# How many survive thinning: the newest, the last of each evening, the last of each month, and each kind kept apart.
NEWEST, EVENINGS, MONTHS, APART = 8, 8, 12, 5
BEFORE_UPGRADE = "before-upgrade"
BEFORE_RESTORE = "before-restore"

# The serial number gives the order, which a clock that is set back would not.
_NAME = re.compile(r"(\d+)-(\d{8}T\d{6}Z)(?:-([a-z-]+))?")
_ABANDONED_SECONDS = 24 * 3600


class Backup(NamedTuple):
    serial: int
    begun: float
    # Why it was kept apart; empty for one of the series.
    occasion: str
    path: Path
    saved: float


def of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in paths.backups_of(campaign).glob("*" + paths.BACKUP_SUFFIX):
        if parts := _NAME.fullmatch(path.stem):
            # Another window may be thinning them.
            with suppress(OSError, ValueError):
                begun = datetime.fromisoformat(parts[2]).timestamp()
                found.append(Backup(int(parts[1]), begun, parts[3] or "", path, path.stat().st_mtime))
    return sorted(found, reverse=True)


def keep(path: Path, now: float | None = None) -> None:
    """Back up whatever has changed. It has its own connections and holds locks only briefly, so any thread may."""
    now = time.time() if now is None else now
    with _explained(path), CampaignFile.reading(path) as live:
        newest = next(iter(of(path)), None)
        if newest is None or not _alike(newest, live):
            _add(live, "", now)
        _thin(path, now)


def keep_apart(live: CampaignFile, occasion: str) -> Path:
    """A whole backup, now, which later play leaves alone. With no `occasion` it starts the series anew."""
    with _explained(live.path):
        return _add(live, occasion, time.time())


def _alike(newest: Backup, live: CampaignFile) -> bool:
    try:
        with CampaignFile.reading(newest.path) as backup:
            if backup.format != live.format:
                return False
            return (backup.header, backup.history.newest()) == (live.header, live.history.newest())
    except (Damaged, TooNew):
        return False


def _add(live: CampaignFile, occasion: str, now: float) -> Path:
    with copies.checked_copy(live, paths.backups_of(live.path)) as draft:
        return _file(draft, live.path, occasion, now)


def _file(draft: CampaignFile, campaign: Path, occasion: str, now: float) -> Path:
    draft.close()
    serial = max((backup.serial for backup in of(campaign)), default=0) + 1
    parts = (f"{serial:04}", f"{datetime.fromtimestamp(now, UTC):%Y%m%dT%H%M%SZ}", occasion)
    os.utime(draft.path, (now, now))
    return draft.path.replace(draft.path.with_name("-".join(filter(None, parts)) + paths.BACKUP_SUFFIX))


def _thin(campaign: Path, now: float) -> None:
    """By count and not by date, so that a year away from a campaign costs it no backup."""
    every = of(campaign)
    series = [backup for backup in every if not backup.occasion]
    evenings = [older for newer, older in pairwise(series) if newer.begun - older.begun >= EVENING_GAP_SECONDS]
    months = {time.gmtime(backup.begun)[:2]: backup for backup in reversed(series)}
    kept = {*series[:NEWEST], *evenings[:EVENINGS], *sorted(months.values(), reverse=True)[:MONTHS]}
    for occasion in {backup.occasion for backup in every} - {""}:
        kept.update([backup for backup in every if backup.occasion == occasion][:APART])
    for backup in set(every) - kept:
        # Windows deletes no file that is open. It goes next time.
        with suppress(OSError):
            backup.path.unlink()
    for draft in paths.backups_of(campaign).glob(f"*{copies.DRAFT_SUFFIX}*"):
        with suppress(OSError):
            if now - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


@contextmanager
def _explained(campaign: Path) -> Iterator[None]:
    try:
        yield
    except (Damaged, TooNew):
        raise
    except (OSError, Refusal) as error:
        # The database's own words are about a step that was not saved, which would mislead here.
        cause = error.strerror if isinstance(error, OSError) else re.split(r", so |\. ", str(error))[0]
        cause = str(cause).removeprefix("Not saved: ").replace("the campaign file or its folder", "a file or folder")
        raise Refusal(f"No backup was made ({cause}). Check {paths.backups_of(campaign)}") from error
