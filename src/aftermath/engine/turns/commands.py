"""Passing the turn."""

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import Arg, command
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed
from aftermath.engine.turns import passing, turn_order
from aftermath.engine.turns.rounds import play_rounds
from aftermath.engine.turns.state import Turns
from aftermath.engine.turns.turn_order import Slot


def _kept(play: Play) -> Turns:
    if not play.campaign.round:
        raise Refusal("No round is being played.", "Start a fight with `order`, which takes everyone's initiative.")
    if play.campaign.turns is None:
        raise Refusal(
            "Nobody has an initiative, so no turns are kept.", "Give them with `order`, or go on with `next`."
        )
    return play.campaign.turns


def _slot_of(play: Play, kept: Turns, who: list[Character]) -> Slot:
    for character in who:
        if character.place:
            raise Refusal(f"{character.name} is at {character.place}, and takes no turn here.")
        if character.id in kept.up:
            raise Refusal(f"{character.name} is up already.")
    free = [each for each in who if each.id not in kept.acted and turn_order.takes_turns(play, each)]
    if not free:
        aid.require_able(play, who, "They take no turn.")
        raise Refusal(f"{listed(each.name for each in who)} had a turn in this round.", "To go back to it, use `undo`.")
    others = (each for each in turn_order.able(play) if each.id not in (*kept.acted, *kept.up))
    called = [slot for slot in turn_order.slots(others) if any(each is one for each in slot for one in free)]
    if len(called) > 1:
        raise Refusal(f"{listed((slot[0].name for slot in called), most=4)} do not share a turn.", "Name one.")
    return called[0]


@command(
    "turn",
    "End this turn and begin the next, or WHO's. After the last it ends the round. The key calls whoever is marked",
    Arg("who", Who(), "Whose turn", required=False),
    topic="Fight",
    use="onward",
    key=".",
    label="turn",
    guard=lambda play, _: _kept(play),
)
def turn(play: Play, who: list[Character] | None = None) -> None:
    kept = _kept(play)
    called, logged = _slot_of(play, kept, who) if who else None, len(play.events)
    # The next one's roll would be shown in its place, and take the dice that were thrown for it.
    if owing := [play[item.who].name for item in play.campaign.owed if item.who and item.who in kept.up]:
        play.grave = True
        play.cautions += [f"{owing[0]} has yet to answer"] if play.source is None else []
    play.campaign.plays_turns = True
    passing.end_turn(play, kept)
    slot = called or next(iter(turn_order.to_come(play, kept)), None)
    if slot is None:
        play_rounds(play)
        return
    passing.begin_turn(play, kept, slot, in_order=not who)
    passing.announce(play)
    play.put_summary_first(logged)


@command(
    "delay",
    "Whoever is up steps aside, and goes last in this round unless turn calls them sooner",
    topic="Fight",
    key="f d",
    guard=lambda play, _: _kept(play),
)
def delay(play: Play) -> None:
    kept = _kept(play)
    names, later = turn_order.as_one([each.name for each in turn_order.up(play)]), turn_order.to_come(play, kept)
    if not (names and later):
        raise Refusal("Nobody else has a turn to come in this round, so there is nobody to wait for.")
    play.campaign.plays_turns = True
    passing.step_aside(play, kept)
    play.say(f"{names}: delaying")
    passing.begin_turn(play, kept, later[0])
    passing.announce(play)
