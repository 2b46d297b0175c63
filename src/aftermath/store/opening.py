"""Opening a campaign file for play."""

from collections.abc import Callable, Collection
from pathlib import Path

from aftermath.store import faults
from aftermath.store.backups import backups
from aftermath.store.campaign import migrations, old_logs, schema
from aftermath.store.campaign.file import CampaignFile

# From the name of a rule set to the kinds of event that it logs.
KindsOf = Callable[[str], Collection[str]]


def open_for_play(path: Path, kinds_of: KindsOf | None = None) -> CampaignFile:
    """A file in an older format is backed up, then brought up to date."""
    file = CampaignFile.as_found(path)
    faults.suspect(path)
    try:
        if file.format < schema.FORMAT:
            if kinds_of and file.format == 1:
                old_logs.check_kinds(file, kinds_of(file.system))
            backups.keep_before_upgrade(file)
            migrations.upgrade(file)
    except BaseException:
        file.close()
        raise
    return file
