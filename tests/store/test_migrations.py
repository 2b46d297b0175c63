"""With a made-up format 2, which doubles everyone's Health."""

from contextlib import closing

import pytest

from aftermath import rules
from aftermath.engine.refusal import Refusal
from aftermath.store import backups, library, migrations, schema, transfer
from aftermath.store.changes import CAMPAIGN
from aftermath.store.file import CampaignFile
from aftermath.store.restoring import restore
from tests.session import Session


def double_health(system, id, record):
    if system == "steel-age" and id != CAMPAIGN:
        record["health"] *= 2
        record["max_health"] *= 2


@pytest.fixture
def old(start, monkeypatch):
    """A session closed in format 1, with a step undone, and its export."""
    session = start("steel-age", "add Oda health=10 toughness=8", "hit Oda 3", "hit Oda 1", "undo")
    session.exported = transfer.export(session.table.file)
    backups.keep(session.path)
    session.table.close()
    monkeypatch.setattr(schema, "FORMAT", 2)
    monkeypatch.setitem(migrations.MIGRATIONS, 1, double_health)
    return session


def format_of(path):
    with closing(CampaignFile.as_found(path)) as file:
        return file.format


def assert_migrated(path):
    session = Session(path)
    healths = [session["Oda"]["health"]]
    for line in ("redo", "undo 2"):
        session.play(line)
        healths.append(session["Oda"]["health"])
    session.table.close()
    assert (healths, format_of(path)) == ([14, 12, 20], 2)


def test_every_older_format_has_its_migration():
    assert sorted(migrations.MIGRATIONS) == list(range(1, schema.FORMAT))


def test_opening_backs_up_then_migrates_live_and_undo_records_once(old):
    library.listings()
    assert format_of(old.path) == 1
    old.reopen()
    assert_migrated(old.path)
    [kept] = [backup for backup in backups.of(old.path) if backup.occasion == backups.BEFORE_UPGRADE]
    backups.keep(old.path)
    assert (format_of(kept.path), format_of(backups.of(old.path)[0].path)) == (1, 2)


def test_a_migration_that_fails_part_way_changes_nothing(old, monkeypatch):
    def fail_in_the_history(system, id, record):
        if record.get("health") == 6:
            raise KeyError("vigour")
        double_health(system, id, record)

    monkeypatch.setitem(migrations.MIGRATIONS, 1, fail_in_the_history)
    before = old.path.read_bytes()
    with pytest.raises(Refusal, match="left untouched"):
        old.reopen()
    assert old.path.read_bytes() == before


def test_with_no_backup_there_is_no_migration(old, monkeypatch):
    monkeypatch.setattr("aftermath.store.paths.backups_folder", lambda: old.path)
    with pytest.raises(Refusal, match="No backup was made"):
        old.reopen()
    assert format_of(old.path) == 1


def test_an_old_export_is_migrated(old):
    assert_migrated(transfer.create(old.exported, "old.json", rules.load, lambda path: None).path)


def test_an_old_backup_is_migrated(old):
    old.path.unlink()
    restore(old.path)
    assert format_of(old.path) == 2
    assert_migrated(old.path)


def test_a_newer_file_or_export_is_refused_and_untouched(old, monkeypatch):
    old.reopen()
    exported = transfer.export(old.table.file)
    monkeypatch.setattr(schema, "FORMAT", 1)
    before = old.path.read_bytes()
    with pytest.raises(Refusal, match=r"newer Aftermath.*Upgrade"):
        old.reopen()
    with pytest.raises(Refusal, match=r"newer Aftermath.*Upgrade"):
        transfer.create(exported, "new.json", rules.load, lambda path: None)
    assert old.path.read_bytes() == before
