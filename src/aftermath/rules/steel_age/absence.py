"""Recalling someone who was left dying. Rounds are moments, so theirs ran out as soon as the clock moved."""

from aftermath.engine.rolls.owed import OwedChoice, Question
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import percent
from aftermath.engine.time.clock import spell_length
from aftermath.rules.steel_age import trauma
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.sheet import Fighter, Sickness, SteelPlay

RESCUED = chronicled("rescued", "good", "{who} was stabilized in time", "{who} was stabilized in time", beat="rescue")


class LeftDying(OwedChoice):
    kind = "left-dying"

    # The clock's `now` when they were left.
    since: int

    def lapsed(self, play: SteelPlay) -> str | None:
        victim = self.roller(play)
        return None if _dying(play, victim) else f"{victim.name} is no longer dying"

    def question(self, play: SteelPlay) -> Question:
        victim = self.roller(play)
        if victim.bleeding:
            plight = "bleeding out"
            choices = [("dead", "nobody came"), ("stabilized", "someone did")]
        else:
            venom = _worst_venom(play, victim)
            plight = f"with {venom.profile.title} running"
            choices = [("dead", f"{percent(sicknesses.risk(play, victim, venom))} likely"), ("recovered", "")]
        ago = spell_length(play.clock.now - self.since)
        return Question(f"{victim.name} was left {plight}, {ago} ago. What came of it?", choices=choices, deadly=True)

    def resolve(self, play: SteelPlay, word: str) -> None:
        victim = self.roller(play)
        if word == "dead":
            if victim.bleeding:
                play.kill(victim, "bled out", victim.collapse)
            else:
                sicknesses.succumb(play, victim, _worst_venom(play, victim))
            assert victim.death
            victim.death.day = play.clock.day_at(self.since)
            return
        if victim.bleeding:
            victim.stabilized = True
            play.log(RESCUED, victim, f"{victim.name} was stabilized in time", entry=trauma.HEALTH.story(play, victim))
        for check in play.owed(trauma.TraumaCheck, victim):
            play.withdraw(check)
        _outlast_venoms(play, victim)


def catch_up(play: SteelPlay, fighter: Fighter, minutes: int) -> None:
    fighter.attempt = None
    if not minutes:
        return
    if _dying(play, fighter):
        play.owe(LeftDying(who=fighter.id, since=play.clock.now - minutes))
    else:
        _outlast_venoms(play, fighter)


def _dying(play: SteelPlay, fighter: Fighter) -> bool:
    venoms = sicknesses.venoms(fighter)
    return fighter.bleeding or any(sicknesses.risk(play, fighter, venom) for venom in venoms)


def _worst_venom(play: SteelPlay, victim: Fighter) -> Sickness:
    return max(sicknesses.venoms(victim), key=lambda venom: sicknesses.risk(play, victim, venom))


def _outlast_venoms(play: SteelPlay, fighter: Fighter) -> None:
    for venom in sicknesses.venoms(fighter):
        sicknesses.recover(play, fighter, venom, f"{fighter.name} has outlasted {venom.profile.title}")
