"""The GM's own conditions, as they are defined: on a line for one campaign, or in a file for all."""

from typing import Any

from aftermath.engine.conditions.condition import Condition
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import (
    DURATION,
    NAME,
    TEXT,
    YES_NO,
    CheckDice,
    Duration,
    Either,
    Number,
    Serial,
    Value,
)
from aftermath.engine.play import Play
from aftermath.engine.prepared import options
from aftermath.engine.prepared.entries import Prepared, key_of, readable_entries
from aftermath.engine.refusal import Misfit, Refusal
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.state.campaign import Shared
from aftermath.engine.text import slug
from aftermath.engine.time.clock import spell_length

# The one condition of the GM's that stops its bearer from acting, in every game. The players always see it.
UNCONSCIOUS = "unconscious"
CONDITIONS = "conditions"
LENGTH = Duration(rounds=True)
_ROUND = ("round", "rounds", "r", "1r", "1-round", "turn")


class OwnConditions(Shared):
    kind = "own-conditions"

    # By `key_of` their names.
    defined: dict[str, Condition] = {}


class Unrolled(Value[str]):
    """Kept as it was typed, so that its dice are thrown each time that it is used."""

    wanted = ""

    def __init__(self, value: Value[Any], wanted: str = "") -> None:
        self.value, self.wanted = value, wanted or value.wanted

    def read(self, text: str) -> str:
        if slug(text) == "none":
            return ""
        try:
            self.value.typed(text)
        except Misfit:
            raise self.refuse(text) from None
        return " ".join(text.casefold().split())

    def reach(self, words: list[str]) -> int:
        return self.value.reach(words)


class Pace(Value[int]):
    """Minutes, or 0 for each round."""

    wanted = "round, or a duration such as 10m, 1h or 1d"

    def read(self, text: str) -> int:
        if slug(text) in _ROUND:
            return 0
        for spelling in (text, f"1 {text}"):
            try:
                return int(DURATION.read(spelling).minutes)
            except Refusal:
                continue
        raise self.refuse(text)

    def reach(self, words: list[str]) -> int:
        return DURATION.reach(words)


def _offer_need(play: Play, given: Given) -> Offer | None:
    return Offer(hint="The dice pass on this or more.") if given.get("save", "none") != "none" else None


def _offer_armor(play: Play, given: Given) -> Offer | None:
    return Offer("no") if given.get("damage") and play.rules.pool.armor else None


def _offer_healing(play: Play, given: Given) -> Offer | None:
    return None if given.get("damage") else Offer()


_AMOUNT = Unrolled(Number(), "only a number, or dice such as 1d6. It comes each round, unless every= says otherwise")
PARTS = (
    Option("damage", _AMOUNT, "Damage at each tick", asked=True),
    Option("heal", _AMOUNT, "Healing at each tick", asked=True, offer=_offer_healing),
    Option("armor", YES_NO, "Armor comes off each tick", asked=True, offer=_offer_armor, aliases=("armour",)),
    Option("every", Pace(), "It ticks every", asked=True, default="round"),
    Option("for", Unrolled(LENGTH), "How long it lasts", asked=True),
    Option("save", Either(CheckDice(), ("none",)), "Dice of a save that ends it", asked=True),
    Option("need", Serial(1, 1_000), "The save needs", asked=True, offer=_offer_need),
    Option("reminder", TEXT, "What it means, for the card"),
    Option("public", YES_NO, "The players see it", asked=True, default="no"),
)
KEEP = Option("keep", YES_NO, "Keep it for every campaign", asked=True, default="no")


@command(
    "condition",
    "Define a condition of your own, with damage, healing, a length or a save. Then tag puts it on",
    Arg("name", NAME, "Condition's name"),
    *PARTS,
    KEEP,
    topic="Notes",
    key="l c",
)
def define_condition(play: Play, name: str, **parts: Any) -> None:
    define(play, name, parts)
    play.replies.append("Put it on someone with `tag`.")


def define(play: Play, name: str, parts: Given) -> None:
    condition = play.shared(OwnConditions).defined[key_of(name)] = build(play, name, parts)
    play.say(f"{name} is defined: {describe(condition)}")
    if parts.get("keep"):
        play.to_prepare.append((CONDITIONS, as_entry(condition)))


