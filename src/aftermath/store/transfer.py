"""A whole campaign as JSON, out and in: its state, its chronicle and its undo history."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from aftermath.engine.events import Event
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import Game
from aftermath.engine.text import masked
from aftermath.store import library, migrations, schema, vetting
from aftermath.store.changes import CAMPAIGN, pack, unpack
from aftermath.store.database import Damaged
from aftermath.store.file import CampaignFile

EXPORT_BYTES = 500_000_000
_MARK = "aftermath-campaign"
_MOST_DIGITS = 15
Record = dict[str, Any]


class Imported(NamedTuple):
    name: str
    path: Path
    # The name in the export, which another campaign may have had.
    exported_as: str


def export(file: CampaignFile) -> str:
    # Only the reading holds the lock, so that play in another window goes on.
    with file.db.transaction(write=False):
        head = {"type": _MARK, "format": file.format, "name": file.name, "system": file.system, "cursor": file.cursor}
        records = [file.record(CAMPAIGN), *(row[0] for row in file.db.run("SELECT record FROM characters ORDER BY id"))]
        steps = file.db.run("SELECT * FROM steps ORDER BY id")
        events = file.db.run("SELECT * FROM events ORDER BY step, n")
    with vetting.readable(lambda symptom: Damaged(file.path, symptom)):
        campaign, *characters = map(json.loads, records)
        whole = head | {"campaign": campaign, "characters": characters, "steps": list(_history(steps, events))}
    parts = (f' "{key}": {_laid_out(value)}' for key, value in (whole | {"checksum": checksum(whole)}).items())
    return "{\n" + ",\n".join(parts) + "\n}\n"


def checksum(whole: Record) -> str:
    """Of the content, so that a tool may lay the file out anew. The name is the user's to change."""
    content = {key: value for key, value in whole.items() if key not in ("name", "checksum")}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def create(text: str, source: str, load: Callable[[str], Game], try_out: Callable[[Path], None]) -> Imported:
    """Make a new campaign from an export, as the last one. `try_out` opens it and shows it, before it is accepted."""

    def unsound(symptom: str) -> Refusal:
        symptom = masked(symptom)[:200]
        return Refusal(
            f"{source} is cut short or has been edited ({symptom}), so nothing was imported. Export it again."
        )

    with vetting.readable(unsound):
        whole = json.loads(text, parse_int=_whole_number, parse_float=lambda digits: _plain(float(digits)))
        if not isinstance(whole, dict) or whole.get("type") != _MARK:
            raise Refusal(f"{source} is not a whole campaign. Make one with aftermath export, without --players.")
        if isinstance(whole.get("format"), int) and whole["format"] > schema.FORMAT:
            raise Refusal(f"{source} is in format {whole['format']}, from a newer Aftermath. Upgrade to import it.")
        if whole.get("checksum") != checksum(whole):
            raise ValueError("its checksum does not match")
        vetting.vet_export(whole)
    game = load(whole["system"])
    exported_as = library.read_name(whole["name"])
    name = library.free_name(exported_as)
    with library.creating(name) as draft, vetting.readable(unsound):
        with closing(CampaignFile.create(draft, name, game.system, _compact(whole["campaign"]))) as file:
            with file.db.transaction():
                _fill(file, whole)
                migrations.upgrade(file)
            vetting.vet_file(file, game)
        try_out(draft)
    return Imported(name, library.path_for(name), exported_as)


def _history(steps: list[Any], events: list[Any]) -> Iterator[Record]:
    """A change lists only the fields that it sets, and `before` only where the earlier steps don't give it."""
    logged: dict[int, list[Record]] = {}
    for step, _, *values, secret, facts in events:
        event = dict(zip(Event._fields, (*values, bool(secret), json.loads(facts or "{}")), strict=True))
        logged.setdefault(step, []).append(event)
    known: dict[int, Record] = {}
    for id, at, evening, summary, packed in steps:
        changes = []
        for who, pair in unpack(packed).items():
            before, after = (json.loads(record or "{}") for record in pair)
            change = {"id": who} | ({} if before == known.get(who, {}) else {"before": before})
            change["set"] = {key: value for key, value in after.items() if key not in before or before[key] != value}
            changes.append(change)
            known[who] = before | after
        yield {"at": _plain(at), "evening": evening, "summary": summary, "changes": changes, "log": logged.get(id, [])}


def _fill(file: CampaignFile, whole: Record) -> None:
    file.db.run(f"PRAGMA user_version = {whole['format']:d}")
    file.write({character["id"]: _compact(character) for character in whole["characters"]}, whole["cursor"])
    known: dict[int, Record] = {}
    for id, step in enumerate(whole["steps"], 1):
        changes = {}
        for change in step["changes"]:
            before = change.get("before", known.get(change["id"], {}))
            known[change["id"]] = before | change["set"]
            changes[change["id"]] = _compact(before) if before else "", _compact(known[change["id"]])
        file.db.run(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?)", id, step["at"], step["evening"], step["summary"], pack(changes)
        )
        file.log.replace_from(id, [Event(**event) for event in step["log"]])


def _whole_number(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise ValueError("a number is far too large")
    return int(digits)


def _plain(number: float) -> float:
    """JSON has one kind of number, and tools write 8.0 and 8 as they please."""
    return int(number) if number.is_integer() and abs(number) < 10**_MOST_DIGITS else number


def _compact(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def _laid_out(value: object) -> str:
    """A line for each character and each step. ASCII, since Windows PowerShell recodes what it redirects."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"  {json.dumps(item)}" for item in value) + "\n ]"
    return json.dumps(value)
