"""Bringing a backup back, and keeping what it replaces."""

import shutil
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import masked, plural
from aftermath.store import filenames, paths
from aftermath.store.backups import background, backups, copies, recovery, series
from aftermath.store.backups.journal import Journal
from aftermath.store.backups.series import Backup
from aftermath.store.campaign import migrations
from aftermath.store.campaign.database import Unplayable, suspecting
from aftermath.store.campaign.file import CampaignFile, TooNew

TryOut = Callable[[Path], None]


class Restored(NamedTuple):
    name: str
    backup: Backup
    # The number and the summary of its last step in force.
    last_step: tuple[int, str]
    # Where the replaced file went: among the backups if it was sound. None if there was no file.
    kept: Path | None
    # How many newer backups were damaged.
    passed_over: int
    # A backup made now, of the steps that could be read from the journal or from damaged files.
    salvaged: Backup | None


def restore(path: Path, number: int | None = None, try_out: TryOut = lambda path: None) -> Restored:
    """Bring back the backup of this number, counted from the newest; by default, as much as can be had.

    `try_out` opens a copy of the backup by its rules, and refuses if it can't. A refusal leaves the campaign as it was.
    """
    try:
        with series.turn(path), ExitStack() as drafts:
            return _Restore(path, try_out, drafts).run(number)
    except OSError as error:
        raise Refusal(f"Can't restore {path}: {error.strerror}. Close it in other windows, and try again.") from None


