"""Time does not pass over someone who is bleeding, burning or drowning: they were rescued, or they are dead."""

from aftermath.engine.characters import aid
from aftermath.engine.rolls.owed import OwedChoice, Question
from aftermath.engine.text import listed
from aftermath.rules.praxis.hazards import breath, fire
from aftermath.rules.praxis.medicine import bleeding, sickness
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor


def _perils(victim: Survivor, away: bool = False) -> dict[str, str]:
    """Each as it is said of them, and as a cause of death. The worst is first."""
    perils = {}
    if victim.drowning or (victim.submerged and (victim.down or away)):
        perils["under water"] = "drowning"
    if flame := fire.flame_on(victim):
        perils["burning"] = flame.name
    if victim.bleeding:
        perils["Bleeding"] = "bleeding"
    if away and (poisons := sickness.by_the_round(victim)):
        perils["poisoned"] = poisons[0].name
    return perils


def _within_reach(play: PraxisPlay, victim: Survivor) -> str:
    """Where the party is split, who of it could be the rescuer."""
    if not play.cast.places:
        return ""
    able = [each.name for each in play.cast.at(victim.place) if not (each.npc or aid.unable(play, each))]
    return f"Within reach: {listed(able, most=3)}. " if able else "Nobody able of the party is within reach. "


class Rescue(OwedChoice):
    kind = "rescue"

    # The time has already passed, while they were out of play.
    away: bool = False

    def lapsed(self, play: PraxisPlay) -> str | None:
        victim = self.roller(play)
        if not _perils(victim, self.away):
            return f"{victim.name} is out of danger"
        skip = play.campaign.skip
        passing = skip is not None and skip.broken_at is None
        return None if self.away or passing else "time is no longer passing"

    def question(self, play: PraxisPlay) -> Question:
        victim = self.roller(play)
        state = "was left" if self.away else "is down and still"
        where = f" at {victim.place}" if victim.place else ""
        title = f"{victim.name} {state} {listed(_perils(victim, self.away))}{where}. Rescued, or dead?"
        note = "" if self.away else f"{_within_reach(play, victim)}To play it out instead, `stop`."
        return Question(title, deadly=True, note=note, choices=(("rescued", "it ends, with no check"), ("dead", "")))

    def resolve(self, play: PraxisPlay, word: str) -> None:
        victim = self.roller(play)
        if word == "dead":
            play.kill(victim, next(iter(_perils(victim, self.away).values())), victim.collapse)
            return
        if victim.submerged:
            breath.come_up(play, victim)
        fire.put_out(play, victim, f"{victim.name} is rescued")
        bleeding.stanch(play, victim)
        if self.away:
            sickness.cure_those_by_the_round(play, victim)


def before_time_moves(play: PraxisPlay, victim: Survivor) -> None:
    skip = play.campaign.skip
    moving = skip is not None and skip.running
    if moving and victim.down and not victim.npc and _perils(victim) and not play.owed(Rescue, victim):
        play.owe(Rescue(who=victim.id))


def after_absence(play: PraxisPlay, victim: Survivor, minutes: int) -> None:
    sickness.run_out_the_survivable(play, victim)
    out_of_breath = victim.submerged and minutes * 60 >= breath.seconds_left(play, victim)
    if _perils(victim) or out_of_breath or sickness.by_the_round(victim):
        play.owe(Rescue(who=victim.id, away=True))
