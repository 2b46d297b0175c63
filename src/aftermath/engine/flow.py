"""What follows every line: lapsed items leave, the tracker rolls its own dice, the mode changes and time runs on."""

from typing import Any

from aftermath.engine import limits
from aftermath.engine.camp import nights, watches
from aftermath.engine.characters import aid, seen_by_players
from aftermath.engine.conditions import tags, ticking
from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Word
from aftermath.engine.play import Play
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.cast import CastWatch, table_order
from aftermath.engine.state.events import DETAIL
from aftermath.engine.time import accounts, pauses, skips
from aftermath.engine.time.agenda import Agenda
from aftermath.engine.triggers import CHANGES, TABLE_CHANGES
from aftermath.engine.turns import passing

_WHO_ROLLS = Word({"auto": "the tracker rolls", "ask": "the GM types the dice"})
NPC_DICE = Setting("npc-dice", _WHO_ROLLS, "auto", "Who rolls for NPCs")
PARTY_DICE = Setting("party-dice", _WHO_ROLLS, "ask", "Who rolls for player characters")

# A long skip logs this many routine lines at its start, and as many at its end.
_ROUTINE_LINES = 40


def settle(play: Play) -> None:
    """Run on until an answer is needed or nothing is left to do."""
    with play.cast.watched():
        _run_on(play)
    nights.halt(play)
    seen_by_players.follow(play)
    campaign = play.campaign
    if campaign.skip and campaign.skip.paused and not (campaign.owed or campaign.round or play.is_forecast):
        play.replies.append(pauses.notice(play, campaign.skip))


def _run_on(play: Play) -> None:
    campaign = play.campaign
    agenda, untidy, maybe_holding = Agenda(play), CastWatch(play.cast), CastWatch(play.cast)
    fired = 0
    skip_log = None
    while True:
        _resolve_what_can_be(play, untidy)
        if _follow_mode(play, maybe_holding) or (campaign.round and passing.follow(play)):
            continue
        if campaign.owed or play.source is None:
            break
        play.owing_at = play.origin = 0
        if not fired and campaign.skip and campaign.skip.running:
            ticking.end_round_tags(play)
        logged = len(play.events)
        if count := skips.advance(play, agenda):
            skip_log = (skip_log[0] if skip_log else logged, len(play.events))
            fired += count
            _pause_if_asked(play, fired)
        elif campaign.skip and campaign.skip.due is None:
            skips.close(play)
        elif campaign.skip and skips.is_overtaken(play, campaign.skip):
            play.say("What was paused has run out meanwhile, so there is nothing to resume", tone="warn")
            skips.go_on(play, campaign.skip)
        else:
            break
    if skip_log and not play.is_forecast:
        _thin_log(play, *skip_log)


def _pause_if_asked(play: Play, fired: int) -> None:
    if not (play.campaign.skip and play.campaign.skip.running):
        return
    if fired > limits.TIMERS_AT_ONCE:
        play.pause("So much has happened that it is saved as one step.")
    elif play.wants_pause and play.wants_pause(play):
        play.paused_at = play.clock.now
        play.pause()


def _tidy(play: Play, untidy: CastWatch[Any]) -> None:
    """Bring whatever follows from the state in line with it, for those who may have changed."""
    TABLE_CHANGES.comes(play)
    for character in sorted(untidy.changed(), key=table_order):
        if character.in_play:
            if character.collapse and play.rules.pool.has_rallied(character) and not play.rules.is_doomed(character):
                character.collapse = None
            CHANGES.comes(play, character)
            watches.follow(play, character)
            for kind in play.game.recurring:
                kind.reconcile(play, character)
            if play.campaign.skip:
                accounts.watch_for_a_fall(play, character)
                pauses.watch_for_a_fall(play, play.campaign.skip, character)


def _resolve_what_can_be(play: Play, untidy: CastWatch[Any]) -> None:
    _tidy(play, untidy)
    owed = play.campaign.owed
    start = 0
    # Those for whom an earlier item is still waiting.
    waiting: set[int] = set()
    while start < len(owed):
        item = owed[start]
        deaths = play.deaths
        if reason := _lapsed(play, item):
            play.drop(item, f"{item.called(play).rstrip('?')}, as {reason}")
        elif waiting.isdisjoint(item.concerns) and _settles_itself(play, item, start):
            _tidy(play, untidy)
            if play.deaths > deaths or waiting:
                start, waiting = 0, set()
        else:
            waiting |= item.concerns
            start += 1


def _lapsed(play: Play, item: Owed) -> str | None:
    for id in sorted(item.concerns):
        if not play[id].in_play:
            return aid.unable(play, play[id])
    if not item.is_action:
        return item.lapsed(play)
    roller = item.roller(play)
    return aid.unable(play, roller) or aid.apart(roller, item.patient(play)) or item.lapsed(play)


def _settles_itself(play: Play, item: Owed, index: int) -> bool:
    if (answer := item.foregone(play)) is not None:
        play.take_up(item)
        play.owing_at = index
        item.answer(play, answer)
        return True
    if play.source is None or not _tracker_rolls(play, item, index) or (dice := item.dice(play)) is None:
        return False
    play.take_up(item)
    play.owing_at = index
    item.thrown(play, play.throw_for(item, dice))
    return True


def _tracker_rolls(play: Play, item: Owed, index: int) -> bool:
    if item.rolling:
        return True
    if item.who is not None and play.setting(NPC_DICE if item.roller(play).npc else PARTY_DICE) == "auto":
        return True
    if not play.keep_rolling or index or can_kill_a_player(play, item):
        return False
    if play.leaves_owed and play.leaves_owed(item):
        play.keep_rolling, play.halted_after = False, len(play.thrown)
    return play.keep_rolling


def can_kill_a_player(play: Play, item: Owed) -> bool:
    return item.whom is not None and not item.patient(play).npc and item.question(play).deadly


def _follow_mode(play: Play, watch: CastWatch[Any]) -> bool:
    """Begin or end rounds as the state demands. True if that changed anything."""
    campaign = play.campaign
    if campaign.round:
        # Outside rounds nobody holds the table, so there only those who have changed need asking.
        watch.look_at_everyone()
    characters = watch.changed()
    in_rounds = campaign.fight or play.mode_among(characters) != "free"
    if in_rounds:
        begins = not campaign.round
        if begins:
            skips.break_off(play)
            passing.begin_round(play, 1)
        return nights.wake_for_rounds(play) or begins
    for character in characters:
        if character.npc and character.status == "dead":
            character.on_table = False
    if not campaign.round:
        return False
    campaign.round = 0
    passing.forget_the_fight(play)
    tags.leave_rounds(play)
    play.say("Rounds are over", tone="dim")
    return True


def _thin_log(play: Play, start: int, end: int) -> None:
    """Of what a skip logged, keep the chronicle whole and only the two ends of the routine."""
    events = enumerate(play.events[start:end], start)
    routine = [at for at, event in events if event.entry is None and not play.game.happenings[event.kind].chronicle]
    dropped = routine[_ROUTINE_LINES:-_ROUTINE_LINES]
    if len(dropped) > 1:
        play.events[dropped[0]] = play.events[dropped[0]]._replace(
            kind=DETAIL.kind, text=f"({len(dropped):,} routine lines left out)", tone="dim", who=None, facts={}
        )
        gone = set(dropped[1:])
        play.events[:] = [event for index, event in enumerate(play.events) if index not in gone]
