import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from aftermath import rules
from aftermath.cli.options import try_out
from aftermath.creation import demo_campaign, new_campaign
from aftermath.engine.refusal import Refusal
from aftermath.store import library, paths
from aftermath.store.backups import background, backups, thinning
from aftermath.store.backups.restoring import restore
from aftermath.store.campaign.database import Damaged
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.faults import Fault
from aftermath.table import Table
from tests.exports import export
from tests.files import block_backups, flip_text, journal_of, steps_in, steps_kept
from tests.lines import random_line
from tests.session import Session

MINUTE, HOUR, DAY = 60, 3600, 86400
NOW = time.time()


def contents(path):
    with closing(CampaignFile.as_found(path)) as file:
        return export(file), file.members()


def cursors(path):
    found = []
    for backup in backups.of(path):
        with closing(CampaignFile.as_found(backup.path)) as file:
            found.append(file.last_step[0])
    return found


@pytest.fixture
def session(start):
    return start("steel-age", "add Oda health=10 toughness=8")


def note(session, at):
    session.play("note more")
    backups.keep(session.path, now=NOW + at)


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_the_newest_backup_equals_the_campaign_through_play_undo_and_redo(system, tmp_path):
    session, random = Session(demo_campaign(tmp_path, system)), Random(1)
    for turn in range(15):
        # An undo and its redo alone would call for no backup.
        session.play("note a crow")
        for _ in range(random.randint(1, 5)):
            rewind = f"{random.choice(['undo', 'redo'])} {random.randint(1, 3)}"
            session.attempt(rewind if random.random() < 0.3 else random_line(session.table.view, random))
        backups.keep(session.path, now=NOW + turn * 2 * MINUTE)
        assert contents(backups.of(session.path)[0].path) == contents(session.path)
    session.table.close()
    assert not paths.backups_folder().exists()


def test_history_that_was_thrown_away_stays_in_a_backup(session):
    session.play(*["note one"] * 3)
    note(session, 0)
    session.play("undo 3")
    note(session, 1)
    assert cursors(session.path) == [3, 5]


def test_thinning_keeps_the_newest_and_the_ends_of_evenings_and_months(session):
    ends = []
    for week in range(12):
        for quarter in range(5):
            note(session, week * 7 * DAY + quarter * 16 * MINUTE)
        ends.append(session.table.step)
    kept = cursors(session.path)
    assert kept[:8] == list(range(ends[-1], ends[-1] - 8, -1))
    assert set(ends[-9:]) <= set(kept)
    assert len(set(kept[8:]) - set(ends)) <= thinning.QUARTER_HOURS
    note(session, 900 * DAY)
    assert len(cursors(session.path)) >= len(kept) - 2


def test_a_backup_never_locks_out_the_gm(session):
    session.table.run([f"note {'x' * 1500} {n}" for n in range(1500)])
    stop, errors = threading.Event(), []

    def keep():
        for turn in range(10_000):
            if stop.is_set():
                return
            if turn % 3 == 0:
                shutil.rmtree(paths.backups_of(session.path), ignore_errors=True)
            try:
                backups.keep(session.path, now=NOW + turn * 10 * MINUTE)
            except Refusal as refusal:
                errors.append(refusal)

    worker = threading.Thread(target=keep)
    worker.start()
    try:
        session.play(*["note playing on"] * 150)
    finally:
        stop.set()
        worker.join()
    assert not any(isinstance(error, Damaged) for error in errors)
    backups.keep(session.path)
    assert cursors(session.path)[0] == 1651


def test_a_copy_of_the_open_file_holds_every_step(session, tmp_path):
    session.play("hit Oda 3")
    assert contents(shutil.copy(session.path, tmp_path / "copy") and tmp_path / "copy") == contents(session.path)


