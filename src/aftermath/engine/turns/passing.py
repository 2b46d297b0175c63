"""Passing the turn, and keeping it right as characters come and go."""

from typing import Any

from aftermath.engine.conditions import tags
from aftermath.engine.play import Play
from aftermath.engine.state.cast import table_order
from aftermath.engine.state.events import TURN_BEGAN
from aftermath.engine.triggers import TURN_STARTS
from aftermath.engine.turns import turn_order
from aftermath.engine.turns.state import Turns
from aftermath.engine.turns.turn_order import Slot


def follow(play: Play[Any]) -> bool:
    """Bring the turn in line with the state. True if someone's began, which may have made something owed."""
    campaign = play.campaign
    if not turn_order.is_called_for(play):
        campaign.turns = None
        return False
    turns = campaign.turns = campaign.turns or Turns()
    if turns.reached is None:
        # Until the first turn has ended the highest is up, so that initiative can be entered in any order.
        slot = next(iter(turn_order.slots(turn_order.able(play))), [])
        # Whoever was up only until a higher number was entered has their whole turn still to come.
        turns.started = [each.id for each in slot if each.id in turns.started]
    else:
        kinds = {turn_order.kind_of(play[id]) for id in turns.up if play[id].npc}
        later = (slot for slot in turn_order.to_come(play, turns) if slot[0].id not in turns.delayed) if kinds else ()
        slot = [play[id] for id in turns.up] + next((s for s in later if turn_order.kind_of(s[0]) in kinds), [])
    return _put_up(play, turns, slot)


def end_turn(play: Play[Any], turns: Turns) -> None:
    ended = list(turns.up)
    _leave(play, turns)
    turns.acted += ended
    tags.end_turn(play, ended)


def step_aside(play: Play[Any], turns: Turns) -> None:
    turns.delayed += turns.up
    _leave(play, turns)


def _leave(play: Play[Any], turns: Turns) -> None:
    if turns.reached is None and turns.up:
        turns.reached = turn_order.place_of([play[id] for id in turns.up])
        turns.waiting = [each.id for each in turn_order.able(play)]
    turns.seen_up = [id for id in turns.up if not play[id].unseen] or turns.seen_up
    turns.up = []


def begin_turn(play: Play[Any], turns: Turns, slot: Slot, in_order: bool = True) -> None:
    """One that is called out of order passes nobody over."""
    if in_order and turns.reached is not None:
        turns.reached = max(turns.reached, turn_order.place_of(slot))
        able = {each.id for each in turn_order.able(play)}
        turns.waiting = [id for id in turns.waiting if id in able or table_order(play[id]) > turns.reached]
    turns.delayed = [id for id in turns.delayed if all(id != each.id for each in slot)]
    _put_up(play, turns, slot)


def _put_up(play: Play[Any], turns: Turns, slot: Slot) -> bool:
    turns.up = [each.id for each in slot]
    return _start(play, turns, slot)


def _start(play: Play[Any], turns: Turns, slot: Slot) -> bool:
    """False if their turn had begun already."""
    fresh = [each for each in slot if each.id not in turns.started]
    turns.started += [each.id for each in fresh]
    tags.begin_turn(play, [each.id for each in fresh], in_view=not all(each.unseen for each in slot))
    for character in fresh:
        TURN_STARTS.comes(play, character)
    return bool(fresh)


def play_out(play: Play[Any]) -> bool:
    """Let the rest of the round's turns go by. False if one of them has made something owed, and is up."""
    turns = play.campaign.turns
    if turns is None:
        return True
    end_turn(play, turns)
    for slot in turn_order.to_come(play, turns):
        _start(play, turns, slot)
        if play.campaign.owed:
            begin_turn(play, turns, slot)
            return False
        turns.acted += [each.id for each in slot]
        turns.delayed = [id for id in turns.delayed if id not in turns.acted]
        tags.end_turn(play, [each.id for each in slot])
    return True


def forget_the_fight(play: Play[Any]) -> None:
    """Its rolls do not order the next one."""
    campaign = play.campaign
    for id in campaign.rolled_initiative:
        play[id].rolled_initiative = None
    campaign.turns, campaign.rolled_initiative, campaign.plays_turns = None, [], False


def announce(play: Play[Any]) -> None:
    if names := [each.name for each in turn_order.up(play)]:
        play.log(TURN_BEGAN, None, turn_order.announcement(names, []))
