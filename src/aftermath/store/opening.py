"""Opening a campaign file for play."""

from collections.abc import Callable
from pathlib import Path

from aftermath.store import faults
from aftermath.store.campaign import schema
from aftermath.store.campaign.file import CampaignFile


def open_for_play(path: Path, try_out: Callable[[CampaignFile], None] = lambda file: None) -> CampaignFile:
    """A file in an older format is backed up, then brought up to date, unless `try_out` fails on the result."""
    file = CampaignFile.as_found(path)
    faults.suspect(path)
    try:
        if file.format < schema.FORMAT:
            from aftermath.store.backups import backups
            from aftermath.store.campaign import migrations

            backups.keep_before_upgrade(file)
            migrations.upgrade(file, try_out)
    except BaseException:
        file.close()
        raise
    return file
