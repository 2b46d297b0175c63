"""Telling what a file is, for `import` on the command line and in the app. Whatever is not told here is a roster."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from aftermath.rosters import formats
from aftermath.rosters.random_tables import importing as random_tables
from aftermath.store.userfiles import calendar_files
from aftermath.table import Receipt, Table


class Other(NamedTuple):
    # As it reads after "is".
    what: str
    bring_in: Callable[[], Receipt]


def other_than_roster(
    table: Table, path: Path, data: bytes, encoding: str | None = None, tables: bool = False, replace: bool = False
) -> Other | None:
    """`tables` and `replace` are the command line's flags."""
    if not formats.is_known(path) and (calendar := calendar_files.read(path, data)):
        return Other("a calendar", lambda: table.import_calendar(calendar))
    if found := random_tables.found_in(table.view, path, data, encoding, is_asked=tables):
        return Other("a file of random tables", lambda: random_tables.bring_in(table, path, found, replace))
    return None
