"""Medical Care: restoring a Stabilized patient to 1 Health."""

from aftermath.engine.declare.arguments import WHO, Given, Offer, command
from aftermath.engine.procedures import skips
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.state.events import Happening
from aftermath.engine.state.owed import Owed, OwedCheck
from aftermath.rules.steel_age import trauma
from aftermath.rules.steel_age.medicine import healers, tending
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

CARE_FAILED = Happening("care-failed", "warn", chronicle=True)

_CONDITIONS = "8 safe shelter and supplies · 10 poor light or short supplies · 12 filth, cold or danger"


class CareCheck(OwedCheck):
    kind = "care"

    cm: int
    kit: str | None

    def lapsed(self, play: SteelPlay) -> str | None:
        patient = self.patient(play)
        return healers.unable(self.roller(play)) if patient.stabilized else f"{patient.name} is no longer Stabilized"

    def check(self, play: SteelPlay) -> Check:
        healer = self.roller(play)
        title = f"{healer.name} cares for {self.patient(play).name}"
        return healers.healing_check(title, healer, "care", self.cm, self.kit)

    def resolve(self, play: SteelPlay, result: Result) -> None:
        healer, patient = self.roller(play), self.patient(play)
        text = f"{healer.name} cares for {patient.name} with {healers.spell_kit(self.kit)}: {result.working}"
        if result.passed:
            patient.health = 1
            trauma.bring_back(play, patient, f"{text}. Health 0 → 1")
        else:
            patient.failed_care.append(play.clock.day)
            play.log(CARE_FAILED, patient, f"{text}. No change", entry=trauma.story(play, patient))


def suggested_cm(play: SteelPlay, patient: Fighter) -> int:
    """Only an offer: a typed line uses the CM that it gives."""
    return healers.USUAL_CM + healers.RETRY * patient.failed_care.count(play.clock.day)


def _offer_cm(play: SteelPlay, given: Given) -> Offer:
    cm = max(suggested_cm(play, patient) for patient in given["who"])
    retry = f" · +{cm - healers.USUAL_CM} for failing today" if cm > healers.USUAL_CM else ""
    return Offer(str(cm), hint=_CONDITIONS + retry)


def _require_stabilized(play: SteelPlay, patients: list[Fighter]) -> None:
    for patient in patients:
        if patient.bleeding:
            raise Refusal(f"{patient.name} is still bleeding out. Stabilize them first.")
        if not patient.stabilized:
            raise Refusal(f"Medical Care is for the Stabilized at 0 Health, and {patient.name} has {patient.health}.")
    skips.require_no_rounds(play, "give care")


@command(
    "care",
    "Two hours of Medical Care, then the Healing Check that restores 1 Health",
    WHO,
    *healers.options("care", _offer_cm),
    tending.DURING,
    topic="Medicine",
    key="c",
    label="care",
    guard=lambda play, given: _require_stabilized(play, given.get("who", [])),
)
def care(
    play: SteelPlay,
    who: list[Fighter],
    by: list[Fighter] | None = None,
    cm: int = healers.USUAL_CM,
    kit: str | None = None,
    during: bool = False,
) -> None:
    _require_stabilized(play, who)
    pairs = healers.pair(play, who, by, tending.busy(play, who, during))
    checks: list[Owed] = [
        CareCheck(who=healer.id, about=patient.id, cm=cm, kit=healers.kit_for(healer, "care", kit))
        for patient, healer in pairs
    ]
    for patient, healer in pairs:
        play.say(f"{healer.name} spends two hours caring for {patient.name}", patient)
    tending.spend_segment(play, checks, during, "give care")
