"""Telling what a file is, for `import` on the command line and in the app. Whatever is not told here is a roster."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from aftermath.engine.text import masked
from aftermath.rosters import formats, rule_files
from aftermath.rosters.random_tables import importing as random_tables
from aftermath.store.userfiles import calendar_files, textfiles
from aftermath.table import Receipt, Table

# Found without parsing, so that a game with a mistake in its TOML is still taken for one.
_GAME = re.compile(r"^[ \t]*\[ *game *\].*\n(?:(?![ \t]*\[).*\n)*?[ \t]*format *=|^game(?:\.| *= *\{.*)format *=", re.M)


class Other(NamedTuple):
    # As it reads after "is".
    what: str
    bring_in: Callable[..., Receipt]
    # What it would do, for the app to show first. It then passes `is_sure` to `bring_in`.
    preview: Callable[[], Receipt] | None = None


def other_than_roster(
    table: Table, path: Path, data: bytes, encoding: str | None = None, tables: bool = False, replace: bool = False
) -> Other | None:
    """`tables` and `replace` are the command line's flags."""
    if not formats.is_known(path) and (calendar := calendar_files.read(path, data)):
        return Other("a calendar", lambda: rule_files.import_calendar(table, calendar))
    if found := random_tables.found_in(table.view, path, data, encoding, is_asked=tables):
        return Other("a file of random tables", lambda: random_tables.bring_in(table, path, found, replace))
    if path.suffix.casefold() == ".toml" and _GAME.search(text := textfiles.text_of(data, str(path), encoding)):
        bring_in = partial(rule_files.import_game, table, text, masked(path.name), is_sure=replace)
        return Other("a game", bring_in, partial(bring_in, only_preview=True))
    return None
