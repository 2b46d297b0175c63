"""Bringing a campaign in an older format up to date."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path

from aftermath.engine.text import masked
from aftermath.store.campaign import schema
from aftermath.store.campaign.database import Damaged, Unplayable
from aftermath.store.campaign.file import CAMPAIGN, CampaignFile
from aftermath.store.campaign.header import Header, Place
from aftermath.store.campaign.history import GM, unpack

_UNEXPECTED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError)


class NotUpgraded(Unplayable):
    """Nothing proves the file damaged, so the fault may be ours."""

    def __init__(self, path: Path, symptom: str) -> None:
        self.symptom = masked(symptom)[:120]
        super().__init__(
            f"The campaign file {path} can't be upgraded ({self.symptom}), and has been left untouched. That may be a "
            "bug in Aftermath, so please report it. Meanwhile, open it with the version that saved it."
        )


def upgrade(file: CampaignFile, try_out: Callable[[CampaignFile], None] = lambda file: None, to: int = 0) -> None:
    """Run each migration that it lacks, and `try_out` the result, all in one transaction. The caller has a backup."""
    db = file.db
    with db.transaction():
        # Read under the lock: another window may just have done it.
        found = file.format
        try:
            for start in range(found, to or schema.FORMAT):
                MIGRATIONS[start](file)
                db.run(f"PRAGMA user_version = {start + 1}")
        except zlib.error:
            raise Damaged(file.path, "a step of the history fails its checksum") from None
        except _UNEXPECTED as error:
            raise NotUpgraded(file.path, str(error)) from error
        try:
            try_out(file)
        except (Damaged, *_UNEXPECTED) as error:
            # The checksums and seals are now the upgrade's own, so they prove nothing of the file as it was.
            raise NotUpgraded(file.path, error.symptom if isinstance(error, Damaged) else str(error)) from error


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
    history.stand(standing._replace(last_owed=max(json.loads(each)["last_owed"] for each in campaigns)))


def _to_a_tree_of_steps(file: CampaignFile) -> None:
    db = file.db
    [(name, system, cursor, campaign)] = db.rows("campaign")
    records = {CAMPAIGN: campaign, **dict(db.run("SELECT id, record FROM characters"))}
    _require_history_of(records, file, cursor)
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
    file.history.stand(Header(name, system))
    file.history.seal_all()
    stand_on_one_line(file, cursor)


def _require_history_of(records: dict[int, str], file: CampaignFile, cursor: int) -> None:
    """Format 1 has no checksums on its records, and one that its own steps do not lead to must not be given one."""
    told = {CAMPAIGN: records[CAMPAIGN]}
    with file.db.explained():
        for id, packed in file.db.connection.execute("SELECT id, changes FROM steps ORDER BY id"):
            changes = unpack(packed)
            if id <= cursor:
                told.update((who, after) for who, (_, after) in changes.items())
    if told.keys() != records.keys() or any(json.loads(told[id]) != json.loads(records[id]) for id in records):
        raise ValueError("its records do not match its history")


def _to_format_3(file: CampaignFile) -> None:
    from aftermath.store.campaign import format_2

    format_2.upgrade(file)


def _as_it_is(file: CampaignFile) -> None:
    """For a format that only adds kinds of event, or keys that a record leaves out until they are used."""


# By the format that each starts from. Each may change tables as well as records.
MIGRATIONS: dict[int, Callable[[CampaignFile], None]] = {
    1: _to_a_tree_of_steps,
    2: _to_format_3,
    3: _as_it_is,
    4: _as_it_is,
    5: _as_it_is,
}
