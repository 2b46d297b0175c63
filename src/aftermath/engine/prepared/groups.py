"""One group of an encounter: changing it in place, and lending its sheet to a namesake."""

from collections.abc import Mapping

from aftermath.engine.characters import sheets
from aftermath.engine.declare.arguments import Given
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import Prepared, key_of, readable_entries
from aftermath.engine.prepared.templates import ENCOUNTERS, TEMPLATES, parts_of, read_group
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt


def named(encounter: Prepared, name: str) -> Prepared | None:
    return next((part for part in parts_of(encounter) if key_of(part.name) == key_of(name)), None)


def written(group: Prepared) -> dict[str, str]:
    """Its keys as the file has them, with those of any table within it."""
    return {**group.values, **{key: text for part in group.parts for key, text in written(part).items()}}


def count_of(group: Prepared) -> str:
    return next((excerpt(text).lstrip("xX×") for key, text in group.values.items() if key_of(key) == "count"), "1")


def described(group: Prepared) -> str:
    fields = [f"{excerpt(key)}={excerpt(text)}" for key, text in written(group).items() if key_of(key) != "count"]
    return " ".join([excerpt(group.name), f"x{count_of(group)}", *fields])


def mistake_in(play: Play, group: Prepared) -> str:
    try:
        read_group(play, group)
    except Refusal as refusal:
        return str(refusal)
    return ""


def field_key(play: Play, key: str) -> str:
    """The same for every spelling of a field, its aliases included."""
    field = sheets.find_field(play, key)
    return key_of(field.name if field else key)


def changed(play: Play, group: Prepared, changes: Mapping[str, str | None]) -> Prepared:
    """Each key keeps its place and its spelling. None takes one out."""
    wanted = {field_key(play, key): text for key, text in changes.items()}

    def revised(table: Prepared) -> Prepared:
        values = {key: wanted.get(field_key(play, key), text) for key, text in table.values.items()}
        kept = {key: text for key, text in values.items() if text is not None}
        return table._replace(values=kept, parts=tuple(map(revised, table.parts)))

    held = {field_key(play, key) for key in written(group)}
    new = {key: text for key, text in changes.items() if text is not None and field_key(play, key) not in held}
    group = revised(group)
    return group._replace(values={**group.values, **new})


def with_group(encounter: Prepared, name: str, group: Prepared | None) -> Prepared:
    """With `group` in place of the one of that name. A bare `Raider = 4` stays bare while it is only a count."""
    values, parts = dict(encounter.values), {key_of(part.name): part for part in encounter.parts}
    bare = next((key for key in values if key_of(key) == key_of(name)), None)
    if bare and group and list(group.values) == ["count"]:
        return encounter._replace(values=values | {bare: group.values["count"]})
    if bare:
        del values[bare]
    if group:
        parts[key_of(name)] = group
    else:
        parts.pop(key_of(name), None)
    return encounter._replace(values=values, parts=tuple(parts.values()))


def defined(play: Play) -> list[tuple[Prepared, Prepared]]:
    """Each encounter with each group in it that has a sheet of its own, and no template of its name."""
    taken = readable_entries(play.preparations, TEMPLATES)
    return [
        (encounter, group)
        for encounter in readable_entries(play.preparations, ENCOUNTERS).values()
        for group in encounter.parts
        if not encounter.mistake and key_of(group.name) not in taken and set(map(key_of, written(group))) - {"count"}
    ]


def lender(play: Play, name: str, template: str | None, fields: Given) -> tuple[Prepared, Prepared] | None:
    """The last encounter with a sound group of this name, and that group, if the line gives no sheet of its own."""
    if template or not sheets.missing_fields(play.game, fields):
        return None
    for encounter, group in reversed(defined(play)):
        if key_of(group.name) == key_of(name) and not mistake_in(play, group):
            # Looked up by its key, so that the step keeps it.
            return play.preparations.entries(ENCOUNTERS)[key_of(encounter.name)], group
    return None
