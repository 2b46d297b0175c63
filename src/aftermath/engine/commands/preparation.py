"""Preparing ahead of play. What is prepared belongs to every campaign of the rule set, so undo does not reach it."""

from typing import Any

from aftermath.engine import limits
from aftermath.engine.commands.characters import FROM_TEMPLATE, add_npcs, has_template, offer_templates
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command, offering
from aftermath.engine.declare.values import NAME, TEXT, YES_NO, Name, pick
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.play import Play
from aftermath.engine.prepared import templates
from aftermath.engine.prepared.entries import Prepared, excerpt, key_of, readable_entries
from aftermath.engine.prepared.templates import ENCOUNTERS, TEMPLATES, Count
from aftermath.engine.procedures import joining, sheets, sightings
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import did_you_mean, listed, plural, sentence, unnumbered

_TITLE = Name(groups=())


def _kind_of(character: Character) -> str:
    return unnumbered(character.name)[0]


@command(
    "template",
    "Save a sheet, unharmed, as an NPC template for every campaign",
    Arg("who", Who(many=False, among=ANYONE), "Who"),
    Arg("name", NAME, "Save as", required=False, asked=True, offer=lambda _, given: Offer(_kind_of(given["who"]))),
    topic="Preparation",
    key="T",
)
def template(play: Play[Any], who: Character, name: str = "") -> None:
    _save(play, TEMPLATES, Prepared(name or NAME.read(_kind_of(who)), templates.unharmed_sheet(play, who)))


def _save(play: Play[Any], section: str, entry: Prepared) -> None:
    old = play.preparations.entries(section).get(key_of(entry.name))
    play.to_prepare.append((section, entry))
    play.replies.append(f"{sentence(section.removesuffix('s'))} {entry.name} is saved: {entry.text}")
    if old and old.text != entry.text:
        play.replies.append(f"Before, it was: {old.text}")


def _cast_of(encounter: Prepared) -> str:
    counts = ({key_of(key): text for key, text in part.values.items()} for part in templates.parts_of(encounter))
    sizes = (excerpt(values.get("count", "1")).lstrip("x") for values in counts)
    return ", ".join(f"{excerpt(p.name)} x{size}" for p, size in zip(templates.parts_of(encounter), sizes, strict=True))


def _offer_encounters(play: Play[Any], given: Given) -> Offer:
    return Offer(
        choices=[(each.name, _cast_of(each)) for each in readable_entries(play.preparations, ENCOUNTERS).values()]
    )


@command(
    "prepare",
    "Put NPCs in an encounter for later, away from the table. x0 takes them out",
    Arg("encounter", _TITLE, "Encounter", offer=_offer_encounters),
    Arg("name", NAME, "NPC's name", offer=offer_templates),
    Arg("xN", Count(0, limits.IN_PLAY), "How many", required=False, asked=True, offer=offering("1")),
    FROM_TEMPLATE,
    topic="Preparation",
    sheet="new",
    supplied=lambda play, given: given.get("xN") == 0 or has_template(play, given),
)
def prepare(play: Play[Any], encounter: str, name: str, xN: int = 1, template: str = "", **fields: Any) -> None:
    entry = play.preparations.entries(ENCOUNTERS).get(key_of(encounter), Prepared(encounter, {}))
    with entry.reading():
        values = {key: count for key, count in entry.values.items() if key_of(key) != key_of(name)}
        parts = {key_of(part.name): part for part in entry.parts}
    if xN:
        name, whole = templates.outfit(play, name, template, fields)
        play.rules.create(sheets.sheet_fields(whole))
        source = {"template": templates.find(play, TEMPLATES, template).name} if template else {}
        parts[key_of(name)] = Prepared(name, {**templates.spelled(fields), "count": str(xN), **source})
    elif not parts.pop(key_of(name), None) and values == entry.values:
        raise Refusal(f"{entry.name} has no {name} to take out. Type prepared to see who is in it.")
    entry = entry._replace(values=values, parts=tuple(parts.values()))
    play.to_prepare.append((ENCOUNTERS, entry))
    play.replies.append(f"Encounter {entry.name} is now: {_cast_of(entry) or 'empty, and forgotten'}")


def _require_encounters(play: Play[Any], given: Given) -> None:
    if not play.preparations.entries(ENCOUNTERS):
        raise Refusal("No encounter is prepared yet. Build one with prepare ENCOUNTER NPC x3.")


@command(
    "encounter",
    "Bring a prepared encounter to the table. A fight in progress goes on",
    Arg("name", _TITLE, "Encounter", offer=_offer_encounters),
    Option("hidden", YES_NO, "Keep them all off the players' view; no shows them at once"),
    topic="Preparation",
    key="E",
    guard=_require_encounters,
    brings_npcs=True,
)
def encounter(play: Play[Any], name: str, **fields: Any) -> None:
    entry = templates.find(play, ENCOUNTERS, name)
    groups = templates.groups(play, entry)
    size = sum(group.size for group in groups)
    joining.require_room(play, size)
    play.say(f"Encounter {entry.name}: {plural(size, 'NPC')}", tone="accent")
    newcomers = []
    for group in groups:
        newcomers += add_npcs(play, group.name, group.size, {**group.fields, **fields})
    sightings.announce(play, newcomers)


def _offer_everything(play: Play[Any], given: Given) -> Offer:
    preparations = play.preparations
    return Offer(
        choices=[
            (e.name, part) for part in preparations.sections() for e in readable_entries(preparations, part).values()
        ]
    )


def _holding(play: Play[Any], name: str) -> list[str]:
    return [
        section
        for section in play.preparations.sections()
        if key_of(name) in readable_entries(play.preparations, section)
    ]


def _offer_sections(play: Play[Any], given: Given) -> Offer | None:
    sections = _holding(play, given["name"])
    return Offer(choices=[(section, "") for section in sections]) if len(sections) > 1 else None


@command(
    "forget",
    "Delete something prepared, for every campaign. Undo does not bring it back",
    Arg("name", _TITLE, "Forget which", offer=_offer_everything),
    Option("among", TEXT, "Among which, if two share the name", asked=True, offer=_offer_sections),
    topic="Preparation",
)
def forget(play: Play[Any], name: str, among: str = "") -> None:
    sections = _holding(play, name)
    if among:
        sections = [section for section in sections if section == pick(among, sections)]
    if len(sections) > 1:
        raise Refusal(f"{name} is among {listed(sections)}. Add {listed((f'among={s}' for s in sections), 'or')}.")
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
