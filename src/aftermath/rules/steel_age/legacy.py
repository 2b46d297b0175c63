"""The end of the road: contacts, burdens, succession and retirement."""

import re
from typing import Any

from aftermath.engine.characters import joining
from aftermath.engine.declare.arguments import ANY_ONE, Arg, Given, Offer, Option, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import NAME, TEXT, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import SUCCEEDED, chronicled
from aftermath.engine.text import fold, listed
from aftermath.rules.steel_age.sheet import Burden, Contact, Fighter, SteelPlay

RETIRED = chronicled(
    "retired", "accent", "{who} retires, and leaves {legacy}", "{who} retired, leaving {legacy}", beat="retirement"
)
INHERITED = chronicled("inherited", "accent")
LINE_ENDED = chronicled("line-ended", "dim", "Nobody follows {who}", "Nobody followed {who}", beat="succession")

MAY_SUCCEED = ("trusted", "bound")
BURDENS = ("enemy", "debt", "oath", "tension", "reputation", "consequence", "item")
LEGACIES = {
    "contact": "a contact for the party, with an obligation",
    "haven": "a safe haven",
    "arms": "a signature item, and its reputation",
}
_DEPARTED = Arg("who", Who(many=False, among=("dead", "retired")), "Who")
_BURDENS = Holdings[Fighter, Burden]("burden", lambda play, bearer: bearer.burdens, lambda burden: burden.text)
_CONTACTS = Holdings[Fighter, Contact]("contact", lambda play, fighter: fighter.contacts, lambda contact: contact.name)


def _offer_standing(play: SteelPlay, given: Given) -> Offer:
    return Offer(choices=[(word, "may succeed") for word in MAY_SUCCEED], hint="Any other word may not succeed.")


@command(
    "contact",
    "Add a contact, or change their standing",
    ANY_ONE,
    Arg("name", NAME, "Contact's name"),
    Arg("standing", TEXT, "Standing", offer=_offer_standing),
    topic="Chronicle",
    use="record",
    key="y c",
    label="contact",
)
def contact(play: SteelPlay, who: Fighter, name: str, standing: str) -> None:
    known = next((each for each in who.contacts if fold(each.name) == fold(name)), None)
    if known is None:
        who.contacts.append(known := Contact(name=name, standing=""))
    known.standing = standing.casefold()
    play.say(f"{who.name}'s contact {known.name} is {known.standing}", who)


@command(
    "burden",
    "Add something that a successor would inherit",
    ANY_ONE,
    Arg("kind", Word(BURDENS), "Kind"),
    Arg("text", TEXT, "What it is, for their player to read"),
    topic="Chronicle",
    use="record",
    key="y b",
    label="burden",
)
def burden(play: SteelPlay, who: Fighter, kind: str, text: str) -> None:
    who.burdens.append(Burden(kind=kind, text=text))
    play.say(f"{who.name}'s burden {len(who.burdens)}, {kind}: {text}", who)


def _numbered_burdens(play: SteelPlay, given: Given) -> Offer | None:
    hint = " · ".join(f"{number} {each.text}" for number, each in enumerate(given["who"].burdens, 1))
    return Offer(hint=hint) if hint else None


@command(
    "unburden",
    "Take off burdens that are paid or past",
    ANY_ONE,
    Arg("numbers", TEXT, "Which", offer=_numbered_burdens, counts=_BURDENS.counted),
    topic="Chronicle",
    key="y d",
    requires=_BURDENS.require,
)
def unburden(play: SteelPlay, who: Fighter, numbers: str) -> None:
    shed = _picked(play, who, numbers)
    play.say(f"{who.name} is rid of {listed(who.burdens[place].text for place in sorted(shed))}", who)
    who.burdens = [each for place, each in enumerate(who.burdens) if place not in shed]


def _picked(play: SteelPlay, bearer: Fighter, text: str) -> set[int]:
    """The places of the burdens in `1,3`, `1 3` or `marks, captain`."""
    parts = re.split(r",|(?<=\d)\s+(?=\d)", text)
    return {_BURDENS.position(play, bearer, part.strip()) for part in parts if part.strip()}


