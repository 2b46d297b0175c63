"""Getting back the steps that only damaged files hold. Its seal shows whether each is as it was written."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from aftermath.store.backups import containment, copies, grafting, series
from aftermath.store.backups.containment import Sealed
from aftermath.store.backups.grafting import Standing
from aftermath.store.backups.series import Backup
from aftermath.store.campaign import schema
from aftermath.store.campaign.changes import CAMPAIGN
from aftermath.store.campaign.database import Damaged, Database, Unplayable, suspecting
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.header import Header, Place

T = TypeVar("T")


def salvage(campaign: Path, sound: Backup | None, damaged: list[Path], occasion: str) -> Backup | None:
    """A new backup: the sound one, and all that follows it in the damaged files, of which the newest comes first.

    None if they add nothing. The caller has the `series.turn`.
    """
    with suppress(Unplayable), suspecting(campaign), ExitStack() as stack:
        donors = []
        for path in damaged:
            with suppress(Refusal), suspecting(path):
                donors.append(stack.enter_context(closing(CampaignFile(Database(path, lenient=True)))))
        if not donors:
            return None
        draft = stack.enter_context(_stock(sound, donors, paths.backups_of(campaign)))
        before = draft.history.newest(), draft.header.place
        grafting.add(draft, _steps_after(*before[0], donors))
        for standing in _standings(draft, donors, gained=draft.history.newest() != before[0]):
            if (draft.history.newest(), standing.header.place) == before:
                return None
            with suppress(Damaged), suspecting(draft.path):
                grafting.stand(draft, standing)
                copies.check(draft)
                draft.close()
                return series.add(campaign, draft.path, occasion, time.time())
    return None


def _stock(sound: Backup | None, donors: list[CampaignFile], folder: Path) -> AbstractContextManager[CampaignFile]:
    """In the donors' format, since only there do their seals follow on."""
    format = next((each for each in _readable(donors, lambda file: file.format) if 1 < each < schema.FORMAT), 0)
    if sound:
        return _stock_of(sound, folder, format)
    header = next(_readable(donors, lambda file: file.header), None)
    record = next(_readable(donors, lambda file: file.record(CAMPAIGN)), None)
    if header is None or record is None:
        raise Damaged(donors[0].path, "its heading is unreadable")
    return grafting.bare_stock(folder, header, record, format)


@contextmanager
def _stock_of(backup: Backup, folder: Path, format: int) -> Iterator[CampaignFile]:
    with CampaignFile.reading(backup.path) as source, grafting.stock(source, folder, format=format) as draft:
        yield draft


def _steps_after(last: int, previous: int, donors: list[CampaignFile]) -> Iterator[Sealed]:
    for id in count(last + 1):
        step = _following(id, previous, donors)
        if step is None:
            return
        yield step
        previous = step.seal


def _following(id: int, previous: int, donors: list[CampaignFile]) -> Sealed | None:
    steps = _readable(donors, lambda file: containment.sealed(file, id))
    return next((step for step in steps if step and step.follows(previous)), None)


def _standings(draft: CampaignFile, donors: list[CampaignFile], gained: bool) -> Iterator[Standing]:
    """The best first: where a file stood whose steps are all here, and failing that, at the last step saved."""
    newest, own = draft.history.newest(), draft.header
    last_owed = max([own.last_owed, *_readable(donors, lambda file: file.last_owed)])
    whole = list(_readable(donors, lambda file: file if file.history.newest() == newest else None))
    for standing in _readable([file for file in whole if file], _standing):
        header: Header = standing.header._replace(last_owed=last_owed)
        yield standing._replace(header=header)
        yield Standing(header._replace(place=Place(header.place.head)))
    if gained:
        last = draft.history.step(newest[0])
        yield Standing(Header(own.name, own.system, Place(last.id), last_owed, last.evening, last.at))


def _standing(file: CampaignFile) -> Standing:
    rows = []
    with suppress(Damaged), suspecting(file.path):
        rows = [file.db.run(f"SELECT * FROM {table}") for table in ("fixes", "undos", "branches")]
    return Standing(file.header, *rows)


def _readable(files: list[CampaignFile], read: Callable[[CampaignFile], T]) -> Iterator[T]:
    for file in files:
        try:
            with suspecting(file.path):
                found = read(file)
        except Refusal:
            continue
        yield found
