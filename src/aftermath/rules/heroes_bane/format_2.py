"""Rewriting the records of format 2, in which rest and nights belonged to the skip, and the past was lists of text."""

import re
from collections.abc import Iterator

from aftermath.engine.old_formats import Record, Then
from aftermath.engine.state.sleep import BEDTIME, FULL_SLEEP, NIGHT
from aftermath.engine.time.clock import DAY, day_of
from aftermath.rules.heroes_bane.medicine.medical import MODERATE
from aftermath.rules.heroes_bane.sheet import TAGS

_NIGHTLY = ("nights", "rest", "working", "tending")
_DROPPED = (
    "one_sleep",
    "nights_to",
    "slept",
    "dues",
    "own_flags",
    "had",
    "counted",
    "applied",
    "day_paid",
    "back_at",
    "fed_for",
    "advances",
    "advanced_at",
    "paid",
)
# The key of each reason for a pause, from its words.
_KEYS = {
    r"(?:wrecked|failed badly at|got stuck on) (.*): (?:`schedule`|no roll)": r"project \1",
    r"finished .*begins another": "finished",
    r".*`train` begins": "training",
    r"passed in": "marks",
    r"had acid": "acid",
    r"had their heart": "lightning",
    r"came near death": "critical collapse",
    r"came down with (.*):": r"\1",
}


def campaign(record: Record) -> None:
    if night := _night(record):
        record["timers"].append({"kind": "morning", "due": night["ends"]})
    for skip in Then(record, [], set()).skips:
        for reason in skip.get("reasons", ()):
            for pattern, key in _KEYS.items():
                if found := re.match(f"{{who}} {pattern}", reason["text"]):
                    reason["key"] = found.expand(key).lower()
        if skip["kind"] in _NIGHTLY:
            _skip(skip)
        elif skip["kind"] == "wait":
            # A longer one of this kind was told to keep them up.
            skip["sleeps"] = (skip["due"] or record["clock"]["now"]) - skip["began"] < DAY


def _skip(skip: Record) -> None:
    kind = skip["kind"]
    ends = max(skip.get("ends", 0), skip["due"] or 0)
    skip |= {"sleeps": True, "ends": ends, "due": skip["due"] and ends}
    if kind == "rest":
        flags = skip["own_flags"]
        for key, flag in (("in_armor", "armor"), ("watch", "poor-sleep")):
            skip[key] = [int(id) for id in flags if flag in flags[id]]
        skip |= {"named": skip.get("named", []), "overruled": skip.get("overruled", [])}
        skip["is_one_sleep"] = _is_one_sleep(skip)
        skip["circumstances"] = skip.pop("conditions")
    else:
        del skip["ends"]
    for key in _DROPPED:
        skip.pop(key, None)
    skip["kind"] = "wait" if kind == "nights" else kind


def _is_one_sleep(skip: Record) -> bool:
    sleeps = skip.get("one_sleep") or "sleep" in skip.get("conditions", {}).get("flags", ())
    return bool(sleeps) and FULL_SLEEP <= skip["ends"] - skip["began"] < DAY


def _night(campaign: Record) -> Record | None:
    """The sleep of everyone in play, if time is halted in a night that they have yet to be paid for."""
    now = campaign["clock"]["now"]
    for skip in Then(campaign, [], set()).skips:
        if skip["kind"] in _NIGHTLY and skip["due"] is not None:
            began = now - (now + campaign["clock"]["offset"] - BEDTIME) % DAY
            began, ends = (skip["began"], skip["ends"]) if _is_one_sleep(skip) else (began, began + NIGHT)
            if skip["began"] <= began < now < ends:
                up = max(began, skip.get("broken_at") or 0)
                return {"began": began, "ends": ends, "since": up, "is_up": up > began, "earlier": up - began}
    return None


