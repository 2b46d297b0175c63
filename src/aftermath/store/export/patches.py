"""The difference between two records, so that an export grows with what happened and not with its square.

A patch has `set`, the fields that have a new value, and may have `edit` for long fields that changed only in part.
Each edit is `{"at": path, "put": value}`, or for a list `{"at": path, "from": index, "drop": count, "put": items}`.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from aftermath.store.export.layout import Record, compact

# A field of up to this many characters is given whole.
_SHORT = 200


def between(before: Record, after: Record) -> Record:
    patch: Record = {"set": {}}
    for key, value in after.items():
        if key in before and before[key] == value:
            continue
        if key in before and isinstance(value, list | dict) and len(compact(value)) > _SHORT:
            patch.setdefault("edit", []).extend(_edits(before[key], value, [key]))
        else:
            patch["set"][key] = value
    return patch


def _edits(old: Any, new: Any, path: list[str | int]) -> Iterator[Record]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old):
        for key, value in new.items():
            yield from _edits(old[key], value, [*path, key]) if key in old else [{"at": [*path, key], "put": value}]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _edits(*pair, [*path, index])
    elif isinstance(old, list) and isinstance(new, list):
        start = _shared_length(old, new)
        end = _shared_length(old[start:][::-1], new[start:][::-1])
        yield {"at": path, "from": start, "drop": len(old) - start - end, "put": new[start : len(new) - end]}
    else:
        yield {"at": path, "put": new}


def _shared_length(old: list[Any], new: list[Any]) -> int:
    unlike = (index for index, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(unlike, min(len(old), len(new)))


def applied(before: Record, patch: Record) -> Record:
    after: Record = before | patch["set"]
    edits = patch.get("edit", [])
    for key in {edit["at"][0] for edit in edits}:
        after[key] = deepcopy(after[key])
    for edit in edits:
        *path, last = edit["at"]
        holder: Any = after
        for key in path:
            holder = holder[key]
        if "from" in edit:
            holder[last][edit["from"] : edit["from"] + edit["drop"]] = edit["put"]
        else:
            holder[last] = edit["put"]
    return after
