"""Backups in the background, off the path from key to paint."""

from pathlib import Path
from threading import Thread

from aftermath.engine.refusal import Refusal


class Keeper:
    def __init__(self) -> None:
        self._thread: Thread | None = None
        self._problem = ""

    def back_up(self, path: Path) -> None:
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