def character(record: Record, then: Then) -> None:
    died_at = record.pop("died_at", 0)
    if record["status"] == "dead":
        record["away_since"] = died_at
    record["collapse"] = None if record["vigor"] else record["last_fall"]
    keys = {text: key for key, text in TAGS.items()}
    for tag in record["tags"]:
        if tag.get("key") is None:
            tag["key"] = keys.get(tag["text"], "")
    record["lasting_marks"] += _marks(record, then)
    record["works_finished"] = len(record.pop("past").get("Finished work", ()))
    del record["scars"], record["amputations"]
    for project in record["projects"]:
        for item in record["gear"]:
            if item["name"] == project.get("mends") and project["owner"] == record["id"]:
                item["flaws"] = list(dict.fromkeys([*item.get("flaws", ()), *project.get("flaws", ())]))
                item["is_wrecked"] = (
                    project["kind"] == "proper-repair" and project["listed"] == 17 and not item["durability"]
                )
    record["rest"] = record["calm"] = record["sleep"] = None
    if record["status"] == "active":
        now, night = then.campaign["clock"]["now"], _night(then.campaign)
        record["sleep"] = night
        if record.get("lacking") or "hungry" in record.get("camp", ()):
            record["timers"].append({"kind": "hunger", "due": now + DAY, "every": DAY})
        for skip in then.skips:
            _take_part(record, skip, now)
        if night and not record["rest"]:
            for injury in record["injuries"]:
                if injury["severity"] < MODERATE or "monitor" in injury["done"]:
                    injury["rested"] += (night["since"] if night["is_up"] else now) - night["began"]


def _take_part(record: Record, skip: Record, now: int) -> None:
    id = str(record["id"])
    if id in skip.get("had", ()):
        since = skip["counted"] - skip["had"][id]
        record["rest"] = {"since": since, "day_began": now - (now - since) % DAY}
        if now - since >= DAY:
            record["calm"] = (since, record["rest"]["day_began"])
    for project in record["projects"]:
        if skip.get("workers", {}).get(id) == project["entry"]:
            left = max(1, skip.get("dues", {}).get(id, skip["due"] or now) - now)
            project["ordered"] = project.get("put_in", 0) + now - skip["began"] + left
            timer = {"kind": "work-due", "project": project["entry"]}
            others = [each for each in record["timers"] if each | timer != each]
            record["timers"] = [*others, timer | {"due": now + left, "every": project["ordered"]}]


def _marks(record: Record, then: Then) -> Iterator[Record]:
    """Those that the chronicle tells of, oldest first. An injury that is neither there nor ended was erased."""
    ends = {each.entry: each for each in then.chronicle if each.kind in ("injury-healed", "amputated", "madness-eased")}
    labels = {
        each["entry"]: f"{each['toxin'] or each['type']} {each['severity']} ({each['part']})"
        for each in record["injuries"]
    }
    scars, parts = record["scars"], set(record["amputations"])
    for event in then.chronicle:
        end = ends.get(event.entry)
        mark = {
            "kind": "mark",
            "day": day_of(event.minute),
            "entry": event.entry,
            "seen": event.entry not in then.unseen,
        }
        mended = {"mended": end and day_of(end.minute)}
        if event.kind == "injured" and (end or event.entry in labels):
            told = (end if end and end.kind == "injury-healed" else event).text
            label = labels.get(event.entry) or re.findall(r"\w+ \d+ \(\w+\)", told)[-1]
            yield mark | mended | {"kind": "wound", "what": label, "public": label}
        elif event.kind == "complication" and event.facts.get("what") == "scarring" and scars:
            scars -= 1
            yield mark | {"kind": "scarring", "what": "Scarring", "public": "Scarring", "cost": "Morale cap -1"}
        elif event.kind == "amputated" and (part := event.facts.get("part")) in parts:
            parts.remove(part)
            yield mark | {
                "kind": "lost-limb",
                "what": f"Amputation: {part}",
                "public": f"Amputation: {part}",
                "part": part,
            }
        elif event.kind == "maddened" and (found := re.search("suffers (Permanent Madness.*), until", event.text)):
            yield mark | mended | {"what": found[1], "public": ""}
