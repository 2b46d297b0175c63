"""Lasting injuries. The rulebook gives no figures for their penalties, so those are the GM's."""

import re
from typing import NamedTuple

from aftermath.engine.declare.arguments import ONE, WHO, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import SIGNED, TEXT, Value, pick
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import Happening
from aftermath.engine.text import did_you_mean, plural, slug
from aftermath.rules.praxis.sheet import Injury, PraxisPlay, Survivor

INJURED = Happening("injured", "danger", chronicle=True, public="{who} suffers {injury}")
PENALIZED = Happening("penalized", "warn", chronicle=True)
MENDED = Happening("injury-mended", "good", chronicle=True, public="{who} recovers from {injury}")

MOST = 50
# What the tracker's own checks use, and so what a penalty can reach; and the game's other words that it knows.
_CHECKED = ("Fortitude", "Grace", "Intuition", "Athletics", "Survival", "Medical", "Dodge", "exertion")
_UNCHECKED = ("Power", "Perception", "Appearance")
_NAME_LENGTH = 40
# The label of an injury that the GM has named.
_GM_NAMED = "a lasting injury"


class Effect(NamedTuple):
    penalty: int = 0
    scope: str = ""


class Effects(Value[Effect]):
    """`-2` for all activities, `-2 Grace` or `Grace -2` for one, or words alone. A penalty's sign may be left off."""

    @property
    def wanted(self) -> str:
        return "a number for all activities, or with what it hinders, such as -2 Grace; or none"

    def read(self, text: str) -> Effect:
        words = TEXT.read(text).split()
        numbered = [index for index in (0, -1) if re.fullmatch(r"[-+−–]?\d[\d.,]*", words[index])]
        penalty = -abs(SIGNED.read(words.pop(numbered[0]))) if numbered else 0
        scope = re.sub(r"(?i)^(to|on) ", "", " ".join(words))
        return Effect(penalty, "" if slug(scope) in ("none", "all", "all-activities", "all-actions") else scope)


def effect(injury: Injury) -> str:
    if injury.penalty:
        return f"{injury.penalty} to {injury.scope or 'all activities'}"
    return f"affects {injury.scope}" if injury.scope else "no penalty"


def inflict(play: PraxisPlay, victim: Survivor, injury: Injury, text: str) -> None:
    victim.injuries.append(injury)
    play.log(INJURED, victim, text, entry=injury.entry, injury=injury.label)


def _warn_if_unused(play: PraxisPlay, victim: Survivor, injury: Injury) -> None:
    scope = injury.scope.casefold()
    if injury.penalty and scope and scope not in map(str.casefold, _CHECKED):
        near = "" if scope in map(str.casefold, _UNCHECKED) else did_you_mean(scope, (*_CHECKED, *_UNCHECKED))
        text = f"No check that Aftermath asks for uses {injury.scope}, so the {injury.penalty} is yours to apply"
        play.say(f"{text}.{near} penalize (J) corrects it" if near else text, victim, "warn" if near else "dim")


def ask_for_penalty(play: PraxisPlay, victim: Survivor) -> None:
    text = f"Its penalty is the GM's to give: penalize (J), injury {len(victim.injuries)}"
    play.say(text, victim, "dim")


@command(
    "injure",
    "Record a lasting injury",
    WHO,
    Arg("text", TEXT, "Injury"),
    Option("penalty", Effects(), "Penalty", asked=True),
    topic="Medicine",
    key="i",
)
def injure(play: PraxisPlay, who: list[Survivor], text: str, penalty: Effect | None = None) -> None:
    for victim in who:
        victim.require_room(victim.injuries, MOST, "injuries", "Use mend first")
        injury = Injury(text=text, label=_GM_NAMED, day=play.clock.day, entry=play.new_entry())
        injury.penalty, injury.scope = penalty or Effect()
        inflict(play, victim, injury, f"{victim.name} is injured: {text} ({effect(injury)})")
        _warn_if_unused(play, victim, injury)


def _require_injured(patient: Survivor | None) -> None:
    if patient and not patient.injuries:
        raise Refusal(f"{patient.name} has no lasting injury. Use injure to record one.")


def _names(patient: Survivor) -> list[str]:
    """A name for each injury, which carries its number if the words alone could mean another."""
    names = [injury.text[:_NAME_LENGTH].strip() for injury in patient.injuries]
    slugs = [slug(name) for name in names]
    return [
        f"{name} ({number})" if slugs.count(slug(name)) > 1 or slug(name).isdecimal() else name
        for number, name in enumerate(names, 1)
    ]


def _index(patient: Survivor, which: str) -> int:
    _require_injured(patient)
    names = _names(patient)
    name = pick(which, names, numbered=True) or pick(which[:_NAME_LENGTH], names)
    if name is None:
        has = plural(len(names), "injury", "injuries")
        fault = f"has only {has}" if which.isdecimal() else f"has no single injury called {which[:_NAME_LENGTH]}"
        raise Refusal(f"{patient.name} {fault}. The Infirmary and history show the numbers.")
    return names.index(name)


def _offer_injuries(play: PraxisPlay, given: Given) -> Offer:
    names = _names(given["who"])
    return Offer(names[-1] if names else "", [(name, "") for name in names])


_WHICH = Arg("injury", TEXT, "Which injury", offer=_offer_injuries)


@command(
    "penalize",
    "Give an injury its penalty, or another one",
    ONE,
    _WHICH,
    Option("penalty", Effects(), "Penalty", required=True),
    Option("text", TEXT, "Other words for the injury", asked=True),
    topic="Medicine",
    key="J",
    guard=lambda play, given: _require_injured(given.get("who")),
)
def penalize(play: PraxisPlay, who: Survivor, injury: str, penalty: Effect, text: str = "") -> None:
    found = who.injuries[_index(who, injury)]
    found.penalty, found.scope = penalty
    if text and text != found.text:
        # The rule's name for it may no longer be true, and the GM's is not for the players.
        found.text, found.label = text, _GM_NAMED
    play.log(PENALIZED, who, f"{who.name}, {found.text}: {effect(found)}", entry=found.entry)
    _warn_if_unused(play, who, found)


@command(
    "mend",
    "An injury has healed, and its penalty ends",
    ONE,
    _WHICH,
    topic="Medicine",
    key="H",
    guard=lambda play, given: _require_injured(given.get("who")),
)
def mend(play: PraxisPlay, who: Survivor, injury: str) -> None:
    found = who.injuries.pop(_index(who, injury))
    play.log(MENDED, who, f"{who.name}'s injury has healed: {found.text}", entry=found.entry, injury=found.label)
