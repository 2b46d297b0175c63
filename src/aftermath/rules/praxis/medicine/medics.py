"""Who can tend whom, for Bleeding or for frostbite."""

from collections.abc import Sequence

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import Given, Offer, Option
from aftermath.engine.declare.who import Who
from aftermath.rules.praxis import checks
from aftermath.rules.praxis.checks import MEDICAL, prospects
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor


def candidates(play: PraxisPlay, patients: Sequence[Survivor], difficulty: int) -> list[Survivor]:
    return aid.candidates(play, lambda medic: MEDICAL.check(play, medic, "", difficulty), patients, themselves=True)


def assign(play: PraxisPlay, patient: Survivor, named: Survivor | None, difficulty: int, risk: str = "") -> Survivor:
    """Set the medic named, or else the best, to tend them."""
    medic = aid.choose(play, named, candidates(play, [patient], difficulty), patient)
    checks.take_action(play, medic)
    odds = describe(play, medic, difficulty)
    play.say(f"{medic.name} tends {whom(medic, patient)}: Medical {difficulty} ({odds}){risk}", patient)
    return medic


def whom(medic: Survivor, patient: Survivor) -> str:
    return "themself" if medic is patient else patient.name


def describe(play: PraxisPlay, medic: Survivor, difficulty: int) -> str:
    return prospects(MEDICAL.check(play, medic, "", difficulty))


def best(play: PraxisPlay, patient: Survivor, difficulty: int, most: int = 1) -> str:
    """`Oru (+4, 45%)`, or nothing if nobody can tend them."""
    found = candidates(play, [patient], difficulty)[:most]
    return " or ".join(f"{medic.name} ({describe(play, medic, difficulty)})" for medic in found)


def option(difficulty: int) -> Option:
    """`by=`, with its prompt."""

    def offer(play: PraxisPlay, given: Given) -> Offer:
        if len({patient.place for patient in given["who"]}) > 1:
            return Offer(hint="Just Enter takes the best medic in each place.")
        return aid.offer(candidates(play, given["who"], difficulty), lambda medic: describe(play, medic, difficulty))

    return Option("by", Who(many=False), "Medic", asked=True, offer=offer)
