"""What Bleeding, fire and quick poisons take as a round ends, and how many rounds someone can stand."""

from bisect import bisect_left
from typing import NamedTuple

from aftermath.engine.conditions import damage_to_come
from aftermath.rules.praxis.hazards import fire
from aftermath.rules.praxis.medicine import bleeding
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor


class Loss(NamedTuple):
    verb: str
    damage: int
    cause: str
    critical: bool = False


def steady(victim: Survivor) -> list[Loss]:
    """Those of Bleeding and fire, which come every round."""
    found = []
    if victim.bleeding and not victim.down:
        found.append(Loss("bleeds", bleeding.DAMAGE, "bleeding"))
    if flame := fire.flame_on(victim):
        found.append(Loss("burns", flame.critical, flame.name, critical=True))
    return found


def all_of(victim: Survivor) -> list[Loss]:
    """With the poisons that strike in this round."""
    due = [each for each in victim.sicknesses if each.rounds_left == 1 and not victim.down]
    return steady(victim) + [Loss(each.name, victim.damage_from(each.value), each.name) for each in due]


def rounds_left(play: PraxisPlay, victim: Survivor, public: bool = False) -> int | None:
    """How many rounds of Bleeding, fire and the GM's own conditions it takes to put them down.

    Poison, drowning and dice can only make it fewer. With `public`, what is kept from the players is left out.
    """
    each = sum(loss.damage for loss in steady(victim))
    sure = [
        tick for tick in damage_to_come.by_the_round(play, victim) if not tick.relief and (tick.public or not public)
    ]
    if not victim.health or not (each or sure):
        return None

    def lost_in(count: int) -> int:
        return each * count + sum(tick.least * min(count, tick.ticks or count) for tick in sure)

    # Each round takes 1 at the least, or else nothing more is taken.
    count = bisect_left(range(victim.health + 1), victim.health, key=lost_in)
    return count if count <= victim.health else None
