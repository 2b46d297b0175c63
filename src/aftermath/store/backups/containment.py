"""Telling whether one campaign file holds all the steps of another, without reading them."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from aftermath.store.campaign.database import Damaged
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.history import seal


class Mark(NamedTuple):
    """A step, standing for itself and all that were added before it."""

    id: int = 0
    at: float = 0.0
    # Format 1 has none, and an upgrade seals anew. So between formats, steps are told apart by their time alone.
    seal: int | None = None
    format: int = 0


class Sealed(NamedTuple):
    """All that a file holds of one step."""

    row: Sequence[Any]
    events: list[Any]
    seal: int

    def follows(self, previous: int) -> bool:
        return isinstance(self.row[-1], bytes) and seal(previous, self.row, self.events) == self.seal


def sealed(file: CampaignFile, id: int) -> Sealed | None:
    rows = file.db.run("SELECT * FROM steps WHERE id = ?", id)
    if not rows:
        return None
    return Sealed(rows[0][:-1], file.db.run("SELECT * FROM events WHERE step = ? ORDER BY n", id), rows[0][-1])


def of_step(file: CampaignFile, id: int) -> Mark:
    """The empty mark, if there is no such step."""
    format = file.format
    column = "NULL" if format == 1 else "seal"
    rows = file.db.run(f"SELECT id, at, {column}, {format:d} FROM steps WHERE id = ?", id)
    return Mark(*rows[0]) if rows else Mark()


def newest(file: CampaignFile) -> Mark:
    return of_step(file, file.db.value("SELECT max(id) FROM steps"))


def checked_newest(file: CampaignFile) -> Mark:
    """A garbled step must not pass for a different one, nor have another sealed onto it."""
    mark = newest(file)
    if file.format == 1:
        return mark
    if file.header.place.head > mark.id:
        raise Damaged(file.path, "steps are missing from the history")
    step = sealed(file, mark.id)
    if step and not step.follows(of_step(file, mark.id - 1).seal or 0):
        raise Damaged(file.path, f"step {mark.id} of the history is garbled")
    return mark


def holds(file: CampaignFile, mark: Mark) -> bool:
    found = of_step(file, mark.id)
    if found.format != mark.format:
        return (found.id, found.at) == (mark.id, mark.at)
    return found == mark


def lacking(file: CampaignFile, other: CampaignFile) -> int:
    """How many of the other's steps the file lacks."""
    ids = range(1, newest(other).id + 1)
    return len(ids) - bisect_left(ids, True, key=lambda id: not holds(file, of_step(other, id)))
