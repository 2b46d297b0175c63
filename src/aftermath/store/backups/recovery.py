"""Making a backup out of sealed steps, wherever they survive: in the journal, or in damaged files."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from aftermath.store.backups import containment, copies, series
from aftermath.store.backups.containment import LastStep
from aftermath.store.backups.journal import Journal, Standing
from aftermath.store.backups.series import Backup
from aftermath.store.campaign import checking, migrations, schema
from aftermath.store.campaign.database import Damaged, Database, Unplayable, suspecting
from aftermath.store.campaign.file import CAMPAIGN, GAME, CampaignFile
from aftermath.store.campaign.header import Header, Place

F = TypeVar("F")
T = TypeVar("T")


class Kept(NamedTuple):
    backup: Backup
    # False if the backup was there already.
    made: bool


def from_journal(
    campaign: Path, journal: Journal, goal: Standing, occasion: str, old: CampaignFile | None = None
) -> Kept | None:
    """A backup of the campaign as it stood then, or None if some step is whole nowhere. The caller has the turn.

    With no `occasion`, it ends up as the newest sound backup. The `old` file has lost its name, but is still open.
    """
    every = series.of(campaign)
    candidates = (each for each in every if not occasion or _covers(each, goal))
    sound = next((each for each in candidates if copies.is_sound(each.path)), None)
    if sound and _covers(sound, goal):
        return Kept(sound, made=False)
    steps, standings = journal.leading_to(goal)
    with ExitStack() as stack:
        part = stack.enter_context(copies.blank_draft(paths.backups_of(campaign)))
        with part.db.transaction():
            part.lay_out(goal.header, standings[-1].record if standings else "", goal.newest.format)
            for step in steps:
                part.history.insert(*step)
            for standing in reversed(standings):
                part.db.put("fixes", standing.fixes)
                part.db.put("undos", standing.undos)
        sources = [part, *filter(None, [old]), *_opened([*(each.path for each in every), campaign], stack)]
        for base in (*(each for each in every if _may_lead_to(each, part, goal.newest)), None):
            if backup := _rebuild(campaign, base, sources, occasion, goal.newest):
                return Kept(backup, made=True)
    return None


def from_damaged(campaign: Path, sound: Backup | None, damaged: list[Path], occasion: str) -> Backup | None:
    """The sound backup, and all that follows it in those files. None if they add nothing. The caller has the turn."""
    with ExitStack() as stack:
        return _rebuild(campaign, sound, _opened(damaged, stack), occasion) if damaged else None


def _covers(backup: Backup, goal: Standing) -> bool:
    with suppress(Refusal), CampaignFile.reading(backup.path) as file:
        is_enough = containment.newest(file).id > goal.newest.id or file.header.place == goal.header.place
        return containment.holds(file, goal.newest) and is_enough
    return False


def _may_lead_to(backup: Backup, part: CampaignFile, goal: LastStep) -> bool:
    with suppress(Refusal), CampaignFile.reading(backup.path) as file:
        newest = containment.newest(file)
        return newest.id <= goal.id and containment.of_step(part, newest.id).at in (0, newest.at)
    return False


def _opened(files: list[Path], stack: ExitStack) -> list[CampaignFile]:
    return list(_readable(files, lambda path: stack.enter_context(closing(CampaignFile(Database(path, lenient=True))))))


def _rebuild(
    campaign: Path, base: Backup | None, sources: list[CampaignFile], occasion: str, goal: LastStep | None = None
) -> Backup | None:
    """The best source comes first. With a `goal`, it is that source's newest step, and nothing less will do."""
    with suppress(Unplayable), suspecting(campaign), copies.blank_draft(paths.backups_of(campaign)) as draft:
        _begin(draft, base, sources)
        own, had = draft.header, draft.history.newest()
        with draft.db.transaction():
            _add_steps(draft, sources, goal)
        newest = draft.history.newest()
        if goal and not containment.holds(draft, goal):
            return None
        last_owed = max([own.last_owed, *_readable(sources, lambda file: file.header.last_owed)])
        ends = _readable(sources, lambda file: (file.history.newest(), file))
        whole = sources[:1] if goal else [file for last, file in ends if last == newest]
        for header, source in _endings(draft, whole, has_grown=newest != had):
            if not goal and (newest, header.place) == (had, own.place):
                return None
            with suppress(Damaged), suspecting(draft.path):
                _stand(draft, header._replace(last_owed=last_owed), source)
                return series.add(campaign, draft, occasion)
    return None


def _begin(draft: CampaignFile, base: Backup | None, sources: list[CampaignFile]) -> None:
    """In the sources' format, since only there do their seals follow on."""
    formats = _readable(sources, lambda file: file.format)
    format = next((each for each in formats if 1 < each <= schema.FORMAT), schema.FORMAT)
    if base:
        with CampaignFile.reading(base.path) as file:
            copies.copy(file, draft)
        migrations.upgrade(draft, to=format)
        return
    header = next(_readable(sources, lambda file: file.header), None)
    record = next(_readable(sources, lambda file: file.whole_record), None)
    if header is None or record is None:
        raise Damaged(draft.path, "its heading is unreadable")
    draft.lay_out(Header(header.name, header.system), record, format)


def _add_steps(draft: CampaignFile, sources: list[CampaignFile], goal: LastStep | None) -> None:
    """Up to the first that is whole in no source."""
    last, previous = draft.history.newest()
    for id in range(last + 1, goal.id + 1) if goal else count(last + 1):
        steps = _readable(sources, lambda file: file.history.sealed(id))  # noqa: B023
        step = next((each for each in steps if each and each.follows(previous)), None)
        if step is None:
            return
        draft.history.insert(*step)
        previous = step.seal


def _endings(
    draft: CampaignFile, whole: Iterable[CampaignFile], has_grown: bool
) -> Iterator[tuple[Header, CampaignFile | None]]:
    """Where play may stand, the best first, each with the file that has its ways back."""
    for header, file in _readable(whole, lambda file: (file.header, file)):
        yield header, file
        yield header._replace(place=Place(header.place.head)), None
    # With no new step, the draft's own heading is better than a guess.
    if has_grown:
        last = draft.history.step(draft.history.newest()[0])
        yield draft.header._replace(place=Place(last.id), evening=last.evening, played_at=last.at), None


def _stand(draft: CampaignFile, header: Header, source: CampaignFile | None) -> None:
    """Work out all that follows from the steps, and check it. If that fails, the draft is as it was."""
    db, history = draft.db, draft.history
    with db.transaction():
        for own in () if history.head() else (CAMPAIGN, GAME):
            firsts = (history.changes(id).get(own) for id in range(1, history.newest()[0] + 1))
            if first := next(filter(None, firsts), None):
                draft.write({own: first[0]})
        draft.write(history.travel(header.place.head))
        history.stand(header)
        for table in ("fixes", "undos", "branches"):
            db.put(table, source.db.rows(table) if source else [])
        db.run("DELETE FROM branches WHERE step IN (SELECT parent FROM steps)")
        # As in play, only the newest step may end a line and not be listed, and only while it is the head.
        db.run(
            """INSERT OR IGNORE INTO branches SELECT id, id + ?, at FROM steps
            WHERE id NOT IN (SELECT parent FROM steps) AND NOT (id = ? AND id = (SELECT max(id) FROM steps))""",
            db.value("SELECT coalesce(max(serial), 0) FROM branches"),
            header.place.head,
        )
        checking.check(draft)


def _readable(files: Iterable[F], read: Callable[[F], T]) -> Iterator[T]:
    for file in files:
        try:
            with suspecting(Path()):
                found = read(file)
        except Refusal:
            continue
        yield found
