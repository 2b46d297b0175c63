"""Building a campaign file from a sound copy of its earlier steps, and later steps that survive elsewhere."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from aftermath.store.backups import copies
from aftermath.store.backups.containment import Sealed
from aftermath.store.campaign import migrations
from aftermath.store.campaign.changes import CAMPAIGN
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.header import Header, write


class Standing(NamedTuple):
    """Where play stands, with the rows of `fixes` and `undos` that lead back from there."""

    header: Header
    fixes: Sequence[Sequence[Any]] = ()
    undos: Sequence[Sequence[Any]] = ()
    # Any that is left out is found again, and listed first.
    branches: Sequence[Sequence[Any]] = ()


@contextmanager
def stock(source: CampaignFile, folder: Path, last: int | None = None, format: int = 0) -> Iterator[CampaignFile]:
    """A draft of the source in the present `format`, or at least that one, without the steps after `last`."""
    with copies.draft_of(source, folder) as draft:
        migrations.upgrade(draft, to=format)
        if last is not None:
            with draft.db.transaction():
                fork = draft.db.value("SELECT max(step) FROM present WHERE step <= ?", last) or 0
                draft.write(draft.history.travel(fork))
                for table, column in (("steps", "id"), ("events", "step"), ("branches", "step")):
                    draft.db.run(f"DELETE FROM {table} WHERE {column} > ?", last)
        yield draft


@contextmanager
def bare_stock(folder: Path, header: Header, record: str, format: int = 0) -> Iterator[CampaignFile]:
    """A draft with no steps. `record` is the campaign's own, from any time."""
    with copies.blank_draft(folder) as draft:
        draft.lay_out(header.name, header.system, record)
        draft.db.run(f"PRAGMA user_version = {format or draft.format:d}")
        yield draft


def add(draft: CampaignFile, steps: Iterable[Sealed]) -> None:
    with draft.db.transaction():
        for step in steps:
            draft.history.insert(*step)


def stand(draft: CampaignFile, standing: Standing) -> None:
    """Work out all that follows from the steps. The caller checks the result."""
    db, head = draft.db, standing.header.place.head
    with db.transaction():
        if not db.value("SELECT 1 FROM present"):
            _rewind_the_campaign_record(draft)
        draft.write(draft.history.travel(head))
        write(db, standing.header)
        db.run("DELETE FROM fixes")
        db.run_many("INSERT INTO fixes VALUES (?, ?, ?, ?, ?, ?, ?)", standing.fixes)
        db.run("DELETE FROM undos")
        db.run_many("INSERT INTO undos VALUES (?, ?, ?, ?)", standing.undos)
        db.run_many("REPLACE INTO branches VALUES (?, ?, ?)", standing.branches)
        db.run("DELETE FROM branches WHERE step IN (SELECT parent FROM steps)")
        db.run(
            """INSERT OR IGNORE INTO branches SELECT id, id + ?, at FROM steps
            WHERE id != ? AND id NOT IN (SELECT parent FROM steps)""",
            db.value("SELECT coalesce(max(serial), 0) FROM branches"),
            head,
        )


def _rewind_the_campaign_record(draft: CampaignFile) -> None:
    for id in range(1, draft.history.newest()[0] + 1):
        if change := draft.history.changes(id).get(CAMPAIGN):
            draft.write({CAMPAIGN: change[0]})
            return
