"""The end of a round: what Bleeding, fire, drowning and quick poisons take, and how many rounds someone can stand."""

from typing import NamedTuple

from aftermath.engine.conditions import damage_to_come
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.rules.praxis import health
from aftermath.rules.praxis.hazards import breath, fire
from aftermath.rules.praxis.medicine import bleeding, sickness
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

_MOST_ROUNDS = 999


class Loss(NamedTuple):
    verb: str
    damage: int
    cause: str
    critical: bool = False


def _steady_losses(victim: Survivor) -> list[Loss]:
    """Those of Bleeding and fire, which come every round."""
    found = []
    if victim.bleeding and not victim.down:
        found.append(Loss("bleeds", bleeding.DAMAGE, "bleeding"))
    if flame := fire.flame_on(victim):
        found.append(Loss("burns", flame.critical, flame.name, critical=True))
    return found


def losses(victim: Survivor) -> list[Loss]:
    """With the poisons that strike in this round."""
    due = [each for each in victim.sicknesses if each.rounds_left == 1 and not victim.down]
    return _steady_losses(victim) + [Loss(each.name, victim.damage_from(each.value), each.name) for each in due]


def rounds_left(play: PraxisPlay, victim: Survivor, public: bool = False) -> int | None:
    """How many rounds of Bleeding, fire and the GM's own conditions it takes to put them down.

    Poison, drowning and dice can only make it fewer. With `public`, what is kept from the players is left out.
    """
    steady, level = sum(loss.damage for loss in _steady_losses(victim)), victim.health
    running = damage_to_come.by_the_round(play, victim, public)
    for count in range(1, _MOST_ROUNDS + 1) if level else ():
        running = [each for each in running if count <= (each.ticks or count)]
        healed = min(victim.max_health, level - steady + sum(each.heals[1] for each in running))
        after = healed - sum(each.least for each in running if not each.relief)
        if level <= steady or after <= 0:
            return count
        if after == level and not any(each.ticks for each in running):
            break
        level = after
    return None


class Drowning(OwedRoll):
    kind = "drowning"
    stakes = "You take that much damage."

    def lapsed(self, play: PraxisPlay) -> str | None:
        victim = self.roller(play)
        return None if victim.drowning else f"{victim.name} has air"

    def roll(self, play: PraxisPlay) -> Roll:
        return Roll(f"{self.roller(play).name}, drowning damage", breath.DROWNING, public="Drowning damage")

    def resolve(self, play: PraxisPlay, natural: int) -> None:
        health.lose(play, self.roller(play), health.by_rule(natural, "drowning"))


def end_round(play: PraxisPlay) -> None:
    for victim in play.cast.in_play:
        victim.acted = victim.dousing = False
        for verb, damage, cause, critical in _steady_losses(victim):
            health.lose(play, victim, health.by_rule(damage, cause), f"{victim.name} {verb} for {damage}", critical)
        if victim.fire:
            victim.fire.rounds += 1
            play.owe(fire.FireStress(who=victim.id))
        sickness.end_round(play, victim)
        if victim.drowning and not victim.down:
            play.owe(Drowning(who=victim.id))
    breath.end_round(play)


def end_with_death(play: PraxisPlay, victim: Survivor) -> None:
    victim.wound = victim.fire = victim.drowning_entry = victim.exposure = None
    victim.submerged = victim.acted = victim.dousing = False
