"""Noticing what other programs do to an open campaign's file, and losing no step to it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import plural
from aftermath.store import paths
from aftermath.store.backups import backups, containment, series
from aftermath.store.backups.recent import Recent
from aftermath.store.campaign.database import Damaged, Locked, identity, suspecting, uri
from aftermath.store.campaign.file import CampaignFile, TooNew
from aftermath.store.campaign.header import Header
from aftermath.store.opening import open_for_play

SAVED, REPLACED, NOT_SAVED = "saved", "file replaced", "NOT SAVED"
STALE = "Another window has just changed the campaign. Look at the log, and press the key again."
_SETTLING_SECONDS = 3


class FileWatch:
    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        # How often it has been found replaced by a file that lacks some of its steps.
        self.swaps = 0
        self._alarm = ""
        self._replaced = False
        # Why the file at the path can't be played, and how it looked then.
        self._trouble: tuple[Refusal, object] | None = None
        self._rescued = False
        self._last_owed = 0
        self._last_restore = series.last_restore(file.path)
        self._signature = _signature(file.path)
        # While the table is idle, this spares reading the file every second. A write always reads it.
        self._stamp_when_as_left: object = None
        with suspecting(file.path), file.db.transaction(write=False):
            self._recent = Recent(file)
            ahead = backups.ahead_of(file)
            self._catch_up()
        if ahead:
            self._last_owed = ahead.last_owed
            self._sound_alarm(f"lacks {plural(ahead.steps, 'step')} that its newest backup has", kept=True)
            self._carry_last_owed()

    def close(self) -> None:
        self.file.close()
        self._recent.close()

    @property
    def standing(self) -> str:
        """In a word, for the screen."""
        if self._trouble:
            return NOT_SAVED
        return REPLACED if self._replaced else SAVED

    @property
    def header(self) -> Header:
        """As it was last seen."""
        return self._recent.header

    def take_alarm(self) -> str:
        """What the GM has yet to be told."""
        alarm, self._alarm = self._alarm, ""
        return alarm

    def look(self, wait: bool = True) -> None:
        """If the file has changed, `file` becomes a fresh connection to it.

        Unless told to `wait`, it leaves a locked file for the next time.
        """
        if self.file.db.connection.in_transaction:
            return
        stamp = None if wait else _settled_stamp(self.file.path)
        if stamp and stamp == self._stamp_when_as_left:
            return
        self._stamp_when_as_left = None
        try:
            if self._is_as_left(wait):
                self._stamp_when_as_left = stamp
            else:
                self._follow()
        except Locked:
            if wait:
                raise

    def would_wait(self, write: bool = False) -> bool:
        """Whether a lock would hold up reading whichever file now has the path, or writing to it."""
        try:
            with closing(sqlite3.connect(f"{uri(self.file.path)}?mode=rw", uri=True, timeout=0)) as probe:
                probe.execute("BEGIN EXCLUSIVE" if write else "PRAGMA schema_version")
        except sqlite3.Error as error:
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
        return False

    def last_look(self) -> str:
        """Before closing. Gives what the GM has yet to be told."""
        try:
            if not self.file.db.closed:
                self.look(wait=False)
        except Refusal as refusal:
            return str(refusal)
        return self.take_alarm()

    def _catch_up(self) -> None:
        """Inside a transaction, with what another window has written."""
        if not containment.holds(self.file, self._recent.mark):
            raise Refusal(STALE)
        self._recent.forget_ways_back()
        self._recent.read(self.file)
        self._recent.confirm()
        self._data_version = self.file.data_version

    @contextmanager
    def writing(self) -> Iterator[bool]:
        """One transaction. Gives whether another window had written since the last `look`."""
        file = self.file
        with file.db.transaction():
            overtaken = file.data_version != self._data_version
            if overtaken:
                self._catch_up()
            raised = file.raise_last_owed(self._last_owed)
            yield overtaken or raised
            # Before the commit, since the file may be written over the moment after.
            self._recent.read(file)
        self._recent.confirm()
        self._signature = _signature(file.path)

    def _is_as_left(self, wait: bool) -> bool:
        file, recent = self.file, self._recent
        if self._trouble or file.db.moved:
            return False
        try:
            with suspecting(file.path), nullcontext() if wait else file.db.impatient():
                # SQLite trusts its cache while the file's change counter is the same, as another laptop's may be.
                file.db.run("PRAGMA shrink_memory")
                with file.db.transaction(write=False):
                    found = file.data_version, file.header, file.history.newest()
        except Damaged:
            return False
        left = self._data_version, recent.header, (recent.mark.id, recent.mark.seal or 0)
        return found == left and _signature(file.path) == self._signature

    def _follow(self) -> None:
        path = self.file.path
        signature = _signature(path)
        if self._trouble and self._trouble[1] == signature:
            raise self._trouble[0].with_traceback(None)
        newcomer = self._open(signature)
        try:
            self._last_owed = max(self._last_owed, self._recent.header.last_owed)
            if containment.holds(newcomer, self._recent.mark):
                self._replaced = self._replaced and not self._was_restored()
            else:
                self._part_with(newcomer)
        except BaseException:
            newcomer.close()
            raise
        self.file.close()
        self.file, self._signature = newcomer, signature
        self._trouble, self._rescued = None, False
        self._last_restore = series.last_restore(path)
        # Until it has caught up, the next look must not find it as it was left.
        self._data_version = -1
        self._carry_last_owed()
        with newcomer.db.transaction(write=False):
            self._catch_up()

    def _open(self, signature: object) -> CampaignFile:
        """The file that now has the path. If it can't be played, every step is put in a backup."""
        path = self.file.path
        if signature is None:
            if renamed := self._new_name():
                moved = f"Not saved: the campaign file is now {renamed.name}. Quit, and open it again."
                self._trouble = Refusal(moved), None
                raise self._trouble[0]
            advice = f"Bring it back with aftermath restore {paths.option_for(path)}"
            raise self._stop(Refusal(f"Not saved: the campaign file was moved or deleted. {advice}."), None)
        try:
            newcomer = open_for_play(path)
        except (Damaged, TooNew) as refusal:
            raise self._stop(refusal, signature) from None
        except Locked:
            raise
        except Refusal as refusal:
            raise self._stop(refusal, None) from None
        try:
            with suspecting(path):
                containment.checked_newest(newcomer)
            if newcomer.header.system != self._recent.header.system:
                raise Refusal("The campaign file was replaced by one of another game. See aftermath backups.")
        except Refusal as refusal:
            newcomer.close()
            raise refusal if isinstance(refusal, Locked) else self._stop(refusal, signature) from None
        return newcomer

    def _stop(self, refusal: Refusal, signature: object) -> Refusal:
        from aftermath.store.backups.rescuing import rescue

        # Should the rescue fail, it is tried again at the next look.
        self._trouble = refusal, object()
        try:
            if not self._rescued and not rescue(self.file, self._recent, ""):
                refusal = Refusal(f"{refusal} No backup has all its steps.")
        except Refusal as failure:
            return Refusal(f"{refusal} Its last steps are only in this window. {failure}")
        self._trouble, self._rescued = (refusal, signature), True
        return refusal

    def _part_with(self, newcomer: CampaignFile) -> None:
        """The newcomer lacks steps that were played here."""
        from aftermath.store.backups.rescuing import rescue

        try:
            rescued = rescue(self.file, self._recent, series.BEFORE_REPLACEMENT)
        except Refusal as failure:
            refusal = Refusal(f"The campaign file was replaced, and its last steps are only in this window. {failure}")
            self._trouble = refusal, object()
            raise refusal from None
        with newcomer.db.transaction(write=False):
            recent = Recent(newcomer)
        if rescued is None:
            self._sound_alarm("lacks steps that were played here", kept=False)
        elif self._was_restored() and not rescued.made:
            self._replaced = False
        else:
            lacking = "steps"
            with suppress(Refusal), CampaignFile.reading(rescued.backup.path) as kept:
                lacking = plural(containment.lacking(newcomer, kept), "step")
                self._last_owed = max(self._last_owed, kept.last_owed)
            series.set_apart(rescued.backup, series.BEFORE_REPLACEMENT)
            self._sound_alarm(f"lacks {lacking} played here", kept=True)
        self._recent.close()
        self._recent = recent

    def _sound_alarm(self, lack: str, kept: bool) -> None:
        self.swaps += 1
        self._replaced = True
        outcome = "Both versions are kept" if kept else "No backup has them all"
        self._alarm = f"The campaign file was replaced by a copy that {lack}. {outcome}: see aftermath backups."

    def _was_restored(self) -> bool:
        return series.last_restore(self.file.path) not in (b"", self._last_restore)

    def _carry_last_owed(self) -> None:
        """At once, since this window may close with no step taken. Failing that, the next step does it."""
        with suppress(Refusal):
            if self.file.last_owed < self._last_owed:
                with self.writing():
                    pass

    def _new_name(self) -> Path | None:
        with suppress(OSError):
            others = self.file.path.parent.glob("*" + paths.CAMPAIGN_SUFFIX)
            return next((other for other in others if identity(other) == self.file.db.identity), None)
        return None


def _settled_stamp(path: Path) -> object:
    """What any later write would change. None just after one, since some disks keep time only to two seconds."""
    try:
        status = path.stat()
    except OSError:
        return None
    if time.time() - max(status.st_mtime, status.st_ctime) < _SETTLING_SECONDS:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _signature(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
