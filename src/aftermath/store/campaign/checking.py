"""Reading all of a campaign file for damage. It is too slow for a file that is being played, so give it a copy."""

from aftermath.store.campaign.database import Damaged, suspecting
from aftermath.store.campaign.file import CAMPAIGN, GAME, CampaignFile, roll_call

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


def check(file: CampaignFile) -> None:
    """Every page, record and step of a file. Format 1 has no checksums or seals, so only its pages."""
    with suspecting(file.path):
        if symptom := _symptom(file):
            raise Damaged(file.path, symptom)


def _symptom(file: CampaignFile) -> str:
    db, history = file.db, file.history
    if db.marked_unwritable:
        return "its first page is garbled"
    if (verdict := db.value("PRAGMA integrity_check(1)")) != "ok":
        return " ".join(str(verdict).split()[-12:])
    if file.format == 1:
        return ""

    records = file.records()
    records.pop(GAME, None)
    listed = [roll_call(id, record) for id, record in records.items() if id != CAMPAIGN]
    if list(records) != list(range(len(records))) or listed != db.run("SELECT * FROM roll_call ORDER BY id"):
        return "its list of characters is wrong"

    previous = 0
    for id, step in enumerate(history.rows(), 1):
        if step.id != id or not step.follows(previous):
            return f"step {id} of the history is garbled"
        previous = step.seal

    # Every step can be reached, and every way back leads to one.
    counts = {table: db.value(f"SELECT count(*) FROM {table}") for table in ("steps", "fixes", "undos")}
    for id in range(1, counts["fixes"] + 1):
        history.fix(id)
    with db.explained():
        loose = any(db.connection.execute(sql, counts).fetchone() for sql in _LOOSE_ENDS)
    in_force = [step for (step,) in db.run("SELECT step FROM present ORDER BY step")]
    if loose or in_force != history.between(0, file.header.place.head):
        return "its history does not hang together"
    return ""
