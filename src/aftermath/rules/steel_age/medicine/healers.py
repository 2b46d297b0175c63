"""Who can tend whom, with which kit, and the Healing Check that all three jobs share."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from aftermath.engine.declare.arguments import Given, Offer, Option
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import percent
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


def healing_check(title: str, healer: Fighter, job: Job, cm: int, kit: str | None) -> Check:
    difficulty = (Term("CM", cm),) if kit in KITS[job] else (Term("CM", cm), NO_KIT)
    return Check(title, Dice(2, 6), difficulty, (Term("Healing", healer.healing),), public="Healing Check")


def kit_for(healer: Fighter, job: Job, named: str | None = None) -> str | None:
    """The kit in use: the one named, else the best carried. One that does not serve counts as none."""
    return next((kit for kit in KITS[job] if kit in (healer.kits if named is None else [named])), None)


def spell_kit(kit: str | None) -> str:
    return f"a {kit.title()}'s Kit" if kit else "no kit"


def patient_of(play: SteelPlay, healer: Fighter) -> Fighter | None:
    """Whom they are stabilizing."""
    return next((c for c in play.cast.loaded.values() if c.attempt and c.attempt.healer == healer.id), None)


def unable(healer: Fighter) -> str | None:
    if not healer.in_play:
        return f"{healer.name} is {'dead' if healer.status == 'dead' else 'out of play'}"
    if healer.health == 0:
        return f"{healer.name} is at 0 Health"
    return f"{healer.name} is Helpless" if healer.helpless else None


def candidates(play: SteelPlay, passed_over: Collection[int]) -> list[Fighter]:
    """The able, free party members: the best Healing first, and ties in table order."""
    fighters = play.cast.in_play
    busy = {fighter.attempt.healer for fighter in fighters if fighter.attempt}.union(passed_over)
    able = [fighter for fighter in fighters if not (fighter.npc or fighter.id in busy or fighter.helpless)]
    return sorted(able, key=lambda healer: -healer.healing)


def pair(
    play: SteelPlay, patients: Sequence[Fighter], named: Sequence[Fighter] | None, busy: Collection[int] = ()
) -> list[tuple[Fighter, Fighter]]:
    """Each patient with a healer of their own."""
    if named is None:
        named = candidates(play, {*busy, *(patient.id for patient in patients)})[: len(patients)]
        if len(named) < len(patients):
            raise Refusal(
                f"Nobody in the party is able and free to tend {patients[len(named)].name}. Name one with by=."
            )
    if len(named) != len(patients):
        raise Refusal("Each patient needs a healer of their own. Give by= as many names as there are patients.")
    for healer in named:
        if why := unable(healer):
            raise Refusal(f"{why}, and can't tend anyone. Name someone else with by=.")
        if other := patient_of(play, healer):
            raise Refusal(f"{healer.name} is already stabilizing {other.name}. Name someone else with by=.")
        if healer.id in busy:
            raise Refusal(f"{healer.name} spent those two hours on another patient. Name someone else with by=.")
    return list(zip(patients, named, strict=True))


def options(job: Job, offer_cm: Callable[[SteelPlay, Given], Offer]) -> tuple[Option, ...]:
    """`by=`, `cm=` and `kit=`, with their prompts."""

    def offer_healers(play: SteelPlay, given: Given) -> Offer | None:
        patients = given["who"]
        found = candidates(play, {patient.id for patient in patients})
        cm = int(offer_cm(play, given).default or USUAL_CM)
        choices = [(healer.name, describe(healer, job, cm)) for healer in found]
        return Offer(found[0].name if found and len(patients) == 1 else "", choices)

    def offer_kit(play: SteelPlay, given: Given) -> Offer | None:
        """Asked only when the healer has none that serves."""
        if all(kit_for(healer, job) for healer in given.get("by", [])):
            return None
        lenders = {kit: c.name for c in play.cast.in_play if not c.npc for kit in c.kits}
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
    chance = healing_check("", healer, job, cm, kit).chance
    return f"{healer.healing:+}, {spell_kit(kit)}, {percent(chance or 0)}"
