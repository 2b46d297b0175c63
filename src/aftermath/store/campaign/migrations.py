"""Bringing a campaign in an older format up to date."""

import json
import zlib
from collections.abc import Callable
from typing import Any

from aftermath.engine.refusal import Refusal
from aftermath.store.campaign import header, schema
from aftermath.store.campaign.changes import CAMPAIGN, pack, unpack
from aftermath.store.campaign.database import Damaged
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.header import Header, Place
from aftermath.store.campaign.history import GM


def upgrade(file: CampaignFile) -> None:
    """Run each migration that it lacks, all in one transaction. The caller has a backup."""
    db = file.db
    with db.transaction():
        # Read under the lock: another window may just have done it.
        found = file.format
        try:
            for start in range(found, schema.FORMAT):
                MIGRATIONS[start](file)
                db.run(f"PRAGMA user_version = {start + 1}")
        except (zlib.error, json.JSONDecodeError, UnicodeDecodeError):
            raise Damaged(file.path, "a record is unreadable") from None
        except (LookupError, TypeError, ValueError) as error:
            raise Refusal(
                f"The campaign can't be brought up from format {found} ({error!r}), and has been left "
                "untouched. Open it with the Aftermath that wrote it, and report this."
            ) from error


def rewrite_records(file: CampaignFile, change: Callable[[int, dict[str, Any]], None]) -> None:
    """For a migration that reshapes records: `change` is given each id and record, live and in every step."""

    def changed(id: int, record: str) -> str:
        if not record:
            return record
        fields = json.loads(record)
        change(id, fields)
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))

    file.write({id: changed(id, record) for id, record in file.records().items()})
    for row, _, _ in file.history.rows():
        changes = {id: (changed(id, before), changed(id, after)) for id, (before, after) in unpack(row[-1]).items()}
        file.db.run("UPDATE steps SET changes = ? WHERE id = ?", pack(changes), row[0])
    file.history.seal_all()


def stand_on_one_line(file: CampaignFile, cursor: int) -> None:
    """Format 1 had one line of steps, of which the first `cursor` were in force and the rest waited for redo."""
    history, place = file.history, Place()
    last, _ = history.newest()
    for step in range(last, cursor, -1):
        place = Place(redo=history.remember(place._replace(head=step)))
    file.db.run("INSERT INTO present SELECT id FROM steps WHERE id <= ?", cursor)
    standing = file.header._replace(place=place._replace(head=cursor))
    if last:
        newest = history.step(last)
        standing = standing._replace(evening=newest.evening, played_at=newest.at)
        history.leave(last, newest.at)
    undone = (history.changes(step).get(CAMPAIGN) for step in range(cursor + 1, last + 1))
    campaigns = [file.record(CAMPAIGN), *(pair[1] for pair in undone if pair)]
    header.write(file.db, standing._replace(last_owed=max(json.loads(each)["last_owed"] for each in campaigns)))


def _to_a_tree_of_steps(file: CampaignFile) -> None:
    db = file.db
    [(name, system, cursor, campaign)] = db.run("SELECT * FROM campaign")
    records = {CAMPAIGN: campaign, **dict(db.run("SELECT id, record FROM characters"))}
    _check_format_1(file, cursor, records)
    for statement in ("DROP TABLE campaign", "DROP TABLE characters", "ALTER TABLE steps RENAME TO old_steps"):
        db.run(statement)
    for statement in (*schema.STATE, *schema.HISTORY):
        db.run(statement)
    # A few at a time, so that the new table takes over the old one's pages.
    while last := db.value("SELECT max(id) FROM (SELECT id FROM old_steps ORDER BY id LIMIT 1000)"):
        columns = "id, id - 1, id, at, evening, ?, summary, '', '', changes, 0"
        db.run(f"INSERT INTO steps SELECT {columns} FROM old_steps WHERE id <= ?", GM, last)
        db.run("DELETE FROM old_steps WHERE id <= ?", last)
    db.run("DROP TABLE old_steps")
    db.run("DELETE FROM roll_call")
    file.write(records)
    header.write(db, Header(name, system))
    file.history.seal_all()
    stand_on_one_line(file, cursor)


def _check_format_1(file: CampaignFile, cursor: int, records: dict[int, str]) -> None:
    """It has no checksums, and must not be given them while damaged. Its records are held against its history."""
    db = file.db
    told, count = {CAMPAIGN: records[CAMPAIGN]}, 0
    with db.explained():
        for id, packed in db.connection.execute("SELECT id, changes FROM steps ORDER BY id"):
            changes = unpack(packed)
            count += 1
            if id != count:
                raise Damaged(file.path, "steps are missing from the history")
            if id <= cursor:
                told.update((who, after) for who, (_, after) in changes.items())
    alike = told.keys() == records.keys() and all(json.loads(told[id]) == json.loads(records[id]) for id in records)
    if not (alike and isinstance(cursor, int) and 0 <= cursor <= count):
        raise Damaged(file.path, "its records do not match its history")
    if db.value("SELECT 1 FROM events WHERE facts != '' AND NOT json_valid(facts)"):
        raise Damaged(file.path, "the log is unreadable")


# By the format that each starts from. Each may change tables as well as records.
MIGRATIONS: dict[int, Callable[[CampaignFile], None]] = {1: _to_a_tree_of_steps}
