"""Who makes a medical check: one that the GM orders, and one that time brings."""

from typing import Any, Self

from aftermath.engine.characters import aid
from aftermath.engine.rolls.checks import FAIL, PASS, Check, Result, Term
from aftermath.engine.state.events import Happening, chronicled
from aftermath.rules.heroes_bane import skills, sure
from aftermath.rules.heroes_bane.medicine import complications, injuries, medical
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero

BOTCHED = chronicled(
    "botched",
    "warn",
    public="{who} is no better for care by {by}",
    recap="{by} tended {who} in vain",
    beat="failed-rescue",
)
UNHELPED = Happening("care-failed", "warn", public=BOTCHED.public, recap=BOTCHED.recap, beat="failed-rescue")


class MedicalCheck(injuries.AboutInjury, sure.MaybeSure):
    @property
    def medical(self) -> bool:
        """It takes a healer's skill, and a bad failure brings a complication."""
        return True

    def by(self, healer: Hero) -> Self:
        return self.model_copy(update={"who": healer.id, "about": self.whom})

    def healers(self, play: BanePlay) -> list[Hero]:
        """Those who could make it, with the best odds first: the party, the patient, and an NPC who attends them."""
        patient = self.patient(play)
        found = aid.candidates(play, lambda healer: self.by(healer).check(play), [patient], themselves=True)
        attendant = carer(play, patient)
        if attendant and attendant.npc and attendant is not patient:
            return self._ranked(play, [attendant, *found])
        return found

    def _ranked(self, play: BanePlay, rollers: list[Hero]) -> list[Hero]:
        return sorted(rollers, key=lambda roller: aid.odds(self.by(roller).check(play)), reverse=True)

    def medical_check(self, play: BanePlay, name: str, skill: str, sdl: tuple[Term, ...], **more: Any) -> Check:
        (patient, injury), roller = self.injured(play), self.roller(play)
        by = "" if self.about is None else f", by {roller.name}"
        title = f"{name}, {patient.name}, {injury.label}{by}"
        outcomes = complications.OUTCOMES if self.medical else (PASS, FAIL)
        return skills.check(roller, title, skill, sdl, public=name, outcomes=outcomes, **more)

    def follow_failure(self, play: BanePlay, result: Result, name: str) -> None:
        hero, injury = self.injured(play)
        if result.outcome == complications.BAD_FAILURE:
            complications.owe(play, hero, injury, f"{name} failed by {-result.margin}")
            if injury.type == "cold" and injury.part in medical.LIMBS:
                play.owe(complications.Amputation(who=hero.id, injury=self.injury))


class Care(MedicalCheck):
    """A check that the GM orders. Until it is given to a healer, `who` is the patient."""

    is_action = True

    def best(self, play: BanePlay) -> Self:
        return self.by(next(iter(self.healers(play)), self.patient(play)))

    def entrusted(self, play: BanePlay, named: Hero | None) -> Self:
        """Give it to the healer named, or else to the best. It is refused if they can't act."""
        return self.by(aid.choose(play, named, self.healers(play), self.patient(play)))

    def fail(self, play: BanePlay, result: Result, text: str, name: str) -> None:
        """A failure that brings a complication belongs to the injury's story."""
        happening, entry = (BOTCHED, self.injury) if result.outcome == complications.BAD_FAILURE else (UNHELPED, None)
        play.log(happening, self.patient(play), text, entry=entry, by=self.roller(play))
        self.follow_failure(play, result, name)

    def owe(self, play: BanePlay) -> None:
        """The owed item names the step and gives the odds, so this line gives only the working."""
        check, patient = self.check(play), self.patient(play)
        play.say(f"For {patient.name}: {check.working}, {medical.difficulty_name(check.target)}", patient)
        play.owe(self)


def carer(play: BanePlay, hero: Hero) -> Hero | None:
    """Whoever attends them, while they are able to."""
    if hero.carer is None or aid.unable(play, play[hero.carer]):
        return None
    return play[hero.carer]


def _is_attended(hero: Hero) -> bool:
    return hero.carer is not None


def follow_attention(play: BanePlay) -> None:
    """It ends when the two are parted. Each check that time has brought goes to whoever should now roll it."""
    for hero in play.cast.those(_is_attended):
        attendant = play[hero.carer or hero.id]
        if attendant.in_play and (why := aid.apart(attendant, hero)):
            hero.carer = hero.attention = None
            play.say(f"{hero.name} is no longer attended: {why}", hero, "warn")
    for item in play.owed(Nursed):
        item.assign(play)


class Nursed(MedicalCheck):
    """A check that time brings. The patient rolls it, unless it is medical and whoever attends them does as well."""

    def assign(self, play: BanePlay) -> Self:
        roller = patient = self.patient(play)
        attendant = carer(play, patient)
        if attendant and self.medical and patient.injury(self.injury):
            roller = self._ranked(play, [attendant, patient])[0]
        self.who, self.about = roller.id, None if roller is patient else patient.id
        return self
