"""Adding a roster to the table: all of it, as one step, or none."""

import re
from pathlib import Path
from typing import Any

from aftermath.engine import arrivals, limits
from aftermath.engine.commands.characters import add_npcs
from aftermath.engine.events import NOTE
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.shelf import excerpt
from aftermath.engine.text import listed, plural
from aftermath.rosters import spreadsheets, tables
from aftermath.rosters.headings import Headings
from aftermath.rosters.sheets import Reader, Sheet
from aftermath.store import paths, textfiles
from aftermath.table import Outcome, Table

_SUFFIXES = (".csv", ".tsv", ".toml")
_NOT_ROSTERS = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "a workbook. Save the sheet as CSV, and import that."),
    ".json": "not a roster. For a campaign's export, run aftermath import FILE in a terminal.",
    # Merely reading the open campaign's file would drop this process's locks on it.
    **dict.fromkeys(
        (paths.CAMPAIGN_SUFFIX, paths.BACKUP_SUFFIX),
        "a whole campaign. Copy it, ending in .aftermath, to the campaigns folder that aftermath paths shows.",
    ),
}


def import_roster(table: Table, path: Path, encoding: str | None = None) -> Outcome:
    if what := _NOT_ROSTERS.get(path.suffix.casefold()):
        raise Refusal(f"{excerpt(path.name)} is {what}")
    return import_text(table, path, textfiles.read(path, encoding))


def import_text(table: Table, path: Path, text: str) -> Outcome:
    """For a file that has been read already."""
    source = excerpt(path.name)
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"{source} is past a roster's limit of {limits.FILE_BYTES // 1_000_000} MB.")
    headings = Headings(table.game)
    roster = (tables if _is_toml(path, text) else spreadsheets).read(text, source, headings)
    reader = Reader(table.game, headings, source, roster)
    rows = [row for row in roster.rows if not reader.is_filler(row)]
    if not rows:
        raise Refusal(f"{source} holds no characters. Give each a name, and the fields that add takes.")
    if len(rows) > limits.IN_PLAY:
        raise Refusal(f"{source} is past the limit of {limits.IN_PLAY} characters in play. Split it.")
    sheets = [reader.sheet(row) for row in rows]
    if nameless := [row.place for row in roster.rows if reader.is_filler(row)]:
        roster.remarks.append(f"Passed over, with no name and no sheet: {listed(nameless, most=5)}.")
    summary = f"Imported {plural(len(sheets), 'character')} from {source}"

    def add_all(play: Play[Any]) -> None:
        for sheet in sheets:
            try:
                _add(play, sheet)
            except Refusal as refusal:
                raise Refusal(f"{sheet.place}: {refusal}") from None
        play.replies += [f"{summary}.", *roster.remarks[:20], *reader.remarks]

    return table.act(summary, add_all)


def is_known(path: Path) -> bool:
    """Its ending says what it is, so there is no need to look inside."""
    return path.suffix.casefold() in (*_SUFFIXES, *_NOT_ROSTERS)


def _is_toml(path: Path, text: str) -> bool:
    if path.suffix.casefold() in _SUFFIXES:
        return path.suffix.casefold() == ".toml"
    return bool(re.search(r"^\[.*\][^\n]*\n(?:#.*\n|\n)*[ \t]*[\w\"-]+ *=", text[:10_000], re.MULTILINE))


def _add(play: Play[Any], sheet: Sheet) -> None:
    if sheet.npc:
        [character] = add_npcs(play, sheet.name, 1, sheet.fields)
    else:
        character = arrivals.admit(play, sheet.name, sheet.fields)
    if sheet.note:
        play.log(NOTE, character, f"Note on {character.name}: {sheet.note}")
