"""Two hours of a healer's work: the Rest Segment that Medical Care and treatment both take."""

from typing import Annotated

from aftermath.engine.declare.arguments import Given, Offer, Option
from aftermath.engine.declare.values import YES_NO
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.model import ByKind
from aftermath.engine.text import listed
from aftermath.engine.time import skips
from aftermath.engine.time.skip import Skip
from aftermath.rules.steel_age.rest.segments import SEGMENT, LastSegment, end_segment, forgo_segment, report
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay


class Tending(Skip):
    kind = "tending"

    # Owed when the two hours have passed.
    checks: list[Annotated[Owed, ByKind]]

    def fire(self, play: SteelPlay) -> None:
        for check in self.checks:
            play.owe(check.model_copy())
        patients = [check.about for check in self.checks if check.about]
        report(play, end_segment(play, self.awake, patients))

    def is_journey(self, play: SteelPlay) -> bool:
        return False

    def close(self, play: SteelPlay) -> None:
        if self.due is not None:
            play.say(f"{self.describe(play)} is cut short, so there is no Healing Check", tone="warn")

    def describe(self, play: SteelPlay) -> str:
        return f"Tending {listed(check.patient(play).name for check in self.checks)}"


def just_ended(play: SteelPlay) -> LastSegment | None:
    segment = play.peek(LastSegment)
    return segment if segment.ended == play.clock.now else None


def _offer_during(play: SteelPlay, given: Given) -> Offer | None:
    segment = just_ended(play)
    if not segment or any(patient.id in segment.patients for patient in given["who"]):
        return None
    is_spent = any(healer.id in segment.healers for healer in given.get("by", []))
    return None if is_spent else Offer("yes" if segment.healers else "no")


DURING = Option("during", YES_NO, "In the Rest Segment just ended", asked=True, offer=_offer_during)


def spent(play: SteelPlay, patients: list[Fighter], during: bool) -> list[int]:
    """The healers who can't have done it, if it was done `during` the segment just ended."""
    if not during:
        return []
    if not (segment := just_ended(play)):
        raise Refusal("No Rest Segment has just ended.", "Leave out during=yes, and two hours will pass.")
    if tended := [patient.name for patient in patients if patient.id in segment.patients]:
        raise Refusal(f"{listed(tended)} had a healer in that Rest Segment.", "Leave out during=yes to spend another.")
    return segment.healers


def spend_segment(play: SteelPlay, checks: list[Owed], during: bool, action: str) -> None:
    if not during:
        healers = [check.who for check in checks if check.who]
        skip = Tending(due=play.clock.now + SEGMENT, checks=checks, awake=healers)
        skip.sleeps = all(play[id].place for id in healers)
        skips.start(play, skip, action, inside=True)
        return
    for check in checks:
        forgo_segment(play, check.roller(play))
        play.shared(LastSegment).patients.append(check.patient(play).id)
        play.owe(check)
