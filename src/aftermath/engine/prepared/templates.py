"""NPC templates and prepared encounters, as they are read and as they are saved."""

import re
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.characters import own_fields, sheets
from aftermath.engine.declare.arguments import Given
from aftermath.engine.declare.values import NAME, SIGNS, Number, Plus, spell
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.refusal import Refusal, naming
from aftermath.engine.rolls.formulas import Amount
from aftermath.engine.state.character import Character
from aftermath.engine.text import did_you_mean, excerpt, listed, printable, slug

TEMPLATES = "templates"
ENCOUNTERS = "encounters"
_HOW_TO_MAKE = {TEMPLATES: "Save one with template WHO.", ENCOUNTERS: "Build one with prepare ENCOUNTER NPC x3."}


class Count(Number):
    """`x4`, or `4`."""

    def read(self, text: str) -> int:
        return super().read(text.casefold().lstrip("x×") or text)

    def typed(self, text: str) -> int:
        return super().typed(text.casefold().lstrip("x×") or text)


class Group(NamedTuple):
    """NPCs of one name and one sheet."""

    name: str
    size: int
    fields: Given


def find(play: Play, section: str, name: str) -> Prepared:
    """The entry of this name, or the only one that it begins."""
    entries = play.preparations.entries(section)
    key = key_of(name)
    found = [key] if key in entries else [other for other in entries if other.startswith(key)]
    if len(found) == 1 and key:
        return entries[found[0]]
    names = [entry.name for other, entry in entries.items() if other in found or not found]
    hint = did_you_mean(name, names) or (f" Choose {listed(names, 'or')}." if names else f" {_HOW_TO_MAKE[section]}")
    raise Refusal(f"There is no {section.removesuffix('s')} {excerpt(name)}.{hint}")


def outfit(play: Play, name: str, template: str | None, fields: Given) -> tuple[str, Given]:
    """An NPC's name and whole sheet: the template named, or else that of their own name, with `fields` over it."""
    name, prepared = _template_for(play, name, template, fields)
    return name, over(prepared, fields)


def _template_for(play: Play, name: str, template: str | None, fields: Given) -> tuple[str, Given]:
    """The NPC's name and the template's sheet, which is empty if `fields` can do without one."""
    missing = sheets.missing_fields(play.game, fields)
    try:
        entry = find(play, TEMPLATES, template) if template else play.preparations.entries(TEMPLATES).get(key_of(name))
        if entry:
            with entry.reading():
                prepared = sheets.read_fields(play, _flat(entry))
                _vet(play, _merged(prepared, fields), prepared)
    except Refusal as refusal:
        if template or missing:
            raise
        play.replies.append(f"No template was used. {refusal}")
        return name, {}
    if entry:
        return name if template else NAME.read(entry.name), prepared
    if missing:
        near = did_you_mean(name, (each.name for each in play.preparations.entries(TEMPLATES).values()))
        instead = "".join(f", or give only {field.name}=" for field in play.game.fields if field.enough_for_npc)
        raise Refusal(
            f"{name} needs {listed(f'{field}=' for field in missing)}, and has no template.",
            f"Add {'it' if len(missing) == 1 else 'them'} to the line{instead}.{near}",
        )
    return name, {}


def groups(play: Play, encounter: Prepared) -> list[Group]:
    """`Raider = 4` is four from that template. A table within it has `count`, `template` and any fields."""
    found = []
    with encounter.reading():
        for part in parts_of(encounter):
            with naming(excerpt(part.name)):
                found.append(read_group(play, part))
        if not found:
            raise Refusal("It has nobody in it.", "Add a line such as Raider = 4.")
    return found


def read_group(play: Play, part: Prepared) -> Group:
    typed = _flat(part)
    own = {slug(key): typed.pop(key) for key in list(typed) if slug(key) in ("count", "template")}
    size = Count(1, limits.IN_PLAY).read(printable(own.get("count", "1")))
    written = sheets.read_fields(play, typed, also=("count", "template"))
    name, prepared = _template_for(play, NAME.read(printable(part.name)), own.get("template"), written)
    fields = _merged(prepared, written)
    _vet(play, fields, fields)
    return Group(name, size, fields)


