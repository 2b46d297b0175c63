"""Lasting injuries. The rulebook gives no figures for their penalties, so those are the GM's."""

import re
from typing import NamedTuple

from aftermath.engine.declarations import ONE, WHO, Arg, Given, Offer, Option, command
from aftermath.engine.events import Happening
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import plural, slug
from aftermath.engine.values import SIGNED, TEXT, Number, Value
from aftermath.rules.praxis.sheet import Injury, Scene, Survivor

INJURED = Happening("injured", "danger", chronicle=True, public="{who} suffers {injury}")
PENALIZED = Happening("penalized", "warn", chronicle=True)
MENDED = Happening("injury-mended", "good", chronicle=True, public="{who} recovers from {injury}")

MOST = 50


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


def inflict(play: Scene, victim: Survivor, injury: Injury, text: str) -> None:
    victim.injuries.append(injury)
    play.log(INJURED, victim, text, entry=injury.entry, injury=injury.label)


def ask_for_penalty(play: Scene, victim: Survivor) -> None:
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
def injure(play: Scene, who: list[Survivor], text: str, penalty: Effect | None = None) -> None:
    for victim in who:
        if len(victim.injuries) >= MOST:
            raise Refusal(f"{victim.name} is at the limit of {MOST} injuries. Use mend first.")
        injury = Injury(text=text, label="a lasting injury", day=play.clock.day, entry=play.new_entry())
        injury.penalty, injury.scope = penalty or Effect()
        inflict(play, victim, injury, f"{victim.name} is injured: {text} ({effect(injury)})")


def _require_injured(patient: Survivor | None) -> None:
    if patient and not patient.injuries:
        raise Refusal(f"{patient.name} has no lasting injury. Use injure to record one.")


def _numbered(patient: Survivor, number: int) -> Injury:
    _require_injured(patient)
    if number > len(patient.injuries):
        has = plural(len(patient.injuries), "injury", "injuries")
        raise Refusal(f"{patient.name} has only {has}. The Infirmary and history show the numbers.")
    return patient.injuries[number - 1]


def _offer_injuries(play: Scene, given: Given) -> Offer:
    choices = [(str(number), injury.text) for number, injury in enumerate(given["who"].injuries, 1)]
    return Offer(str(len(choices)), choices)


_WHICH = Arg("injury", Number(1), "Which injury", offer=_offer_injuries)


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
def penalize(play: Scene, who: Survivor, injury: int, penalty: Effect, text: str = "") -> None:
    found = _numbered(who, injury)
    found.penalty, found.scope = penalty
    found.text = text or found.text
    play.log(PENALIZED, who, f"{who.name}, {found.text}: {effect(found)}", entry=found.entry)


@command(
    "mend",
    "An injury has healed, and its penalty ends",
    ONE,
    _WHICH,
    topic="Medicine",
    key="H",
    guard=lambda play, given: _require_injured(given.get("who")),
)
def mend(play: Scene, who: Survivor, injury: int) -> None:
    found = _numbered(who, injury)
    del who.injuries[injury - 1]
    play.log(MENDED, who, f"{who.name}'s injury has healed: {found.text}", entry=found.entry, injury=found.label)
