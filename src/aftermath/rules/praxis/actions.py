"""Taking an action: a bandage, a treatment, an exertion, or an attempt to put out a fire."""

from aftermath.engine.camp import nights
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor


def take(play: PraxisPlay, actor: Survivor) -> None:
    """A sleeper wakes for it."""
    nights.wake(play, [actor])
    actor.acted = True


def follow(play: PraxisPlay, actor: Survivor) -> None:
    """Outside rounds, one action stands in the way of no other."""
    if not play.campaign.round:
        actor.acted = actor.dousing = False
