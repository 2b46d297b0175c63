"""How far back a fix can reach: only through steps that still play as they did."""

from copy import deepcopy
from random import Random

from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import shortened
from aftermath.mending.dice_pool import DicePool
from aftermath.mending.old_steps import OldStep, Traced, play_line
from aftermath.stepper import Progress, Stepper
from aftermath.store.campaign.database import Unplayable


def require(stepper: Stepper, ids: list[int], progress: Progress) -> dict[int, Traced]:
    """Play these steps unchanged, the last first, and refuse at one that gives another state.

    The stepper stands at the last of them, and is left standing before the first.
    """
    traced = {}
    for done, id in enumerate(reversed(ids)):
        old = OldStep(stepper, id)
        stepper.go_to(stepper.place._replace(head=old.step.parent))
        play = stepper.play(Random(0))
        if why := _why_not(stepper, play, old):
            number = old.step.number
            reach = f"fix and omit reach back to step {number + 1:,}" if done else "Use undo or set instead"
            raise Refusal(f"Step {number:,} ({shortened(old.text, 40)}) {why}, so nothing changed. {reach}.")
        if play.thrown or play.begun:
            traced[id] = Traced(play.thrown, play.begun)
        progress(done + 1, 2 * len(ids))
    return traced


def _why_not(stepper: Stepper, play: Play, old: OldStep) -> str:
    if old.line is None:
        return "was saved by an earlier Aftermath, without its line"
    pool = DicePool(old.traced.dice)
    play.old_dice = lambda who, kind, label, purpose: pool.take(who, kind, label)
    if (most := old.line.halted_after) is not None:
        play.leaves_owed = lambda item: len(play.thrown) >= most
    changed = "was saved by an earlier Aftermath, and no longer plays as it did"
    turn_starts = list((old.campaign or play.campaign).turn_starts)
    accounts = [deepcopy(skip.account) for skip in (old.campaign or play.campaign).skips]
    try:
        play_line(play, old.line, old.line.item(play.campaign.owed), lambda id: id)
        for id, arrival in old.arrivals.items():
            if id in play.cast.loaded:
                play[id].identity = arrival.identity
        old.keep_ids(play)
        play.campaign.turn_starts = turn_starts
        if old.campaign:
            play.campaign.last_owed = old.campaign.last_owed
        # An account only tells, and an earlier Aftermath kept less in it.
        for skip, account in zip(play.campaign.skips, accounts, strict=False):
            skip.account = account
        now = {id: after for id, (_, after) in stepper.records.changes().items()}
        then = {id: after for id, (_, after) in old.changes.items()}
        if now.keys() != then.keys():
            return changed
        # An import may have laid the same record out in another way.
        alike = (now[id] == then[id] or now[id] == stepper.records.read(id, then[id]).model_dump_json() for id in now)
        return "" if all(alike) else changed
    except Unplayable:
        raise
    except Refusal:
        return changed
    finally:
        stepper.records.discard()
