"""When the app backs up: at a pause in play, and off the path from key to paint."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from aftermath.engine.refusal import Refusal
from aftermath.store import faults
from aftermath.store.backups import background
from aftermath.table import Table

if TYPE_CHECKING:
    from subprocess import Popen

# A backup waits for a pause in play, and for this long after start-up or the last backup.
_BACKUP_SECONDS = 10


class BackupSchedule:
    def __init__(self) -> None:
        self._running: tuple[Popen[bytes], Path] | None = None
        self._problems: list[str] = []
        self._due = time.monotonic() + _BACKUP_SECONDS
        self._backed_up = self._watched = -1

    def greet(self, table: Table) -> None:
        """Note what has gone wrong with a campaign's file or its backups since it was last open."""
        self._note(table.take_alarm(), background.problem(table.path))

    def watch(self, table: Table) -> None:
        """Call it about once a second."""
        self._note(table.take_alarm())
        self._collect()
        paused, self._watched = self._watched == table.revision, table.revision
        if not paused or self._running or self._backed_up == table.revision or time.monotonic() < self._due:
            return
        self._due, path = time.monotonic() + _BACKUP_SECONDS, table.path
        try:
            if background.is_due(path):
                self._backed_up = table.revision
                self._running = background.start(path), path
        except Refusal as refusal:
            self._note(str(refusal))

    def close(self, table: Table) -> None:
        """Close a campaign, and make its last backup. That of a long campaign is not waited for."""
        path = table.path
        try:
            self._note(table.take_alarm(closing=True))
            table.close()
            if background.is_short(path):
                self.finish()
            if path.exists() and table.is_playable:
                background.back_up(path, last=True)
        except Exception as error:
            table.close()
            self._note(str(error if isinstance(error, Refusal) else faults.report(error, "the last backup")))
        self._backed_up = self._watched = -1

    def finish(self) -> None:
        if self._running:
            self._running[0].wait()
            self._collect()

    def problem(self) -> str:
        """What has gone wrong with the file or its backups, told once."""
        problems, self._problems = self._problems, []
        return " ".join(problems)

    def _collect(self) -> None:
        if self._running is None or self._running[0].poll() is None:
            return
        (process, path), self._running = self._running, None
        if process.returncode == background.BUSY:
            self._backed_up = -1
        elif process.returncode:
            self._note(background.problem(path) or background.failure(path))

    def _note(self, *problems: str) -> None:
        self._problems += [problem for problem in problems if problem and problem not in self._problems]
