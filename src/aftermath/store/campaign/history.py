"""The tree of steps, and the ways back through it. Steps are only ever added."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from aftermath.engine.state.events import Event
from aftermath.store.campaign import header, log
from aftermath.store.campaign.database import Damaged, Database
from aftermath.store.campaign.header import Header, Place, checksum

# Each changed record's JSON, before and after. A character who did not exist is the empty string.
Changes = Mapping[int, tuple[str, str]]


EVENING_GAP_SECONDS = 6 * 3600
GM = "gm"
_STEP = "id, parent, number, at, evening, author, summary, line, dice"
# How many steps are looked through for the right time, after the computer's clock has jumped.
_RECENT = 200


class Step(NamedTuple):
    id: int
    # 0 for a first step.
    parent: int
    # Its place along its own line of play, from 1.
    number: int
    # Real time, in seconds since 1970.
    at: float
    evening: int
    author: str
    summary: str
    # As JSON. A step from format 1 has no line.
    line: str
    dice: str

    @property
    def credit(self) -> str:
        """To follow its line, unless the GM took it."""
        return "" if self.author == GM else f" (by {self.author})"


class Fix(NamedTuple):
    """Steps that one undo takes back together: from `step`, it goes to `back_to`."""

    step: int
    back_to: int
    # The fix that undo could take back before this one was made.
    earlier: int
    summary: str
    # As JSON, what is still to be played again once a new roll is answered.
    waiting: str = ""


class Sealed(NamedTuple):
    """All that a file holds of one step: its row, the rows of its log, and its seal."""

    row: Sequence[Any]
    events: list[Any]
    seal: int

    @property
    def id(self) -> int:
        return int(self.row[0])

    @property
    def at(self) -> float:
        return float(self.row[3])

    def follows(self, previous: int) -> bool:
        return isinstance(self.row[-1], bytes) and seal(previous, self.row, self.events) == self.seal


class Added:
    """What a transaction has added to the history, and the header that it left."""

    def __init__(self) -> None:
        self.steps: list[Sealed] = []
        self.fixes: list[Sequence[Any]] = []
        self.undos: list[Sequence[Any]] = []
        self.header: Header | None = None


def seal(previous: int, row: Sequence[Any], events: Iterable[Sequence[Any]]) -> int:
    """Of a step's row, its log, and the seal of the step added before it. Files that share it share all up to it."""
    *values, changes = row
    digest = hashlib.blake2b(ascii((previous, *values, *map(tuple, events))).encode(), digest_size=6)
    digest.update(changes)
    return int.from_bytes(digest.digest())


