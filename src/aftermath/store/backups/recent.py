"""An open campaign's latest steps, held apart from its file, which another program may write over at any time."""

import marshal
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aftermath.store.backups import containment, copies
from aftermath.store.backups.containment import Mark, Sealed
from aftermath.store.campaign.changes import CAMPAIGN
from aftermath.store.campaign.database import Damaged, suspecting
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.header import Header

# How many of the steps from before it was opened are held. A backup falls due before it is this far behind.
_EARLIER = 120


class Recent:
    def __init__(self, file: CampaignFile) -> None:
        """Call it, and `read`, inside a transaction on the file."""
        # The newest step that is not held, and the newest that is.
        self.base = containment.of_step(file, max(0, containment.checked_newest(file).id - _EARLIER))
        self.mark = self.base
        self.header = file.header
        self._record = file.record(CAMPAIGN)
        self._fixes: list[Any] = []
        self._undos: list[Any] = []
        # With no name, it is a private database that spills to a temporary file, so memory does not grow.
        self._steps = sqlite3.connect("", isolation_level=None)
        self._steps.execute("PRAGMA journal_mode = OFF")
        self._steps.execute("PRAGMA cache_size = -256")
        self._steps.execute("CREATE TABLE steps (id INTEGER PRIMARY KEY, step BLOB)")
        self._news: tuple[Mark, Header, list[Any], list[Any]] = self.mark, self.header, [], []

    def close(self) -> None:
        self._steps.close()

    def read(self, file: CampaignFile) -> None:
        """Take what is new in a file that holds `mark`. It counts after `confirm`."""
        mark = containment.newest(file)
        rows = file.history.rows(self.mark.id)
        steps = ((row[0], marshal.dumps((list(row), events, seal))) for row, events, seal in rows)
        try:
            self._steps.executemany("REPLACE INTO steps VALUES (?, ?)", steps)
        except sqlite3.OperationalError:
            # A full temporary folder must not stop play. These steps are left to the backups.
            self.base = mark
        fixes = file.db.run("SELECT * FROM fixes WHERE id > ? ORDER BY id", len(self._fixes))
        undos = file.db.run("SELECT * FROM undos WHERE id > ? ORDER BY id", len(self._undos))
        self._news = mark, file.header, fixes, undos

    def confirm(self) -> None:
        self.mark, self.header, fixes, undos = self._news
        self._fixes += fixes
        self._undos += undos

    def forget_ways_back(self) -> None:
        """Seals do not cover them, so another file with the same steps may have others."""
        self._fixes, self._undos = [], []

    @contextmanager
    def rebuilt(self, source: CampaignFile | None, folder: Path) -> Iterator[CampaignFile]:
        """A checked draft of the campaign as it was last seen. `source` holds `base`, unless that is no step."""
        from aftermath.store.backups import grafting

        if source:
            stock = grafting.stock(source, folder, self.base.id)
        else:
            stock = grafting.bare_stock(folder, self.header, self._record)
        with stock as draft:
            with suspecting(draft.path):
                sql = "SELECT step FROM steps WHERE id > ? AND id <= ? ORDER BY id"
                rows = self._steps.execute(sql, (self.base.id, self.mark.id))
                grafting.add(draft, (Sealed(*marshal.loads(step)) for (step,) in rows))
                grafting.stand(draft, grafting.Standing(self.header, self._fixes, self._undos))
            copies.check(draft)
            if not containment.holds(draft, self.mark):
                raise Damaged(draft.path, "steps are missing from the history")
            yield draft
