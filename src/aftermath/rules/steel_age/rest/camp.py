"""Steel Age's camp options."""

from aftermath.engine.camp import camps
from aftermath.engine.camp.options import WATCH, CampOption, supply
from aftermath.engine.declare.arguments import Given
from aftermath.engine.declare.values import DURATION, YES_NO, Either
from aftermath.engine.refusal import Refusal
from aftermath.engine.time.durations import Length
from aftermath.rules.steel_age.medicine import treatment
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

OPTIONS = (
    WATCH,
    supply("food", "Then they are Underfed.", "When they begin Starving is for you to say: `set {who} starving=yes`"),
    CampOption("hardship", YES_NO, "Hardship (-1)", displaces=("comfort",)),
    CampOption("comfort", YES_NO, "Comfort (+1)", displaces=("hardship",)),
    CampOption("underfed", YES_NO, "Underfed"),
    CampOption(
        "treat",
        Either(DURATION, ("no",)),
        "Treat their sicknesses every",
        default="1d",
        hint="The healer with the best odds does it. Type no to stop.",
        kept=False,
    ),
)


def follow(play: SteelPlay, campers: list[Fighter], given: Given) -> None:
    if isinstance(given.get("treat"), Length) and not any(camper.sicknesses for camper in campers):
        raise Refusal("Nobody named is sick, so there is nothing to treat.", "Leave out treat=.")
    for camper in campers:
        if given.get("underfed") is False and "food" in camper.lacking and "food" not in given:
            camps.drop(play, camper, "food")
        if given.get("clear") or given.get("treat") == "no":
            for sickness in camper.sicknesses:
                if sickness.regimen:
                    treatment.end_regimen(play, camper, sickness)
        if isinstance(given.get("treat"), Length):
            treatment.treat_in_camp(play, camper, given["treat"].minutes)
