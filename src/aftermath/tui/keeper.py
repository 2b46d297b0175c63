"""Backups in the background, off the path from key to paint."""

import time
from pathlib import Path
from threading import Thread

from aftermath.engine.refusal import Refusal
from aftermath.table import Table

# A backup waits for a pause in play, and for this long after start-up or the last backup.
_BACKUP_SECONDS = 10


class Keeper:
    def __init__(self) -> None:
        self._thread: Thread | None = None
        self._problem = ""
        self._due = time.monotonic() + _BACKUP_SECONDS
        self._backed_up = self._watched = -1

    def watch(self, table: Table) -> None:
        """Call it about once a second. It backs up at a pause in play."""
        paused, self._watched = self._watched == table.revision, table.revision
        if paused and self._backed_up != table.revision and time.monotonic() > self._due:
            self._backed_up, self._due = table.revision, time.monotonic() + _BACKUP_SECONDS
            self._back_up(table.file.path)

    def close(self, table: Table) -> None:
        """Close a campaign, and make its last backup."""
        table.close()
        self._backed_up = self._watched = -1
        if table.file.path.exists():
            self._back_up(table.file.path)

    def _back_up(self, path: Path) -> None:
        self.finish()
        self._thread = Thread(target=self._keep, args=(path,))
        self._thread.start()

    def finish(self) -> None:
        if self._thread:
            self._thread.join()

    def problem(self) -> str:
        """What went wrong with the last backup, told once."""
        problem, self._problem = self._problem, ""
        return problem

    def _keep(self, path: Path) -> None:
        from aftermath.store import backups

        try:
            backups.keep(path)
        except Refusal as refusal:
            self._problem = str(refusal)
