"""Keeping each character's recurring timers in line with their state."""

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.time.timers import Recurring


def reconcile(play: Play, owner: Character) -> None:
    for kind in play.game.recurring:
        wanted = {timer.effect: timer for timer in kind.wanted(play, owner)}
        for running in owner.timers_of(kind) if owner.timers else ():
            if running.effect in wanted:
                _keep_pace(play, running, wanted.pop(running.effect))
            else:
                owner.timers = [timer for timer in owner.timers if timer is not running]
        owner.timers.extend(wanted.values())


def _keep_pace(play: Play, running: Recurring, wanted: Recurring) -> None:
    if running.every and wanted.every != running.every:
        running.due = max(play.clock.now, running.due + wanted.every - running.every)
    running.every = wanted.every
