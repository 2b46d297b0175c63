"""Bringing a backup back, and keeping what it replaces."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import plural
from aftermath.store import backups, copies, library, migrations, paths
from aftermath.store.backups import Backup
from aftermath.store.database import Damaged
from aftermath.store.file import CampaignFile, TooNew


class Restored(NamedTuple):
    name: str
    backup: Backup
    # Where the replaced file went: among the backups if it was sound. None if there was no file.
    kept: Path | None
    # How many newer backups were damaged.
    passed_over: int


def restore(path: Path, number: int | None = None, try_out: Callable[[Path], None] | None = None) -> Restored:
    """Bring back the backup of this number, counted from the newest; by default, the newest that is sound.

    `try_out` opens a copy of the backup by its rules, and refuses if it can't.
    """
    every = backups.of(path)
    if not every:
        raise Refusal(f"{path.stem} has no backup. If you have a JSON export of it, use aftermath import FILE.")
    if number is not None and not 1 <= number <= len(every):
        raise Refusal(f"There is no backup {number}, only {plural(len(every), 'backup')}. See aftermath backups.")
    try:
        for passed_over, backup in enumerate(every if number is None else [every[number - 1]]):
            with suppress(_Unsound):
                return Restored(*_bring_back(backup, path, try_out), passed_over)
    except OSError as error:
        raise Refusal(f"Can't restore {path}: {error.strerror}. Close it in other windows, and try again.") from None
    which = "Every backup is" if number is None else f"Backup {number} is"
    raise Refusal(f"{which} damaged or from a newer Aftermath, so nothing changed. See aftermath backups.")


class _Unsound(Exception):
    """The backup can't be used, and nothing has been touched."""


def _bring_back(backup: Backup, path: Path, try_out: Callable[[Path], None] | None) -> tuple[str, Backup, Path | None]:
    sound = False
    try:
        with CampaignFile.reading(backup.path) as source, copies.draft_of(source, path.parent) as draft:
            copies.check(draft)
            migrations.upgrade(draft)
            try:
                if try_out:
                    try_out(draft.path)
            except Refusal:
                raise _Unsound from None
            sound = True
            kept = _write_over(path, draft) or _take_place(path, draft)
    except (Damaged, TooNew):
        if sound:
            raise
        raise _Unsound from None
    with CampaignFile.reading(path) as live:
        # The newest backup is again the campaign as it stands. Failing that, the next step makes it so.
        with suppress(Refusal):
            if backups.of(path)[0] != backup:
                backups.keep_apart(live, "")
        return live.name, backup, kept


def _write_over(path: Path, draft: CampaignFile) -> Path | None:
    """Restore into a sound file, so that an open app follows. None, and no change, if it is not sound."""
    if not path.exists():
        return None
    try:
        with CampaignFile.reading(path) as live:
            # Held until it closes, so that no step can land between the two copies and be lost.
            live.db.run("PRAGMA locking_mode = EXCLUSIVE")
            with live.db.transaction():
                draft.rename(live.name)
            kept = backups.keep_apart(live, backups.BEFORE_RESTORE)
            copies.copy(draft, live)
            return kept
    except Damaged:
        return None


def _take_place(path: Path, draft: CampaignFile) -> Path | None:
    """Move what is left of the file aside. Its journal goes too, or SQLite would play it into the restored file."""
    draft.rename(_present_name(path, draft.name))
    draft.close()
    stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
    places = (paths.backups_of(path) / f"{stamp}-{number}.unreadable" for number in count(1))
    aside = next(place for place in places if not place.exists())
    for ending in ("-journal", "-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            path.with_name(path.name + ending).rename(aside.with_name(aside.name + ending))
    draft.path.rename(path)
    return aside if aside.exists() else None


def _present_name(path: Path, then: str) -> str:
    """The campaign may have been renamed since the backup was made."""
    for backup in backups.of(path):
        with suppress(Refusal), CampaignFile.reading(backup.path) as file:
            if library.path_for(file.name).name == path.name:
                return file.name
    return path.stem if path.parent == paths.campaigns_folder() else then
