"""The GM's own fields: a number or any text on a sheet, which no rule reads."""

import re
from dataclasses import replace
from functools import lru_cache, partial

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Arg, Command, Field, Given, Offer, Option, command
from aftermath.engine.declare.values import SIGNED, SIGNS, YES_NO, Name, Value
from aftermath.engine.frozen import frozen
from aftermath.engine.play import Play
from aftermath.engine.refusal import Misfit, Refusal
from aftermath.engine.rolls import formulas
from aftermath.engine.state.campaign import Shared
from aftermath.engine.state.character import Character
from aftermath.engine.state.model import Model
from aftermath.engine.text import excerpt, slug

# A file writes `own-Attacks`, which defines that field in whichever campaign uses the sheet.
PREFIX = "own-"
# It sets apart the entries of a list, such as a monster's actions.
BETWEEN_ENTRIES = " | "
WHOLE_NUMBER = re.compile(r"[-+]?\d{1,15}")
# That of `1,200 gp`, `12/20` or `15 (chain)`, but not of `1d6` or `1.5`.
_LEADING_NUMBER = re.compile(r"([-+]?\d{1,15}(?:[, ]\d{3}){0,3})(?:\.00?)?((?: \D.*|/.*)?)")


class Definition(Model):
    label: str
    column: bool = False
    public: bool = False


class OwnFields(Shared):
    kind = "own-fields"

    # By the slug of their labels.
    defined: dict[str, Definition] = {}


@frozen
class OwnValue(Value[str | int]):
    """Text, in which dice stay unrolled. Where it `adjusts`, a signed amount is a number to add."""

    adjusts: bool = False

    @property
    def wanted(self) -> str:
        return "a number, any text, or none" + (". A sign adjusts a number, and =-1 sets it" if self.adjusts else "")

    def read(self, text: str) -> str:
        if not text.strip():
            raise self.refuse("")
        return text.strip()

    def typed(self, text: str) -> str | int:
        if self.adjusts and text.startswith(SIGNS):
            try:
                return SIGNED.typed(text)
            except Misfit:
                return self.read(text)
        return self.read(text.removeprefix("="))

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
    return OwnField(slug(label), OwnValue(adjusts), label)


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


def put(play: Play, character: Character, fields: Given) -> None:
    for keyword, value in fields.items():
        if is_key(keyword):
            name = slug(define(play, label_in(keyword)).label)
            if isinstance(value, int):
                found = _LEADING_NUMBER.fullmatch(character.own_fields.get(name, "0"))
                if not found:
                    raise Refusal(f"{character.name}'s {name} is no number.", "To replace it, begin with =.")
                value = f"{int(re.sub('[, ]', '', found[1])) + value}{found[2]}"
            if value.casefold() == "none":
                character.own_fields.pop(name, None)
            else:
                character.own_fields[name] = value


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
        fields[slug(label)] = Definition(label=label)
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
    own.column = own.column if column is None else column
    own.public = own.public if public is None else public
    where = "on the card and in a column" if own.column else "on the card"
    play.say(f"Field {own.label} is {where}, {'and each player sees their own' if own.public else 'for you alone'}")
    play.replies.append(f"Fill it in with `set`, or give {slug(name)}= to `add` or `npc`.")
