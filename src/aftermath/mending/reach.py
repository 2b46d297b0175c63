"""How far back a fix can reach: only through steps that still play as they did."""

from random import Random

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import shortened
from aftermath.mending.dice_pool import DicePool
from aftermath.mending.old_steps import Gone, OldStep, Progress, play_line
from aftermath.stepper import Stepper
from aftermath.store.campaign.changes import CAMPAIGN
from aftermath.store.campaign.database import Unplayable


def require(stepper: Stepper, ids: list[int], progress: Progress) -> None:
    """Play these steps unchanged, the last first, and refuse at one that gives another state.

    The stepper stands at the last of them, and is left standing before the first.
    """
    for done, id in enumerate(reversed(ids)):
        old = OldStep(stepper, id)
        stepper.go_to(stepper.place._replace(head=old.step.parent))
        if why := _why_not(stepper, old):
            number = old.step.number
            reach = f"fix and omit reach back to step {number + 1:,}" if done else "Use undo or set instead"
            raise Refusal(f"Step {number:,} ({shortened(old.text, 40)}) {why}, so nothing changed. {reach}.")
        progress(done + 1, 2 * len(ids))


def _why_not(stepper: Stepper, old: OldStep) -> str:
    if old.line is None:
        return "was saved by an earlier Aftermath, without its line"
    play = stepper.play(Random(0))
    play.old_dice = DicePool(old.dice).take
    changed = "no longer plays as it did: a rule, a template or a poison has changed since"
    try:
        play_line(play, old.line, lambda id: id)
        old.keep_ids(play)
        if old.campaign:
            play.campaign.last_owed = old.campaign.last_owed
        now = {id: after for id, (_, after) in stepper.records.changes().items()}
        then = {id: after for id, (_, after) in old.changes.items()}
        if now == then:
            return ""
        # A later Aftermath may have added fields since.
        ids = now.keys() | then.keys() | {CAMPAIGN}
        alike = all(now.get(id, stepper.records.saved.get(id)) == _as_now(stepper, id, then) for id in ids)
        return "" if alike else changed
    except Unplayable:
        raise
    except (Refusal, Gone):
        return changed
    finally:
        stepper.records.discard()


def _as_now(stepper: Stepper, id: int, records: dict[int, str]) -> str | None:
    return stepper.records.read(id, records[id]).model_dump_json() if id in records else stepper.records.saved.get(id)
