"""Treating frostbite: one Medical check for each extremity at risk."""

from aftermath.engine.declare.arguments import WHO, command
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.state.events import Happening
from aftermath.rules.praxis import health
from aftermath.rules.praxis.checks import TotalCheck
from aftermath.rules.praxis.medicine import medics
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import cold, frostbite
from aftermath.rules.praxis.weather.frostbite import TREATMENT

TREATED = Happening("frostbite-treated", "good", chronicle=True, public="{who} is treated for frostbite by {by}")


class Treatment(TotalCheck):
    kind = "treat"

    # Empty for frostbite that has killed no tissue yet.
    part: str = ""

    def lapsed(self, play: PraxisPlay) -> str | None:
        patient = self.patient(play)
        needed = any(each.part == self.part for each in patient.necroses) if self.part else patient.frostbite
        return medics.unable(self.roller(play)) if needed else f"{patient.name} no longer needs it"

    def check(self, play: PraxisPlay) -> Check:
        medic, patient = self.roller(play), self.patient(play)
        whose = "their own" if medic is patient else f"{patient.name}'s"
        title = f"{medic.name} treats {whose} {self.part or 'frostbite'}"
        return medics.medical_check(play, medic, TREATMENT, title, "A failure is gangrene." * bool(self.part))

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        medic, patient = self.roller(play), self.patient(play)
        text = f"{self.check(play).title}: {result.working}"
        if self.part and result.passed:
            entry = frostbite.settle(patient, self.part).entry
            play.log(TREATED, patient, f"{text}. Saved from gangrene", entry=entry, by=medic)
        elif self.part:
            frostbite.lose(play, patient, self.part, text)
        elif result.passed and patient.frostbite:
            play.log(TREATED, patient, f"{text}. The frostbite is gone", entry=patient.frostbite.entry, by=medic)
            patient.frostbite = None
            cold.follow(play, patient)
        elif patient.frostbite:
            play.log(health.SUFFERED, patient, f"{text}. Still frostbitten", entry=patient.frostbite.entry)


def _require_frostbite(play: PraxisPlay, patients: list[Survivor]) -> None:
    for patient in patients:
        if not (patient.frostbite or patient.necroses):
            raise Refusal(f"{patient.name} has no frostbite to treat. Use bandage for Bleeding, and cure for sickness.")
        if play.owed(Treatment, patient):
            raise Refusal(f"The check to treat {patient.name} is already owed. Answer it.")


@command(
    "treat",
    f"Treat frostbite with a Medical check at {TREATMENT}, before gangrene sets in",
    WHO,
    medics.option(TREATMENT),
    topic="Medicine",
    key="m",
    label="treat",
    guard=lambda play, given: _require_frostbite(play, given.get("who", [])),
)
def treat(play: PraxisPlay, who: list[Survivor], by: Survivor | None = None) -> None:
    _require_frostbite(play, who)
    for patient in who:
        medic = medics.choose(play, patient, by)
        odds = medics.describe(play, medic, TREATMENT)
        risk = ". A failure is gangrene" * bool(patient.necroses)
        play.say(f"{medic.name} tends {medics.whom(medic, patient)}: Medical {TREATMENT} ({odds}){risk}", patient)
        for part in [each.part for each in patient.necroses] or [""]:
            play.owe(Treatment(who=medic.id, about=patient.id, part=part))
