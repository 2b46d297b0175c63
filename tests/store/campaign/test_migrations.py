"""From format 1 as it was released, and on to a made-up next format that doubles everyone's Health."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from aftermath.engine.refusal import Refusal
from aftermath.store import library, paths
from aftermath.store.backups import backups
from aftermath.store.backups.restoring import restore
from aftermath.store.campaign import checking, migrations, schema
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.rewriting import Rewriting
from aftermath.store.campaign.schema import FORMAT
from tests.exports import bring_in, export
from tests.session import Session

SAVED = Path(__file__).parents[2] / "saved"


def format_of(path):
    with closing(CampaignFile.as_found(path)) as file:
        return file.format


@pytest.fixture
def released():
    """A campaign of format 1 in the user's folder, with one step undone."""
    paths.campaigns_folder().mkdir(parents=True)
    return Path(shutil.copy(SAVED / "format-1" / "steel-age.aftermath", paths.campaigns_folder()))


def assert_whole(path):
    session = Session(path)
    with session.table:
        checking.check(session.table.file)
        steps, present = session.table.step, session.records
        assert "A line that is undone" in session.play("redo")
        session.play(f"undo {steps + 1}")
        assert session.status["characters"] == []
        session.play(f"redo {steps}")
        assert session.records == present


def test_every_older_format_has_its_migration():
    assert sorted(migrations.MIGRATIONS) == list(range(1, schema.FORMAT))


def test_opening_backs_up_and_then_migrates_once(released):
    library.listings()
    assert format_of(released) == 1
    assert_whole(released)
    Session(released).table.close()
    [kept] = [backup for backup in backups.of(released) if backup.occasion == backups.BEFORE_UPGRADE]
    assert (format_of(kept.path), format_of(released)) == (1, FORMAT)


def test_a_migrated_file_has_the_tables_of_a_new_one(released, duo):
    session, sql = Session(released), "SELECT name, sql FROM sqlite_master ORDER BY name"
    with session.table:
        assert session.table.file.db.run(sql) == duo.table.file.db.run(sql)


def test_a_backup_of_format_1_is_restored_whole(released):
    Session(released).table.close()
    released.unlink()
    restore(released)
    assert_whole(released)


@pytest.mark.parametrize("saved", sorted(SAVED.glob("exports/format-*.json")), ids=lambda path: path.stem)
def test_a_released_export_is_imported_whole(saved):
    whole = json.loads(saved.read_text(encoding="utf-8"))
    assert_whole(bring_in(json.dumps(whole, sort_keys=True, indent=1)).path)


def test_what_waited_for_redo_in_format_1_becomes_a_branch_and_its_steps_can_not_be_fixed(released):
    session = Session(released)
    with session.table:
        session.play("note one", "note two")
        assert session.table.count_branches() == 1
        assert f"reach back to step {session.table.step - 1}" in session.refused("omit -5")
        assert "Nobody ends up different" in session.play("omit -2")
        assert "A line that is undone" in session.play("branch 2")


def test_with_no_backup_there_is_no_migration(released, monkeypatch):
    monkeypatch.setattr("aftermath.store.paths.backups_folder", lambda: released)
    with pytest.raises(Refusal, match="No backup was made"):
        Session(released)
    assert format_of(released) == 1


def edited(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(sql)
    return path.read_bytes()


def test_an_arrival_that_waits_for_redo_is_no_damage(released):
    shutil.copy(SAVED / "format-1" / "played" / "undone-arrival.aftermath", released)
    session = Session(released)
    with session.table:
        session.play("redo")
        assert [each["name"] for each in session.status["characters"]] == ["Oda", "Rat"]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE events SET kind = 'unheard-of' WHERE step = 1",
        "UPDATE characters SET record = json_set(record, '$.health', 1000) WHERE id = 1",
        "UPDATE campaign SET record = 'no JSON'",
        "UPDATE campaign SET cursor = 'no number'",
        "DELETE FROM steps WHERE id = 20",
    ],
)
def test_what_fails_to_upgrade_with_no_proof_of_damage_may_be_our_bug(released, sql):
    before = edited(released, sql)
    with pytest.raises(Refusal, match="may be a bug in Aftermath") as refusal:
        Session(released)
    message = str(refusal.value).replace(str(released), "")
    assert "damaged" not in message and "restore" not in message
    assert released.read_bytes() == before


def test_a_step_that_fails_its_checksum_is_damage(released):
    before = edited(released, "UPDATE steps SET changes = CAST(substr(changes, 1, 30) AS BLOB) WHERE id = 2")
    with pytest.raises(Refusal, match=r"is damaged.*restore"):
        Session(released)
    assert released.read_bytes() == before


def double_health(file):
    def double(record, then):
        record["health"] *= 2
        record["max_health"] *= 2

    Rewriting(file, lambda record: None, double).run()


@pytest.fixture
def old(start, monkeypatch):
    """A session closed in the present format, with a step undone, and its export."""
    session = start("steel-age", "add Oda health=10 toughness=8", "hit Oda 3", "hit Oda 1", "undo")
    session.exported = export(session.table.file)
    session.table.close()
    monkeypatch.setattr(schema, "FORMAT", FORMAT + 1)
    monkeypatch.setitem(migrations.MIGRATIONS, FORMAT, double_health)
    return session


def assert_doubled(path):
    session = Session(path)
    with session.table:
        checking.check(session.table.file)
        healths = [session["Oda"]["health"]]
        for line in ("redo", "undo 2"):
            session.play(line)
            healths.append(session["Oda"]["health"])
    assert (healths, format_of(path)) == ([14, 12, 20], FORMAT + 1)


def test_a_migration_can_rewrite_the_records_of_every_step(old):
    assert_doubled(old.path)
    assert_doubled(bring_in(old.exported).path)


def test_a_migration_that_fails_part_way_changes_nothing(old, monkeypatch):
    def fail_at_the_end(file):
        double_health(file)
        raise KeyError("vigour")

    monkeypatch.setitem(migrations.MIGRATIONS, FORMAT, fail_at_the_end)
    before = old.path.read_bytes()
    with pytest.raises(Refusal, match="left untouched"):
        old.reopen()
    assert old.path.read_bytes() == before


def test_a_newer_file_or_export_is_refused_and_untouched(old, monkeypatch):
    old.reopen()
    exported = export(old.table.file)
    monkeypatch.setattr(schema, "FORMAT", FORMAT)
    before = old.path.read_bytes()
    with pytest.raises(Refusal, match=r"newer Aftermath.*Upgrade"):
        old.reopen()
    with pytest.raises(Refusal, match=r"newer Aftermath.*Upgrade"):
        bring_in(exported)
    assert old.path.read_bytes() == before
