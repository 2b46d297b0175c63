"""Medical Care: restoring a Stabilized patient to 1 Health."""

from collections.abc import Sequence

from aftermath.engine.declare.arguments import WHO, Given, Offer, command
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Result
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.events import chronicled
from aftermath.engine.time import skips
from aftermath.rules.steel_age import trauma
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

CARE_FAILED = chronicled(
    "care-failed", "warn", "{who} is no better for care by {by}", "{by} cared for {who} in vain", beat="failed-rescue"
)

_CONDITIONS = "8 safe shelter and supplies · 10 poor light or short supplies · 12 filth, cold or danger"


class CareCheck(healers.HealingCheck):
    kind = "care"
    stakes = "A pass brings them back to 1 Health. A failure changes nothing."

    def lapsed(self, play: SteelPlay) -> str | None:
        return None if self.patient(play).stabilized else f"{self.patient(play).name} is no longer Stabilized"

    def deed(self, play: SteelPlay) -> str:
        return f"cares for {self.patient(play).name}"

    def resolve(self, play: SteelPlay, result: Result) -> None:
        patient, text = self.patient(play), self.account(play, result)
        if result.passed:
            patient.health = 1
            trauma.bring_back(play, patient, f"{text}. Health 0 → 1", by=self.roller(play))
        else:
            patient.failed_care = play.clock.day, self.cm
            entry = trauma.HEALTH.story(play, patient)
            play.log(CARE_FAILED, patient, f"{text}. No change", entry=entry, by=self.roller(play))


def retry_cm(play: SteelPlay, patient: Fighter) -> int:
    """0 unless care has failed today. It is only an offer: a typed line uses the CM that it gives."""
    day, cm = patient.failed_care or (None, 0)
    return cm + healers.RETRY if day == play.clock.day else 0


def _offer_cm(play: SteelPlay, given: Given) -> Offer:
    cm = max(retry_cm(play, patient) for patient in given["who"])
    return Offer(str(cm or healers.USUAL_CM), hint=_CONDITIONS + (" · +2 for failing today" if cm else ""))


def _require_stabilized(play: SteelPlay, given: Given) -> None:
    for patient in given["who"]:
        if patient.bleeding:
            raise Refusal(f"{patient.name} is still bleeding out.", "Stabilize them first.")
        if not patient.stabilized:
            raise Refusal(f"Medical Care is for the Stabilized at 0 Health, and {patient.name} has {patient.health}.")
    skips.require_no_rounds(play, "give care")


@command(
    "care",
    "Two hours of Medical Care, then the Healing Check that restores 1 Health",
    WHO,
    *healers.options("care", _offer_cm),
    healers.DURING,
    topic="Medicine",
    key="m c",
    label="care",
    guard=_require_stabilized,
)
def care(
    play: SteelPlay,
    who: list[Fighter],
    by: Sequence[Fighter] = (),
    cm: int = healers.USUAL_CM,
    kit: str | None = None,
    during: bool = False,
) -> None:
    checks: list[Owed] = []
    for patient, healer, used in healers.pair(play, "care", who, by, kit, during):
        checks.append(CareCheck(who=healer.id, about=patient.id, cm=cm, kit=used))
        play.say(f"{healer.name} spends two hours caring for {patient.name}", patient)
    healers.spend_segment(play, checks, during, "give care")
