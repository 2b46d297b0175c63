"""One campaign's file: its heading, its records, its history and its log."""

import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from pydantic_core import from_json, to_json

from aftermath.engine.text import fold, unnumbered
from aftermath.store.campaign import header, schema
from aftermath.store.campaign.database import Damaged, Database, Unplayable, suspecting
from aftermath.store.campaign.header import Header
from aftermath.store.campaign.history import History
from aftermath.store.campaign.log import Log

# A record's id is its character's, or this for the campaign's own, or this for the file of a game that has one.
CAMPAIGN, GAME = 0, -1


class TooNew(Unplayable):
    """The file is in a format that a later Aftermath wrote."""


class Member(NamedTuple):
    """A character, as far as they are known without loading their record."""

    id: int
    name: str
    npc: bool
    status: str
    is_numbered: bool


class CampaignFile:
    def __init__(self, database: Database) -> None:
        # As they were last read, and SQLite's count then of other connections' changes.
        self._members: tuple[int, list[Member]] | None = None
        self.db = database
        self.path = database.path
        self.log = Log(database)
        self.history = History(database)

    @classmethod
    def create(cls, path: Path, name: str, system: str, record: str) -> "CampaignFile":
        file = cls(Database(path, create=True))
        file.lay_out(Header(name, system), record, schema.FORMAT)
        return file

    def lay_out(self, standing: Header, record: str, format: int) -> None:
        """Make an empty file a campaign. The `record` is as `whole_record` gives it."""
        db, records = self.db, {CAMPAIGN: record}
        if record and (game := (fields := from_json(record)).pop("game", None)):
            records = {CAMPAIGN: to_json(fields).decode(), GAME: game_record(game)}
        with db.transaction():
            for statement in schema.layout(format):
                db.run(statement)
            db.run(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.run(f"PRAGMA user_version = {format:d}")
            header.write(db, standing)
            self.write(records)

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator["CampaignFile"]:
        """A file that may be damaged anywhere, as found, and closed afterwards."""
        with closing(cls.as_found(path)) as file, suspecting(path):
            yield file

    @classmethod
    def as_found(cls, path: Path) -> "CampaignFile":
        """Open it in whatever format it has, changing nothing."""
        with suspecting(path), ExitStack() as unless_sound:
            file = unless_sound.enter_context(closing(cls(Database(path))))
            file.require_campaign()
            unless_sound.pop_all()
        return file

    def require_campaign(self) -> None:
        format = self.format
        # An empty file passes SQLite's own checks, so a missing id is what shows the damage.
        if self.db.value("PRAGMA application_id") != schema.APPLICATION_ID or format < 1:
            raise Damaged(self.path, "it is not an Aftermath campaign")
        laid_out = {sql for (sql,) in self.db.run("SELECT sql FROM sqlite_master")}.issuperset(schema.layout(format))
        if 1 < format <= schema.FORMAT and not laid_out:
            raise Damaged(self.path, "its layout is garbled")
        # The present tables under a number that is one bit off, and is not the next.
        is_one_bit_off = (format ^ schema.FORMAT).bit_count() == 1 and format > schema.FORMAT + 1
        if laid_out and (is_one_bit_off or format == 1):
            raise Damaged(self.path, "its format number is garbled")
        if format > schema.FORMAT:
            raise TooNew(
                f"The campaign file {self.path} is in format {format}, from a newer Aftermath, and has been left "
                "untouched. Upgrade Aftermath to open it, or move it away and run aftermath restore."
            )
        if self.db.value("SELECT count(*) FROM campaign") != 1:
            raise Damaged(self.path, "it holds no campaign")

    def close(self) -> None:
        self.db.close()

    @property
    def format(self) -> int:
        return int(self.db.value("PRAGMA user_version"))

    def rename(self, name: str) -> None:
        with self.db.transaction():
            header.write(self.db, self.header._replace(name=name))

    @property
    def header(self) -> Header:
        return header.read(self.db)

    def raise_last_owed(self, least: int) -> None:
        """Ids that were given in another copy of the campaign are not given again."""
        present = self.header
        self.history.stand(present._replace(last_owed=max(least, present.last_owed)))

    @property
    def last_step(self) -> tuple[int, str]:
        """The number and the summary of the last step in force, in a file of any format."""
        number = "id" if self.format == 1 else "number"
        rows = self.db.run(f"SELECT {number}, summary FROM steps WHERE id = ?", self.header.place.head)
        return (int(rows[0][0]), str(rows[0][1])) if rows else (0, "")

    def record(self, id: int) -> str:
        found = self.records(f"id = {id:d}")
        if id not in found:
            raise Damaged(self.path, f"record {id} is missing")
        return found[id]

    @property
    def game(self) -> str:
        """The file of its game, as it is kept. Empty for a game in Python."""
        return "".join(map(game_in, self.records(f"id = {GAME}").values()))

    @property
    def whole_record(self) -> str:
        """The campaign's own, with its game."""
        game, record = self.game, self.record(CAMPAIGN)
        return f"{game_record(game)[:-1]},{record[1:]}" if game else record

    def records(self, where: str = "1") -> dict[int, str]:
        rows = self.db.run(f"SELECT id, record, checksum FROM records WHERE {where} ORDER BY id")
        for id, record, saved in rows:
            if not isinstance(record, str) or _checksum(id, record) != saved:
                raise Damaged(self.path, f"record {id} is garbled")
        return {id: record for id, record, _ in rows}

    def members(self) -> list[Member]:
        """Everyone there has ever been, in order of arrival. They may be thousands, and few steps change them."""
        version = self.db.value("PRAGMA data_version")
        if self._members and self._members[0] == version:
            return self._members[1]
        rows = self.db.run("SELECT id, name, npc, status FROM roll_call ORDER BY id")
        members = [Member(id, name, npc, status, unnumbered(name)[1] is not None) for id, name, npc, status in rows]
        # What a transaction has written may yet be rolled back.
        if not self.db.connection.in_transaction:
            self._members = version, members
        return members

    def write(self, records: Mapping[int, str], listed_alike: Collection[int] = ()) -> None:
        """An empty record is a character who does not exist. Those `listed_alike` keep their rows of the roll call."""
        db = self.db
        kept = [(id, record, _checksum(id, record)) for id, record in records.items() if record]
        db.run_many(
            "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET record = ?2, checksum = ?3", kept
        )
        relisted = [each for each in kept if each[0] > CAMPAIGN and each[0] not in listed_alike]
        db.put("roll_call", [roll_call(id, record) for id, record, _ in relisted])
        if relisted or len(kept) < len(records):
            self._members = None
        for id in (id for id, record in records.items() if not record):
            db.run("DELETE FROM records WHERE id = ?", id)
            db.run("DELETE FROM roll_call WHERE id = ?", id)


def game_record(game: str) -> str:
    return to_json({"game": game}).decode()


def game_in(record: str) -> str:
    return str(from_json(record)["game"])


def _checksum(id: int, record: str) -> int:
    return zlib.crc32(record.encode(), id)


def roll_call(id: int, record: str) -> tuple[object, ...]:
    character = from_json(record)
    name = character["name"]
    # Records of format 2 are listed too, until they are rewritten.
    npc = character["side"] != "party" if "side" in character else character["npc"]
    return id, name, fold(name), fold(character["added_as"]), npc, character["status"], character["on_table"]
