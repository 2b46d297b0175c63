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


class Rescue(OwedChoice):
    """With no `who`, it is for all the NPCs who are down."""

    kind = "rescue"

    # The time has already passed, while they were out of play.
    away: bool = False

    def victims(self, play: PraxisPlay) -> list[Survivor]:
        asked = [self.roller(play)] if self.who else [each for each in play.cast.in_play if each.npc and each.down]
        return [each for each in asked if _perils(each, self.away)]

    def lapsed(self, play: PraxisPlay) -> str | None:
        if not self.victims(play):
            return "the danger is over"
        skip = play.campaign.skip
        return None if self.away or (skip and skip.broken_at is None) else "time is no longer passing"

    def question(self, play: PraxisPlay) -> Question:
        victims = self.victims(play)
        names = listed((f"{each.name} at {each.place}" if each.place else each.name for each in victims), most=4)
        perils = dict.fromkeys(peril for each in victims for peril in _perils(each, self.away))
        state = "was left" if self.away else f"{'is' if len(victims) == 1 else 'are'} down and still"
        places = {each.place for each in victims}
        friends = [each for each in play.cast.in_play if each.place in places and each.side in ("party", "ally")]
        near = [each.name for each in friends if not aid.unable(play, each)]
        by = listed(near, "or", most=3) if near else "a stranger, as nobody able is with them"
        return Question(
            f"{names} {state} {listed(perils)}. Rescued, or dead?",
            deadly=True,
            note="" if self.away else "To play it out instead, `stop`.",
            choices=(("rescued", "it ends, with no check" if self.away else f"by {by}"), ("dead", "")),
        )

    def resolve(self, play: PraxisPlay, word: str) -> None:
        for victim in self.victims(play):
            if word == "dead":
                play.kill(victim, next(iter(_perils(victim, self.away).values())), victim.collapse)
                continue
            if victim.submerged:
                breath.come_up(play, victim)
            fire.put_out(play, victim, f"{victim.name} is rescued")
            bleeding.stanch(play, victim)
            for poison in sickness.by_the_round(victim) if self.away else ():
                sickness.end(play, victim, poison)


def before_time_moves(play: PraxisPlay, victim: Survivor) -> None:
    skip = play.campaign.skip
    if victim.down and skip and skip.running and _perils(victim):
        who = None if victim.npc else victim.id
        if all(asked.who != who for asked in play.owed(Rescue)):
            play.owe(Rescue(who=who))


def after_absence(play: PraxisPlay, victim: Survivor, minutes: int) -> None:
    if not minutes:
        return
    sickness.run_out_the_survivable(play, victim)
    out_of_breath = victim.submerged and minutes * breath.MINUTE >= breath.seconds_left(play, victim)
    if _perils(victim) or out_of_breath or sickness.by_the_round(victim):
        play.owe(Rescue(who=victim.id, away=True))
