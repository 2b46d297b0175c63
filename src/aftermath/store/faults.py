"""Bugs: written to a file, so that the evening can go on."""

import traceback
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from aftermath.store.campaign.database import Damaged, stamp

_campaign: Path | None = None


class Fault(Refusal):
    """A bug, reported as a refusal."""


def suspect(path: Path) -> None:
    """Name the campaign in play. Damage to it can surface anywhere, as an error of any kind."""
    global _campaign
    if path.suffix == paths.CAMPAIGN_SUFFIX:
        _campaign = path


def report(error: Exception, doing: str) -> Refusal:
    """A `Fault`, unless the campaign's file turns out to be damaged."""
    if damage := _damage():
        return damage
    path = paths.fault_log()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {doing}\n{''.join(traceback.format_exception(error))}\n")
        details = f"The details are in {path}"
    except OSError:
        details = f"It was {type(error).__name__}."
    return Fault(f"A bug in Aftermath stopped that, and nothing changed. {details}")


def _damage() -> Damaged | None:
    try:
        symptom = _symptom(_campaign, stamp(_campaign)) if _campaign else ""
    except Exception:
        # The bug may be in the check itself.
        return None
    return Damaged(_campaign, symptom) if _campaign and symptom else None


# A bug in drawing comes back with every frame.
@lru_cache(maxsize=1)
def _symptom(path: Path, _version: object) -> str:
    import tempfile

    from aftermath.store.backups import copies
    from aftermath.store.campaign.file import CampaignFile

    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            CampaignFile.reading(path) as file,
            copies.checked_copy(file, Path(folder)),
        ):
            return ""
    except Damaged as damage:
        return damage.symptom
