"""Preparing ahead of play. What is prepared belongs to every campaign of the rule set, so undo does not reach it."""

from typing import Any

from aftermath.engine import limits
from aftermath.engine.characters import joining, seen_by_players, sheets
from aftermath.engine.characters.commands import FROM_TEMPLATE, add_npcs, has_template, offer_npcs
from aftermath.engine.declare.arguments import ANY_ONE, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import NAME, TEXT, YES_NO, Name, pick
from aftermath.engine.play import Play
from aftermath.engine.prepared import groups, templates
from aftermath.engine.prepared.entries import Prepared, key_of, readable_entries
from aftermath.engine.prepared.templates import ENCOUNTERS, TEMPLATES, Count
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import did_you_mean, excerpt, listed, plural, unnumbered

_TITLE = Name(groups=())


def _kind_of(character: Character) -> str:
    return unnumbered(character.name)[0]


@command(
    "template",
    "Save a sheet, unharmed, as an NPC template for every campaign",
    ANY_ONE,
    Arg(
        "name",
        NAME,
        "Save as",
        required=False,
        asked=True,
        offer=lambda _, given: Offer(_kind_of(given["who"])),
    ),
    topic="Preparation",
    key="l n",
)
def template(play: Play, who: Character, name: str = "") -> None:
    entry = Prepared(name or NAME.read(_kind_of(who)), templates.unharmed_sheet(play, who))
    old = play.preparations.entries(TEMPLATES).get(key_of(entry.name))
    play.to_prepare.append((TEMPLATES, entry))
    play.replies.append(f"Template {entry.name} is saved: {entry.text}")
    if old and old.text != entry.text:
        play.replies.append(f"Before, it was: {old.text}")


def _cast_of(encounter: Prepared) -> str:
    return ", ".join(f"{excerpt(part.name)} x{groups.count_of(part)}" for part in templates.parts_of(encounter))


def _offer_encounters(play: Play, given: Given) -> Offer:
    return Offer(
        choices=[(each.name, _cast_of(each)) for each in readable_entries(play.preparations, ENCOUNTERS).values()]
    )


def _present_group(play: Play, given: Given) -> Prepared | None:
    entry = readable_entries(play.preparations, ENCOUNTERS).get(key_of(given.get("encounter", "")))
    return groups.named(entry, given.get("name", "")) if entry else None


def _offer_count(play: Play, given: Given) -> Offer:
    group = _present_group(play, given)
    return Offer(groups.count_of(group) if group else "1")


def _has_sheet(play: Play, given: Given) -> bool:
    return given.get("xN") == 0 or _present_group(play, given) is not None or has_template(play, given)


@command(
    "prepare",
    "Put NPCs in an encounter for later, or change only what is given of their group. x0 takes them out",
    Arg("encounter", _TITLE, "Encounter", offer=_offer_encounters),
    Arg("name", NAME, "NPC's name", offer=offer_npcs),
    Arg("xN", Count(0, limits.IN_PLAY), "How many", required=False, asked=True, offer=_offer_count),
    FROM_TEMPLATE,
    Option("without", TEXT, "A field to clear"),
    topic="Preparation",
    key="l a",
    sheet="new",
    supplied=_has_sheet,
)
def prepare(
    play: Play,
    encounter: str,
    name: str,
    xN: int | None = None,
    template: str = "",
    without: str = "",
    **fields: Any,
) -> None:
    entry = play.preparations.entries(ENCOUNTERS).get(key_of(encounter), Prepared(encounter, {}))
    with entry.reading():
        old = groups.named(entry, name)
    group, remarks = None, []
    if xN == 0 and old is None:
        raise Refusal(f"{entry.name} has no {name} to take out.", "Type prepared to see who is in it.")
    if xN != 0:
        start = old or _new_group(play, name, template, fields)
        changes: dict[str, str | None] = {**templates.spelled(fields), **_clearing(play, start, without)}
        if xN or old is None:
            changes["count"] = str(xN or 1)
        if template:
            changes["template"] = templates.find(play, TEMPLATES, template).name
        group = groups.changed(play, start, changes)
        if signed := templates.signed(fields):
            unsigned = groups.changed(play, start, {key: text for key, text in changes.items() if key not in signed})
            if not groups.mistake_in(play, unsigned):
                templates.require_no_adjustment(templates.read_group(play, unsigned).fields, fields)
        if mistake := groups.mistake_in(play, group):
            # A group with several mistakes is mended one at a time.
            if old is None or not groups.mistake_in(play, old):
                raise Refusal(mistake)
            remarks.append(f"It still has a mistake: {mistake}")
    if old and old != group:
        remarks.insert(0, f"Before, it had {groups.described(old)}.")
    entry = groups.with_group(entry, name, group)
    play.to_prepare.append((ENCOUNTERS, entry))
    now = f"Encounter {entry.name} is now: {_cast_of(entry) or 'empty, and forgotten'}"
    play.replies.append(f"{now}. {' '.join(remarks)}" if remarks else now)


