"""Who can tend whom, and the Medical check that bleeding and frostbite share."""

from collections.abc import Sequence

from aftermath.engine.declare.arguments import Given, Offer, Option
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check
from aftermath.engine.text import percent
from aftermath.rules.praxis import checks
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor


def medical_check(play: PraxisPlay, medic: Survivor, difficulty: int, title: str = "", note: str = "") -> Check:
    return checks.attempt(play, medic, title, ("medical",), difficulty, public="Medical check", note=note)


def unable(helper: Survivor) -> str | None:
    return f"{helper.name} is down" if helper.down else f"{helper.name} can't act" if helper.disabled else None


def require_able(helper: Survivor) -> None:
    if why := unable(helper):
        raise Refusal(f"{why}. Name someone else with by=.")


def candidates(play: PraxisPlay, patients: Sequence[Survivor]) -> list[Survivor]:
    """The able party members, best at Medical first and ties in table order; then the patients themselves."""
    ids = {patient.id for patient in patients}
    able = [c for c in play.cast.in_play if (not c.npc or c.id in ids) and not unable(c)]
    return sorted(able, key=lambda medic: (medic.id in ids, -medical_check(play, medic, 0).bonus))


def choose(play: PraxisPlay, patient: Survivor, named: Survivor | None) -> Survivor:
    medic = named or next(iter(candidates(play, [patient])), None)
    if medic is None:
        raise Refusal(f"Nobody in the party is able to tend {patient.name}. Name someone with by=.")
    require_able(medic)
    return medic


def whom(medic: Survivor, patient: Survivor) -> str:
    return "themself" if medic is patient else patient.name


def describe(play: PraxisPlay, medic: Survivor, difficulty: int) -> str:
    """`+2, 21%`, with the odds once the dice are known."""
    check = medical_check(play, medic, difficulty)
    return f"{check.bonus:+}" + ("" if check.chance is None else f", {percent(check.chance)}")


def option(difficulty: int) -> Option:
    """`by=`, with its prompt."""

    def offer(play: PraxisPlay, given: Given) -> Offer:
        found = candidates(play, given["who"])
        return Offer(found[0].name if found else "", [(c.name, describe(play, c, difficulty)) for c in found])

    return Option("by", Who(many=False), "Medic", asked=True, offer=offer)
