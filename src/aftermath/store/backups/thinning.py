"""Deleting the backups that can be spared, and the part of the journal that they hold."""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from aftermath.store.backups import containment, copies, journal, series
from aftermath.store.backups.containment import LastStep
from aftermath.store.backups.series import Backup
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.history import EVENING_GAP_SECONDS

# How many are kept as points to go back to. By count and not by date, so that a year away costs no backup.
NEWEST, QUARTER_HOURS, EVENINGS, MONTHS, APART = 8, 8, 8, 12, 5
_ABANDONED_SECONDS = 3600


def thin(campaign: Path, fresh: Backup) -> None:
    """A backup goes only if one that stays holds all its steps, and is sound now. `fresh` has just been checked."""
    every = series.of(campaign)
    staying = _restore_points(every) | {backup for backup in every if backup.path == fresh.path}
    is_sound = cache(lambda path: path == fresh.path or copies.is_sound(path))

    def is_backed_up(mark: LastStep) -> bool:
        return any(_holds(other, mark) and is_sound(other.path) for other in sorted(staying, reverse=True))

    # One that can't be read stays: part of it may be all that is left of some step.
    spare = [(mark, backup) for backup in every if backup not in staying and (mark := _mark(backup)) is not None]
    for mark, backup in sorted(spare, key=lambda pair: (pair[0].id, pair[1]), reverse=True):
        if is_backed_up(mark):
            # Windows deletes no file that is open. It goes next time.
            with suppress(OSError):
                backup.path.unlink()
        else:
            staying.add(backup)
    journal.cut(campaign, fresh.serial, is_backed_up)
    # The drafts of programs that were killed.
    for folder in (paths.backups_of(campaign), campaign.parent):
        for draft in folder.glob(f"[0-9]*-[0-9]*-[0-9]*{copies.DRAFT_SUFFIX}"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()


def _restore_points(every: list[Backup]) -> set[Backup]:
    ordinary = [backup for backup in every if not backup.occasion]
    pauses = {older: abs(newer.begun - older.begun) for newer, older in pairwise(ordinary)}
    evenings = [backup for backup, pause in pauses.items() if pause >= EVENING_GAP_SECONDS]
    # The one before the longest pause, so that a burst of lines leaves the state from before it.
    by_pause = sorted(pauses, key=lambda backup: (-pauses[backup], backup))
    quarters = _first_of_each(by_pause, lambda backup: backup.begun // 900)
    months = _first_of_each(ordinary, lambda backup: time.gmtime(backup.begun)[:2])
    points = {*ordinary[:NEWEST], *quarters[:QUARTER_HOURS], *evenings[:EVENINGS], *months[:MONTHS]}
    for occasion in {backup.occasion for backup in every} - {""}:
        apart = [backup for backup in every if backup.occasion == occasion]
        # Of several restores in one sitting, the first replaced what was really played.
        firsts = [newer for newer, older in pairwise(apart) if abs(newer.begun - older.begun) >= EVENING_GAP_SECONDS]
        points.update(apart[:APART], [*firsts, apart[-1]][:1])
    return points


def _first_of_each(backups: list[Backup], period: Callable[[Backup], Hashable]) -> list[Backup]:
    """Newest first."""
    return sorted({period(backup): backup for backup in reversed(backups)}.values(), reverse=True)


def _mark(backup: Backup) -> LastStep | None:
    with suppress(Refusal), CampaignFile.reading(backup.path) as file:
        return containment.checked_newest(file)
    return None


def _holds(backup: Backup, mark: LastStep) -> bool:
    with suppress(Refusal), CampaignFile.reading(backup.path) as file:
        return containment.holds(file, mark)
    return False
