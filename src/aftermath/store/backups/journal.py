"""The journal: a second copy of each change, beside the backups, until they hold it.

Each line has a checksum, and a sealed step or where play then stood. Lines are only appended, and never flushed to the
disk: the campaign file is, and whoever opens it next makes good what the journal lacks.
"""

import json
import mmap
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_json

from aftermath.store import paths
from aftermath.store.backups import containment
from aftermath.store.backups.containment import LastStep
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.header import Header, Place
from aftermath.store.campaign.history import Added, Sealed

# The most steps that are copied from a file that was played elsewhere. A backup falls due before it is this far behind.
_MOST_COPIED = 120
# At a backup, a journal of this size is closed and another is begun.
FULL_BYTES = 250_000


class Standing(NamedTuple):
    """Where play stood after a change, with the rows that it added to `fixes` and `undos`."""

    newest: LastStep
    header: Header
    fixes: Sequence[Any] = ()
    undos: Sequence[Any] = ()
    # The campaign's own record. A standing that has it owes nothing to earlier ones: it has all the rows.
    record: str = ""


class Journal:
    """One program's use of it."""

    # The file, as it was last seen.
    standing: Standing

    def __init__(self, campaign: Path) -> None:
        self._path = _path(campaign)
        # Lines that a full or read-only folder has not taken yet.
        self._unwritten: list[bytes] = []
        # What the file has and the journal lacks. It waits for a change, so that reading a campaign writes nothing.
        self._lacking: list[bytes] = []

    def latest(self) -> Standing | None:
        return next(_standings(self._lines()), None)

    def lost_from(self, file: CampaignFile) -> Standing | None:
        """The latest standing, if the file lacks its steps."""
        latest = self.latest()
        return latest if latest and not containment.holds(file, latest.newest) else None

    def catch_up(self, file: CampaignFile) -> None:
        """With a file that others may have changed."""
        with file.db.transaction(write=False):
            newest, header, latest = containment.newest(file), file.header, self.latest()
            self._lacking = []
            if not latest or (latest.newest, latest.header) != (newest, header):
                known = latest.newest.id if latest and containment.holds(file, latest.newest) else 0
                steps = file.history.rows(max(known, newest.id - _MOST_COPIED))
                whole = Standing(newest, header, file.db.rows("fixes"), file.db.rows("undos"), file.whole_record)
                self._lacking = [*map(_step_line, steps), _line(whole)]
        self.standing = Standing(newest, header)

    def add(self, added: Added, header: Header) -> None:
        """A change that has been committed."""
        newest = self.standing.newest
        if added.steps:
            last = added.steps[-1]
            newest = LastStep(last.id, last.at, last.seal, newest.format)
        self.standing = Standing(newest, header, added.fixes, added.undos)
        self.write(*map(_step_line, added.steps), _line(self.standing))

    def write(self, *lines: bytes) -> None:
        """It never fails: what can't be written is tried again with the next change."""
        self._unwritten += [*self._lacking, *lines]
        self._lacking = []
        with suppress(OSError):
            if not self._path.exists():
                self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(b"".join(self._unwritten))
            self._unwritten = []

    def leading_to(self, goal: Standing) -> tuple[list[Sealed], list[Standing]]:
        """As much as it has of the line of steps that ends there, and of the standings on the way. Newest first."""
        lines = [*reversed(self._lacking), *self._lines()]
        line: dict[int, Sealed] = {}
        later = None
        # Files that were swapped have steps with the same ids. Only the seals tell which follows which.
        steps = (Sealed([*row, a2b_base64(changes)], *rest) for row, changes, *rest in _read(lines, b"+"))
        for step in sorted(steps, key=lambda step: -step.id):
            if later.follows(step.seal) if later else step.seal == goal.newest.seal:
                later = line[step.id] = step
        standings = []
        for each in dropwhile(lambda each: (each.newest, each.header) != (goal.newest, goal.header), _standings(lines)):
            id = each.newest.id
            if id <= goal.newest.id and (id not in line or line[id].seal == each.newest.seal):
                standings.append(each)
                if each.record:
                    break
        return list(line.values()), standings

    def _lines(self) -> Iterator[bytes]:
        """Newest first."""
        yield from reversed(self._unwritten)
        for part in (self._path, *_closed(self._path)):
            yield from _backwards(part)


def cut(campaign: Path, serial: int, is_backed_up: Callable[[LastStep], bool]) -> None:
    """After the backup of that serial number. A part is closed by a new name, so no writer's line is lost to it."""
    path = _path(campaign)
    with suppress(OSError):
        for part in _closed(path):
            if all(is_backed_up(each.newest) for each in _standings(_backwards(part))):
                part.unlink()
        if path.stat().st_size >= FULL_BYTES:
            path.rename(f"{path}-{serial:09}")


def _path(campaign: Path) -> Path:
    return paths.backups_of(campaign) / ".journal"


def _closed(path: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path.parent.glob(f"{path.name}-*"), reverse=True)
    return []


def _backwards(part: Path) -> Iterator[bytes]:
    # An empty file can't be mapped.
    with (
        suppress(OSError, ValueError),
        part.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as text,
    ):
        end = len(text)
        while (start := text.rfind(b"\n", 0, end)) >= 0:
            yield text[start:end]
            end = start


def _line(fields: Sequence[Any], kind: bytes = b"=") -> bytes:
    """The break comes first, so that a line that was cut short spoils no other."""
    text = kind + to_json(fields)
    return b"\n%08x" % zlib.crc32(text) + text


def _step_line(step: Sealed) -> bytes:
    *row, changes = step.row
    return _line((row, b2a_base64(changes, newline=False).decode(), step.events, step.seal), b"+")


def _read(lines: Iterable[bytes], kind: bytes) -> Iterator[Any]:
    return (json.loads(line[10:]) for line in lines if line.startswith(b"\n%08x" % zlib.crc32(line[9:]) + kind))


def _standings(lines: Iterable[bytes]) -> Iterator[Standing]:
    for newest, (name, system, place, *counters), *rest in _read(lines, b"="):
        yield Standing(LastStep(*newest), Header(name, system, Place(*place), *counters), *rest)
