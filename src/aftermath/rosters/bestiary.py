"""Saving a roster's sheets as templates."""

from collections.abc import Sequence

from aftermath.engine import limits
from aftermath.engine.characters import sheets
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.prepared.templates import TEMPLATES, spelled
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, plural
from aftermath.rosters.cells import Cells
from aftermath.rosters.sheets import Sheet


def template_of(cells: Cells, sheet: Sheet, typed: dict[str, str]) -> Prepared:
    """What was written as current/maximum is saved full."""
    worn = [field for field, text in sheet.typed.items() if "/" in text and not cells.is_rolled(field, text)]
    whole = cells.game.rules.unharmed(cells.trial_sheet(sheet.typed)) if worn else {}
    return Prepared(sheet.name, typed | {field: whole[field] for field in worn if field in whole})


def save_templates(play: Play, entries: list[Prepared], source: str, replace: bool) -> list[str]:
    """Save them in one write, and give what to tell the user. Undo can't reach them, so none is replaced unasked."""
    distinct, renamed = _distinct(entries)
    held = play.preparations.entries(TEMPLATES)
    new, same, clashing = [], [], []
    for entry in distinct:
        old = held.get(key_of(entry.name))
        if old is None:
            new.append(entry)
        elif _is_same(play, old, entry):
            same.append(entry)
        else:
            clashing.append(entry)
    saved = new + clashing if replace else new
    if saved:
        play.preparations.put_all(TEMPLATES, saved)

    remarks = [f"Saved {plural(len(saved), 'template')} from {source}, for every campaign of these rules."]
    if same:
        remarks.append(f"Already there, and unchanged: {names(same)}.")
    if clashing and replace:
        remarks.append(f"Replaced: {names(clashing)}.")
    elif clashing:
        remarks.append(
            f"You have other sheets under these names, and they were kept: {names(clashing)}. "
            "To take the file's, run aftermath import with --templates --replace."
        )
    if renamed:
        remarks.append(f"Numbered, since an earlier row has the name and another sheet: {names(renamed)}.")
    if repeats := len(entries) - len(distinct):
        remarks.append(f"Passed over, as the same as an earlier one: {plural(repeats, 'row')}.")
    return remarks


def _distinct(entries: list[Prepared]) -> tuple[list[Prepared], list[Prepared]]:
    """One of each sheet, with a second of one name as `Wolf (2)`; and those that were so named."""
    taken = {key_of(entry.name) for entry in entries}
    seen = set()
    last_numbers: dict[str, int] = {}
    distinct, renamed = [], []
    for entry in entries:
        key = key_of(entry.name)
        sheet = key, frozenset(entry.values.items())
        if sheet in seen:
            continue
        seen.add(sheet)
        if key in last_numbers:
            name = entry.name
            while key_of(name) in taken:
                last_numbers[key] += 1
                ending = f" ({last_numbers[key]})"
                name = entry.name[: limits.NAME_LENGTH - len(ending)].rstrip() + ending
            taken.add(key_of(name))
            entry = entry._replace(name=name)
            renamed.append(entry)
        else:
            last_numbers[key] = 1
        distinct.append(entry)
    return distinct, renamed


def _is_same(play: Play, old: Prepared, new: Prepared) -> bool:
    if old.mistake or old.parts:
        return False
    if old.values == new.values:
        return True
    try:
        before, after = (spelled(sheets.read_fields(play, entry.values)) for entry in (old, new))
    except Refusal:
        return False
    return before == after


def names(some: Sequence[Prepared | Sheet]) -> str:
    return listed((each.name for each in some), most=6)
