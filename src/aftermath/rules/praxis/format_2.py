"""Rewriting the records of format 2, which kept injuries, water and food on the sheet."""

from aftermath.engine.old_formats import Record, Then
from aftermath.engine.time.clock import DAY
from aftermath.rules.praxis.medicine import injuries


def campaign(record: Record) -> None:
    _rewrite_owed(record["owed"], record)
    for skip in Then(record, [], set()).skips:
        for measures in skip["account"]["before"].values() if skip.get("account") else ():
            measures.pop("injuries", None)


def character(record: Record, then: Then) -> None:
    record.pop("sent_away", None)
    record["acted"] = record.get("dousing", False)
    water, food = record.pop("water"), record.pop("food")
    record["lacking"] = [supply for supply, has in (("water", water), ("food", food != "none")) if not has]
    record["camp"] = {"food": food} if food == "short" else {}
    record["lasting_marks"] += [_mark(injury, then) for injury in record.pop("injuries")]
    _rewrite_owed(record.get("parked", []), then.campaign)
    for timer in record["timers"]:
        if timer["kind"] == "dry-day" and (days := timer.pop("days", 0)):
            timer["every"] = timer.get("every") or days * DAY


def _mark(injury: Record, then: Then) -> Record:
    text, label = injury.pop("text"), injury.pop("label")
    return injury | {
        "kind": "injury",
        "what": text,
        "public": label,
        "name": text if label == injuries.GM_NAMED else "",
        "cost": injuries.cost(injury["penalty"], injury["scope"]),
        "seen": injury["entry"] not in then.unseen,
    }


def _rewrite_owed(owed: list[Record], campaign: Record) -> None:
    for item in owed:
        if item["kind"] == "dehydration":
            del item["days"]
            item.pop("hours", None)
        # The weather's checks in format 1 went by the present time and temperature.
        elif item["kind"] == "heat":
            item["until"] = item.get("until") or campaign["clock"]["now"] + DAY
        elif item["kind"] == "frostbite" and not item.get("celsius"):
            item["celsius"] = next(each["celsius"] for each in campaign["shared"] if each["kind"] == "climate")
