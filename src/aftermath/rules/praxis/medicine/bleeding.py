"""Bleeding: 1 unsoakable damage a round until a Medical check stops it, and wounds that reopen."""

from dataclasses import replace

from aftermath.engine.declare.arguments import EACH, Given, Offer, command
from aftermath.engine.harm.damage import CAUSE
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.rolls.owed import OwedChoice, Question
from aftermath.engine.state.events import chronicled
from aftermath.rules.praxis.checks import MEDICAL, TotalCheck, only_for
from aftermath.rules.praxis.medicine import medics
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor, Wound

BLED = chronicled("bled", "danger", "{who} is bleeding", "{who} began to bleed")
BANDAGED = chronicled("bandaged", "good", "{who} is bandaged by {by}", "{who} was bandaged by {by}", beat="rescue")
NOT_BANDAGED = chronicled(
    "not-bandaged", "warn", "{who} is not bandaged: {by} fails", "{by} failed to bandage {who}", beat="failed-rescue"
)
STANCHED = chronicled("stanched", "good", "{who} stops bleeding", "{who} stopped bleeding")

DAMAGE = 1
DIFFICULTY = 17


class Bandage(TotalCheck):
    kind = "bandage"
    is_action = True
    stakes = "A pass stops the bleeding."

    def lapsed(self, play: PraxisPlay) -> str | None:
        patient = self.patient(play)
        return None if patient.bleeding else f"{patient.name} has stopped bleeding"

    def check(self, play: PraxisPlay) -> Check:
        medic = self.roller(play)
        title = f"{medic.name} bandages {medics.whom(medic, self.patient(play))}"
        return MEDICAL.check(play, medic, title, DIFFICULTY)

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        medic, patient = self.roller(play), self.patient(play)
        effort = f"{medics.whom(medic, patient)}: {result.working}"
        assert patient.wound
        if result.passed:
            patient.wound.open = False
            text = f"{medic.name} bandages {effort}. The Bleeding stops"
            play.log(BANDAGED, patient, text, entry=patient.wound.entry, by=medic)
        else:
            text = f"{medic.name} fails to bandage {effort}. Still Bleeding"
            play.log(NOT_BANDAGED, patient, text, entry=patient.wound.entry, by=medic)


class Reopen(OwedChoice):
    kind = "reopen"
    stakes = "The GM decides. If it does, you are Bleeding again."

    def lapsed(self, play: PraxisPlay) -> str | None:
        victim = self.roller(play)
        if victim.bleeding:
            return f"{victim.name} is already Bleeding"
        return None if victim.below_half else f"{victim.name} is no longer below half Health"

    def question(self, play: PraxisPlay) -> Question:
        title = f"{self.roller(play).name} is below half Health. Does the treated wound reopen?"
        choices = (("yes", "Bleeding again"), ("no", "it holds"))
        return Question(title, choices=choices, public="Does the wound reopen?", is_ruling=True)

    def resolve(self, play: PraxisPlay, word: str) -> None:
        victim = self.roller(play)
        if word == "yes":
            open_wound(play, victim)
        else:
            play.say(f"{victim.name}'s bandage holds", victim, "good")


def open_wound(play: PraxisPlay, victim: Survivor, cause: str = "") -> None:
    what = f"{victim.name}'s wound reopens" if victim.wound else f"{victim.name} is Bleeding"
    victim.wound = Wound(entry=victim.wound.entry if victim.wound else play.new_entry())
    text = f"{what}: {DAMAGE} damage a round until bandaged"
    play.log(BLED, victim, text, entry=victim.wound.entry, cause=cause)


def stanch(play: PraxisPlay, patient: Survivor) -> None:
    """The Bleeding stops with no check."""
    if patient.wound and patient.wound.open:
        patient.wound.open = False
        play.log(STANCHED, patient, f"{patient.name} stops Bleeding", entry=patient.wound.entry)


def _offer_cause(play: PraxisPlay, given: Given) -> Offer | None:
    return None if all(victim.bleeding for victim in given["who"]) else Offer()


@command(
    "bleed",
    "Start Bleeding, or reopen a treated wound on a critical failure",
    EACH,
    replace(CAUSE, asked=True, offer=_offer_cause),
    topic="Fight",
    key="f b",
)
def bleed(play: PraxisPlay, victim: Survivor, cause: str = "") -> None:
    if victim.bleeding:
        play.say(f"{victim.name} is already Bleeding, and it does not stack", victim, "dim")
    else:
        open_wound(play, victim, cause)


@command(
    "bandage",
    f"Stop Bleeding with a Medical check at {DIFFICULTY}",
    EACH,
    medics.option(DIFFICULTY),
    topic="Medicine",
    key="m b",
    label="bandage",
    requires=only_for(lambda patient: patient.bleeding, "is not Bleeding, so there is nothing to bandage", Bandage),
)
def bandage(play: PraxisPlay, patient: Survivor, by: Survivor | None = None) -> None:
    medic = medics.assign(play, patient, by, DIFFICULTY)
    play.owe(Bandage(who=medic.id, about=patient.id))