def parts_of(encounter: Prepared) -> list[Prepared]:
    return [*(Prepared(name, {"count": count}) for name, count in encounter.values.items()), *encounter.parts]


def unharmed_sheet(play: Play, character: Character) -> dict[str, str]:
    """Their sheet as it would be typed, with no wounds and no place in the order."""
    sheet = sheets.typed_sheet(play, character) | play.rules.unharmed(character)
    # A group's alias is numbered as they are added.
    sheet["alias"] = re.sub(r" \d+$", "", sheet["alias"])
    for field in play.game.fields:
        if field.correction or field.name == "initiative":
            sheet.pop(field.name, None)
    # `npc` makes a foe unless it is told.
    if character.side in ("party", "foe"):
        del sheet["side"]
    for own, _ in own_fields.of(play, character):
        sheet[own_fields.key(own.label)] = sheet.pop(slug(own.label))
    return without_defaults(play, sheet)


def _by_name(fields: Given) -> Given:
    named = {keyword.replace("_", "-"): value for keyword, value in fields.items() if keyword != "others"}
    return {**named, **fields.get("others", {})}


def spelled(fields: Given) -> dict[str, str]:
    """Fields that were read from a line, as text again."""
    return {name: spell(value) for name, value in _by_name(fields).items()}


def without_defaults(play: Play, sheet: dict[str, str]) -> dict[str, str]:
    required = {name: sheet[name] for name in sheets.required_fields(play.game, sheet)}
    bare = sheets.typed_sheet(play, play.rules.create(sheets.read_fields(play, required)))
    return {name: text for name, text in sheet.items() if name in required or bare.get(name) != text}


def _flat(entry: Prepared) -> dict[str, str]:
    """A table within a sheet only gathers its fields, as `[Smith.skills]` does."""
    if entry.parts and not entry.values:
        raise Refusal(
            "It has no fields of its own.", f"Head each entry with its name alone, as in [{entry.parts[0].name}]."
        )
    values = dict(entry.values)
    for part in entry.parts:
        for key, text in _flat(part).items():
            if key in values:
                raise Refusal(f"{excerpt(key)} is given twice.", "Keep one.")
            values[key] = text
    return values


def signed(fields: Given) -> dict[str, str]:
    """Those that were typed with a sign. In a game's field that may be negative, a sign is part of the number."""
    found = {}
    for key, value in _by_name(fields).items():
        if isinstance(value, Plus):
            found[key] = f"+{value}"
        elif isinstance(value, Amount) and value.bounds[0] >= 0 and value.formula.text.startswith("+"):
            found[key] = value.formula.text
        elif own_fields.is_key(key) and spell(value).startswith(SIGNS):
            found[key] = spell(value)
    return found


def require_no_adjustment(prepared: Given, fields: Given) -> None:
    """On a line, something with a sign may take the place of a modifier or of 0, but not of a score."""
    for key, text in signed(fields).items():
        held = next((each for other, each in spelled(prepared).items() if key_of(other) == key_of(key)), "0")
        if held[0].isdecimal() and held != "0":
            name = slug(key).removeprefix(own_fields.PREFIX)
            raise Refusal(
                f"{name}={excerpt(text)} would replace the {excerpt(held)} that is prepared, and not adjust it.",
                "Give the number itself, or use `set` once they have joined.",
            )


def over(prepared: Given, fields: Given) -> Given:
    """A line's fields over a prepared sheet."""
    require_no_adjustment(prepared, fields)
    return _merged(prepared, fields)


def _merged(prepared: Given, fields: Given) -> Given:
    others: Given = prepared.get("others", {}) | fields.get("others", {})
    return {**prepared, **fields, **({"others": others} if others else {})}


def _vet(play: Play, whole: Given, written: Given) -> None:
    """Find a file's mistakes while the file can still be named."""
    if missing := sheets.missing_fields(play.game, whole):
        raise Refusal(f"It needs {listed(missing)}.", f"Add {'it' if len(missing) == 1 else 'them'}.")
    if not sheets.missing_fields(play.game, written):
        play.rules.create(sheets.sheet_fields(written))
