"""The one row that says what a campaign is, and where in its history it stands."""

import json
import zlib
from typing import Any, NamedTuple

from aftermath.store.campaign.database import Damaged, Database


class Place(NamedTuple):
    """Where play stands: the last step in force, the latest fix that undo can take back, and what redo goes to."""

    head: int = 0
    fix: int = 0
    redo: int = 0


class Header(NamedTuple):
    name: str
    system: str
    place: Place = Place()
    # The highest id ever given to an owed item. Undo does not lower it.
    last_owed: int = 0
    # The evening of play that the newest step was taken in, and its real time in seconds since 1970.
    evening: int = 0
    played_at: float = 0.0


def checksum(*values: object) -> int:
    """SQLite notices damage to its pages, but not a changed bit within a value."""
    return zlib.crc32(ascii(values).encode())


def read(db: Database) -> Header:
    """Of a file in any format, so that it can be listed and compared before it is upgraded."""
    match db.rows("campaign"):
        case [(name, system, cursor, record)]:
            return Header(str(name), str(system), Place(cursor), int(json.loads(record)["last_owed"]))
        case rows:
            return _checked(db, rows)


def read_with_seal(db: Database) -> tuple[Header, int | None]:
    """With the seal of the newest step. Together they stand for all that the file holds."""
    rows = db.run("SELECT *, (SELECT seal FROM steps ORDER BY id DESC LIMIT 1) FROM campaign")
    return _checked(db, [row[:-1] for row in rows]), rows[0][-1]


def _checked(db: Database, rows: list[Any]) -> Header:
    if len(rows) != 1 or checksum(*rows[0][:-1]) != rows[0][-1]:
        raise Damaged(db.path, "its heading is unreadable")
    name, system, head, fix, redo, last_owed, evening, played_at, _ = rows[0]
    return Header(name, system, Place(head, fix, redo), last_owed, evening, played_at)


def write(db: Database, header: Header) -> None:
    name, system, place, last_owed, evening, played_at = header
    row = (name, system, *place, last_owed, evening, float(played_at))
    db.run(
        """REPLACE INTO campaign (rowid, name, system, head, fix, redo, last_owed, evening, played_at, checksum)
        VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *row,
        checksum(*row),
    )