def _new_group(play: Play, name: str, template: str, fields: Given) -> Prepared:
    """A copy of its namesake in another encounter, or else an empty one."""
    if lent := groups.lender(play, name, template, fields):
        encounter, group = lent
        play.replies.append(f"The sheet is copied from {encounter.name}.")
        return Prepared(group.name, groups.written(group))
    return Prepared(templates.outfit(play, name, template, fields)[0], {})


def _clearing(play: Play, group: Prepared, field: str) -> dict[str, None]:
    if not field:
        return {}
    held = groups.written(group)
    if groups.field_key(play, field) not in {groups.field_key(play, key) for key in held}:
        raise Refusal(f"{group.name} has no {excerpt(field)} of its own to clear.{did_you_mean(field, held)}")
    return {field: None}


def _require_encounters(play: Play, given: Given) -> None:
    if not play.preparations.entries(ENCOUNTERS):
        raise Refusal("No encounter is prepared yet.", "Build one with prepare ENCOUNTER NPC x3.")


@command(
    "encounter",
    "Bring a prepared encounter to the table. A fight in progress goes on",
    Arg("name", _TITLE, "Encounter", offer=_offer_encounters),
    Option("hidden", YES_NO, "Keep them all off the players' view; no shows them at once"),
    Option("side", sheets.SIDE, "Put them all on this side"),
    topic="Preparation",
    key="f n",
    guard=_require_encounters,
    brings_npcs=True,
)
def encounter(play: Play, name: str, **fields: Any) -> None:
    entry = templates.find(play, ENCOUNTERS, name)
    cast = templates.groups(play, entry)
    size = sum(group.size for group in cast)
    joining.require_room(play, size)
    play.say(f"Encounter {entry.name}: {plural(size, 'NPC')}", tone="accent")
    newcomers = []
    for group in cast:
        newcomers += add_npcs(play, group.name, group.size, {**group.fields, **fields})
    seen_by_players.announce(play, newcomers)


def _everything(play: Play) -> list[tuple[str, str]]:
    """The name and section of each entry."""
    files = play.preparations
    return [
        (entry.name, section) for section in files.sections() for entry in readable_entries(files, section).values()
    ]


def _holding(play: Play, name: str) -> list[str]:
    return [section for each, section in _everything(play) if key_of(each) == key_of(name)]


def _offer_sections(play: Play, given: Given) -> Offer | None:
    sections = _holding(play, given["name"])
    return Offer(choices=[(section, "") for section in sections]) if len(sections) > 1 else None


@command(
    "forget",
    "Delete something prepared, for every campaign. Undo does not bring it back",
    Arg("name", _TITLE, "Forget which", offer=lambda play, _: Offer(choices=_everything(play))),
    Option("among", TEXT, "Among which, if two share the name", asked=True, offer=_offer_sections),
    topic="Preparation",
    key="l x",
)
def forget(play: Play, name: str, among: str = "") -> None:
    sections = _holding(play, name)
    if among:
        sections = [section for section in sections if section == pick(among, sections)]
    if len(sections) > 1:
        raise Refusal(f"{name} is among {listed(sections)}.", f"Add {listed((f'among={s}' for s in sections), 'or')}.")
    if not sections:
        known = [
            entry.name
            for section in play.preparations.sections()
            for entry in play.preparations.entries(section).values()
        ]
        hint = "" if among else did_you_mean(name, known)
        raise Refusal(
            f"Nothing {f'among {among}' if among else 'prepared'} is named {name}.{hint} Type prepared to list it all."
        )
    entry = play.preparations.entries(sections[0])[key_of(name)]
    play.to_prepare.append((sections[0], Prepared(entry.name, {})))
    play.replies.append(f"{entry.name} is forgotten from the {sections[0]}. It was: {entry.text}")
