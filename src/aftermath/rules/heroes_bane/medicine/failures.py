"""What follows a medical check that fails badly: the complication roll, and amputation."""

from aftermath.engine.harm import marks
from aftermath.engine.rolls.checks import FAIL, PASS, Outcome, Result
from aftermath.engine.rolls.owed import OwedChoice, OwedRoll, Question, Roll
from aftermath.engine.state.events import Happening
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.medicine import complications, injuries, medical
from aftermath.rules.heroes_bane.medicine.injuries import AboutInjury
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury, LostLimb

BOTCHED = Happening(
    "botched",
    "warn",
    chronicle=True,
    public="{who} is no better for care by {by}",
    recap="{by} tended {who} in vain",
    beat="failed-rescue",
)
UNHELPED = Happening("care-failed", "warn", public=BOTCHED.public, recap=BOTCHED.recap, beat="failed-rescue")
AMPUTATED = Happening(
    "amputated",
    "danger",
    chronicle=True,
    public="{who} suffers an amputation: {part}",
    recap="{who} suffered an amputation ({part})",
)
# By 4 or more.
BAD_FAILURE = Outcome("bad failure", False)
OUTCOMES = (PASS, FAIL._replace(margin=-3), BAD_FAILURE)


class ComplicationRoll(AboutInjury, OwedRoll):
    kind = "complication"
    stakes = "It decides which complication sets in."

    cause: str

    def roll(self, play: BanePlay) -> Roll:
        hero, injury = self.injured(play)
        return Roll(f"Complication, {hero.name}, {injury.label}, {self.cause}", skills.D12, public="Complication")

    def resolve(self, play: BanePlay, natural: int) -> None:
        hero, injury = self.injured(play)
        name = list(complications.COMPLICATIONS)[natural - 1]
        complications.suffer(play, hero, injury, name, f"{self.cause}, complication {natural}")


class Amputation(AboutInjury, OwedChoice):
    kind = "amputation"

    def question(self, play: BanePlay) -> Question:
        hero, injury = self.injured(play)
        choices = (("keep", "it is saved"), ("amputate", "it is lost for good, and the frostbite with it"))
        return Question(f"Does {hero.name}'s frostbite ({injury.part}) need an amputation?", choices=choices)

    def resolve(self, play: BanePlay, word: str) -> None:
        hero, injury = self.injured(play)
        if word == "keep":
            play.say(f"{hero.name} is spared an amputation", hero, "good")
            return
        if all(each.part != injury.part for each in hero.marks_of(LostLimb)):
            what = f"Amputation: {injury.part}"
            marks.give(play, hero, LostLimb(what=what, public=what, entry=injury.entry, part=injury.part))
        text = f"{hero.name} suffers an amputation ({injury.part}), and the frostbite ends with it"
        play.log(AMPUTATED, hero, text, entry=injury.entry, part=injury.part)
        injuries.end(play, hero, injury)


def fail_care(play: BanePlay, hero: Hero, injury: Injury, result: Result, text: str, check: str, by: Hero) -> None:
    """Log a failed check that the GM ordered. One that brings a complication belongs to the injury's story."""
    if result.outcome == BAD_FAILURE:
        play.log(BOTCHED, hero, text, entry=injury.entry, by=by)
    else:
        play.log(UNHELPED, hero, text, by=by)
    follow_failure(play, hero, injury, result, check)


def follow_failure(play: BanePlay, hero: Hero, injury: Injury, result: Result, check: str) -> None:
    """A medical check or a Rest Check that fails by 4 or more."""
    if result.outcome == BAD_FAILURE:
        play.owe(ComplicationRoll(who=hero.id, injury=injury.entry, cause=f"{check} failed by {-result.margin}"))
        if injury.type == "cold" and injury.part in medical.LIMBS:
            play.owe(Amputation(who=hero.id, injury=injury.entry))
