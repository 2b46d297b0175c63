"""Who makes a medical check: one that the GM orders, and one that time brings."""

from typing import Any, Self

from aftermath.engine.declare.arguments import Offer
from aftermath.engine.procedures import aid
from aftermath.engine.rolls.checks import Check, Term
from aftermath.engine.state.owed import OwedCheck
from aftermath.engine.text import percent
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.medicine import tables
from aftermath.rules.heroes_bane.medicine.injuries import AboutInjury
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero


class MedicalCheck(AboutInjury, OwedCheck):
    def by(self, healer: Hero) -> Self:
        return self.model_copy(update={"who": healer.id, "about": self.subject})

    def healers(self, play: BanePlay) -> list[Hero]:
        """Those who could make it, with the best odds first. Only someone alone sees to themselves."""
        patient = self.patient(play)
        found = aid.candidates(play, lambda healer: self.by(healer).check(play), [patient], themselves=True)
        return sorted(found, key=lambda healer: healer is patient)

    def medical_check(self, play: BanePlay, name: str, skill: str, sdl: tuple[Term, ...], **more: Any) -> Check:
        (patient, injury), roller = self.injured(play), self.roller(play)
        by = "" if self.about is None else f", by {roller.name}"
        return skills.check(roller, f"{name}, {patient.name}, {injury.label}{by}", skill, sdl, public=name, **more)


class Care(MedicalCheck):
    """A check that the GM orders. Until it is given to a healer, `who` is the patient."""

    is_action = True

    def best(self, play: BanePlay) -> Self:
        return self.by(next(iter(self.healers(play)), self.patient(play)))

    def entrusted(self, play: BanePlay, named: Hero | None) -> Self:
        """Give it to the healer named, or else to the best. It is refused if they can't act."""
        return self.by(aid.choose(play, named, self.healers(play), self.patient(play)))

    def offer(self, play: BanePlay) -> Offer:
        return aid.offer(self.healers(play), lambda healer: percent(self.by(healer).check(play).chance or 0))

    def owe(self, play: BanePlay) -> None:
        """The owed item names the step and gives the odds, so this line gives only the working."""
        check, patient = self.check(play), self.patient(play)
        play.say(f"For {patient.name}: {check.working}, {tables.difficulty_name(check.target)}", patient)
        play.owe(self)


def carer(play: BanePlay, hero: Hero) -> Hero | None:
    """Whoever attends them, while they are able to."""
    if hero.carer is None or aid.unable(play, play[hero.carer]):
        return None
    return play[hero.carer]


class Nursed(MedicalCheck):
    """A check that time brings. The patient rolls it, unless it is medical and someone attends them."""

    @property
    def medical(self) -> bool:
        return True

    def assign(self, play: BanePlay) -> Self:
        patient = self.patient(play)
        roller = (self.medical and carer(play, patient)) or patient
        self.who, self.about = roller.id, None if roller is patient else patient.id
        return self
