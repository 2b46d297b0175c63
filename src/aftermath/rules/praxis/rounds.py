"""The end of a round: Bleeding, fire, drowning and quick poisons, and which of them keep the table in rounds."""

from aftermath.engine.ruleset import Hold
from aftermath.engine.state.owed import OwedRoll, Roll
from aftermath.rules.praxis import health
from aftermath.rules.praxis.hazards import breath, fire
from aftermath.rules.praxis.medicine import bleeding, sickness
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor


class Drowning(OwedRoll):
    kind = "drowning"

    def lapsed(self, play: PraxisPlay) -> str | None:
        victim = self.roller(play)
        return None if victim.drowning else f"{victim.name} has air"

    def roll(self, play: PraxisPlay) -> Roll:
        return Roll(f"{self.roller(play).name}, drowning damage", breath.DROWNING, public="Drowning damage")

    def resolve(self, play: PraxisPlay, natural: int) -> None:
        victim = self.roller(play)
        health.wear(play, victim, natural, f"{victim.name} takes {natural} from drowning", "drowning")


def end_round(play: PraxisPlay, victim: Survivor) -> None:
    if victim.bleeding and not victim.down:
        health.wear(play, victim, bleeding.DAMAGE, f"{victim.name} bleeds for {bleeding.DAMAGE}", "bleeding")
    if victim.fire:
        flame = fire.FLAMES[victim.fire.kind]
        victim.fire.rounds += 1
        health.wear(
            play, victim, flame.critical, f"{victim.name} burns for {flame.critical}", flame.name, critical=True
        )
        play.owe(fire.FireStress(who=victim.id))
    sickness.end_round(play, victim)
    if victim.drowning and not victim.down:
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


def rounds_left(victim: Survivor) -> int | None:
    """How many rounds of Bleeding and fire it takes to put them down. Poison and drowning can only make it fewer."""
    flame = fire.flame_on(victim)
    each = bleeding.DAMAGE * victim.bleeding + (flame.critical if flame else 0)
    return -(-victim.health // each) if each and victim.health else None
