"""Bringing a campaign in an older format up to date."""

import json
import zlib
from collections.abc import Callable
from typing import Any

from aftermath.engine.refusal import Refusal
from aftermath.store import schema
from aftermath.store.changes import CAMPAIGN, pack, unpack
from aftermath.store.database import Damaged
from aftermath.store.file import CampaignFile

# Changes one record in place, given the rule set and the record's id: a character's, or `CAMPAIGN`.
Migration = Callable[[str, int, dict[str, Any]], None]
# By the format that each starts from. To change a record's shape, add one here and raise `schema.FORMAT`.
MIGRATIONS: dict[int, Migration] = {}
_STEPS_AT_ONCE = 1_000


def upgrade(file: CampaignFile) -> None:
    """Migrate the live records and those of every undo step, in one transaction. The caller has a backup."""
    db = file.db
    with db.transaction():
        # Read under the lock: another window may just have done it.
        pending = [MIGRATIONS[start] for start in range(file.format, schema.FORMAT)]
        if not pending:
            return
        system = file.system

        def migrated(id: int, record: str) -> str:
            if not record:
                return record
            fields = json.loads(record)
            for migration in pending:
                migration(system, id, fields)
            return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))

        try:
            live = [(CAMPAIGN, file.record(CAMPAIGN)), *db.run("SELECT id, record FROM characters")]
            file.write({id: migrated(id, record) for id, record in live}, file.cursor)
            done = 0
            while rows := db.run(
                "SELECT id, changes FROM steps WHERE id > ? ORDER BY id LIMIT ?", done, _STEPS_AT_ONCE
            ):
                for done, packed in rows:
                    changes = {id: (migrated(id, old), migrated(id, new)) for id, (old, new) in unpack(packed).items()}
                    db.run("UPDATE steps SET changes = ? WHERE id = ?", pack(changes), done)
        except (zlib.error, json.JSONDecodeError):
            raise Damaged(file.path, "a record is unreadable") from None
        except (LookupError, TypeError, ValueError) as error:
            raise Refusal(
                f"The campaign can't be brought up from format {file.format} ({error!r}), and has been left "
                "untouched. Open it with the Aftermath that wrote it, and report this."
            ) from error
        db.run(f"PRAGMA user_version = {schema.FORMAT}")
