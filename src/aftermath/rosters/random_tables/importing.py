"""Saving the random tables of a file, or of a paste, among what is prepared: all of them, or none."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, count, islice
from pathlib import Path

from aftermath.engine import limits
from aftermath.engine.own_tables import changes, reading
from aftermath.engine.own_tables.reading import TABLES
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.refusal import Refusal, noting
from aftermath.engine.text import excerpt, listed, masked, plural, shortened, slug
from aftermath.language.recorded import Line
from aftermath.rosters import formats, grids
from aftermath.rosters.headings import Headings
from aftermath.rosters.random_tables import cells, foundry, notes
from aftermath.rosters.random_tables.cells import Found
from aftermath.rosters.rows import BadRoster
from aftermath.store.userfiles import textfiles
from aftermath.table import Receipt, Table

_MOST_TABLES = 200
_MOST_LINES = 5_000
_LONGEST_TOLD = 24
_OPENING = 100_000
_LAST_OPTION = re.compile(r"[;,]? ([^\W\d][\w-]*+)=([^\s;]++)$")
_SIGNED_CHANGE = re.compile(r"\w=[-+−–]\S*+(?: [\w-]++=\S++)*+$")
_LABEL = re.compile(rf"(?i)^table\b[ \d.-]*[:.–—-]|^fvtt-RollTable-|[(\[]{cells.DICE}[)\]]|^{cells.DICE}")


def found_in(play: Play, path: Path, data: bytes, encoding: str | None, is_asked: bool) -> list[Found]:
    """Unless tables were asked for, a file that holds anything else holds none."""
    source, suffix, title = excerpt(path.name), path.suffix.casefold(), path.stem
    too_long = Refusal(f"{source} is past the limit of 5 MB or {_MOST_LINES:,} lines for tables.", "Split it.")
    if len(data) > limits.FILE_BYTES:
        if is_asked:
            raise too_long
        return []
    is_cut = False
    found: Iterable[Found]
    if formats.is_workbook(path, data):
        from aftermath.rosters import workbooks

        sheets, _ = workbooks.sheets_of(data, source)
        is_cut = any(sheet.lines[_MOST_LINES:] for sheet in sheets)
        rows = [line.cells for sheet in sheets for line in sheet.lines[: grids.MOST_ROWS_ABOVE]]
        found = (table for sheet in sheets for table in notes.in_grid(sheet.lines[:_MOST_LINES], sheet.titles[0]))
    else:
        text = textfiles.text_of(data, source, encoding)
        rows = [re.split(r'[,;|\t"]+', line[:999]) for line in text.split("\n", grids.MOST_ROWS_ABOVE)]
        if suffix in (".json", ".toml") or (not formats.is_known(path) and text.lstrip().startswith(("{", "["))):
            rows, found = [], foundry.read(text) if foundry.MARK.search(text, 0, _OPENING) else ()
        else:
            *lines, rest = f"{text}\n".split("\n", _MOST_LINES)
            is_cut = bool(rest.strip(",;\t\n "))
            found = notes.in_text("\n".join(lines), source, title, suffix)
    headings = Headings(play, {})
    if not is_asked and any(grids.heads_sheets([cell.strip() for cell in row], headings) for row in rows):
        return []
    parts = list(islice(found, _MOST_TABLES + 1))
    tables = cells.joined(parts)
    if not is_asked and not all(table.is_sure for table in tables):
        return []
    if is_cut and (tables or is_asked):
        raise too_long
    if len(parts) > _MOST_TABLES:
        raise Refusal(f"{source} is past the limit of {_MOST_TABLES} tables.", "Split it.")
    if is_asked and not tables:
        raise Refusal(f"{source} holds no random table.", "Give each result a row, after its roll.")
    return tables


def entry_of(play: Play, name: str, found: Found) -> Prepared:
    rows = [
        Prepared(str(number), ({"roll": roll} if roll else {}) | _result(play, text))
        for number, (roll, text) in enumerate(found.rows[: limits.TABLE_ROWS + 1], 1)
    ]
    return Prepared(name, {"dice": found.dice} if found.dice else {}, rows=rows)


def _result(play: Play, text: str) -> dict[str, str]:
    """Its text, with any pause and change that end it. `a trap, DC=12` is only words, but a sign means a change."""
    text = shortened(" ".join(masked(text).split()), limits.LINE_LENGTH)
    result: dict[str, str] = {}
    while found := _LAST_OPTION.search(text):
        name, value = slug(found[1]), found[2].rstrip(",")
        if name == "pause":
            result["pause"] = value
        elif _SIGNED_CHANGE.search(text) or _is_a_change(play, name, value):
            result["change"] = f"{name}={value} {result.get('change', '')}".strip()
        else:
            break
        text = text[: found.start()]
    # The heading of a column that held them.
    text = re.sub(r"; \w+:$", "", text) if result else text
    return ({"text": text} if text else {}) | result


def _is_a_change(play: Play, name: str, value: str) -> bool:
    try:
        return bool(changes.read(play, name, value))
    except Refusal:
        return False


def bring_in(table: Table, path: Path, found: list[Found], replace: bool) -> Receipt:
    """Undo can't reach a table, so none is replaced unasked."""
    # Beside lists and tables with dice, any other table is about something else.
    tables = [each for each in found if each.is_sure or each.is_list] or found
    held = table.preparations.entries(TABLES)
    entries: dict[str, Prepared] = {}
    for each in tables:
        own = _name(each.title) or _name(path.stem) or "Table"
        name = (len(tables) == 1 and _name(path.stem)) or own
        name = next(free for free in chain([name], (f"{name} {n}" for n in count(2))) if key_of(free) not in entries)
        entry = entry_of(table.view, name, each)
        old = held.get(key_of(name), entry).values
        values = {key: old[key] for key in ("public", "scar") if key in old} | dict(entry.values)
        entries[key_of(name)] = entry._replace(values=values | ({} if name.startswith(own) else {"title": own}))
    remarks = []
    if not any(row.values.keys() & {"change", "pause"} for entry in entries.values() for row in entry.rows):
        remarks.append(
            "A result's words change no sheet. In the app's `table`, end a row as in health=-2, or pause=yes."
        )
    if kept := [entries.pop(key).name for key in list(entries) if key in held and not replace]:
        remarks.append(f"Kept as you have them: {listed(kept)}. To take the file's, run aftermath import --replace.")
    if others := [excerpt(each.title) or "one with no title" for each in found if each not in tables]:
        remarks.append(f"Passed over, with no column of dice: {listed(others)}.")
    return save(table, list(entries.values()), excerpt(path.name), remarks)


def save(table: Table, entries: list[Prepared], source: str = "", remarks: Sequence[str] = ()) -> Receipt:
    def put_all(play: Play) -> None:
        mistakes: list[str] = []
        play.replies.append(f"Saved {plural(len(entries), 'table')} in {play.preparations.path(TABLES)}.")
        for entry in entries:
            with noting(mistakes, entry.name):
                saved = reading.read(play, entry)
                first, last = (shortened(saved.rows[at].text, _LONGEST_TOLD) for at in (0, -1))
                play.replies.append(f"{entry.name}: {reading.describe(saved)}. From “{first}” to “{last}”")
        if mistakes:
            raise BadRoster(source, mistakes)
        if entries:
            play.preparations.put_all(TABLES, entries)
        play.replies += remarks

    return table.act("Saved tables", put_all, Line(do="import", words={"file": source}))


def _name(title: str) -> str:
    """`Table 3: Weather (d6)` is Weather."""
    name = excerpt(_LABEL.sub("", title.strip()))[: limits.NAME_LENGTH - 4].strip(" :-–—")
    return name if key_of(name) else ""
