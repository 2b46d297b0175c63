"""Getting an open campaign's steps into a backup, after its file was replaced, deleted or damaged."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from aftermath.store.backups import backups, containment, copies, series
from aftermath.store.backups.recent import Recent
from aftermath.store.backups.series import Backup
from aftermath.store.campaign.database import Damaged, Unplayable, suspecting
from aftermath.store.campaign.file import CampaignFile


class Rescued(NamedTuple):
    backup: Backup
    # False if the backup was there already.
    made: bool


def rescue(old: CampaignFile, recent: Recent, occasion: str) -> Rescued | None:
    """None if the earlier steps are in no sound file. With no `occasion`, it ends up as the newest backup."""
    path = old.path
    with backups.explained(path), series.turn(path):
        every = backups.of(path)
        for backup in every if occasion else every[:1]:
            if _covers(backup, recent):
                return Rescued(backup, made=False)
        made = _from_the_old_file(old, recent, occasion) or _from_memory(path, recent, occasion)
        return Rescued(made, made=True) if made else None


def _covers(backup: Backup, recent: Recent) -> bool:
    with suppress(Refusal), CampaignFile.reading(backup.path) as file:
        if not containment.holds(file, recent.mark):
            return False
        goes_further = containment.newest(file).id > recent.mark.id
        same_place = file.format > 1 and file.header.place == recent.header.place
        return (goes_further or same_place) and copies.is_sound(backup.path)
    return False


def _from_the_old_file(old: CampaignFile, recent: Recent, occasion: str) -> Backup | None:
    """One that has lost its name can still be read by whoever has it open."""
    # A journal under that name is now another file's, and SQLite would play it into this one.
    if not old.db.moved or old.path.with_name(old.path.name + "-journal").exists():
        return None
    with suppress(Damaged), suspecting(old.path):
        if containment.holds(old, recent.mark):
            return backups.add(old, occasion)
    return None


def _from_memory(path: Path, recent: Recent, occasion: str) -> Backup | None:
    def keep(source: CampaignFile | None) -> Backup:
        with recent.rebuilt(source, paths.backups_of(path)) as draft:
            draft.close()
            return series.add(path, draft.path, occasion, time.time())

    if not recent.base.id:
        with suppress(Damaged):
            return keep(None)
    for source in filter(Path.is_file, [*(backup.path for backup in backups.of(path)), path]):
        with suppress(Unplayable), CampaignFile.reading(source) as file:
            if containment.holds(file, recent.base):
                return keep(file)
    return None
