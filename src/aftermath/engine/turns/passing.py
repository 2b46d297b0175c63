"""Passing the turn, and keeping it right as characters come and go."""

from aftermath.engine.characters import aid
from aftermath.engine.conditions import tags
from aftermath.engine.play import Play
from aftermath.engine.state.cast import table_order
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import TURN_BEGAN
from aftermath.engine.triggers import ROUND_BEGINS, TABLE_CHANGES, TURN_STARTS
from aftermath.engine.turns import turn_order
from aftermath.engine.turns.state import Order, Turns
from aftermath.engine.turns.turn_order import Slot


def begin_round(play: Play, number: int) -> None:
    """`ROUND_BEGINS` comes only after a round has ended."""
    campaign = play.campaign
    campaign.round, campaign.turns, campaign.turn_starts = number, None, []
    if number > 1:
        TABLE_CHANGES.comes(play)
        ROUND_BEGINS.comes(play)
    for character in () if turn_order.is_called_for(play) else play.cast.in_play:
        before = len(play.events), len(campaign.owed)
        TURN_STARTS.comes(play, character)
        if before != (len(play.events), len(campaign.owed)):
            campaign.turn_starts.append(character.id)


def start_the_rest(play: Play) -> bool:
    """No more turns will be taken in this round. True if anyone's had yet to start."""
    return _trigger(play, play.cast.in_play)


def _passed_over(play: Play) -> list[Character]:
    return [each for each in play.cast.in_play if not turn_order.takes_turns(play, each)]


def _trigger(play: Play, characters: list[Character], before: Order | None = None) -> bool:
    """`TURN_STARTS`, for those whose place is ahead of `before`. False if it had come for them all."""
    starts = play.campaign.turn_starts
    due = [each for each in characters if each.id not in starts and (not before or table_order(each) < before)]
    for character in due:
        starts.append(character.id)
        if character.in_play:
            TURN_STARTS.comes(play, character)
    return bool(due)


def follow(play: Play) -> bool:
    """Bring the turn in line with the state. True if someone's began, which may have made something owed."""
    campaign = play.campaign
    if not turn_order.is_called_for(play):
        kept, campaign.turns = campaign.turns, None
        return kept is not None and start_the_rest(play)
    turns = campaign.turns = campaign.turns or Turns()
    if turns.reached is None:
        # Until the first turn has ended the highest is up, so that initiative can be entered in any order.
        slot = next(iter(turn_order.slots(turn_order.able(play))), [])
        if (
            slot
            and turns.up
            and turns.up != [each.id for each in slot]
            and all(aid.unable(play, play[id]) for id in turns.up)
        ):
            moved = f"The round's first turn moves on: {turn_order.announcement([each.name for each in slot], [])}."
            if moved not in play.cautions:
                play.cautions.append(moved)
        # Whoever was up only until a higher number was entered has their whole turn still to come.
        turns.started = [each.id for each in slot if each.id in turns.started]
        if _trigger(play, _passed_over(play), turn_order.place_of(slot) if slot else None):
            return True
    else:
        kinds = {turn_order.kind_of(play[id]) for id in turns.up if play[id].npc}
        later = (slot for slot in turn_order.to_come(play, turns) if slot[0].id not in turns.delayed) if kinds else ()
        slot = [play[id] for id in turns.up] + next((s for s in later if turn_order.kind_of(s[0]) in kinds), [])
    turns.up = [each.id for each in slot]
    return _start(play, turns, slot)


def end_turn(play: Play, turns: Turns) -> None:
    ended = list(turns.up)
    _leave(play, turns)
    turns.acted += ended
    tags.end_turn(play, ended)


def step_aside(play: Play, turns: Turns) -> None:
    turns.delayed += turns.up
    _leave(play, turns)


def _leave(play: Play, turns: Turns) -> None:
    if turns.reached is None and turns.up:
        turns.reached = turn_order.place_of([play[id] for id in turns.up])
        turns.waiting = [each.id for each in turn_order.able(play)]
    turns.seen_up = [id for id in turns.up if not play[id].unseen] or turns.seen_up
    turns.up = []


def begin_turn(play: Play, turns: Turns, slot: Slot, in_order: bool = True) -> None:
    """One that is called out of order passes nobody over."""
    if in_order and turns.reached is not None:
        turns.reached = max(turns.reached, turn_order.place_of(slot))
        able = {each.id for each in turn_order.able(play)}
        turns.waiting = [id for id in turns.waiting if id in able or table_order(play[id]) > turns.reached]
        _trigger(play, _passed_over(play), turns.reached)
    turns.up = [each.id for each in slot]
    turns.delayed = [id for id in turns.delayed if id not in turns.up]
    _start(play, turns, slot)


def _start(play: Play, turns: Turns, slot: Slot) -> bool:
    """False if their turn had begun already."""
    fresh = [each for each in slot if each.id not in turns.started]
    turns.started += [each.id for each in fresh]
    tags.begin_turn(play, [each.id for each in fresh], in_view=not all(each.unseen for each in slot))
    _trigger(play, fresh)
    return bool(fresh)


def play_out(play: Play) -> bool:
    """Let the rest of the round's turns go by. False if one of them has made something owed."""
    turns = play.campaign.turns
    if turns is None:
        return True
    end_turn(play, turns)
    unable = _passed_over(play)
    for slot in turn_order.to_come(play, turns):
        _trigger(play, unable, turn_order.place_of(slot))
        _start(play, turns, slot)
        if play.campaign.owed:
            begin_turn(play, turns, slot)
            return False
        turns.acted += [each.id for each in slot]
        turns.delayed = [id for id in turns.delayed if id not in turns.acted]
        tags.end_turn(play, [each.id for each in slot])
    start_the_rest(play)
    return not play.campaign.owed


def forget_the_fight(play: Play) -> None:
    """Its rolls do not order the next one."""
    campaign = play.campaign
    for id in campaign.rolled_initiative:
        play[id].rolled_initiative = None
    campaign.turns, campaign.rolled_initiative, campaign.plays_turns = None, [], False


def announce(play: Play) -> None:
    if names := [each.name for each in turn_order.up(play)]:
        play.log(TURN_BEGAN, None, turn_order.announcement(names, []))
