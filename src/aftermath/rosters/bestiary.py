"""Saving a roster's sheets as templates."""

from contextlib import suppress
from itertools import count
from operator import eq

from aftermath.engine import limits
from aftermath.engine.characters import sheets
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.prepared.templates import TEMPLATES, spelled
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.text import plural
from aftermath.rosters.cells import Cells
from aftermath.rosters.rows import remarks
from aftermath.rosters.sheets import Sheet

_KEPT = (
    "You have other sheets under these names, and they were kept: {}. "
    "To take the file's, run aftermath import with --templates --replace."
)


def template_of(cells: Cells, sheet: Sheet, typed: dict[str, str]) -> Prepared:
    """What was written as current/maximum is saved full."""
    worn = [field for field, text in sheet.typed.items() if "/" in text and not Formula(text).has_dice]
    whole = cells.game.rules.unharmed(cells.trial_sheet(sheet.typed)) if worn else {}
    return Prepared(sheet.name, typed | {field: whole[field] for field in worn if field in whole})


def save_templates(play: Play, entries: list[Prepared], source: str, replace: bool) -> list[str]:
    """Save them in one write, and give what to tell the user. Undo can't reach them, so none is replaced unasked."""
    distinct = _distinct(entries)
    held = play.preparations.entries(TEMPLATES)
    saved, same, clashing = [], [], []
    for entry in distinct:
        old = held.get(key_of(entry.name))
        if old and _is_same(play, old, entry):
            same.append(entry.name)
            continue
        if old:
            clashing.append(entry.name)
        if replace or not old:
            saved.append(entry)
    if saved:
        play.preparations.put_all(TEMPLATES, saved)
    renamed = {entry.name for entry in distinct} - {entry.name for entry in entries}
    about = {
        "Already there, and unchanged: {}.": same,
        "Replaced: {}." if replace else _KEPT: clashing,
        "Numbered, since an earlier row has the name and another sheet: {}.": sorted(renamed),
    }
    return [
        f"Saved {plural(len(saved), 'template')} from {source}, for every campaign of these rules.",
        *remarks(about),
    ]


def _distinct(entries: list[Prepared]) -> list[Prepared]:
    """One of each sheet, with a second of one name as `Wolf (2)`."""
    namesakes: dict[str, dict[object, Prepared]] = {}
    for entry in entries:
        namesakes.setdefault(key_of(entry.name), {}).setdefault(frozenset(entry.values.items()), entry)
    distinct = []
    for first, *others in map(dict.values, namesakes.values()):
        numbered = (f"{first.name[: limits.NAME_LENGTH - 8].rstrip()} ({number})" for number in count(2))
        free = (name for name in numbered if key_of(name) not in namesakes)
        distinct += [first, *(entry._replace(name=next(free)) for entry in others)]
    return distinct


def _is_same(play: Play, old: Prepared, new: Prepared) -> bool:
    with suppress(Refusal):
        spellings = (spelled(sheets.read_fields(play, entry.values)) for entry in (old, new))
        return not old.parts and (old.values == new.values or eq(*spellings))
    return False
