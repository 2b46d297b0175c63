"""Looking for damage in a log from format 1, which has no seals, before an upgrade seals it as it is."""

import json
from collections.abc import Collection
from typing import Any, get_args

from aftermath.engine.state.events import CAUSE, Tone
from aftermath.engine.text import UNPRINTABLE
from aftermath.store.campaign.database import Damaged, suspecting
from aftermath.store.campaign.file import CampaignFile

_LATEST_TIME = 32_000_000_000
_LARGEST = 10**15


def check(file: CampaignFile) -> None:
    """That each value is one that could have been written."""
    db = file.db
    characters = db.value("SELECT count(*) FROM characters")
    with suspecting(file.path), db.explained():
        if not (_is_text(db.value("SELECT name FROM campaign")) and file.name.strip()):
            raise Damaged(file.path, "its heading is unreadable")
        for id, at, evening, summary in db.connection.execute("SELECT id, at, evening, summary FROM steps"):
            if not (0 <= at <= _LATEST_TIME and _is_count(evening) and _is_text(summary)):
                raise Damaged(file.path, f"step {id} of the history is garbled")
        for event in db.connection.execute("SELECT * FROM events"):
            if not _is_event(event, characters):
                raise Damaged(file.path, "the log is unreadable")


def check_kinds(file: CampaignFile, known: Collection[str]) -> None:
    """Only whoever has its rules can tell this."""
    with suspecting(file.path):
        if any(kind not in known for (kind,) in file.db.run("SELECT DISTINCT kind FROM events")):
            raise Damaged(file.path, "the log is unreadable")


def _is_event(row: tuple[Any, ...], characters: int) -> bool:
    step, n, kind, text, tone, who, minute, round, entry, secret, packed = row
    facts = json.loads(packed or "{}")
    return (
        all(map(_is_text, (kind, text, packed, *facts)))
        and all(map(_is_count, (step, n, minute, round, 0 if entry is None else entry)))
        and all(_is_text(fact) or isinstance(fact, int) for fact in facts.values())
        and all(id is None or 0 < int(id) <= characters for id in (who, facts.get("by")))
        and (who is None or _is_count(who))
        and tone in get_args(Tone)
        and secret in (0, 1)
        and (kind != CAUSE.kind or "cause" in facts)
    )


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not UNPRINTABLE.search(value)


def _is_count(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < _LARGEST