class _Restore:
    def __init__(self, path: Path, try_out: TryOut, drafts: ExitStack) -> None:
        self.path, self.try_out, self.drafts = path, try_out, drafts
        self.every = series.of(path)
        self.unplayable = path.exists() and _is_unplayable(path)
        self.playable = path.exists() and not self.unplayable

    def run(self, number: int | None) -> Restored:
        if number is None:
            backup, draft, passed_over, salvaged = self._the_most()
        else:
            backup, draft = self._numbered(number)
            sound = next((each for each in self.every if self.unplayable and copies.is_sound(each.path)), None)
            salvaged = self._salvage(sound, [self.path] if self.unplayable else [], series.BEFORE_RESTORE)
            passed_over = 0
        latest = Journal(self.path).latest()
        last_owed = latest.header.last_owed if latest else 0
        for path in (self.path, *(each.path for each in series.of(self.path))):
            with suppress(Refusal), CampaignFile.reading(path) as file:
                last_owed = max(last_owed, file.header.last_owed)
        draft.raise_last_owed(last_owed)
        last_step = draft.last_step
        name, kept = self._write_over(draft) if self.playable else self._take_place(draft)
        self._tidy(backup)
        return Restored(name, backup, last_step, kept, passed_over, salvaged)

    def _numbered(self, number: int) -> tuple[Backup, CampaignFile]:
        if not self.every:
            raise self._nothing_to_restore()
        if not 1 <= number <= len(self.every):
            only = plural(len(self.every), "backup")
            raise Refusal(f"There is no backup {number}, only {only}. See aftermath backups.")
        backup = self.every[number - 1]
        if draft := self._draft_of(backup):
            return backup, draft
        raise Refusal(
            f"Backup {number} is damaged or from a newer Aftermath, so nothing changed. See aftermath backups."
        )

    def _the_most(self) -> tuple[Backup, CampaignFile, int, Backup | None]:
        sound, draft, unsound = None, None, []
        for backup in self.every:
            if draft := self._draft_of(backup):
                sound = backup
                break
            unsound.append(backup.path)
        damaged = [self.path, *unsound] if self.unplayable else unsound
        # Bits and pieces are no match for a sound campaign file.
        salvaged = self._salvage(sound, damaged if sound or not self.playable else [], "")
        if salvaged and (fuller := self._draft_of(salvaged)):
            return salvaged, fuller, len(unsound), salvaged
        if sound and draft:
            return sound, draft, len(unsound), None
        raise self._nothing_to_restore()

    def _salvage(self, sound: Backup | None, damaged: list[Path], occasion: str) -> Backup | None:
        """A new backup, of the steps that only damaged files or the journal hold."""
        salvaged = recovery.from_damaged(self.path, sound, damaged, occasion)
        journal = Journal(self.path)
        lost = journal.latest()
        if self.playable:
            with CampaignFile.reading(self.path) as live:
                lost = journal.lost_from(live)
        kept = lost and recovery.from_journal(self.path, journal, lost, occasion)
        return kept.backup if kept and kept.made else salvaged

    def _nothing_to_restore(self) -> Refusal:
        if self.every:
            return Refusal(
                "Every backup is damaged or from a newer Aftermath, so nothing changed. See aftermath backups."
            )
        return Refusal(f"{self.path.stem} has no backup. If you have a JSON export of it, use aftermath import FILE.")

    def _draft_of(self, backup: Backup) -> CampaignFile | None:
        """Checked, and in the present format. None if the backup can't be used."""
        with ExitStack() as stack:
            try:
                source = stack.enter_context(closing(CampaignFile.as_found(backup.path)))
            except Refusal:
                return None
            try:
                draft = stack.enter_context(copies.checked_copy(source, self.path.parent))
                migrations.upgrade(draft)
            except Unplayable:
                return None
            with suppress(Refusal), suspecting(draft.path):
                self.try_out(draft.path)
                self.drafts.push(stack.pop_all())
                return draft
        return None

    def _write_over(self, draft: CampaignFile) -> tuple[str, Path]:
        """Restore into a sound file, in one transaction."""
        with CampaignFile.reading(self.path) as live:
            # Held until it closes, so that no step can land between the two copies and be lost.
            live.db.run("PRAGMA locking_mode = EXCLUSIVE")
            live.db.run("BEGIN EXCLUSIVE")
            live.db.run("COMMIT")
            name = live.header.name
            draft.rename(name)
            draft.raise_last_owed(live.header.last_owed)
            with backups.explained(self.path):
                kept = backups.add(live, series.BEFORE_RESTORE)
            with series.announcing_restore(self.path):
                copies.copy(draft, live)
            return name, kept.path

    def _take_place(self, draft: CampaignFile) -> tuple[str, Path | None]:
        """Put what is left of the file aside. Its journal goes too, or SQLite would play it into the restored file."""
        path, name = self.path, self._present_name(draft.header.name)
        draft.rename(name)
        draft.close()
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
        places = (paths.backups_of(path) / f"{stamp}-{number}.unreadable" for number in count(1))
        aside = next(place for place in places if not place.exists())
        # Copied, so that the file is never missing, and is still there if the rest fails.
        kept = shutil.copyfile(path, aside) if self.unplayable else None
        for leftover in path.parent.iterdir():
            ending = leftover.name.removeprefix(path.name)
            if leftover.name.startswith(path.name) and ending in ("-journal", "-wal", "-shm"):
                shutil.move(leftover, aside.with_name(aside.name + ending))
        with series.announcing_restore(path):
            series.put_in_place(draft.path, path)
        return name, kept

    def _present_name(self, then: str) -> str:
        """The campaign may have been renamed since the backup was made."""
        for backup in series.of(self.path):
            with suppress(Refusal), CampaignFile.reading(backup.path) as file:
                if filenames.fits(file.header.name, self.path.stem):
                    return file.header.name
        if self.path.parent != paths.campaigns_folder():
            return then
        return " ".join(masked(self.path.stem)[: limits.NAME_LENGTH].split()) or then

    def _tidy(self, restored: Backup) -> None:
        """Bring the journal and the backups up to the restored file. Failing that, the next step does it."""
        # The campaign is restored, so nothing that goes wrong here may be taken to mean that it is not.
        with suppress(Exception):
            # What went wrong with the file that it replaces no longer matters.
            background.problem(self.path)
            with CampaignFile.reading(self.path) as live:
                journal = Journal(self.path)
                journal.catch_up(live)
                journal.write()
                if series.of(self.path)[0].path != restored.path:
                    backups.add(live, "")


def _is_unplayable(path: Path) -> bool:
    """It refuses a file that is locked, or from a newer Aftermath."""
    try:
        with CampaignFile.reading(path) as live, copies.checked_copy(live, paths.backups_of(path)):
            return False
    except TooNew:
        raise
    except Unplayable:
        return True