class History:
    def __init__(self, database: Database) -> None:
        self.db = database
        self.added = Added()

    def stand(self, standing: Header) -> None:
        header.write(self.db, standing)
        self.added.header = standing

    def step(self, id: int) -> Step:
        rows = self.db.run(f"SELECT {_STEP} FROM steps WHERE id = ?", id)
        if not rows:
            raise Damaged(self.db.path, f"step {id} of the history is missing")
        return Step(*rows[0])

    def number_of(self, id: int) -> int:
        return self.step(id).number if id else 0

    def changes(self, id: int) -> Changes:
        try:
            return unpack(self.db.value("SELECT changes FROM steps WHERE id = ?", id))
        except (zlib.error, TypeError):
            raise Damaged(self.db.path, f"step {id} of the history is unreadable") from None

    def latest(self, count: int, back: int = 0) -> list[Step]:
        """The last steps in force, oldest first, after passing over `back` of them."""
        sql = f"SELECT {_STEP} FROM steps WHERE id IN (SELECT step FROM present ORDER BY step DESC LIMIT ? OFFSET ?)"
        return sorted(Step(*row) for row in self.db.run(sql, count, back))

    def between(self, ancestor: int, last: int) -> list[int]:
        """The ids after `ancestor`, up to `last`."""
        return self._ancestry(last, f"line.id > {ancestor:d}")

    def not_in_force(self, last: int) -> list[int]:
        """The ids of a line of play, from where it parts from the present one."""
        return self._ancestry(last, "line.id > 0 AND line.id NOT IN present")

    def _ancestry(self, last: int, wanted: str) -> list[int]:
        sql = f"""WITH RECURSIVE line (id) AS (
                VALUES (?) UNION ALL SELECT parent FROM line JOIN steps USING (id) WHERE parent < line.id AND {wanted})
            SELECT id FROM line WHERE {wanted} ORDER BY id"""
        return [id for (id,) in self.db.run(sql, last)]

    def head(self) -> int:
        return int(self.db.value("SELECT max(step) FROM present") or 0)

    def seal_of(self, id: int) -> int:
        return int(self.db.value("SELECT seal FROM steps WHERE id = ?", id) or 0)

    def children(self, parent: int, most: int) -> list[int]:
        """The first steps of the lines of play that part there, the latest first."""
        sql = "SELECT id FROM steps WHERE id > ?1 AND parent = ?1 ORDER BY id DESC LIMIT ?2"
        return [id for (id,) in self.db.run(sql, parent, most)]

    def newest(self) -> tuple[int, int]:
        """The id and the seal of the step added last."""
        rows = self.db.run("SELECT id, seal FROM steps ORDER BY id DESC LIMIT 1")
        return rows[0] if rows else (0, 0)

    def evening_at(self, now: float, standing: Header) -> int:
        """The evening of play that a step taken at `now` belongs to. A new one begins after six idle hours."""
        sql = "SELECT 1 FROM (SELECT at FROM steps ORDER BY id DESC LIMIT ?) WHERE abs(at - ?) < ?"
        gap = EVENING_GAP_SECONDS
        idle = now - standing.played_at >= gap and not self.db.value(sql, _RECENT, now, gap)
        return standing.evening + 1 if idle or not standing.evening else standing.evening

    def add(self, step: Step, changes: Changes, events: Sequence[Event]) -> int:
        """Put a step in force after its parent, which is the head. It is given its id and its number here."""
        sql = """SELECT id, seal, coalesce((SELECT number FROM steps WHERE id = ?1), 0),
            ?1 IN (SELECT step FROM branches) FROM steps ORDER BY id DESC LIMIT 1"""
        [(last, previous, number, was_left)] = self.db.run(sql, step.parent) or [(0, 0, 0, False)]
        step = step._replace(id=last + 1, number=number + 1, at=float(step.at))
        row, logged = (*step, pack(changes)), log.rows(step.id, events)
        sealed = Sealed(row, logged, seal(previous, row, logged))
        self.insert(*sealed)
        self.added.steps.append(sealed)
        self.db.run("INSERT INTO present VALUES (?)", step.id)
        if was_left:
            self.db.run("DELETE FROM branches WHERE step = ?", step.parent)
        return step.id

    def insert(self, row: Sequence[Any], events: Sequence[Sequence[Any]], seal: int = 0) -> None:
        self.db.run("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row, seal)
        self.db.insert("events", events)

    def sealed(self, id: int) -> Sealed | None:
        for *row, saved in self.db.run("SELECT * FROM steps WHERE id = ?", id):
            return Sealed(row, self.db.run("SELECT * FROM events WHERE step = ? ORDER BY n", id), saved)
        return None

    def rows(self, after: int = 0) -> Iterator[Sealed]:
        """The steps in the order added. A few are in memory at a time."""
        while steps := self.db.run("SELECT * FROM steps WHERE id > ? ORDER BY id LIMIT 200", after):
            logged: dict[int, list[Any]] = {}
            sql = "SELECT * FROM events WHERE step > ? AND step <= ? ORDER BY step, n"
            for event in self.db.run(sql, after, steps[-1][0]):
                logged.setdefault(event[0], []).append(event)
            for *row, saved in steps:
                yield Sealed(row, logged.get(row[0], []), saved)
            after = steps[-1][0]

    def seal_all(self) -> None:
        """For steps that a migration or an import has written."""
        previous = 0
        for row, events, _ in self.rows():
            previous = seal(previous, row, events)
            self.db.run("UPDATE steps SET seal = ? WHERE id = ?", previous, row[0])

    def parting(self, last: int) -> tuple[int, list[int]]:
        """The last step that a line of play shares with the present one, and its own steps after that."""
        own = self.not_in_force(last)
        return (self.step(own[0]).parent if own else last), own

    def differences(self, fork: int, ahead: list[int]) -> dict[int, str]:
        """The records that are otherwise on a line which leaves the present one at `fork`, as that line has them."""
        records: dict[int, str] = {}
        for (id,) in self.db.run("SELECT step FROM present WHERE step > ? ORDER BY step DESC", fork):
            records.update((who, before) for who, (before, _) in self.changes(id).items())
        for id in ahead:
            records.update((who, after) for who, (_, after) in self.changes(id).items())
        return records

    def travel(self, target: int) -> dict[int, str]:
        """Put the line that ends at `target` in force. Gives the records that differ there."""
        fork, ahead = self.parting(target)
        records = self.differences(fork, ahead)
        self.db.run("DELETE FROM present WHERE step > ?", fork)
        self.db.put("present", [(id,) for id in ahead])
        return records

    def leave(self, head: int, now: float, by_slip: bool = False) -> None:
        """Keep the head as a branch, if no step follows it. One that was made `by_slip` is listed last.

        Every step with no child is in `branches` already, but for the newest.
        """
        serial = "min(serial) - 1" if by_slip else "max(serial) + 1"
        sql = f"""REPLACE INTO branches SELECT ?1, (SELECT coalesce({serial}, 0) FROM branches), ?2
            WHERE CASE WHEN ?1 IN (SELECT step FROM branches) THEN NOT ?3 ELSE ?1 = (SELECT max(id) FROM steps) END"""
        self.db.run(sql, head, now, by_slip)

    def branches(self) -> list[tuple[Step, float]]:
        """The last step of each, and when it was left. The latest left comes first."""
        sql = f"""SELECT {_STEP}, left_at FROM branches CROSS JOIN steps ON id = step
            WHERE step NOT IN present ORDER BY serial DESC"""
        return [(Step(*row[:-1]), row[-1]) for row in self.db.run(sql)]

    def ends_a_branch(self, step: int) -> bool:
        return bool(self.db.value("SELECT 1 FROM branches WHERE step = ?", step))

    def add_fix(self, fix: Fix) -> int:
        id = self.fixes_made() + 1
        self.rewrite_fix(id, fix)
        return id

    def fixes_made(self) -> int:
        return int(self.db.value("SELECT max(id) FROM fixes") or 0)

    def rewrite_fix(self, id: int, fix: Fix) -> None:
        row = id, *fix, checksum(*fix)
        self.db.put("fixes", [row])
        self.added.fixes.append(row)

    def fix(self, id: int) -> Fix:
        rows = self.db.run("SELECT * FROM fixes WHERE id = ?", id)
        if not rows or checksum(*rows[0][1:-1]) != rows[0][-1]:
            raise Damaged(self.db.path, f"fix {id} of the history is unreadable")
        return Fix(*rows[0][1:-1])

    def fix_at(self, place: Place) -> Fix | None:
        """The fix that an undo would take back from there."""
        fix = self.fix(place.fix) if place.fix else None
        return fix if fix and fix.step == place.head else None

    def before(self, place: Place) -> Place | None:
        """Where an undo leads. It remembers the way back."""
        if fix := self.fix_at(place):
            head, earlier = fix.back_to, fix.earlier
        elif place.head:
            head, earlier = self.step(place.head).parent, place.fix
        else:
            return None
        return Place(head, earlier, self.remember(place))

    def remember(self, place: Place) -> int:
        id = int(self.db.value("SELECT max(id) FROM undos") or 0) + 1
        self.db.put("undos", [(id, *place)])
        self.added.undos.append((id, *place))
        return id

    def after(self, place: Place) -> Place | None:
        """Where a redo leads."""
        rows = self.db.run("SELECT head, fix, redo FROM undos WHERE id = ? AND redo < id", place.redo)
        return Place(*rows[0]) if rows else None

    def redone(self, place: Place) -> Iterator[Place]:
        """Each place that one redo after another leads to."""
        while following := self.after(place):
            yield (place := following)


def pack(changes: Changes) -> bytes:
    # Compact JSON holds no line break, and a record beside its twin compresses to almost nothing.
    return zlib.compress("\n".join(f"{id}\n{before}\n{after}" for id, (before, after) in changes.items()).encode(), 3)


def unpack(packed: bytes) -> Changes:
    text = zlib.decompress(packed).decode()
    lines = text.split("\n") if text else []
    return {int(lines[at]): (lines[at + 1], lines[at + 2]) for at in range(0, len(lines), 3)}
