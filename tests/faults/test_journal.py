"""Steps that are in no backup yet outlive both the file and the program that played them."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from aftermath.store import library, paths
from aftermath.store.backups import backups, journal
from aftermath.store.backups.restoring import restore
from aftermath.store.campaign import migrations, schema
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.rewriting import Rewriting
from aftermath.table import Table
from tests.files import SWAPS, block_backups, flip_text, in_place, journal_of, steps_in, steps_kept

LINES = ["hit Oda 1", "hit Oda 2", "omit -2", "note garbled", "hit Tam 1", "hit Tam 2", "undo 2"]


def do(path, *lines):
    """Each line by a program of its own, which makes no backup."""
    for line in lines:
        with Table.open(path) as table:
            table.submit(line)


def state(path):
    with CampaignFile.reading(path) as file:
        return file.header, file.records(), [file.db.rows(table) for table in ("steps", "events", "fixes", "undos")]


@pytest.fixture
def path(duo):
    duo.table.close()
    backups.keep(duo.path)
    return duo.path


@pytest.mark.parametrize("swap", SWAPS)
def test_a_swap_while_nothing_is_open_loses_no_step(swap, path):
    older = path.read_bytes()
    do(path, *LINES)
    played = state(path)
    swap(path, older)
    for _ in range(2):
        with Table.open(path) as table:
            assert "lacks 6 steps" in table.take_alarm()
    assert [backup.occasion for backup in backups.of(path)] == [backups.BEFORE_REPLACEMENT, ""]
    restore(path, 1)
    assert state(path) == played


@pytest.mark.parametrize("backed_up", [True, False])
@pytest.mark.parametrize("loss", ["deleted", "emptied", "garbled", "swapped"])
def test_restore_brings_back_the_steps_after_the_last_backup(loss, backed_up, path):
    older = path.read_bytes()
    do(path, *LINES)
    played = state(path)
    if not backed_up:
        backups.of(path)[0].path.unlink()
    if loss == "deleted":
        path.unlink()
    elif loss == "garbled":
        flip_text(path, "garbled")
    else:
        in_place(path, older if loss == "swapped" else b"")
    restore(path)
    assert state(path) == played
    with Table.open(path) as table:
        assert table.take_alarm() == ""


def test_restoring_by_number_keeps_what_only_the_journal_had(path):
    do(path, *LINES)
    played = steps_in(path)
    path.unlink()
    assert restore(path, 1).last_step[0] == 2
    assert played <= steps_kept(path)


def test_lines_of_play_with_the_same_ids_are_kept_apart(path):
    older, played = path.read_bytes(), set()
    for line in ("note one", "note two", "note three"):
        do(path, line, "undo", line)
        played |= steps_in(path)
        in_place(path, older)
    do(path, "note four")
    assert played <= steps_kept(path)


def test_an_open_window_keeps_the_steps_of_another_that_it_never_saw(path):
    older = path.read_bytes()
    with Table.open(path) as table:
        do(path, "note one", "note two")
        played = steps_in(path)
        in_place(path, older)
        table.refresh()
        assert "lacks 2 steps" in table.take_alarm()
    assert played <= steps_kept(path)


def test_two_writers_share_it(path):
    with Table.open(path) as one, Table.open(path) as other:
        for line in LINES:
            one.submit(line)
            one, other = other, one
    played = state(path)
    path.unlink()
    restore(path)
    assert state(path) == played


def test_a_line_that_was_cut_short_is_made_good(path):
    do(path, "note one", "note two")
    text = journal_of(path).read_bytes()
    journal_of(path).write_bytes(text[: text.rindex(b"two")])
    do(path, "note three")
    played = state(path)
    path.unlink()
    restore(path)
    assert state(path) == played


def test_play_goes_on_while_it_can_not_be_written_and_it_then_catches_up(path):
    block_backups()
    do(path, *LINES)
    paths.backups_folder().unlink()
    do(path, "note last")
    played = state(path)
    path.unlink()
    restore(path)
    assert state(path) == played


def test_reading_a_campaign_writes_no_journal(path):
    journal_of(path).unlink()
    do(path, "steps")
    assert not journal_of(path).exists()


def test_it_is_cut_once_backups_hold_its_steps(path, monkeypatch):
    monkeypatch.setattr(journal, "FULL_BYTES", 0)
    for number in range(5):
        do(path, f"note number{number}")
        backups.keep(path)
    [left] = paths.backups_of(path).glob(".journal*")
    assert b"number4" in left.read_bytes() and b"number2" not in left.read_bytes()
    do(path, "undo", "note last")
    played = state(path)
    path.unlink()
    restore(path)
    assert state(path) == played


def test_it_follows_a_rename(path):
    with Table.open(path) as table:
        renamed = table.rename("The Ford")
    do(renamed, "note one")
    played = state(renamed)
    renamed.unlink()
    restore(renamed)
    assert (state(renamed), library.deleted()) == (played, [])


def test_steps_of_an_older_format_are_recovered_and_then_upgraded(path, monkeypatch):
    def mark(file):
        Rewriting(file, lambda record: None, lambda record, then: record.update(health=1)).run()

    do(path, *LINES)
    played = steps_in(path)
    path.unlink()
    monkeypatch.setitem(migrations.MIGRATIONS, schema.FORMAT, mark)
    monkeypatch.setattr(schema, "FORMAT", schema.FORMAT + 1)
    restore(path)
    do(path, "note upgraded")
    later = state(path)
    path.unlink()
    restore(path)
    assert (played < steps_in(path), state(path)) == (True, later)


def test_a_damaged_file_of_format_2_gives_up_its_steps_with_no_journal(tmp_path):
    saved = Path(__file__).parent.parent / "saved" / "format-2" / "steel-age.aftermath"
    path = Path(shutil.copy(saved, tmp_path))
    played = steps_in(path)
    with closing(CampaignFile.as_found(path)) as file:
        file.db.run("UPDATE records SET checksum = 0 WHERE id = 1")
    restore(path)
    assert steps_in(path) == played != set()


def test_a_blow_runs_few_statements(duo):
    statements = []
    duo.table.file.db.connection.set_trace_callback(statements.append)
    duo.table.submit("hit Oda 1")
    assert len(statements) <= 13
