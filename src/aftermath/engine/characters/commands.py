"""Adding and correcting characters."""

from typing import Any

from aftermath.engine import limits
from aftermath.engine.characters import joining, seen_by_players, sheets
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import NAME
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.play import Play
from aftermath.engine.prepared import groups, templates
from aftermath.engine.prepared.entries import key_of, readable_entries
from aftermath.engine.prepared.templates import TEMPLATES, Count
from aftermath.engine.refusal import NothingToChange, Refusal
from aftermath.engine.rolls import amounts
from aftermath.engine.state.character import Character
from aftermath.engine.text import excerpt


def offer_templates(play: Play, given: Given) -> Offer:
    entries = readable_entries(play.preparations, TEMPLATES).values()
    return Offer(choices=[(entry.name, "") for entry in entries], hint="A template, or any name." if entries else "")


def offer_npcs(play: Play, given: Given) -> Offer:
    """The templates, and then whoever is defined in an encounter."""
    offer = offer_templates(play, given)
    lent = {key_of(group.name): (excerpt(group.name), excerpt(each.name)) for each, group in groups.defined(play)}
    if not lent:
        return offer
    return Offer(choices=[*offer.choices, *lent.values()], hint="One that you have prepared, or any name.")


def has_template(play: Play, given: Given) -> bool:
    """A template with a mistake counts as none, so that the keys can still add the NPC."""
    if groups.lender(play, given.get("name", ""), given.get("template"), {}):
        return True
    try:
        templates.outfit(play, given.get("name", ""), given.get("template"), {})
    except Refusal:
        return "template" in given
    return True


FROM_TEMPLATE = Option("template", NAME, "The template, if it has another name", offer=offer_templates)


@command(
    "add",
    "Add a player character",
    Arg("name", NAME, "Name"),
    topic="Characters",
    key="c a",
    sheet="new",
    guard=lambda play, given: sheets.require_free_name(play, given["name"]) if "name" in given else None,
)
def add(play: Play, name: str, **fields: Any) -> None:
    joining.admit(play, name, fields)


@command(
    "npc",
    "Add NPCs, numbered on from the last of that name. A template or a prepared NPC of that name fills in their sheet",
    Arg("name", NAME, "Name", offer=offer_npcs),
    Arg("xN", Count(1, limits.IN_PLAY), "How many", required=False, asked=True, default="1"),
    FROM_TEMPLATE,
    topic="Characters",
    key="c n",
    sheet="new",
    supplied=has_template,
    brings_npcs=True,
)
def npc(play: Play, name: str, xN: int = 1, template: str = "", **fields: Any) -> None:
    if lent := groups.lender(play, name, template, fields):
        encounter, group = lent
        name, _, sheet = templates.read_group(play, group)
        seen_by_players.announce(play, add_npcs(play, name, xN, templates.over(sheet, fields)))
        play.replies.append(f"The sheet is from the encounter {encounter.name}.")
        return
    name, whole = templates.outfit(play, name, template, fields)
    seen_by_players.announce(play, add_npcs(play, name, xN, whole))
    if fields and whole != fields and not template:
        play.replies.append(f"The rest of the sheet is from the template {name}.")


def add_npcs(play: Play, name: str, count: int, fields: Given) -> list[Character]:
    joining.require_room(play, count)
    last = play.cast.last_number(name)
    numbers = range(last + 1, last + count + 1)
    names = [name] if count == 1 and not last else [f"{name} {number}" for number in numbers]
    group = [joining.admit(play, NAME.read(each), fields, npc=True) for each in names]
    for number, character in zip(numbers, group, strict=True):
        if character.alias and count > 1:
            character.alias = NAME.read(f"{character.alias} {number}")
    return group


@command(
    "set",
    "Correct a sheet, and no roll follows. A sign adjusts whatever can't be negative",
    Arg("who", Who(among=ANYONE), "Who"),
    topic="Characters",
    key="c e",
    sheet="correct",
    menu=True,
    aliases=("edit",),
)
def correct(play: Play, who: list[Character], **fields: Any) -> None:
    if not fields:
        raise NothingToChange("Say what to change, as in set WHO age=30.")
    for character in who:
        with amounts.worked_out(play, fields, character) as plain:
            _correct(play, character, plain)


def _correct(play: Play, character: Character, typed: Given) -> None:
    logged = len(play.events)
    before = sheets.typed_sheet(play, character)
    fields = amounts.adjusted(typed, before)
    was_unseen, was_out_of_sight = character.unseen, character.out_of_sight
    sheets.set_common(play, character, fields)
    if own := sheets.sheet_fields(fields):
        play.rules.correct(play, character, own)
    after = sheets.typed_sheet(play, character)
    changes = [
        f"{name} {before.get(name, 'none')} → {after.get(name, 'none')}"
        for name in after | before
        if before.get(name) != after.get(name)
    ]
    if was_unseen and not character.unseen:
        changes.append("now in the players' view")
    text = f"{before['name']} is corrected: {', '.join(changes) or 'no change'}"
    if (was_unseen, was_out_of_sight) == (character.unseen, character.out_of_sight):
        play.say(text, character)
    else:
        seen_by_players.log_change(play, character, text)
    play.put_summary_first(logged)
