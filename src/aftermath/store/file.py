"""One campaign's file: its records and the history of steps."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from aftermath.engine.events import Event
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold
from aftermath.store import schema
from aftermath.store.changes import CAMPAIGN, Changes, pack, unpack
from aftermath.store.database import Damaged, Database
from aftermath.store.log import Log

EVENING_GAP_SECONDS = 6 * 3600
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


class Step(NamedTuple):
    id: int
    at: float
    evening: int
    summary: str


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

    @classmethod
    def create(cls, path: Path, name: str, system: str, record: str) -> "CampaignFile":
        db = Database(path, create=True)
        with db.transaction():
            for statement in schema.TABLES:
                db.run(statement)
            db.run(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.run(f"PRAGMA user_version = {schema.FORMAT}")
            db.run("INSERT INTO campaign VALUES (?, ?, 0, ?)", name, system, record)
        return cls(db)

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
        if self.db.value("SELECT count(*) FROM campaign WHERE typeof(cursor) = 'integer'") != 1:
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
        self.db.run("UPDATE campaign SET name = ?", name)

    @property
    def system(self) -> str:
        return str(self.db.value("SELECT system FROM campaign"))

    @property
    def cursor(self) -> int:
        return int(self.db.value("SELECT cursor FROM campaign"))

    @property
    def data_version(self) -> int:
        """Changes when another connection writes."""
        return int(self.db.value("PRAGMA data_version"))

    def record(self, id: int) -> str:
        if id == CAMPAIGN:
            return str(self.db.value("SELECT record FROM campaign"))
        return str(self.db.value("SELECT record FROM characters WHERE id = ?", id))

    def records_on_table(self) -> dict[int, str]:
        return dict(self.db.run("SELECT id, record FROM roll_call JOIN characters USING (id) WHERE on_table"))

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
            FROM roll_call JOIN characters USING (id)
            WHERE npc AND NOT json_extract(record, '$.hidden') AND json_extract(record, '$.met') IS NOT 0"""
        )

    def step(self, id: int) -> Step | None:
        rows = self.db.run("SELECT id, at, evening, summary FROM steps WHERE id = ?", id)
        return Step(*rows[0]) if rows else None

    def evening_at(self, now: float) -> int:
        """The evening of play that a step taken at `now` belongs to. A new one begins after six idle hours."""
        rows = self.db.run("SELECT at, evening FROM steps ORDER BY id DESC LIMIT 1")
        return rows[0][1] + (now - rows[0][0] >= EVENING_GAP_SECONDS) if rows else 1

    def add_step(self, summary: str, now: float, changes: Changes, events: Sequence[Event]) -> None:
        """Save a new step in place of any that were undone."""
        id = self.cursor + 1
        evening = self.evening_at(now)
        self.db.run("DELETE FROM steps WHERE id >= ?", id)
        self.db.run("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", id, now, evening, summary, pack(changes))
        self.log.replace_from(id, events)
        self.write({id: after for id, (_, after) in changes.items()}, cursor=id)

    def cross(self, step: Step, forward: bool) -> dict[int, str]:
        """Redo a step or undo it, and give the records as they now stand."""
        try:
            changes = unpack(self.db.value("SELECT changes FROM steps WHERE id = ?", step.id))
        except zlib.error:
            raise Damaged(self.path, f"step {step.id} of the history is unreadable") from None
        records = {id: pair[forward] for id, pair in changes.items()}
        self.write(records, cursor=step.id - (not forward))
        return records

    def write(self, records: Mapping[int, str], cursor: int) -> None:
        db = self.db
        db.run("UPDATE campaign SET cursor = ?, record = coalesce(?, record)", cursor, records.get(CAMPAIGN))
        characters = [(id, record) for id, record in records.items() if id != CAMPAIGN and record]
        db.run_many("INSERT INTO characters VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET record = ?2", characters)
        db.run_many(
            """INSERT INTO roll_call VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET name = ?2, key = ?3, first_key = ?4, npc = ?5, status = ?6, on_table = ?7
            WHERE (name, first_key, npc, status, on_table) != (?2, ?4, ?5, ?6, ?7)""",
            [_roll_call(id, record) for id, record in characters],
        )
        for id in (id for id, record in records.items() if not record):
            db.run("DELETE FROM characters WHERE id = ?", id)
            db.run("DELETE FROM roll_call WHERE id = ?", id)


def _roll_call(id: int, record: str) -> tuple[object, ...]:
    character = json.loads(record)
    name = character["name"]
    return id, name, fold(name), fold(character["added_as"]), *(character[key] for key in ("npc", "status", "on_table"))
