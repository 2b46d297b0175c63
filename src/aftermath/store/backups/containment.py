"""Telling whether one campaign file holds all the steps of another, without reading them."""

from bisect import bisect_left
from contextlib import suppress
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.store.backups import series
from aftermath.store.backups.series import Backup
from aftermath.store.campaign.database import Damaged
from aftermath.store.campaign.file import CampaignFile


class LastStep(NamedTuple):
    """A step, standing for itself and all that were added before it."""

    id: int = 0
    at: float = 0.0
    # Format 1 has none, and an upgrade seals anew. So between formats, steps are told apart by their time alone.
    seal: int | None = None
    format: int = 0


class Ahead(NamedTuple):
    """A backup with steps that the campaign file lacks."""

    backup: Backup
    steps: int
    last_owed: int


def of_step(file: CampaignFile, id: int) -> LastStep:
    """The empty mark, if there is no such step."""
    format = file.format
    column = "NULL" if format == 1 else "seal"
    rows = file.db.run(f"SELECT id, at, {column}, {format:d} FROM steps WHERE id = ?", id)
    return LastStep(*rows[0]) if rows else LastStep(format=format)


def newest(file: CampaignFile) -> LastStep:
    return of_step(file, file.db.value("SELECT max(id) FROM steps"))


def checked_newest(file: CampaignFile) -> LastStep:
    """A garbled step must not pass for a different one, nor have another sealed onto it."""
    with file.db.transaction(write=False):
        mark = newest(file)
        if file.header.place.head > mark.id:
            raise Damaged(file.path, "steps are missing from the history")
        step = file.history.sealed(mark.id) if mark.seal is not None else None
        if step and not step.follows(file.history.seal_of(mark.id - 1)):
            raise Damaged(file.path, f"step {mark.id} of the history is garbled")
    return mark


def holds(file: CampaignFile, mark: LastStep) -> bool:
    found = of_step(file, mark.id)
    if found.format != mark.format:
        return (found.id, found.at) == (mark.id, mark.at)
    return found == mark


def ahead(backup: Backup, live: CampaignFile) -> Ahead | None:
    with suppress(Refusal), CampaignFile.reading(backup.path) as file:
        if not holds(live, last := checked_newest(file)):
            shared = bisect_left(range(1, last.id + 1), True, key=lambda id: not holds(live, of_step(file, id)))
            return Ahead(backup, last.id - shared, file.header.last_owed)
    return None


def ahead_of(live: CampaignFile) -> Ahead | None:
    """The file holds every step of its newest backup, unless another file has been put in its place."""
    last = next((backup for backup in series.of(live.path) if backup.occasion != series.BEFORE_UPGRADE), None)
    return ahead(last, live) if last and last.occasion != series.BEFORE_RESTORE else None
