"""The end of a round: Bleeding, fire, drowning and quick poisons, and which of them keep the table in rounds."""

from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.ruleset import Hold
from aftermath.rules.praxis import health, round_losses
from aftermath.rules.praxis.hazards import breath, fire
from aftermath.rules.praxis.medicine import sickness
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
        health.lose(play, self.roller(play), natural, "drowning")


def end_round(play: PraxisPlay) -> None:
    for victim in play.cast.in_play:
        victim.acted = victim.dousing = False
        for verb, damage, cause, critical in round_losses.steady(victim):
            health.lose(play, victim, damage, cause, f"{victim.name} {verb} for {damage}", critical)
        if victim.fire:
            victim.fire.rounds += 1
            play.owe(fire.FireStress(who=victim.id))
        sickness.end_round(play, victim)
        if victim.drowning and not victim.down:
            play.owe(Drowning(who=victim.id))
    breath.end_round(play)


def end_with_death(play: PraxisPlay, victim: Survivor) -> None:
    victim.wound = victim.fire = victim.drowning_entry = None
    victim.submerged = victim.acted = victim.dousing = False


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
        if quick.doses_left or victim.damage_from(quick.value):
            return Hold("hazard", f"has {quick.name} running", "Cure it")
    return None
