"""The GM's own fields: a number or any text on a sheet, which no rule reads."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache, partial

import pydantic

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Arg, Command, Field, Given, Offer, Option, command
from aftermath.engine.declare.values import SIGNED, SIGNS, YES_NO, Level, Name, Number, Value, spell
from aftermath.engine.frozen import frozen
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls import formulas
from aftermath.engine.state.campaign import Shared
from aftermath.engine.state.character import Character
from aftermath.engine.state.model import Model
from aftermath.engine.text import excerpt, slug

# A file writes `own-Attacks`, which defines that field in whichever campaign uses the sheet.
PREFIX = "own-"
# It sets apart the entries of a list, such as a monster's actions.
BETWEEN_ENTRIES = " | "
# That of `1,200 gp`, `12.5`, `25%`, `12/20` or `15 (chain)`, but not of `1d6`; and what follows it.
_LEADING_NUMBER = re.compile(r"([-+]?\d{1,15}(?:[, ]\d{3}){0,3}(?:\.\d{1,6})?)( \D.*|/.*|[^\W\d]*|%)")
# Dice in a field of such a name are a sum to roll. In any other, they may be a weapon's.
_WEALTH = re.compile(r"(?i)\b(gold|silver|copper|coins?|money|cash|credits|treasure|loot|[gscx]p)$")


class Definition(Model):
    label: str
    column: bool = False
    public: bool = False
    # A file brought it, and the GM has not named it in `field`.
    brought: bool = pydantic.Field(False, exclude_if=lambda brought: not brought)


class OwnFields(Shared):
    kind = "own-fields"

    # By the slug of their labels.
    defined: dict[str, Definition] = {}


class Signed(str):
    """What was typed with a sign and is no formula: `+1,000`, `-0.5`, `-5 gp`, `+2 to hit`."""


@frozen
class OwnValue(Value[str | int | Level]):
    """Text. Where it `adjusts`, a signed amount is a number to add. Where it `rolls`, dice alone are rolled."""

    adjusts: bool
    rolls: bool

    @property
    def wanted(self) -> str:
        return "a number, any text, or none" + (". A sign adjusts a number, and =-1 sets it" if self.adjusts else "")

    def read(self, text: str) -> str | Level:
        if not text.strip():
            raise self.refuse("")
        with suppress(Refusal):
            if self.rolls and formulas.Formula(text).has_dice:
                return Level(Number().typed(text), None)
        return text.strip()

    def typed(self, text: str) -> str | int | Level:
        if not (self.adjusts and text.startswith(SIGNS)):
            return self.read(text.removeprefix("="))
        with suppress(Refusal):
            return SIGNED.typed(text)
        return Signed(re.sub("^[−–]", "-", text.strip()))

    def reach(self, words: list[str]) -> int:
        return formulas.reach(words)


class OwnField(Field):
    """Its help is its label, and its keyword is that after the prefix."""

    @property
    def keyword(self) -> str:
        return key(self.help)


def key(label: str) -> str:
    return PREFIX + label.replace(" ", "-")


def label_in(key: str) -> str:
    return re.sub("[-_]", " ", key[len(PREFIX) :])


def is_key(name: str) -> bool:
    return name.casefold().startswith(PREFIX)


@lru_cache(maxsize=1024)
def declared(label: str, adjusts: bool = False) -> OwnField:
    return OwnField(slug(label), OwnValue(adjusts, bool(_WEALTH.search(label))), label)


def defined(play: Play) -> dict[str, Definition]:
    return play.peek(OwnFields).defined


def extended(play: Play, command: Command) -> Command:
    """A command that takes a sheet takes this campaign's own fields too."""
    if not command.sheet:
        return command
    taken = {arg.name for arg in command.args}
    adjusts = command.sheet == "correct"
    own = (declared(each.label, adjusts) for name, each in defined(play).items() if name not in taken)
    return replace(command, args=(*command.args, *own))


def of(play: Play, character: Character) -> list[tuple[Definition, str]]:
    """Those that they have a value for, in the order of definition."""
    values = character.own_fields
    return [(each, values[name]) for name, each in defined(play).items() if name in values] if values else []


def is_offered(play: Play, name: str, characters: list[Character]) -> bool:
    """A bestiary's fields are left out of the menus of those who have none of them."""
    own = defined(play).get(name)
    return not (own and own.brought) or any(name in each.own_fields for each in characters)


def as_json(text: str) -> str | int | float:
    if not re.fullmatch(r"[-+]?\d{1,15}(\.\d{1,6})?", text):
        return text
    return float(text) if "." in text else int(text)


