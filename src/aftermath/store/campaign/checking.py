"""Reading all of a campaign file for damage. It is too slow for a file that is being played, so give it a copy."""

from aftermath.store.campaign.changes import CAMPAIGN
from aftermath.store.campaign.database import Damaged, suspecting
from aftermath.store.campaign.file import CampaignFile, roll_call

# Each finds a row of the history that leads nowhere.
_LOOSE_ENDS = (
    """SELECT 1 FROM steps AS step LEFT JOIN steps AS parent ON parent.id = step.parent
        WHERE step.parent >= step.id OR (step.parent AND parent.id IS NULL)
            OR step.number != coalesce(parent.number, 0) + 1""",
    "SELECT 1 FROM events WHERE step NOT BETWEEN 1 AND :steps",
    "SELECT 1 FROM campaign WHERE head NOT BETWEEN 0 AND :steps OR fix > :fixes OR redo > :undos",
    """SELECT 1 FROM undos WHERE head NOT BETWEEN 0 AND :steps OR fix NOT BETWEEN 0 AND :fixes
        OR redo NOT BETWEEN 0 AND id - 1 OR id > :undos""",
    "SELECT 1 FROM undos WHERE typeof(head) || typeof(fix) || typeof(redo) != 'integerintegerinteger' OR id < 1",
    "SELECT 1 FROM fixes WHERE max(step, back_to) > :steps OR earlier >= id OR id > :fixes",
    """SELECT 1 FROM branches WHERE step NOT BETWEEN 1 AND :steps OR typeof(serial) != 'integer'
        OR abs(serial) > 1e12 OR typeof(left_at) != 'real' OR left_at NOT BETWEEN 0 AND 3.2e10""",
    """SELECT 1 FROM steps WHERE id NOT IN (SELECT parent FROM steps) AND id NOT IN (SELECT step FROM branches)
        AND id NOT IN (SELECT head FROM campaign)""",
)


def _check_pages(file: CampaignFile) -> None:
    if file.db.marked_unwritable:
        raise Damaged(file.path, "its first page is garbled")
    if (verdict := file.db.value("PRAGMA integrity_check(1)")) != "ok":
        raise Damaged(file.path, " ".join(str(verdict).split()[-12:]))


def check(file: CampaignFile) -> None:
    """Every page, record and step of a file. Format 1 has no checksums or seals, so only its pages."""
    with suspecting(file.path):
        _check_pages(file)
        if file.format == 1:
            return
        _check_records(file)
        _check_seals(file)
        check_links(file)


def _check_records(file: CampaignFile) -> None:
    records = file.records()
    listed = [roll_call(id, record) for id, record in records.items() if id != CAMPAIGN]
    if list(records) != list(range(len(records))) or listed != file.db.run("SELECT * FROM roll_call ORDER BY id"):
        raise Damaged(file.path, "its list of characters is wrong")


def _check_seals(file: CampaignFile) -> None:
    previous = 0
    for id, step in enumerate(file.history.rows(), 1):
        if step.id != id or not step.follows(previous):
            raise Damaged(file.path, f"step {id} of the history is garbled")
        previous = step.seal


def check_links(file: CampaignFile) -> None:
    """That every step can be reached, and that every way back leads to one."""
    db = file.db
    counts = {table: db.value(f"SELECT count(*) FROM {table}") for table in ("steps", "fixes", "undos")}
    for id in range(1, counts["fixes"] + 1):
        file.history.fix(id)
    with db.explained():
        loose = any(db.connection.execute(sql, counts).fetchone() for sql in _LOOSE_ENDS)
    in_force = [step for (step,) in db.run("SELECT step FROM present ORDER BY step")]
    if loose or in_force != file.history.between(0, file.header.place.head):
        raise Damaged(file.path, "its history does not hang together")
