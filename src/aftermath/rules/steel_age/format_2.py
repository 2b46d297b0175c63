"""Rewriting the records of format 2, in which a night belonged to its skip."""

from aftermath.engine.old_formats import Record, Then
from aftermath.engine.state.sleep import NIGHT, until_bedtime
from aftermath.engine.time.clock import DAY

_NIGHTS = ("nights", "long-wait")
_KEPT = ("began", "paused", "reasons", "broken_at", "fallen", "account")


def campaign(record: Record) -> None:
    shared = {each["kind"]: each for each in record["shared"]}
    rota = shared.pop("rota", {})
    shared.setdefault("last-stage", {"kind": "last-stage"})["watch"] = rota.get("watch", [])
    record["shared"], record["rota"] = list(shared.values()), rota.get("standing", [])
    for key in ("skip", "set_aside"):
        if (skip := record.get(key)) and skip["kind"] in _NIGHTS:
            record[key] = _skip(skip, record["clock"]["offset"])
            if (began := _night_began(skip)) is not None:
                record["timers"].append({"kind": "morning", "due": began + skip["length"]})
                for first, *_ in skip.get("standing_watches", ()):
                    record["rota"] = sorted(record["rota"], key=lambda id: id == first)


def character(record: Record, then: Then) -> None:
    for skip in then.skips:
        is_in_it = record["status"] == "active" and record["id"] not in skip.get("latecomers", ())
        if skip["kind"] in _NIGHTS and is_in_it and (began := _night_began(skip)) is not None:
            record["sleep"] = _sleep(skip, began, record["id"])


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
