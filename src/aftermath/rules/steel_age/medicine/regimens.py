"""Treatments that repeat, until the sickness ends or the healer can't go on."""

from collections.abc import Iterator
from typing import Self

from aftermath.engine.camp import nights
from aftermath.engine.characters import aid
from aftermath.engine.refusal import Refusal
from aftermath.engine.time import accounts
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.steel_age.medicine.treatment import TreatmentCheck
from aftermath.rules.steel_age.rest.segments import SEGMENT, LastSegment
from aftermath.rules.steel_age.sheet import Fighter, Regimen, Sickness, SteelPlay


class TreatmentDue(Recurring):
    """The end of two hours' work, which the healer fits into whatever else is going on."""

    kind = "treatment-due"
    # Before any waking, Rest Segment or Tick of the same minute.
    rank = 9

    poison: str

    @classmethod
    def wanted(cls, play: SteelPlay, owner: Fighter) -> Iterator[Self]:
        for sickness in owner.sicknesses:
            if sickness.regimen:
                yield cls.after(play, sickness.regimen.every, poison=sickness.profile.name)

    def fire(self, play: SteelPlay, owner: Fighter) -> None:
        sickness = owner.sickness(self.poison)
        if sickness is None or sickness.regimen is None:
            return
        regimen, worked = sickness.regimen, play.shared(LastSegment).worked
        healer = play[regimen.healer]
        if why := aid.unable(play, healer):
            end(play, owner, sickness, why)
        elif healer.id in worked and play.clock.now - worked[healer.id] < SEGMENT:
            owner.timers.append(self.model_copy(update={"due": worked[healer.id] + SEGMENT}))
        else:
            worked[healer.id] = play.clock.now
            nights.was_on_duty(play, healer, SEGMENT)
            play.owe(TreatmentCheck(who=healer.id, about=owner.id, poison=self.poison, cm=regimen.cm, kit=regimen.kit))

    def describe(self, play: SteelPlay, owner: Fighter) -> str | None:
        sickness = owner.sickness(self.poison)
        return f"treatment by {play[sickness.regimen.healer].name}" if sickness and sickness.regimen else None

    @property
    def sign(self) -> Sign:
        return Sign("+", "treatment", "accent")

    def times(self, until: int) -> range:
        return self.repeating(self.every, until)


def begin(play: SteelPlay, patient: Fighter, sickness: Sickness, regimen: Regimen, first: int) -> None:
    """`first` is the minutes until the first of its checks."""
    if regimen.every < SEGMENT:
        raise Refusal("A treatment takes two hours, so it can't repeat sooner.", "Type 2h or more.")
    name = sickness.profile.name
    sickness.regimen = regimen
    patient.drop_timers(TreatmentDue, poison=name)
    patient.timers.append(TreatmentDue(due=play.clock.now + first, every=regimen.every, poison=name))
    healer, every = play[regimen.healer], spell_length(regimen.every)
    play.say(f"{healer.name} will treat {patient.name}'s {sickness.profile.title} every {every}", patient)


def end(play: SteelPlay, patient: Fighter, sickness: Sickness, why: str = "") -> None:
    sickness.regimen = None
    reason = f", as {why}" if why else ""
    play.say(f"The treatment of {patient.name}'s {sickness.profile.title} no longer repeats{reason}", patient, "warn")
    if why:
        accounts.note(play, patient, f"treatment stopped on {play.clock.date(play.clock.day)} ({why})")


def _has_one(patient: Fighter) -> bool:
    return any(sickness.regimen for sickness in patient.sicknesses)


def end_the_abandoned(play: SteelPlay) -> None:
    """A healer who is only Helpless may be up again in time, so that is asked when the next treatment is due."""
    for patient in play.cast.those(_has_one):
        for sickness in patient.sicknesses:
            if sickness.regimen:
                healer = play[sickness.regimen.healer]
                if why := aid.apart(healer, patient) if healer.in_play else aid.unable(play, healer):
                    end(play, patient, sickness, why)