@pytest.mark.parametrize("junk", [b"", b"junk" * 2000, None], ids=["empty", "junk", "cut short"])
def test_a_damaged_file_is_untouched_pushes_out_nothing_and_is_restored(junk, session):
    note(session, 0)
    session.table.close()
    sound = contents(session.path)
    junk = session.path.read_bytes()[:5000] if junk is None else junk
    session.path.write_bytes(junk)
    with pytest.raises(Refusal, match="aftermath restore"):
        Table.open(session.path)
    for hour in range(1, 12):
        with pytest.raises(Damaged):
            backups.keep(session.path, now=NOW + hour * HOUR)
    assert (session.path.read_bytes(), cursors(session.path)) == (junk, [2])
    assert restore(session.path).kept.read_bytes() == junk
    assert contents(session.path) == sound


@pytest.mark.parametrize(
    "damage", ["UPDATE steps SET changes = x'00'", "UPDATE records SET record = replace(record, ':10', ':19')"]
)
def test_quiet_damage_is_not_taken_as_a_first_backup(damage, session):
    session.table.file.db.run(damage)
    with pytest.raises(Damaged, match=session.path.name):
        backups.keep(session.path)
    assert list(paths.backups_of(session.path).glob("[!.]*")) == []


def test_a_damaged_backup_is_passed_over_and_replaced(session):
    note(session, 0)
    note(session, HOUR)
    backups.of(session.path)[0].path.write_bytes(b"junk")
    with pytest.raises(Refusal, match="Backup 1 is damaged"):
        restore(session.path, 1)
    assert restore(session.path).passed_over == 1
    backups.of(session.path)[0].path.write_bytes(b"junk")
    note(session, 2 * HOUR)
    assert contents(backups.of(session.path)[0].path) == contents(session.path)


def test_an_open_table_follows_a_restore_and_what_it_replaced_comes_back(session):
    note(session, 0)
    session.play("hit Oda 3")
    restore(session.path)
    assert session.table.refresh()
    assert session["Oda"]["health"] == 10
    assert [backup.occasion for backup in backups.of(session.path)] == ["", backups.BEFORE_RESTORE, ""]
    restore(session.path, 2)
    session.play("hit Oda 1")
    assert session["Oda"]["health"] == 6


def test_a_stale_journal_is_moved_aside(session):
    note(session, 0)
    session.table.close()
    session.path.unlink()
    journal = session.path.with_name(session.path.name + "-journal")
    journal.write_bytes(b"stale")
    assert restore(session.path).kept is None
    assert not journal.exists()


