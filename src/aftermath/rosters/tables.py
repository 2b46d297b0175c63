"""A roster in TOML: `[[character]]` tables with a name, or tables headed by one, under any headings."""

from collections.abc import Iterator
from typing import Any

from aftermath.engine.shelf import excerpt
from aftermath.engine.text import listed
from aftermath.rosters.headings import NAME, Headings, Meaning, letters
from aftermath.rosters.rows import Roster, Row
from aftermath.store import tomlfiles

_NPC_HEADINGS = ("npc", "npcs", "enemies")
_ABOUT_THE_FILE = ("", "campaign", "party", "characters", "roster", "game", "meta", "metadata", "info", "settings")
_PARTS_OF_A_POOL = ("current", "score", "max", "maximum", "cap")
_DEEPEST = 8


def read(text: str, source: str, headings: Headings) -> Roster:
    rows: list[Row] = []
    unused: list[str] = []

    def search(heading: str, value: Any, npc: bool, depth: int) -> None:
        npc = npc or letters(heading) in _NPC_HEADINGS
        if depth > _DEEPEST or not _holds_tables(value):
            unused.append(excerpt(heading))
        elif isinstance(value, list):
            for item in value:
                if isinstance(item, dict):
                    rows.append(Row(f"entry {len(rows) + 1}", list(_cells(item)), npc))
                else:
                    unused.append(excerpt(tomlfiles.typed(item)))
        elif _is_sheet(value, headings) or _is_bare(heading, value):
            named = any(headings.meaning(key) == Meaning(NAME) for key in value)
            cells = [*([] if named else [(NAME, heading)]), *_cells(value)]
            rows.append(Row(f"entry {len(rows) + 1}", cells, npc))
        else:
            for key, inner in value.items():
                search(key, inner, npc, depth + 1)

    search("", tomlfiles.parse(text, source), False, 0)
    return Roster(rows, [f"Not part of any character, and passed over: {listed(unused)}."] if unused else [], "key")


def _holds_tables(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(item, dict) for item in value))


def _is_sheet(table: dict[str, Any], headings: Headings) -> bool:
    """It has a field of its own. A name alone may be the party's."""
    own = {headings.meaning(key) for key, value in table.items() if not _holds_tables(value)}
    return bool(own - {None, Meaning(NAME)})


def _is_bare(heading: str, table: dict[str, Any]) -> bool:
    """Someone whose fields are all missing or misspelled, who must be refused and not just left out."""
    return letters(heading) not in (*_ABOUT_THE_FILE, *_NPC_HEADINGS) and not any(map(_holds_tables, table.values()))


def _cells(table: dict[str, Any], within: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    """`health = {current = 7, max = 11}` is two columns. Any other inner table only gathers fields."""
    for key, value in table.items():
        if isinstance(value, dict) and depth < _DEEPEST:
            yield from _cells(value, key, depth + 1)
        else:
            yield f"{within} {key}" if within and letters(key) in _PARTS_OF_A_POOL else key, tomlfiles.typed(value)
