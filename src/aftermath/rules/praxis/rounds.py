"""The end of a round: Bleeding, fire, drowning and quick poisons, and which of them keep the table in rounds."""

from bisect import bisect_left
from typing import NamedTuple

from aftermath.engine.conditions import damage_to_come
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.ruleset import Hold
from aftermath.rules.praxis import health
from aftermath.rules.praxis.hazards import breath, fire
from aftermath.rules.praxis.medicine import bleeding, sickness
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor


class Drowning(OwedRoll):
    kind = "drowning"
    stakes = "You take that much damage."

    def lapsed(self, play: PraxisPlay) -> str | None:
        victim = self.roller(play)
        return None if victim.drowning else f"{victim.name} has air"

    def roll(self, play: PraxisPlay) -> Roll:
        return Roll(f"{self.roller(play).name}, drowning damage", breath.DROWNING, public="Drowning damage")

    def resolve(self, play: PraxisPlay, natural: int) -> None:
        victim = self.roller(play)
        health.lose(play, victim, natural, f"{victim.name} takes {natural} from drowning", "drowning")


class Loss(NamedTuple):
    verb: str
    damage: int
    cause: str
    critical: bool = False


def losses(victim: Survivor) -> list[Loss]:
    """What Bleeding and fire take as each round ends."""
    found = []
    if victim.bleeding and not victim.down:
        found.append(Loss("bleeds", bleeding.DAMAGE, "bleeding"))
    if flame := fire.flame_on(victim):
        found.append(Loss("burns", flame.critical, flame.name, critical=True))
    return found


def doses(victim: Survivor) -> list[Loss]:
    """What quick poisons will take as this round ends."""
    due = [] if victim.down else sickness.due_this_round(victim)
    return [Loss(each.name, sickness.damage(victim, each.value), each.name) for each in due]


def drowns(victim: Survivor) -> bool:
    return victim.drowning and not victim.down


def end_round(play: PraxisPlay, victim: Survivor) -> None:
    victim.dousing = False
    for verb, damage, cause, critical in losses(victim):
        health.lose(play, victim, damage, f"{victim.name} {verb} for {damage}", cause, critical)
    if victim.fire:
        victim.fire.rounds += 1
        play.owe(fire.FireStress(who=victim.id))
    sickness.end_round(play, victim)
    if drowns(victim):
        play.owe(Drowning(who=victim.id))


def holds(victim: Survivor) -> Hold | None:
    if victim.down:
        return None
    if victim.bleeding:
        return Hold("medical", "is Bleeding", "Bandage them")
    if victim.fire:
        return Hold("hazard", "is burning", "Douse them")
    if victim.drowning:
        return Hold("hazard", "is drowning", "Let them surface")
    for quick in sickness.by_the_round(victim):
        if quick.doses_left or sickness.damage(victim, quick.value):
            return Hold("hazard", f"has {quick.name} running", "Cure it")
    return None


def rounds_left(play: PraxisPlay, victim: Survivor, public: bool = False) -> int | None:
    """How many rounds of Bleeding, fire and the GM's own conditions it takes to put them down.

    Poison, drowning and dice can only make it fewer. With `public`, what is kept from the players is left out.
    """
    each = sum(loss.damage for loss in losses(victim))
    sure = [
        toll for toll in damage_to_come.by_the_round(play, victim) if not toll.relief and (toll.public or not public)
    ]
    if not victim.health or not (each or sure):
        return None

    def lost_in(count: int) -> int:
        return each * count + sum(toll.least * min(count, toll.ticks or count) for toll in sure)

    # Each round takes 1 at the least, or else nothing more is taken.
    count = bisect_left(range(victim.health + 1), victim.health, key=lost_in)
    return count if count <= victim.health else None
