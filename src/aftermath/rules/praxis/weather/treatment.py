"""Treating frostbite: one Medical check for each extremity at risk."""

from aftermath.engine.declare.arguments import WHO, command
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.state.events import Happening
from aftermath.engine.time import accounts
from aftermath.rules.praxis import health
from aftermath.rules.praxis.checks import MEDICAL, TotalCheck, only_for
from aftermath.rules.praxis.medicine import medics
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import frostbite
from aftermath.rules.praxis.weather.frostbite import TREATMENT

TREATED = Happening(
    "frostbite-treated",
    "good",
    chronicle=True,
    public="{who} is treated for frostbite by {by}",
    recap="{who} was treated for frostbite by {by}",
    beat="rescue",
)
_NO_FROSTBITE = "has no frostbite to treat. Use `bandage` for Bleeding, and `cure` for sickness"


class Treatment(TotalCheck):
    kind = "treat"
    is_action = True
    stakes = "A pass ends the frostbite, or saves the part. A dying part is lost on a failure."

    # Empty for frostbite that has killed no tissue yet.
    part: str = ""

    @property
    def subject(self) -> str:
        return self.part

    def lapsed(self, play: PraxisPlay) -> str | None:
        patient = self.patient(play)
        needed = any(each.part == self.part for each in patient.necroses) if self.part else patient.frostbite
        return None if needed else f"{patient.name} no longer needs it"

    def check(self, play: PraxisPlay) -> Check:
        medic, patient = self.roller(play), self.patient(play)
        whose = "their own" if medic is patient else f"{patient.name}'s"
        title = f"{medic.name} treats {whose} {self.part or 'frostbite'}"
        return MEDICAL.check(play, medic, title, TREATMENT, note="A failure is gangrene." if self.part else "")

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        medic, patient = self.roller(play), self.patient(play)
        text = f"{self.check(play).title}: {result.working}"
        if self.part and result.passed:
            entry = frostbite.settle(patient, self.part).entry
            patient.frostbite = None
            play.log(TREATED, patient, f"{text}. Saved from gangrene", entry=entry, by=medic)
            accounts.note(play, patient, f"{self.part} saved")
        elif self.part:
            frostbite.lose(play, patient, self.part, text)
        elif result.passed and patient.frostbite:
            play.log(TREATED, patient, f"{text}. The frostbite is gone", entry=patient.frostbite.entry, by=medic)
            patient.frostbite = None
        elif patient.frostbite:
            play.log(health.SUFFERED, patient, f"{text}. Still frostbitten", entry=patient.frostbite.entry)


@command(
    "treat",
    f"Treat frostbite with a Medical check at {TREATMENT}, before gangrene sets in",
    WHO,
    medics.option(TREATMENT),
    topic="Medicine",
    key="m",
    label="treat",
    guard=only_for(lambda patient: patient.frostbite or patient.necroses, _NO_FROSTBITE, Treatment),
)
def treat(play: PraxisPlay, who: list[Survivor], by: Survivor | None = None) -> None:
    for patient in who:
        medic = medics.assign(play, patient, by, TREATMENT, ". A failure is gangrene" if patient.necroses else "")
        for part in [each.part for each in patient.necroses] or [""]:
            play.owe(Treatment(who=medic.id, about=patient.id, part=part))
