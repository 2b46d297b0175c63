"""One campaign's file: its heading, its records, its history and its log."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold
from aftermath.store import header, schema
from aftermath.store.changes import CAMPAIGN
from aftermath.store.database import Damaged, Database
from aftermath.store.header import Header
from aftermath.store.history import EVENING_GAP_SECONDS, History
from aftermath.store.log import Log

_LAST_LETTER = "\U0010ffff"


class TooNew(Refusal):
    """The file is in a format that a later Aftermath wrote."""


@contextmanager
def _damage_explained(path: Path) -> Iterator[None]:
    """Junk in a file's schema comes back in SQLite's messages, which Python then fails to decode."""
    try:
        yield
    except UnicodeDecodeError:
        raise Damaged(path, "its layout is unreadable") from None


class Member(NamedTuple):
    """A character, as far as they are known without loading their record."""

    id: int
    name: str
    npc: bool
    status: str


class CampaignFile:
    def __init__(self, database: Database) -> None:
        self.db = database
        self.path = database.path
        self.log = Log(database)
        self.history = History(database)

    @classmethod
    def create(cls, path: Path, name: str, system: str, record: str) -> "CampaignFile":
        db = Database(path, create=True)
        with db.transaction():
            for statement in schema.TABLES:
                db.run(statement)
            db.run(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.run(f"PRAGMA user_version = {schema.FORMAT}")
            header.write(db, Header(name, system))
            file = cls(db)
            file.write({CAMPAIGN: record})
        return file

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        """Open it for play. A file in an older format is backed up, then brought up to date."""
        file = cls.as_found(path)
        try:
            if file.format < schema.FORMAT:
                from aftermath.store import backups, migrations

                backups.keep_apart(file, backups.BEFORE_UPGRADE)
                migrations.upgrade(file)
        except BaseException:
            file.close()
            raise
        return file

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator["CampaignFile"]:
        """A file that may be damaged anywhere, as found, and closed afterwards."""
        with closing(cls.as_found(path)) as file, _damage_explained(path):
            yield file

    @classmethod
    def as_found(cls, path: Path) -> "CampaignFile":
        """Open it in whatever format it has, changing nothing."""
        with _damage_explained(path):
            file = cls(Database(path))
        try:
            with _damage_explained(path):
                file._require_campaign()
        except Refusal:
            file.close()
            raise
        return file

    def _require_campaign(self) -> None:
        # An empty file passes SQLite's own checks, so a missing id is what shows the damage.
        if self.db.value("PRAGMA application_id") != schema.APPLICATION_ID or self.format < 1:
            raise Damaged(self.path, "it is not an Aftermath campaign")
        if self.format > schema.FORMAT:
            raise TooNew(
                f"The campaign file {self.path} is in format {self.format}, from a newer Aftermath, and has been left "
                "untouched. Upgrade Aftermath to open it."
            )
        if self.db.value("SELECT count(*) FROM campaign") != 1:
            raise Damaged(self.path, "it holds no campaign")

    def close(self) -> None:
        self.db.close()

    @property
    def format(self) -> int:
        return int(self.db.value("PRAGMA user_version"))

    @property
    def name(self) -> str:
        return str(self.db.value("SELECT name FROM campaign"))

    def rename(self, name: str) -> None:
        with self.db.transaction():
            header.write(self.db, self.header._replace(name=name))

    @property
    def system(self) -> str:
        return str(self.db.value("SELECT system FROM campaign"))

    @property
    def header(self) -> Header:
        return header.read(self.db)

    @property
    def last_step(self) -> tuple[int, str]:
        """The number and the summary of the last step in force, in a file of any format."""
        if self.format == 1:
            rows = self.db.run("SELECT id, summary FROM steps JOIN campaign ON id = cursor")
        else:
            rows = self.db.run("SELECT number, summary FROM steps JOIN campaign ON id = head")
        return (rows[0][0], rows[0][1]) if rows else (0, "")

    @property
    def data_version(self) -> int:
        """Changes when another connection writes."""
        return int(self.db.value("PRAGMA data_version"))

    def record(self, id: int) -> str:
        found = self.records(f"id = {id:d}")
        if id not in found:
            raise Damaged(self.path, f"record {id} is missing")
        return found[id]

    def records_on_table(self) -> dict[int, str]:
        return self.records("id IN (SELECT id FROM roll_call WHERE on_table)")

    def records(self, where: str = "1") -> dict[int, str]:
        rows = self.db.run(f"SELECT id, record, checksum FROM records WHERE {where} ORDER BY id")
        for id, record, saved in rows:
            if not isinstance(record, str) or _checksum(id, record) != saved:
                raise Damaged(self.path, f"record {id} is garbled")
        return {id: record for id, record, _ in rows}

    def members(self) -> list[Member]:
        """Everyone there has ever been, in order of arrival."""
        return [Member(*row) for row in self.db.run("SELECT id, name, npc, status FROM roll_call ORDER BY id")]

    def names(self, prefix: str) -> list[tuple[int, str]]:
        return self.db.run("SELECT id, name FROM roll_call WHERE key BETWEEN ? AND ?", prefix, prefix + _LAST_LETTER)

    def bearer(self, key: str) -> int | None:
        id: int | None = self.db.value("SELECT id FROM roll_call WHERE key = ?", key)
        return id

    def first_names(self, prefix: str) -> Iterable[str]:
        sql = "SELECT first_key FROM roll_call WHERE first_key BETWEEN ? AND ?"
        return (key for (key,) in self.db.run(sql, prefix, prefix + _LAST_LETTER))

    def known_as(self) -> list[tuple[int, str]]:
        """Every NPC whom the players have seen, and what they call them."""
        return self.db.run(
            """SELECT id, coalesce(
                nullif(json_extract(record, '$.seen_as'), ''), nullif(json_extract(record, '$.alias'), ''), name)
            FROM roll_call JOIN records USING (id)
            WHERE npc AND NOT json_extract(record, '$.hidden') AND json_extract(record, '$.met') IS NOT 0"""
        )

    def evening_at(self, now: float) -> int:
        """The evening of play that a step taken at `now` belongs to. A new one begins after six idle hours."""
        present = self.header
        idle = now - present.played_at >= EVENING_GAP_SECONDS and not self.history.played_near(now)
        return present.evening + 1 if idle or not present.evening else present.evening

    def write(self, records: Mapping[int, str]) -> None:
        """An empty record is a character who does not exist."""
        db = self.db
        kept = [(id, record, _checksum(id, record)) for id, record in records.items() if record]
        db.run_many(
            "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET record = ?2, checksum = ?3", kept
        )
        db.run_many(
            """INSERT INTO roll_call VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET name = ?2, key = ?3, first_key = ?4, npc = ?5, status = ?6, on_table = ?7
            WHERE (name, first_key, npc, status, on_table) != (?2, ?4, ?5, ?6, ?7)""",
            [roll_call(id, record) for id, record, _ in kept if id != CAMPAIGN],
        )
        for id in (id for id, record in records.items() if not record):
            db.run("DELETE FROM records WHERE id = ?", id)
            db.run("DELETE FROM roll_call WHERE id = ?", id)


def _checksum(id: int, record: str) -> int:
    return zlib.crc32(record.encode(), id)


def roll_call(id: int, record: str) -> tuple[object, ...]:
    character = json.loads(record)
    name = character["name"]
    return id, name, fold(name), fold(character["added_as"]), *(character[key] for key in ("npc", "status", "on_table"))
