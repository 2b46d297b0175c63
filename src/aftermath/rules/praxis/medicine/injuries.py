"""Lasting injuries. The rulebook gives no figures for their penalties, so those are the GM's."""

import re
from typing import NamedTuple

from aftermath.engine.declare.arguments import EACH, ONE, Arg, Option, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import SIGNED, TEXT, Value
from aftermath.engine.harm import marks
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import did_you_mean, slug
from aftermath.rules.praxis.sheet import Injury, PraxisPlay, Survivor

INJURED = chronicled("injured", "danger", "{who} suffers {injury}", "{who} suffered {injury}", leaves=Injury.kind)
PENALIZED = chronicled("penalized", "warn", beat="correction")
MENDED = chronicled(
    "injury-mended", "good", "{who} recovers from {injury}", "{who} recovered from {injury}", beat="mended"
)

MOST = 50
# What the tracker's own checks use, and so what a penalty can reach; and the game's other words that it knows.
_CHECKED = ("Fortitude", "Grace", "Intuition", "Athletics", "Survival", "Medical", "Dodge", "exertion")
_UNCHECKED = ("Power", "Perception", "Appearance")
# What the players call an injury that the GM has named.
GM_NAMED = "a lasting injury"

INJURIES = Holdings[Survivor, Injury](
    "lasting injury", lambda play, owner: owner.injuries, lambda injury: injury.what, "Record one with `injure`."
)
_WHICH = INJURIES.argument(Arg, "injury", "Which injury", likeliest=lambda injuries: injuries[::-1])


class Effect(NamedTuple):
    penalty: int = 0
    scope: str = ""


class Effects(Value[Effect]):
    """`-2` for all activities, `-2 Grace` or `Grace -2` for one, or words alone. A penalty's sign may be left off."""

    wanted = "a number for all activities, or with what it hinders, such as -2 Grace; or none"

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


def cost(penalty: int, scope: str) -> str:
    """For the players. What a penalty hinders may be in the GM's own words, and then they get only its number."""
    is_the_games = scope.casefold() in map(str.casefold, ("", *_CHECKED, *_UNCHECKED))
    words = f"{penalty} to {scope or 'all activities'}" if is_the_games else f"a penalty of {penalty}"
    return words if penalty else ""


def _inflict(play: PraxisPlay, victim: Survivor, injury: Injury, text: str) -> None:
    marks.give(play, victim, injury)
    play.log(INJURED, victim, text, entry=injury.entry, injury=injury.public)


def _warn_if_unused(play: PraxisPlay, victim: Survivor, injury: Injury) -> None:
    scope = injury.scope.casefold()
    if injury.penalty and scope and scope not in map(str.casefold, _CHECKED):
        near = "" if scope in map(str.casefold, _UNCHECKED) else did_you_mean(scope, (*_CHECKED, *_UNCHECKED))
        text = f"No check that Aftermath asks for uses {injury.scope}, so the {injury.penalty} is yours to apply"
        if near:
            play.say(f"{text}.{near} `penalize` corrects it", victim, "warn")
        else:
            play.say(text, victim, "dim")


def befall(play: PraxisPlay, victim: Survivor, injury: Injury, text: str) -> None:
    """An injury by a rule, which leaves its penalty to the GM. A story has one at most, since a name is the story's."""
    if any(mark.entry == injury.entry for mark in victim.lasting_marks):
        injury.entry = play.new_entry()
    _inflict(play, victim, injury, text)
    play.say(f"Its penalty is the GM's to give: `penalize`, injury {len(victim.injuries)}", victim, "dim")


@command(
    "injure",
    "Record a lasting injury",
    EACH,
    Arg("text", TEXT, "Injury", names_harm=True),
    Option("penalty", Effects(), "Penalty", asked=True),
    topic="Medicine",
    key="i, m i",
)
def injure(play: PraxisPlay, victim: Survivor, text: str, penalty: Effect | None = None) -> None:
    victim.require_room(victim.injuries, MOST, "injuries", "Use `mend` first")
    injury = Injury(what=text, public=GM_NAMED, name=text, entry=play.new_entry())
    injury.penalty, injury.scope = penalty or Effect()
    injury.cost = cost(injury.penalty, injury.scope)
    _inflict(play, victim, injury, f"{victim.name} is injured: {text} ({effect(injury)})")
    _warn_if_unused(play, victim, injury)


@command(
    "penalize",
    "Give an injury its penalty, or another one",
    ONE,
    _WHICH,
    Option("penalty", Effects(), "Penalty", required=True),
    Option("text", TEXT, "Other words for the injury", asked=True, names_harm=True),
    topic="Medicine",
    key="m p",
    requires=INJURIES.require,
)
def penalize(play: PraxisPlay, who: Survivor, injury: Injury, penalty: Effect, text: str = "") -> None:
    injury.penalty, injury.scope = penalty
    injury.cost = cost(*penalty)
    if text and text != injury.what:
        # The rule's name for it may no longer be true, and the GM's is not for the players.
        injury.what, injury.name, injury.public = text, text, GM_NAMED
    play.log(PENALIZED, who, f"{who.name}, {injury.what}: {effect(injury)}", entry=injury.entry, injury=injury.public)
    _warn_if_unused(play, who, injury)


@command(
    "mend",
    "An injury has healed, and its penalty ends",
    ONE,
    _WHICH,
    topic="Medicine",
    key="m m",
    requires=INJURIES.require,
)
def mend(play: PraxisPlay, who: Survivor, injury: Injury) -> None:
    marks.mend(play, injury)
    play.log(MENDED, who, f"{who.name}'s injury has healed: {injury.what}", entry=injury.entry, injury=injury.public)
