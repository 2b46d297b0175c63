"""An open SQLite file: durable transactions, and its failures as messages for the GM."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aftermath.engine.refusal import Refusal

BUSY_SECONDS = 2.0


class Damaged(Refusal):
    def __init__(self, path: Path, symptom: str) -> None:
        super().__init__(
            f"The campaign file {path} is damaged ({symptom}), and has been left untouched. "
            "Run aftermath restore to bring back the last backup."
        )
        self.symptom = symptom


class Locked(Refusal):
    """Another connection holds the file."""


class Database:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path
        with self.explained():
            self.connection = sqlite3.connect(
                f"{_uri(path)}?mode={'rwc' if create else 'rw'}",
                uri=True,
                timeout=BUSY_SECONDS,
                isolation_level=None,
            )
        self._identity = _identity(path)
        try:
            # The rollback journal is SQLite's default, and is kept: a copy of a WAL file can lack its newest steps.
            self.run("PRAGMA synchronous = EXTRA")
            self.run("PRAGMA fullfsync = ON")
            # A step touches a dozen pages. The default cache would fill with old history as the evening goes on.
            self.run("PRAGMA cache_size = -256")
            # Spilling would lock out the other windows for the rest of a long script.
            self.run("PRAGMA cache_spill = OFF")
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()

    @property
    def replaced(self) -> bool:
        """Another file now has its path."""
        return _identity(self.path) not in (None, self._identity)

    def run(self, sql: str, *values: object) -> list[Any]:
        with self.explained():
            return self.connection.execute(sql, values).fetchall()

    def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self.explained():
            self.connection.executemany(sql, rows)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    def value_unless_locked(self, sql: str) -> Any:
        """As `value`, but None at once if another connection is writing."""
        self.run("PRAGMA busy_timeout = 0")
        try:
            return self.value(sql)
        except Locked:
            return None
        finally:
            self.run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """All or nothing. Inside another transaction it is part of that one."""
        if self.connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            self.run("COMMIT")
        finally:
            with self.explained():
                self.connection.rollback()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._refusal(error) from error
        except UnicodeDecodeError:
            raise Damaged(self.path, "its text is garbled") from None

    def _refusal(self, error: sqlite3.Error) -> Refusal:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return Locked("Another program has locked the campaign file, so nothing changed. Try again in a moment.")
        if name.startswith("SQLITE_FULL"):
            return Refusal("Not saved: the disk is full, so nothing changed. Free some space and try again.")
        if name == "SQLITE_READONLY_DBMOVED":
            return Refusal("Not saved: the campaign file was moved or deleted. Quit, and open the campaign again.")
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            return Refusal(f"Not saved: the campaign file or its folder is read-only or missing. Check {self.path}")
        if name.startswith("SQLITE_IOERR"):
            return Refusal(f"Not saved: the disk is full or failing, so nothing changed. Check {self.path.parent}")
        return Damaged(self.path, str(error))


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _uri(path: Path) -> str:
    # SQLite takes no host name: a Windows network share is spelled file:////server/share.
    return re.sub(r"^file://(?!/)", "file:////", path.absolute().as_uri())