def build(play: Play, name: str, parts: Given) -> Condition:
    if not key_of(name):
        raise Refusal("A condition needs a name with a letter in it.")
    if parts.get("armor") and not play.rules.pool.armor:
        raise Refusal(f"{play.game.title} has no armor to take off.", "Leave armor= out, and give the damage after it.")
    save = "" if parts.get("save", "none") == "none" else str(parts["save"])
    if bool(save) != ("need" in parts):
        raise Refusal("A save has both dice and a number, as in save=2d6 need=8.", "Give both, or neither.")
    if save and parts["need"] > (most := parts["save"].highest):
        raise Refusal(
            f"No roll of {save} can make {parts['need']}.", f"Give need={most} or less, or leave the save out."
        )
    damage, heal = (
        parts[name] if Formula(parts.get(name) or "0").extremes[1] > 0 else "" for name in ("damage", "heal")
    )
    condition = Condition(
        name=name,
        damage=damage,
        heal=heal,
        every=parts.get("every", 0),
        lasts=parts.get("for", ""),
        save=save,
        need=parts.get("need", 0),
        public=parts.get("public", False),
        armor=parts.get("armor", False),
        reminder=parts.get("reminder", ""),
    )
    _require_one_clock(condition)
    return condition


def _require_one_clock(condition: Condition) -> None:
    if not (condition.lasts and condition.ticks):
        return
    minutes, _ = LENGTH.typed(condition.lasts)
    if condition.every > minutes:
        every = spell_length(condition.every)
        raise Refusal("It would end before its first tick.", f"Give for= as {every} or more, or shorten every=.")
    if minutes and condition.damage and not condition.every:
        raise Refusal(
            f"Rounds do not move the clock, so for={condition.lasts} would never run out.",
            "Give it in rounds, as in for=10r, or add every= with a duration.",
        )


def read(play: Play, entry: Prepared) -> Condition:
    with entry.reading():
        return build(play, NAME.read(entry.name), options.read(entry, PARTS))


def as_entry(condition: Condition) -> Prepared:
    values = {
        "damage": condition.damage,
        "heal": condition.heal,
        "armor": "yes" if condition.armor else "",
        "every": spell_length(condition.every) if condition.every else "round",
        "for": condition.lasts,
        "save": condition.save,
        "need": str(condition.need) if condition.save else "",
        "reminder": condition.reminder,
        "public": "yes" if condition.public else "",
    }
    return Prepared(condition.name, {key: text for key, text in values.items() if text})


def find(play: Play, name: str) -> Condition | None:
    """The campaign's own of just that name, else the one prepared for every campaign, else the game's."""
    if own := play.peek(OwnConditions).defined.get(key_of(name)):
        return own
    if entry := readable_entries(play.preparations, CONDITIONS).get(key_of(name)):
        return read(play, entry)
    return next((each for each in play.rules.conditions if key_of(each.name) == key_of(name)), None)


def names(play: Play) -> list[str]:
    defined = {key: entry.name for key, entry in readable_entries(play.preparations, CONDITIONS).items()}
    defined |= {key: condition.name for key, condition in play.peek(OwnConditions).defined.items()}
    return [*defined.values(), *(each.name for each in play.rules.conditions if key_of(each.name) not in defined)]


def describe(condition: Condition) -> str:
    is_seen = condition.public or condition.name.casefold() == UNCONSCIOUS
    return ", ".join([*effects(condition), "seen by the players" if is_seen else "kept from the players"])


def effects(condition: Condition) -> list[str]:
    pace = f"every {spell_length(condition.every)}" if condition.every else "a round"
    parts = [condition.reminder.removesuffix(".")] if condition.reminder else []
    if condition.heal:
        parts.append(f"heals {condition.heal} {pace}")
    if condition.damage:
        parts.append(f"{condition.damage} damage {pace}{', less armor' if condition.armor else ''}")
    if condition.lasts:
        parts.append(f"for {condition.lasts}")
    if condition.save:
        parts.append(f"ended by {condition.need} or more on {condition.save}")
        if not (condition.damage or condition.heal):
            parts.append(f"one save {pace}")
    return parts
