"""Making backups: whole copies of the campaign file, checked before they count, and never changed afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from aftermath.store.backups import containment, copies, series, thinning
from aftermath.store.backups.series import BEFORE_REPLACEMENT, BEFORE_RESTORE, BEFORE_UPGRADE, Backup, of
from aftermath.store.campaign.database import Locked, Unplayable
from aftermath.store.campaign.file import CampaignFile

__all__ = ["BEFORE_REPLACEMENT", "BEFORE_RESTORE", "BEFORE_UPGRADE", "Backup", "of"]


def keep(path: Path, now: float | None = None) -> None:
    """Back up, unless the newest backup is the same and still sound. Its cost grows with the campaign."""
    with explained(path), series.turn(path), CampaignFile.reading(path) as live:
        every = of(path)
        if every and _alike(every[0], live) and copies.is_sound(every[0].path):
            return
        left_behind = containment.ahead_of(live)
        fresh = add(live, "", now)
        if left_behind:
            series.set_apart(left_behind.backup, BEFORE_REPLACEMENT)
        thinning.thin(path, fresh)


def add(live: CampaignFile, occasion: str, now: float | None = None) -> Backup:
    """The caller has the `series.turn`."""
    with copies.checked_copy(live, paths.backups_of(live.path)) as draft:
        return series.add(live.path, draft, occasion, now)


def _alike(backup: Backup, live: CampaignFile) -> bool:
    with suppress(Refusal), CampaignFile.reading(backup.path) as file:
        return (file.header, containment.newest(file)) == (live.header, containment.newest(live))
    return False


@contextmanager
def explained(campaign: Path) -> Iterator[None]:
    try:
        yield
    except Unplayable:
        raise
    except (OSError, Refusal) as error:
        cause = error.strerror if isinstance(error, OSError) else error.why
        kind = Locked if isinstance(error, Locked) else Refusal
        raise kind(f"No backup was made ({cause}). Check {paths.backups_of(campaign)}") from error


def last_step(backup: Backup) -> tuple[int, str]:
    """The number and the summary of its last step in force."""
    with CampaignFile.reading(backup.path) as file:
        return file.last_step