def heirs(fighter: Fighter) -> list[Contact]:
    return [each for each in fighter.contacts if each.standing in MAY_SUCCEED]


def _offer_heirs(play: SteelPlay, given: Given) -> Offer:
    who = given["who"]
    if not heirs(who):
        raise Refusal(
            f"{who.name} has no Trusted or Bound contact.", "Add a `contact`, or end the line with `no-heir`."
        )
    return Offer(heirs(who)[0].name, [(each.name, each.standing) for each in heirs(who)])


def _require_open_line(play: SteelPlay, given: Given) -> None:
    who = given["who"]
    if who.successor is not None:
        raise Refusal(f"{who.name} has already been succeeded by {play[who.successor].name}.")
    # So that a prompt refuses a wrong burden before it asks for the sheet.
    _picked(play, who, given.get("drop", ""))


@command(
    "succeed",
    "A Trusted or Bound contact takes over the burdens of someone dead or retired, as a new character",
    _DEPARTED,
    Arg("contact", NAME, "Successor", offer=_offer_heirs, counts=_CONTACTS.counted),
    Option("drop", TEXT, "Burdens to drop, if any", asked=True, offer=_numbered_burdens, counts=_BURDENS.counted),
    topic="Chronicle",
    use="record",
    key="y h",
    label="heir",
    guard=_require_open_line,
    sheet="new",
)
def succeed(play: SteelPlay, who: Fighter, contact: str, drop: str = "", **fields: Any) -> None:
    heir = _CONTACTS.pick(play, who, contact)
    if heir.standing not in MAY_SUCCEED:
        raise Refusal(f"{heir.name} is {heir.standing}, and only a Trusted or Bound contact may succeed.")
    successor = joining.admit(play, heir.name, fields, npc=who.npc, followed=who)
    dropped = _picked(play, who, drop)
    successor.burdens = [each.model_copy() for place, each in enumerate(who.burdens) if place not in dropped]
    successor.predecessor, who.successor = who.id, successor.id
    who.on_table = False
    play.log(SUCCEEDED, who, f"{successor.name} succeeds {who.name}", by=successor)
    burdens = listed(each.text for each in successor.burdens) or "no burdens"
    play.log(INHERITED, successor, f"{successor.name} inherits from {who.name}: {burdens}")


@command(
    "no-heir",
    "Failed succession: nobody follows, and the world goes on unchanged",
    _DEPARTED,
    topic="Chronicle",
    key="y n",
    guard=_require_open_line,
)
def no_heir(play: SteelPlay, who: Fighter) -> None:
    who.on_table = False
    play.log(LINE_ENDED, who, f"Nobody follows {who.name}. A new character inherits nothing")


@command(
    "retire",
    "Leave the road, with one legacy",
    Arg("who", Who(many=False, among=("active", "removed")), "Who"),
    Option("legacy", Word(LEGACIES), "Legacy", required=True),
    Arg("text", TEXT, "In a few words", required=False, asked=True, names_harm=True),
    topic="Chronicle",
    use="record",
    key="y r",
    label="retire",
)
def retire(play: SteelPlay, who: Fighter, legacy: str, text: str = "") -> None:
    who.status, who.on_table, who.legacy = "retired", False, legacy
    play.stop_the_clock_of(who)
    left = LEGACIES[legacy]
    play.log(RETIRED, who, f"{who.name} retires, and leaves {left}", legacy=left, cause=text)


def warn_of_successor(play: SteelPlay, spared: Fighter) -> None:
    if spared.successor is not None:
        play.say(f"{play[spared.successor].name} has already taken over, and stays in play too", tone="warn")


def offer_succession(play: SteelPlay, dead: Fighter) -> None:
    if dead.npc:
        return
    names = listed((each.name for each in heirs(dead)), "or")
    who_may = f"{names} may succeed {dead.name}" if names else f"{dead.name} has no Trusted or Bound contact yet"
    play.replies.append(f"{who_may}. When there is time: `contact`, `burden`, `succeed` or `no-heir`.")
