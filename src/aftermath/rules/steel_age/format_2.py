"""Rewriting the records of format 2, in which a night belonged to its skip, and a scar was no mark."""

import re
from collections.abc import Iterator

from aftermath.engine.old_formats import Record, Then
from aftermath.engine.state.sleep import NIGHT, until_bedtime
from aftermath.engine.time.clock import DAY, day_of
from aftermath.rules.steel_age import scars

_NIGHTS = ("nights", "long-wait")
_KEPT = ("began", "paused", "reasons", "broken_at", "fallen", "account")
_LOST = ("maximum_lost", "current_lost", "moved")
_CHECKS = ("care-failed", "treatment-failed", "treatment-helped")


def campaign(record: Record) -> None:
    shared = {each["kind"]: each for each in record["shared"]}
    rota = shared.pop("rota", {})
    shared.setdefault("last-stage", {"kind": "last-stage"})["watch"] = rota.get("watch", [])
    record["shared"], record["rota"] = list(shared.values()), rota.get("standing", [])
    for key in ("skip", "set_aside"):
        skip = record.get(key) or {"kind": ""}
        if skip["kind"] == "tending":
            skip["awake"] = [check["who"] for check in skip["checks"]]
        elif skip["kind"] in _NIGHTS:
            record[key] = _skip(skip, record["clock"]["offset"])
            if (began := _night_began(skip)) is not None:
                record["timers"].append({"kind": "morning", "due": began + skip["length"]})
                for first, *_ in skip.get("standing_watches", ()):
                    record["rota"] = sorted(record["rota"], key=lambda id: id == first)


def character(record: Record, then: Then) -> None:
    record.pop("fall_cause", None)
    del record["survived"]
    record["lasting_marks"] += _scars(record.pop("scars"), then)
    days = record["failed_care"]
    record["failed_care"] = (days[-1], _failed_cm(then, record["collapse"], 10) or 10) if days else None
    for sickness in record["sicknesses"]:
        del sickness["failed_treatments"]
        sickness["failed_cm"] = _failed_cm(then, sickness["entry"], sickness["profile"]["cm"])
    for skip in reversed(then.skips):
        is_in_it = record["status"] == "active" and record["id"] not in skip.get("latecomers", ())
        if skip["kind"] in _NIGHTS and is_in_it and (began := _night_began(skip)) is not None:
            record["sleep"] = _sleep(skip, began, record["id"])
            if record["health"] and skip["sleepers"].get(str(record["id"])) == 0:
                record["was_down_until"] = record["sleep"]["since"] + 1


def _scars(old: list[Record], then: Then) -> Iterator[Record]:
    events = [event for event in then.chronicle if event.kind in ("scarred", "old-scar")]
    for was in old:
        row, text = was["kind"], was.get("text")
        scar = scars.in_own_words(text, None, was["public"]) if text else scars.from_the_book(row, None)
        for event in events:
            if day_of(event.minute) == was["day"] and scar.what in f"{event.text} {event.facts.get('scar')}":
                scar.entry = was.get("entry") or event.entry
                events.remove(event)
                break
        scar.what += f"; {was['effect']}" if was.get("effect") else ""
        scar.day, scar.seen = None if was["old"] else was["day"], scar.entry not in then.unseen
        yield {"kind": "scar", **dict(scar)} | {key: was[key] for key in _LOST if key in was}


def _failed_cm(then: Then, entry: int, usual: int) -> int | None:
    """That of the last Healing Check in a story, if it failed. Only its line of the log kept it."""
    checks = [event for event in then.chronicle if event.entry == entry and event.kind in _CHECKS]
    if not checks or checks[-1].kind == "treatment-helped":
        return None
    found = re.search(r"with (no kit)?.* against (\d+)", checks[-1].text)
    return int(found[2]) - 2 * bool(found[1]) if found else usual


def _night_began(skip: Record) -> int | None:
    began: int | None = skip["asleep_since"] if skip.get("broken_night") is None else skip["broken_night"]
    return began


def _skip(old: Record, offset: int) -> Record:
    new: Record = {key: old[key] for key in _KEPT if key in old}
    new |= {"kind": "wait", "sleeps": True, "due": old.get("until")}
    if old["kind"] == "nights" and old["due"] is not None:
        began = _night_began(old)
        morning = (old["due"] if began is None else began) + old["length"]
        later = until_bedtime(morning + offset) + (old["nights_left"] - 2) * DAY + NIGHT
        new["due"] = morning + later if old["nights_left"] > 1 else morning
    if old["kind"] == "nights":
        new |= {"kind": "nights"} | {name: ids for name, ids in old["conditions"].items() if name != "relieved"}
    if new.get("account"):
        new["account"]["missed"] = {id: tally.get("missed", {}) for id, tally in old.get("tallies", {}).items()}
    return new


def _sleep(skip: Record, began: int, id: int) -> Record:
    conditions, length, is_up = skip["conditions"], skip["length"], skip["asleep_since"] is None
    watches = [conditions["watch"], *skip.get("standing_watches", ())]
    watch: list[int] = next((each for each in watches if id in each), [])
    relieved = conditions.get("relieved", {}).get(str(id), length)
    turns = [(length * at // len(watch), length * (at + 1) // len(watch)) for at, who in enumerate(watch) if who == id]
    since = (skip.get("broken_at") or began) if is_up else skip["asleep_since"]
    return {
        "began": began,
        "ends": began + length,
        "since": since,
        "is_up": is_up or id in conditions["awake"],
        "earlier": since - began,
        "watch": [(began + start, began + min(end, relieved)) for start, end in turns if start < relieved],
        "duties": [(began + start, began + end) for start, end in skip.get("tending", {}).get(str(id), ())],
    }
