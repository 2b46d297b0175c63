"""Opening a campaign's file for play, noticing what other programs do to it, and losing no step to them."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import plural
from aftermath.store import faults, paths
from aftermath.store.backups import containment, series
from aftermath.store.backups.journal import Journal, Standing
from aftermath.store.campaign import header, schema
from aftermath.store.campaign.database import Damaged, Locked, Stamp, Unplayable, stamp, suspecting, uri
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.history import Added

if TYPE_CHECKING:
    from aftermath.store.backups.recovery import Kept

SAVED, REPLACED, NOT_SAVED = "saved", "file replaced", "NOT SAVED"
STALE = "Another window has just changed the campaign. Look at the log, and press the key again."
# Some disks keep time only to two seconds, so a write soon after another may leave the same stamp.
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
        self._last_owed = 0
        self._last_restore = series.last_restore(file.path)
        self._stamp = stamp(file.path)
        # The file was read so long after its last write that any other would change its stamp.
        self._settled = False
        self._journal = Journal(file.path)
        with suspecting(file.path):
            containment.checked_newest(file)
            lost = self._journal.lost_from(file)
            self._journal.catch_up(file)
            if lost and not self._keep_from_before_opening(lost):
                self._sound_alarm("steps that were played here", kept=False)
            if ahead := containment.ahead_of(file):
                self._last_owed = ahead.last_owed
                self._sound_alarm(f"{plural(ahead.steps, 'step')} that its newest backup has")
        self._carry_last_owed()

    @property
    def standing(self) -> str:
        """In a word, for the screen."""
        if self._trouble:
            return NOT_SAVED
        return REPLACED if self._replaced else SAVED

    @property
    def header(self) -> header.Header:
        """As it was last seen."""
        return self._journal.standing.header

    def take_alarm(self) -> str:
        """What the GM has yet to be told."""
        alarm, self._alarm = self._alarm, ""
        return alarm

    def look(self, wait: bool = True) -> None:
        """If the file has changed, `file` becomes a fresh connection to it.

        Unless told to `wait`, it leaves a locked file for the next time, and does not read one that has settled.
        """
        db = self.file.db
        if db.connection.in_transaction or (not wait and self._settled and self._looks_as_left()):
            return
        self._settled, now = False, time.time()
        try:
            with ExitStack() as lock:
                if not wait:
                    lock.enter_context(db.impatient())
                as_left = self._lock_as_left(lock, write=False)
            if not as_left:
                self._follow()
            elif self._stamp:
                self._settled = now - max(self._stamp.modified, self._stamp.changed) >= _SETTLING_SECONDS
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

    @contextmanager
    def writing(self, look: Callable[[], object]) -> Iterator[bool]:
        """One transaction. Gives whether the file has changed since it was last seen; if so, `look` ran first."""
        with ExitStack() as lock:
            changed = not self._lock_as_left(lock, write=True)
            if changed:
                lock.close()
                look()
                lock.enter_context(self.file.db.transaction())
                if not self._reads_as_left():
                    if not containment.holds(self.file, self._journal.standing.newest):
                        raise Refusal(STALE)
                    self._journal.catch_up(self.file)
            added = self.file.history.added = Added()
            if self.header.last_owed < self._last_owed:
                self.file.raise_last_owed(self._last_owed)
                changed = True
            yield changed
        if added.header:
            self._journal.add(added, added.header)
            self._stamp, self._settled = stamp(self.file.path), False

    def _looks_as_left(self) -> bool:
        return not self._trouble and stamp(self.file.path) == self._stamp

    def _reads_as_left(self) -> bool:
        left = self._journal.standing
        return header.read_with_seal(self.file.db) == (left.header, left.newest.seal)

    def _lock_as_left(self, lock: ExitStack, write: bool) -> bool:
        """Begin a transaction that ends with `lock`, unless the file has plainly changed."""
        db = self.file.db
        with suppress(Damaged), suspecting(db.path):
            if self._looks_as_left():
                # SQLite trusts its cache while the file's change counter is the same, as another laptop's may be.
                db.run("PRAGMA shrink_memory")
                with ExitStack() as attempt:
                    attempt.enter_context(db.transaction(write))
                    as_left = self._reads_as_left()
                    lock.push(attempt.pop_all())
                return as_left
        return False

    def _follow(self) -> None:
        path = self.file.path
        found = stamp(path)
        if self._trouble and self._trouble[1] == found:
            raise self._trouble[0].with_traceback(None)
        with ExitStack() as unless_followed:
            newcomer = self._open(found, unless_followed)
            self._last_owed = max(self._last_owed, self.header.last_owed)
            own, lost = self._journal.standing, self._journal.lost_from(newcomer)
            parted = [lost] if lost and lost.newest != own.newest else []
            if not containment.holds(newcomer, own.newest):
                parted.append(own)
            if self._was_restored():
                self._replaced = False
            for standing in parted:
                self._part_with(newcomer, standing)
            self._journal.catch_up(newcomer)
            unless_followed.pop_all()
        self.file.close()
        self.file, self._stamp, self._trouble = newcomer, found, None
        self._last_restore = series.last_restore(path)
        if parted:
            self._journal.write()
        self._carry_last_owed()

    def _open(self, found: Stamp | None, stack: ExitStack) -> CampaignFile:
        """The file that now has the path. If it can't be played, every step is put in a backup."""
        path = self.file.path
        if found is None and (renamed := self._new_name()):
            self._trouble = Refusal(f"Not saved: the campaign file is now {renamed}. Quit, and open it again."), None
            raise self._trouble[0]
        try:
            if found is None:
                advice = f"Bring it back with aftermath restore {paths.option_for(path)}"
                raise Unplayable(f"Not saved: the campaign file was moved or deleted. {advice}.")
            newcomer = stack.enter_context(closing(open_for_play(path)))
            with suspecting(path):
                containment.checked_newest(newcomer)
            if newcomer.header.system != self.header.system:
                raise Unplayable("The campaign file was replaced by one of another game. See aftermath backups.")
        except Locked:
            raise
        except Refusal as refusal:
            raise self._stop(refusal, found if isinstance(refusal, Unplayable) else object()) from None
        return newcomer

    def _stop(self, refusal: Refusal, until_changed: object) -> Refusal:
        try:
            if not self._keep(self._journal.standing, ""):
                refusal = Refusal(f"{refusal} No backup has all its steps.")
        except Refusal as failure:
            # It is tried again at the next look.
            refusal, until_changed = Refusal(f"{refusal} Its last steps are in no backup. {failure}"), object()
        self._trouble = refusal, until_changed
        return refusal

    def _part_with(self, newcomer: CampaignFile, lost: Standing) -> None:
        """The newcomer lacks steps that were played here."""
        try:
            kept = self._keep(lost, series.BEFORE_REPLACEMENT)
        except Refusal as failure:
            refusal = Refusal(f"The campaign file was replaced, and its last steps are only in this window. {failure}")
            self._trouble = refusal, object()
            raise refusal from None
        if kept is None:
            self._sound_alarm("steps that were played here", kept=False)
        elif kept.made or not self._was_restored():
            lacking = "steps"
            if ahead := containment.ahead(kept.backup, newcomer):
                lacking, self._last_owed = plural(ahead.steps, "step"), max(self._last_owed, ahead.last_owed)
            series.set_apart(kept.backup, series.BEFORE_REPLACEMENT)
            self._sound_alarm(f"{lacking} played here")

    def _keep_from_before_opening(self, lost: Standing) -> bool:
        """The file was replaced while nothing had it open. If no backup can be written, the next to open it tries."""
        with suppress(Refusal):
            kept = self._keep(lost, series.BEFORE_REPLACEMENT)
            self._journal.write()
            return bool(kept)
        return False

    def _keep(self, standing: Standing, occasion: str) -> "Kept | None":
        from aftermath.store.backups import backups, recovery

        path, old = self.file.path, self.file
        # SQLite's own journal under that name is now another file's, and it would play it into the old one.
        is_readable = not old.db.is_at(path) and not path.with_name(path.name + "-journal").exists()
        with backups.explained(path), series.turn(path):
            return recovery.from_journal(path, self._journal, standing, occasion, old if is_readable else None)

    def _sound_alarm(self, lack: str, kept: bool = True) -> None:
        self.swaps += 1
        self._replaced = True
        outcome = "Both versions are kept" if kept else "No backup has them all"
        self._alarm = f"The campaign file was replaced by a copy that lacks {lack}. {outcome}: see aftermath backups."

    def _was_restored(self) -> bool:
        return series.last_restore(self.file.path) not in (b"", self._last_restore)

    def _carry_last_owed(self) -> None:
        """At once, since this window may close with no step taken. Failing that, the next step does it."""
        if self.header.last_owed < self._last_owed:
            with suppress(Refusal), self.writing(lambda: None):
                pass

    def _new_name(self) -> str:
        with suppress(OSError):
            for other in self.file.path.parent.glob("*" + paths.CAMPAIGN_SUFFIX):
                if self.file.db.is_at(other):
                    return other.name
        return ""


def open_for_play(path: Path, try_out: Callable[[CampaignFile], None] = lambda file: None) -> CampaignFile:
    """A file in an older format is backed up, then brought up to date, unless `try_out` fails on the result."""
    file = CampaignFile.as_found(path)
    faults.suspect(path)
    try:
        if file.format < schema.FORMAT:
            from aftermath.store.backups import backups
            from aftermath.store.campaign import migrations

            with backups.explained(path), series.turn(path):
                # Another window may have upgraded it meanwhile.
                if file.format < schema.FORMAT:
                    backups.add(file, series.BEFORE_UPGRADE)
            migrations.upgrade(file, try_out)
    except BaseException:
        file.close()
        raise
    return file
