"""A roster in TOML or JSON: tables with a name, or tables headed by one, under any headings."""

import re
from typing import Any

from aftermath.engine.characters.own_fields import BETWEEN_ENTRIES
from aftermath.engine.text import excerpt
from aftermath.rosters import rows, sides
from aftermath.rosters.headings import Headings, Role, letters
from aftermath.rosters.rows import Cell, Listing, Roster, Row
from aftermath.store.userfiles import tomlfiles

Table = dict[str, Any]
_ABOUT_THE_FILE = re.compile("|campaign|characters|roster|game|meta(data)?|info|settings|templates")
# Inner tables that only gather a sheet's fields.
_SECTION = re.compile(
    "stat(istic)?s|statblock|attributes|abilities|(ability)?scores|skills|crafts|trades|saves|defen[cs]es?|combat"
    "|resist[a-z]*"
    "|pools|vitals|sheet|fields|system"
)
_DEEPEST = 8
# An entry of a list, such as an action, is told by these if it has a description.
_DESCRIPTIONS = ("desc", "description", "text", "entries")
# What only a program would read.
_LINKS = ("url", "index", "key")


def read(document: Any, source: str, headings: Headings) -> Roster:
    search = _Search(source, headings)
    search.look_in((), document)
    listings = [
        Listing(titles, list(dict.fromkeys(key for row in found for key, _ in row.cells)), found)
        for titles, found in search.found.items()
    ]
    return Roster(listings, rows.remarks({"Not part of any character, and passed over: {}.": search.unused}), "key")


class _Search:
    def __init__(self, source: str, headings: Headings) -> None:
        self.source = source
        self.headings = headings
        self.found: dict[tuple[str, ...], list[Row]] = {}
        self.entries = 0
        self.unused: list[str] = []

    def look_in(self, path: tuple[str, ...], value: Any, in_list: bool = False) -> None:
        heading = path[-1] if path else ""
        if len(path) > _DEEPEST or not _holds_tables(value):
            self.unused.append(excerpt(_text(value) if in_list else heading))
        elif isinstance(value, list):
            if len(value) > rows.MOST_ROWS:
                raise rows.too_large(self.source)
            for item in value:
                self.look_in(path, item, in_list=True)
        elif self._gathers_others(value, _is_group(heading) and not in_list):
            for key, inner in value.items():
                self.look_in((*path, key), inner)
        elif in_list or self._is_named(value):
            self._take(path if in_list or _is_group(heading) else path[:-1], value)
        else:
            self._take(path[:-1], {"name": heading, **value})

    def _gathers_others(self, table: Table, is_group: bool) -> bool:
        """If not, it is someone, even if their fields are all missing or misspelled: they must be refused."""
        if self._own_fields(table) & self.headings.telling:
            return False
        if self._is_named(table) and not is_group:
            return any(_is_group(key) and _holds_tables(inner) for key, inner in table.items())
        return is_group or self._holds_a_sheet(list(table.values()))

    def _holds_a_sheet(self, value: Any) -> bool:
        if isinstance(value, dict):
            return self.headings.are_enough(self._own_fields(value)) or self._holds_a_sheet([*value.values()])
        return isinstance(value, list) and any(map(self._holds_a_sheet, value))

    def _take(self, titles: tuple[str, ...], table: Table) -> None:
        self.entries += 1
        if self.entries > rows.MOST_ROWS:
            raise rows.too_large(self.source)
        cells = [Cell(key, cell) for key, cell in self._cells(table) if cell]
        self.found.setdefault(titles, []).append(Row(f"entry {self.entries}", cells))

    def _own_fields(self, table: Table) -> set[str]:
        """Those written in it, or in a table such as `stats` or `health` within it."""
        fields = self.headings.fields(key for key, value in table.items() if not _holds_tables(value))
        for key, inner in _inner_tables(table).items():
            if _SECTION.fullmatch(letters(key)):
                fields |= self._own_fields(inner)
            elif self.headings.meaning(key):
                fields |= self.headings.fields(f"{key} {part}" for part in inner)
        return fields

    def _cells(self, table: Table) -> list[tuple[str, str]]:
        """`health = {current = 7, max = 11}` is two columns. An attack's name is not the monster's."""
        inners = {key: inner for key, inner in _inner_tables(table).items() if inner.keys() - _LINKS != {"name"}}
        cells = [(key, _text(value)) for key, value in table.items() if key not in inners]
        for item in (item for value in table.values() if isinstance(value, list) for item in value):
            # `{"value": 9, "proficiency": {"name": "Saving Throw: CON"}}` is a column, if that names a field.
            if isinstance(item, dict) and len(item) == 2 and "value" in item:
                [heading] = (_text(inner) for key, inner in item.items() if key != "value")
                cells += [(heading, _text(item["value"]))] if self.headings.meaning(heading) else []
        for key, inner in inners.items():
            given = self.headings.fields(heading for heading, _ in cells[: rows.MOST_COLUMNS])
            cells += [(self._inner_heading(key, inner, part, given), cell) for part, cell in self._cells(inner)]
        return cells

    def _inner_heading(self, key: str, inner: Table, part: str, given: set[str]) -> str:
        if self.headings.meaning(f"{key} {part}") and self.headings.meaning(key):
            return f"{key} {part}"
        if _SECTION.fullmatch(letters(key)) and (self.headings.role(part) is not Role.NAME or key == "fields"):
            return f"{part} save" if key == "saves" and self.headings.meaning(f"{part} save") else part
        meaning = self.headings.meaning(part)
        if meaning and meaning.field in self.headings.required - given and not self._is_named(inner):
            return part
        return f"{key}.{part}"

    def _is_named(self, table: Table) -> bool:
        return any(self.headings.role(key) is Role.NAME and not _holds_tables(value) for key, value in table.items())


def _text(value: Any) -> str:
    """As a spreadsheet's cell would hold it."""
    if isinstance(value, str):
        return " ".join(value.split())
    if value is None:
        return ""
    if isinstance(value, list):
        items = list(filter(None, map(_text, value)))
        if any(": " in item for item in items):
            return BETWEEN_ENTRIES.join(items)
        return ("; " if any(" " in item for item in items) else ", ").join(items)
    if isinstance(value, dict):
        return _entry({key: _text(inner) for key, inner in value.items() if key not in _LINKS})
    return tomlfiles.typed(value).removesuffix(".0")


def _entry(parts: dict[str, str]) -> str:
    """`17 (natural)`, `Bite: it bites`, or all that it holds."""
    if parts.get("value") and parts.get("type"):
        return f"{parts['value']} ({parts['type']})"
    name = " ".join(filter(None, [parts.pop("name", ""), parts.get("usage") and f"({parts.pop('usage')})"]))
    said = [parts[key] for key in _DESCRIPTIONS if key in parts] or [
        f"{key} {text}" for key, text in parts.items() if text
    ]
    return ": ".join(filter(None, [name, ", ".join(said)]))


def _holds_tables(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict) for item in value))


def _inner_tables(table: Table) -> Table:
    return {key: value for key, value in table.items() if isinstance(value, dict)}


def _is_group(heading: str) -> bool:
    return bool(_ABOUT_THE_FILE.fullmatch(letters(heading)) or sides.names_a_side(heading))