def test_a_locked_file_is_not_taken_for_a_damaged_one(session, monkeypatch):
    monkeypatch.setattr("aftermath.store.campaign.database.BUSY_SECONDS", 0.01)
    note(session, 0)
    session.play("hit Oda 3")
    with closing(sqlite3.connect(session.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(Refusal, match="locked"):
            restore(session.path)
        with pytest.raises(Refusal, match=r"No backup was made \(Another program has locked"):
            backups.keep(session.path)
    session.reopen()
    assert session["Oda"]["health"] == 7


def test_a_folder_that_cannot_be_written_is_a_refusal(session):
    block_backups()
    with pytest.raises(Refusal, match="No backup was made"):
        backups.keep(session.path)


def test_backups_follow_a_rename_and_an_old_one_keeps_the_new_name(session):
    note(session, -2 * HOUR)
    note(session, -HOUR)
    path = library.rename(session.table.file, "The Ford")
    assert (path.name, session.path.exists(), library.last()) == ("the-ford.aftermath", False, path)
    assert library.deleted() == []
    path.write_bytes(b"junk")
    assert restore(path, len(backups.of(path))).name == "The Ford"
    assert cursors(path)[0] == 2


def test_a_taken_name_is_refused_with_the_file_still_open(session):
    new_campaign("The Ford", "steel-age")
    with pytest.raises(Refusal, match="already a campaign"):
        library.rename(session.table.file, "the ford")
    session.play("hit Oda 1")
    assert library.rename(session.table.file, "TEST 1") == session.path


def test_a_move_that_fails_leaves_the_old_name(session, monkeypatch):
    def in_use(*_):
        raise PermissionError(13, "in use")

    monkeypatch.setattr(type(session.path), "rename", in_use)
    with pytest.raises(Refusal, match="in use"):
        library.rename(session.table.file, "The Ford")
    session.reopen()
    assert session.table.name == "Test 1"


def test_a_new_campaign_does_not_inherit_a_deleted_ones_backups(session):
    note(session, 0)
    session.table.close()
    session.path.unlink()
    assert backups.of(new_campaign("Test 1", "steel-age")) == []
    path = library.find("test-1-deleted-1", or_deleted=True)
    assert restore(path).name == "test-1-deleted-1"


def test_restore_leaves_a_file_from_a_newer_version_alone(session):
    note(session, 0)
    session.table.file.db.run("PRAGMA user_version = 9")
    session.table.close()
    before = session.path.read_bytes()
    with pytest.raises(Refusal, match="Upgrade"):
        restore(session.path)
    assert session.path.read_bytes() == before


def test_a_backup_is_never_changed_and_none_is_made_of_no_change(session):
    note(session, 0)
    first = backups.of(session.path)[0].path
    before = first.read_bytes()
    backups.keep(session.path)
    note(session, 1)
    assert (first.read_bytes(), cursors(session.path)) == (before, [3, 2])


def test_a_flipped_bit_in_the_newest_backup_is_made_good_with_no_new_step(session):
    session.play("note early")
    note(session, 0)
    flip_text(backups.of(session.path)[0].path, "early")
    backups.keep(session.path)
    assert contents(backups.of(session.path)[0].path) == contents(session.path)


def test_a_burst_of_lines_leaves_the_state_from_before_it(session):
    quarter = -NOW % (15 * MINUTE)
    for minute in (0, 1, 16, 17, 18):
        note(session, quarter + minute * MINUTE)
    before = session.table.step
    for second in range(30):
        note(session, quarter + 24 * MINUTE + second)
    assert cursors(session.path)[thinning.NEWEST :] == [before, before - 3]


def test_many_restores_and_much_play_leave_the_state_from_before_the_first(session):
    for second in range(8):
        note(session, second)
    session.play("hit Oda 3")
    played = steps_in(session.path)
    for turn in range(12):
        restore(session.path, len(backups.of(session.path)))
        note(session, 10 + turn)
    for day in range(30):
        note(session, day * DAY)
    assert played <= steps_kept(session.path)


def test_an_old_backup_stays_when_the_one_that_held_its_steps_is_damaged(session):
    note(session, 0)
    session.play("note early")
    note(session, 1)
    played = steps_in(session.path)
    flip_text(restore(session.path, 2).kept, "early")
    for second in range(2, 14):
        note(session, second)
    assert played <= steps_kept(session.path)


def test_backups_of_a_line_that_was_left_are_thinned_too(session):
    for second in range(8):
        note(session, second)
    restore(session.path, 8)
    for second in range(20):
        note(session, 10 + second)
    assert len(backups.of(session.path)) <= thinning.NEWEST + 5


@pytest.mark.parametrize("number", [None, 1])
def test_steps_played_after_unseen_damage_are_taken_from_the_damaged_file(number, session):
    session.play("note early")
    note(session, 0)
    session.play("hit Oda 1", "hit Oda 2", "omit -2", "hit Oda 4", "undo")
    whole = contents(session.path)
    session.table.close()
    flip_text(session.path, "early")
    restored = restore(session.path, number, try_out)
    assert contents(restored.salvaged.path) == whole
    assert (contents(session.path) == whole) == (number is None)


def test_an_older_line_that_was_in_force_at_a_restore_is_still_a_branch_once_it_is_left(session):
    note(session, 0)
    session.play("note one", "undo", "note other", "branch 1")
    session.table.close()
    session.path.unlink()
    restore(session.path)
    session.reopen()
    session.play("undo")
    assert "Note: one" in session.play("branches")
    backups.keep(session.path)


@pytest.mark.parametrize("has_journal", [True, False])
def test_a_file_that_gives_up_no_step_does_not_redo_what_was_undone(has_journal, session):
    session.play("hit Oda 3", "undo")
    backups.keep(session.path)
    whole = contents(session.path)
    session.table.close()
    session.path.write_bytes(b"junk")
    if not has_journal:
        journal_of(session.path).unlink()
    assert (restore(session.path).salvaged, contents(session.path)) == (None, whole)


def test_an_owed_id_that_only_the_journal_knows_is_not_given_again(session):
    note(session, 0)
    session.play("hit Oda 12")
    first = session.owed[0]["id"]
    session.play("undo", "note later")
    session.table.file.db.run("UPDATE campaign SET checksum = 0")
    session.table.close()
    restore(session.path)
    session.reopen()
    session.play("hit Oda 12")
    assert session.owed[0]["id"] > first


def test_a_step_that_is_garbled_ends_what_is_taken(session):
    note(session, 0)
    session.play("hit Oda 1", "note garbled", "hit Oda 2")
    session.table.close()
    journal_of(session.path).unlink()
    flip_text(session.path, "garbled")
    assert restore(session.path).last_step[0] == 3
    session.reopen()
    assert session["Oda"]["health"] == 9


def test_files_that_are_all_damaged_in_different_places_make_one_that_is_sound(session):
    session.play("note early", "note later", "note last")
    backups.keep(session.path)
    whole = contents(session.path)
    session.table.close()
    flip_text(session.path, "early")
    flip_text(backups.of(session.path)[0].path, "later")
    restore(session.path, try_out=try_out)
    assert contents(session.path) == whole


@pytest.mark.parametrize("junk", [False, True])
def test_an_owed_id_is_not_given_again_after_a_restore(junk, session):
    note(session, 0)
    session.play("hit Oda 12")
    first = session.owed[0]["id"]
    backups.keep(session.path)
    session.table.close()
    if junk:
        session.path.write_bytes(b"junk")
    restore(session.path, 2)
    session.reopen()
    session.play("hit Oda 12")
    assert session.owed[0]["id"] > first


def test_a_restore_that_is_done_is_never_refused(session, monkeypatch):
    note(session, 0)
    session.play("hit Oda 3")
    monkeypatch.setattr(background, "problem", lambda path: 1 / 0)
    assert restore(session.path).last_step[0] == 2


def test_a_rename_that_is_done_is_never_refused(session, monkeypatch):
    monkeypatch.setattr(backups, "keep", lambda path: 1 / 0)
    assert library.rename(session.table.file, "The Ford").exists()


def test_a_call_from_another_thread_is_no_damage(session):
    with ThreadPoolExecutor(1) as other:
        error = other.submit(session.table.submit, "hit Oda 1").exception()
    assert isinstance(error, Fault)


def test_wrong_sql_on_a_sound_file_is_no_damage(session, monkeypatch):
    monkeypatch.setattr(CampaignFile, "write", lambda file, records: file.db.run("SELECT nothing_there"))
    with pytest.raises(Fault):
        session.table.submit("hit Oda 1")


@pytest.fixture
def long(session, monkeypatch):
    monkeypatch.setattr(background, "SHORT_BYTES", 0)
    monkeypatch.setattr(background, "SECONDS_PER_MEGABYTE", 10**6)

    def back_up(last=False):
        background.back_up(session.path, last)
        background.finish()
        return cursors(session.path)

    return back_up


def test_a_long_campaign_is_backed_up_now_and_then_and_at_the_end(session, long):
    assert long() == [1]
    session.play("note one")
    assert long() == [1]
    assert long(last=True) == [2, 1]
    session.table.run(["note more"] * background.MOST_STEPS)
    assert long() == [2 + background.MOST_STEPS, 2, 1]


def test_what_stopped_a_backup_in_the_background_is_told_once(session, long):
    session.play("note early", "note later")
    session.table.close()
    flip_text(session.path, "early")
    assert long() == []
    assert "is damaged" in background.problem(session.path)
    assert background.problem(session.path) == ""


def test_a_long_campaign_that_was_replaced_is_backed_up_at_once(session, long):
    older = session.path.read_bytes()
    session.play("note one")
    assert long() == [2]
    session.path.write_bytes(older)
    assert long() == [1, 2]
