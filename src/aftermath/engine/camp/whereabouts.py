"""Sending characters elsewhere, taking them out of play, and bringing them back."""

from aftermath.engine.camp import camps, watches
from aftermath.engine.characters import joining, seen_by_players
from aftermath.engine.conditions import ticking
from aftermath.engine.declare.arguments import WHO, Arg, Given, Offer, command
from aftermath.engine.declare.values import NAME
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import fold, listed, plural
from aftermath.engine.triggers import LEAVES, MOVES, RETURNS

_HERE = "here"
# How many of the removed a prompt lists. The rest are reached by name.
_LISTED = 20


def _offer_places(play: Play, given: Given) -> Offer:
    places = [(place, listed((c.name for c in play.cast.at(place)), most=3)) for place in play.cast.places.values()]
    if all(character.place for character in given["who"]):
        return Offer(_HERE, [(_HERE, "back with the rest"), *places])
    return Offer(choices=places, hint="Any name. They heal and sicken there, and stay out of what happens here.")


@command(
    "send",
    "They are elsewhere, and their time runs. The place then works as a WHO",
    WHO,
    Arg("place", NAME, "Where to", offer=_offer_places),
    topic="Characters",
    key="c s",
)
def send(play: Play, who: list[Character], place: str) -> None:
    place = "" if fold(place) == _HERE else play.cast.places.get(fold(place), place)
    if other := play.cast.named(place):
        raise Refusal(f"{other.name} is a character.", "Give the place another name.")
    if "*" in place or "," in place:
        raise Refusal("A place's name holds no comma or star, since it works as a WHO.", "Give it another name.")
    movers = [character for character in who if character.place != place]
    if not movers:
        where = f"at {place}" if place else _HERE
        raise Refusal(f"{listed(each.name for each in who)} {'is' if len(who) == 1 else 'are'} already {where}.")
    for character in movers:
        _move(play, character, place)
        if place and (hold := play.hold_on(character)):
            play.cautions.append(f"{character.name} {hold.reason}, and that goes on at {place} round by round.")
    standing = dict.fromkeys(word for each in movers for word in camps.words(play, each))
    if place and standing:
        play.cautions.append(f"Their camp goes with them: {listed(standing, most=4)}. Change it with `camp`.")


def _move(play: Play, character: Character, place: str) -> None:
    MOVES.comes(play, character, place)
    watches.relieve(play, character, f"{character.name} leaves")
    if place:
        seen_by_players.log_leaving(play, character, f"{character.name} goes to {place}")
    left, character.place = character.place, place
    if not place:
        seen_by_players.log_change(play, character, f"{character.name} is back from {left}")


@command(
    "remove",
    "Take out of play, with timers and healing frozen. The dead only leave the screen",
    Arg("who", Who(among=("active", "dead")), "Who"),
    topic="Characters",
    key="c x",
)
def remove(play: Play, who: list[Character]) -> None:
    for character in who:
        if character.in_play:
            take_out_of_play(play, character)
        elif character.on_table:
            character.on_table = False
            play.say(f"{character.name} leaves the screen, and stays in the Chronicle", character, "dim")
        else:
            raise Refusal(f"{character.name} is dead, and already off the table.")


def take_out_of_play(play: Play, character: Character) -> None:
    LEAVES.comes(play, character)
    character.status = "removed"
    character.on_table = False
    character.away_since, character.sleep = play.clock.now, None
    character.parked = [item for item in play.campaign.owed if item.whom == character.id]
    for item in character.parked:
        play.withdraw(item)
    waiting = f", and will owe {plural(len(character.parked), 'answer')} if recalled" if character.parked else ""
    seen_by_players.log_leaving(play, character, f"{character.name} is out of play{waiting}")


def _offer_the_absent(play: Play, given: Given) -> Offer:
    places = [(place, "everyone there") for place in play.cast.places.values()]
    elsewhere = [(each.name, f"at {each.place}") for each in play.cast.in_play if each.place]
    removed = [(name, "") for name in play.cast.archive.latest(("removed",), _LISTED)]
    return Offer(choices=[*places, *elsewhere, *removed])


def _require_absent(play: Play, character: Character) -> None:
    if character.in_play and not character.place:
        raise Refusal(f"{character.name} is alive and in play, and here already.")


@command(
    "recall",
    "Bring back from another place, or into play",
    Arg("who", Who(among=("removed", "active"), elsewhere=True), "Who", offer=_offer_the_absent),
    topic="Characters",
    key="c r",
    requires=_require_absent,
)
def recall(play: Play, who: list[Character]) -> None:
    joining.require_room(play, sum(not character.in_play for character in who))
    for character in who:
        if character.in_play:
            _move(play, character, "")
        else:
            _bring_into_play(play, character)


def _bring_into_play(play: Play, character: Character) -> None:
    character.place = ""
    away = joining.bring_back(play, character)
    seen_by_players.log_change(play, character, f"{character.name} is back in play")
    if away:
        ticking.after_absence(play, character)
        ticking.end_rounds_of(play, character)
    RETURNS.comes(play, character, away)
    for item in character.parked:
        play.owe(item)
    character.parked = []