def put(play: Play, character: Character, fields: Given) -> None:
    for keyword, value in fields.items():
        if is_key(keyword):
            name = slug(define(play, label_in(keyword)).label)
            text = _adjusted(play, character, name, str(value)) if isinstance(value, int | Signed) else spell(value)
            if text.casefold() == "none":
                character.own_fields.pop(name, None)
            else:
                character.own_fields[name] = text


def _adjusted(play: Play, character: Character, name: str, change: str) -> str:
    """A number is never replaced by something with a sign, and one unit is never added to another."""
    held = character.own_fields.get(name, "")
    total, amount = _LEADING_NUMBER.fullmatch(held or "0"), _LEADING_NUMBER.fullmatch(change)
    is_plain = amount and amount[2].strip().casefold() in ("", name, total and total[2].strip().casefold())
    if not (is_plain or (held and total)):
        return change
    if not (total and amount and is_plain):
        raise Refusal(
            f"{character.name}'s {name} is {excerpt(held)}, and {excerpt(change)} can't be added to that.",
            f"Type a plain amount such as {name}=-5, or begin with {name}== to replace it."
            if total
            else f"It is no number: set one first, such as {name}=7, or begin with {name}== to replace it.",
        )
    before, added = (Decimal(re.sub("[, ]", "", found[1])) for found in (total, amount))
    if before + added < 0 <= before:
        play.replies.append(f"Caution: {character.name}'s {name} is now below 0.")
    return f"{(before + added).normalize():f}{total[2]}"


def why_not(play: Play, label: str) -> str:
    """Why a field can't have this name, if so."""
    name = slug(label)
    if not re.fullmatch(r"[^\W\d_][\w-]*", name) or len(name) > limits.NAME_LENGTH:
        return f"{excerpt(label)} won't do for a field: begin with a letter, and use only letters, digits and spaces."
    args = (arg for each in play.game.commands.values() if each.sheet for arg in each.args)
    taken = {word for arg in args for word in (slug(arg.name), *arg.aliases)}
    if name in taken or name in ("count", "encounter"):
        return f"{play.game.title} has {name} already."
    return ""


def define(play: Play, label: str) -> Definition:
    """The field of that name, which is made if it is new."""
    fields = play.shared(OwnFields).defined
    if slug(label) not in fields:
        if why := why_not(play, label):
            raise Refusal(why, "Choose another name.")
        if len(fields) >= limits.OWN_FIELDS:
            raise Refusal(f"That is past the limit of {limits.OWN_FIELDS} fields.", "Drop some, with `field`.")
        fields[slug(label)] = Definition(label=label, brought=True)
    return fields[slug(label)]


def _offer_names(play: Play, given: Given) -> Offer:
    choices = [(each.label, "") for each in defined(play).values()]
    return Offer(choices=choices, hint="Any name, such as Armor, Attacks or Silver.")


def _offer_as_it_is(option: str, play: Play, given: Given) -> Offer:
    return Offer("yes" if getattr(defined(play).get(slug(given["name"])), option, False) else "no")


@command(
    "field",
    "Define a field of your own for every sheet, to hold a number or any text",
    Arg("name", Name(groups=()), "Field", offer=_offer_names),
    Option("column", YES_NO, "A column on the Table", asked=True, offer=partial(_offer_as_it_is, "column")),
    Option("public", YES_NO, "Each player sees their own", asked=True, offer=partial(_offer_as_it_is, "public")),
    Option("drop", YES_NO, "Take it off every sheet. Its values come back if it is defined again"),
    topic="Characters",
    key="l f",
)
def field(play: Play, name: str, column: bool | None = None, public: bool | None = None, drop: bool = False) -> None:
    if drop:
        if not play.shared(OwnFields).defined.pop(slug(name), None):
            raise Refusal(f"You have no field {name}.")
        play.say(f"Field {name} is dropped")
        return
    if holder := next((each for each in play.cast.on_table if slug(name) in play.rules.sheet(each)), None):
        raise Refusal(f"{holder.name}'s sheet has {slug(name)} already.", "Choose another name.")
    own = define(play, name)
    own.brought = False
    own.column = own.column if column is None else column
    own.public = own.public if public is None else public
    where = "on the card and in a column" if own.column else "on the card"
    play.say(f"Field {own.label} is {where}, {'and each player sees their own' if own.public else 'for you alone'}")
    play.replies.append(f"Fill it in with `set`, or give {slug(name)}= to `add` or `npc`.")
