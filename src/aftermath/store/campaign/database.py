"""An open SQLite file: durable transactions, and its failures as messages for the GM."""

import os
import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import masked

BUSY_SECONDS = 2.0
_UNFIT = ("SQLITE_ERROR", "SQLITE_CONSTRAINT", "SQLITE_MISMATCH", "SQLITE_TOOBIG")
_FAILURES = (sqlite3.Error, UnicodeDecodeError)
_LONGEST_FILE_NAME = 255
_ROWS_AT_ONCE = 50


class Unplayable(Refusal):
    """This version can't play the file as it is."""


class Damaged(Unplayable):
    """Only on proof: SQLite's own check, a checksum or a seal."""

    def __init__(self, path: Path, symptom: str, option: str = "") -> None:
        # It may quote the file, which may hold anything.
        symptom = masked(symptom)[:120]
        super().__init__(
            f"The campaign file {path} is damaged ({symptom}), and has been left untouched.",
            f"Run aftermath restore{option} to bring back the last backup.",
        )
        self.symptom = symptom


class NotSaved(Refusal):
    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"Not saved: {cause}, so nothing changed.", remedy)
        self.why = cause


class Locked(Refusal):
    """Another connection holds the file."""


class Unfit(ValueError):
    """A statement or a value does not fit the tables. Only the caller can tell damage from bad input or a bug."""


class Stamp(NamedTuple):
    """What a write to a file changes, as a rule."""

    identity: tuple[int, int]
    size: int
    modified: float
    changed: float


@contextmanager
def suspecting(path: Path) -> Iterator[None]:
    """For reading a file that may hold anything, where a value of the wrong kind is damage and no bug."""
    try:
        yield
    except Unfit as error:
        raise Damaged(path, str(error)) from None
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, zlib.error):
        raise Damaged(path, "part of it is unreadable") from None


class Database:
    def __init__(self, path: Path, create: bool = False, lenient: bool = False) -> None:
        """If `lenient`, it reads what it can of a file that is cut short or has a garbled layout."""
        self.path = path
        with self.explained():
            self.connection = sqlite3.connect(
                f"{uri(path)}?mode={'rwc' if create else 'rw'}",
                uri=True,
                timeout=BUSY_SECONDS,
                isolation_level=None,
            )
        self._opened = stamp(path)
        self.closed = False
        try:
            if lenient:
                self.run("PRAGMA writable_schema = ON")
            # The rollback journal is SQLite's default, and is kept: a copy of a WAL file can lack its newest steps.
            self.run("PRAGMA synchronous = EXTRA")
            self.run("PRAGMA fullfsync = ON")
            # A step touches a dozen pages. The default cache would fill with old history as the evening goes on.
            self.run("PRAGMA cache_size = -256")
            # Spilling would lock out the other windows for the rest of a long script.
            self.run("PRAGMA cache_spill = OFF")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.connection.close()
        self.closed = True

    def is_at(self, path: Path) -> bool:
        """Whether that path now leads to the file that is open."""
        found = stamp(path)
        return bool(found and self._opened and found.identity == self._opened.identity)

    @property
    def marked_unwritable(self) -> bool:
        """A byte of SQLite's own header can say so. Reading it drops this process's locks on the file."""
        with suppress(OSError), self.path.open("rb") as file:
            return file.read(19)[18:] > b"\x02"
        return False

    def run(self, sql: str, *values: object) -> list[Any]:
        # Not `explained`, which would cost as much as a short statement does.
        try:
            return self.connection.execute(sql, values).fetchall()
        except _FAILURES as error:
            raise self._explanation(error) from error

    def run_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        try:
            self.connection.executemany(sql, rows)
        except _FAILURES as error:
            raise self._explanation(error) from error

    def rows(self, table: str) -> list[Any]:
        return self.run(f"SELECT * FROM {table}")

    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        """Many rows to a statement, since one that has partial indexes to keep is slow to start."""
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[first : first + _ROWS_AT_ONCE]
            places = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
            self.run(f"INSERT INTO {table} VALUES {places}", *chain.from_iterable(some))

    def put(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        """Each row takes the place of any with its key."""
        if rows:
            self.run_many(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def impatient(self) -> Iterator[None]:
        """Inside, `Locked` is raised at once if another connection is writing."""
        self.run("PRAGMA busy_timeout = 0")
        try:
            yield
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
            if self.connection.in_transaction:
                self.run("ROLLBACK")

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise self._explanation(error) from error

    def _explanation(self, error: Exception) -> Exception:
        """The error itself, if it may as well be a bug."""
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return Damaged(self.path, str(error))
        if isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode to UTF-8"):
            return Damaged(self.path, "its text is garbled")
        if name == "SQLITE_READONLY" and self.marked_unwritable:
            return Damaged(self.path, "its first page is garbled")
        if name.startswith("SQLITE_CANTOPEN") and len(os.fsencode(f"{self.path.name}-journal")) > _LONGEST_FILE_NAME:
            return NotSaved("the campaign file's name is too long", f"Give {self.path} a shorter one.")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return Locked("Another program has locked the campaign file.", "Try again in a moment.")
        if name.startswith("SQLITE_FULL"):
            return NotSaved("the disk is full", "Free some space and try again.")
        if name == "SQLITE_READONLY_DBMOVED":
            return NotSaved("the campaign file was moved or deleted", "Quit, and open the campaign again.")
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            return NotSaved("a file or its folder is read-only or missing", f"Check {self.path}")
        if name.startswith("SQLITE_IOERR"):
            return NotSaved("the disk is full or failing", f"Check {self.path.parent}")
        if name.startswith(_UNFIT) or str(error).startswith("Error binding"):
            return Unfit(str(error))
        return error


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp((status.st_dev, status.st_ino), status.st_size, status.st_mtime, status.st_ctime)


def uri(path: Path) -> str:
    # SQLite takes no host name: a Windows network share is spelled file:////server/share.
    return re.sub(r"^file://(?!/)", "file:////", path.absolute().as_uri())
