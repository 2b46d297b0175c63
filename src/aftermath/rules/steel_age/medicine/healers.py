"""What a healer's three jobs share: who can tend whom, with which kit, the Healing Check, and the two hours of work."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import Given, Offer, Option
from aftermath.engine.declare.values import YES_NO, Number, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import Owed, OwedCheck
from aftermath.engine.state.model import ByKind
from aftermath.engine.text import listed, percent
from aftermath.engine.time import skips
from aftermath.engine.time.skip import Skip
from aftermath.rules.steel_age.rest.segments import SEGMENT, LastSegment, end_segment, forgo_segment, report
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

Job = Literal["stabilize", "care", "treat"]

# The kits that serve for each job, best first.
KITS: dict[Job, tuple[str, ...]] = {
    "stabilize": ("surgeon", "physician", "healer"),
    "care": ("physician", "healer"),
    "treat": ("physician", "herbalist"),
}
_USES = {
    "healer": "stabilize, care",
    "physician": "stabilize, care, treat",
    "surgeon": "stabilize, +1 Scars Test",
    "herbalist": "treat",
}
_SPELLINGS = {kit + ending: kit for kit in _USES for ending in ("s", "-kit", "s-kit")}
KIT_WORDS = Word(_USES, _SPELLINGS)
USUAL_CM = 10
NO_KIT = Term("no kit", 2)
RETRY = 2


def healing_check(healer: Fighter, cm: int, kit: str | None, title: str = "") -> Check:
    difficulty = (Term("CM", cm),) if kit else (Term("CM", cm), NO_KIT)
    return Check(title, Dice(2, 6), difficulty, (Term("Healing", healer.healing),), public="Healing Check")


class HealingCheck(OwedCheck):
    is_action = True

    cm: int
    # None unless it serves for the job.
    kit: str | None

    def deed(self, play: SteelPlay) -> str:
        """To follow the healer's name: `cares for Oda`."""
        raise NotImplementedError

    def check(self, play: SteelPlay) -> Check:
        healer = self.roller(play)
        return healing_check(healer, self.cm, self.kit, f"{healer.name} {self.deed(play)}")

    def account(self, play: SteelPlay, result: Result) -> str:
        return f"{self.check(play).title} with {spell_kit(self.kit)}: {result.working}"


def kit_for(healer: Fighter, job: Job, named: str | None = None) -> str | None:
    """The kit in use: the one named, else the best carried. One that does not serve counts as none."""
    return next((kit for kit in KITS[job] if kit in (healer.kits if named is None else [named])), None)


def spell_kit(kit: str | None) -> str:
    return f"a {kit.title()}'s Kit" if kit else "no kit"


def being_stabilized(patient: Fighter) -> bool:
    return patient.attempt is not None


def patient_of(play: SteelPlay, healer: Fighter) -> Fighter | None:
    """Whom they are stabilizing, which happens only in rounds."""
    if play.campaign.round:
        for patient in play.cast.those(being_stabilized):
            if patient.attempt and patient.attempt.healer == healer.id:
                return patient
    return None


def candidates(play: SteelPlay, job: Job, patients: Sequence[Fighter], kit: str | None = None) -> list[Fighter]:
    """The best odds first. The order is the same at any CM."""
    return aid.candidates(play, lambda healer: healing_check(healer, USUAL_CM, kit_for(healer, job, kit)), patients)


def pair(
    play: SteelPlay, job: Job, patients: list[Fighter], named: Sequence[Fighter], kit: str | None, during: bool = False
) -> Iterator[tuple[Fighter, Fighter, str | None]]:
    """Each patient, a healer of their own, and the kit in use."""
    spent = _spent(play, patients) if during else []
    if named and len(named) != len(patients):
        raise Refusal("Each patient needs a healer of their own.", "Give by= as many names as there are patients.")
    free = [healer for healer in candidates(play, job, patients, kit) if healer.id not in spent]
    for place, patient in enumerate(patients):
        healer = aid.choose(play, named[place] if named else None, free, patient)
        free = [other for other in free if other is not healer]
        if healer.id in spent:
            raise Refusal(f"{healer.name} spent those two hours on another patient.", "Name someone else with by=.")
        yield patient, healer, kit_for(healer, job, kit)


def options(job: Job, offer_cm: Callable[[SteelPlay, Given], Offer]) -> tuple[Option, ...]:
    """`by=`, `cm=` and `kit=`, with their prompts."""

    def offer_healers(play: SteelPlay, given: Given) -> Offer | None:
        cm = int(offer_cm(play, given).default or USUAL_CM)
        offer = aid.offer(candidates(play, job, given["who"]), lambda healer: describe(healer, job, cm))
        return offer if len(given["who"]) == 1 else Offer(choices=offer.choices)

    def offer_kit(play: SteelPlay, given: Given) -> Offer | None:
        """Asked only when the healer has none that serves."""
        if all(kit_for(healer, job) for healer in given.get("by", [])):
            return None
        lenders = {kit: c.name for c in play.cast.at(given["who"][0].place) if not c.npc for kit in c.kits}
        kits = [(kit, f"borrowed from {lenders[kit]}" if kit in lenders else "found") for kit in KITS[job]]
        return Offer("none", [*kits, ("none", "CM +2")])

    return (
        Option("by", Who(), "Healer", asked=True, offer=offer_healers),
        Option("cm", Number(), "CM", asked=True, offer=offer_cm),
        Option("kit", Word(_USES | {"none": "CM +2"}, _SPELLINGS), "Kit", asked=True, offer=offer_kit),
    )


def describe(healer: Fighter, job: Job, cm: int) -> str:
    """`+2, a Surgeon's Kit, 42%`"""
    kit = kit_for(healer, job)
    return f"{healer.healing:+}, {spell_kit(kit)}, {percent(healing_check(healer, cm, kit).chance)}"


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


def _spent(play: SteelPlay, patients: list[Fighter]) -> list[int]:
    """The healers who can't have done it during the segment just ended."""
    if not (segment := just_ended(play)):
        raise Refusal("No Rest Segment has just ended.", "Leave out during=yes, and two hours will pass.")
    if tended := [patient.name for patient in patients if patient.id in segment.patients]:
        raise Refusal(f"{listed(tended)} had a healer in that Rest Segment.", "Leave out during=yes to spend another.")
    return segment.healers


def spend_segment(play: SteelPlay, checks: list[Owed], during: bool, action: str) -> None:
    if not during:
        working = [check.who for check in checks if check.who]
        skip = Tending(due=play.clock.now + SEGMENT, checks=checks, awake=working)
        skip.sleeps = all(play[id].place for id in working)
        skips.start(play, skip, action, inside=True)
        return
    for check in checks:
        forgo_segment(play, check.roller(play))
        play.shared(LastSegment).patients.append(check.patient(play).id)
        play.owe(check)
