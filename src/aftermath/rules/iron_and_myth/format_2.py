"""Rewriting the records of format 2, in which each Ability kept its own Injuries until they were mended."""

import re

from aftermath.engine.old_formats import Record, Then
from aftermath.engine.time.clock import day_of
from aftermath.rules.iron_and_myth.sheet import ABILITIES, STEP, Injury


def campaign(record: Record) -> None:
    """It needs nothing."""


def character(record: Record, then: Then) -> None:
    exposure = record.pop("exposure", None)
    record["collapse"] = record.get("doom") or exposure
    # The day of each Injury, by its entry and Ability, in the order that they came.
    days = {
        (each.entry, each.facts["ability"]): day_of(each.minute) for each in then.chronicle if each.kind == "injured"
    }
    injuries = []
    for name, ability in record["abilities"].items():
        recorded = ability.pop("injuries")
        for size in range(ability["size"], ability["healthy"], STEP):
            injuries.append(Injury.to(name, size).model_copy(update=recorded.pop() if recorded else {}))
    for event in then.chronicle:
        if event.kind == "mended":
            spelt = str(event.facts["ability"])
            injury = Injury.to(spelt.lower(), int(re.findall(rf"{spelt} d(\d+) →", event.text)[-1]))
            injury.day, injury.mended = days.get((event.entry, spelt)), day_of(event.minute)
            injury.entry = event.entry if injury.day else None
            injuries.append(injury)
    order = [*((None, name.upper()) for name in ABILITIES), *days]
    for injury in sorted(injuries, key=lambda each: (order.index((each.entry, each.ability.upper())), -each.size)):
        injury.seen = injury.entry not in then.unseen
        record["lasting_marks"].append({"kind": injury.kind, **injury.model_dump()})
