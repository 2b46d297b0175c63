"""Writing a campaign out."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from aftermath.store.backups import copies
from aftermath.store.campaign.file import CAMPAIGN, CampaignFile
from aftermath.store.export import patches
from aftermath.store.export.layout import MARK, Checksum, Record, plain


@contextmanager
def exported(live: CampaignFile) -> Iterator[Iterator[str]]:
    """The JSON, piece by piece. It is read from a checked copy, so play goes on and no damage gets out."""
    with tempfile.TemporaryDirectory() as folder, copies.checked_copy(live, Path(folder)) as file:
        yield _pieces(file)


def _pieces(file: CampaignFile) -> Iterator[str]:
    standing, records = file.header, file.records(f"id > {CAMPAIGN}")
    heading = {
        "type": MARK,
        "format": file.format,
        "system": standing.system,
        "cursor": file.history.number_of(standing.place.head),
        "place": standing.place._asdict(),
        "played": {"evening": standing.evening, "at": plain(standing.played_at)},
        "last_owed": standing.last_owed,
        "campaign": json.loads(file.whole_record),
    }
    present = _present_line(file)
    others = sorted(set(range(1, file.history.newest()[0] + 1)).difference(present))
    lists: dict[str, Iterable[Any]] = {
        "characters": map(json.loads, records.values()),
        "steps": _steps(file, present),
        "other_steps": _steps(file, others),
        "fixes": (file.history.fix(id)._asdict() for (id,) in file.db.run("SELECT id FROM fixes ORDER BY id")),
        "undos": file.db.run("SELECT head, fix, redo FROM undos ORDER BY id"),
        "branches": [(step, n, plain(at)) for step, n, at in file.db.run("SELECT * FROM branches ORDER BY step")],
    }
    yield "{\n"
    yield from (f' "{key}": {json.dumps(value)},\n' for key, value in ({"name": standing.name} | heading).items())
    checksum = Checksum()
    for key in sorted(heading | lists):
        if key in heading:
            checksum.add(key, heading[key])
            continue
        yield f' "{key}": ['
        for number, item in enumerate(checksum.through(key, lists[key])):
            yield f"{',' if number else ''}\n  {json.dumps(item)}"
        yield "\n ],\n"
    yield f' "checksum": "{checksum}"\n}}\n'


def _present_line(file: CampaignFile) -> list[int]:
    """The steps in force, and then those that redo would bring back one by one."""
    place = file.header.place
    ids, head = file.history.between(0, place.head), place.head
    for following in file.history.redone(place):
        if not following.head or file.history.step(following.head).parent != head:
            break
        ids.append(head := following.head)
    return ids


def _steps(file: CampaignFile, ids: list[int]) -> Iterator[Record]:
    """A change says what its record held before only where the steps listed above it don't give that."""
    known: dict[int, Record] = {}
    for id in ids:
        changes = []
        for who, pair in file.history.changes(id).items():
            before, after = (json.loads(record or "{}") for record in pair)
            change: Record = {"id": who}
            if known.get(who, {}).keys() - before.keys():
                change["before"] = before
            elif before != known.get(who, {}):
                change["back"] = patches.between(known.get(who, {}), before)
            changes.append(change | patches.between(before, after))
            known[who] = before | after
        step = file.history.step(id)
        yield step._asdict() | {
            "at": plain(step.at),
            "line": json.loads(step.line or "null"),
            "dice": json.loads(step.dice or "[]"),
            "changes": changes,
            "log": [event._asdict() for event in file.log.of_step(id)],
        }
