"""Telling what a file is, for `import` on the command line and in the app. Whatever is not told here is a roster."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aftermath.rosters import formats
from aftermath.store.userfiles import calendar_files
from aftermath.table import Receipt, Table


class Other(NamedTuple):
    # As it reads after "is".
    what: str
    bring_in: Callable[[], Receipt]


def other_than_roster(table: Table, path: Path, data: bytes) -> Other | None:
    if not formats.is_known(path) and (calendar := calendar_files.read(path, data)):
        return Other("a calendar", lambda: table.import_calendar(calendar))
    return None
