"""What the account of a long skip compares, and how it ends."""

from aftermath.engine.declare.display import Measure
from aftermath.engine.text import listed, plural
from aftermath.rules.praxis import penalties
from aftermath.rules.praxis.medicine import injuries, sickness
from aftermath.rules.praxis.privation import hunger, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import frostbite


def measures(survivor: Survivor) -> list[Measure]:
    health, most = survivor.health, survivor.max_health
    # Time does nothing for the tallies, so they are told only if they change.
    found = [
        Measure("Health", f"{health}/{most}", health == most),
        Measure("Stress", str(survivor.stress), well=True),
        Measure(injuries.MEASURE, str(len(survivor.injuries)), well=True),
    ]
    if (dry := thirst.next_check(survivor)) and dry.checks:
        found.append(Measure("dehydration", plural(dry.checks, "day")))
    if survivor.starvation:
        found.append(Measure("starvation", hunger.STAGES[survivor.starvation]))
    elif survivor.hungry:
        found.append(Measure("starvation", f"at {penalties.HUNGER}"))
    if survivor.feral_weeks:
        found.append(Measure("turning feral", plural(survivor.feral_weeks, "week")))
    if survivor.frostbite or survivor.necroses:
        found.append(Measure("frostbite", "untreated"))
    for each in survivor.sicknesses:
        found.append(Measure(each.name, f"deals {sickness.damage(survivor, each.value)}"))
    return found


def deadline(play: PraxisPlay, survivor: Survivor) -> str | None:
    """What a necrosis needs, and by when."""
    timers = survivor.timers_of(frostbite.Gangrene)
    if not timers:
        return None
    parts = listed((timer.part for timer in timers), most=2)
    return f"needs `treat` before {play.clock.when(min(timer.due for timer in timers))} to keep the {parts}"
