"""A program that syncs the folder replaces or deletes the file of an open campaign."""

import shutil
import sys
import time
from pathlib import Path

import pytest

from aftermath.creation import new_campaign
from aftermath.engine.refusal import Refusal
from aftermath.store import library, paths
from aftermath.store.backups import backups
from aftermath.store.backups.restoring import restore
from aftermath.store.backups.watching import open_for_play
from aftermath.table import Table
from tests.exports import export
from tests.files import SWAPS, block_backups, flip_text, in_place, steps_in, steps_kept
from tests.session import Session

every_way = pytest.mark.parametrize("swap", SWAPS)


def from_another_laptop(session, folder, *lines):
    other = Session(Path(shutil.copy(session.path, folder / "other.aftermath")))
    with other.table:
        other.play(*lines)
    return other.path.read_bytes()


def poll(screen):
    screen.app._guarded(screen.app.scene.poll)
    screen.app._tell_of_problems()
    try:
        screen._draw()
    except ValueError as error:
        screen.rows = ["".join(text for text, _ in row) for row in screen.app._second_try(error, 80, 24)]
        screen.text = "\n".join(screen.rows)
    return " ".join(screen.text.replace("│", " ").split())


@every_way
@pytest.mark.parametrize("earlier", [0, 300], ids=["short", "long"])
@pytest.mark.parametrize("theirs", [(), ("hit Tam 1",)], ids=["older", "forked"])
def test_all_that_was_played_is_kept_as_it_stood(swap, earlier, theirs, duo, tmp_path):
    duo.table.run(["note earlier"] * earlier)
    duo.reopen()
    other = from_another_laptop(duo, tmp_path, *theirs)
    duo.play("hit Oda 1", "hit Oda 2", "omit -2", "npc Rat health=1 toughness=1", "hit Rat 9", "hit Oda 3", "undo")
    played = duo.records, steps_in(duo.path), duo.table.place
    swap(duo.path, other)
    with pytest.raises(Refusal, match=r"Nothing was done.*lacks 6 steps played here"):
        duo.table.submit("hit Oda 5")
    assert (duo["Oda"]["health"], duo["Tam"]["health"]) == (10, 9 - len(theirs))
    assert backups.of(duo.path)[0].occasion == backups.BEFORE_REPLACEMENT
    restore(duo.path, 1)
    duo.table.refresh()
    assert (duo.records, steps_in(duo.path), duo.table.place) == played
    assert (duo.table.watch.standing, duo.table.watch.take_alarm()) == ("saved", "")


@every_way
def test_the_screen_tells_of_it_and_stops_saying_saved(swap, duo, show):
    older, screen = duo.path.read_bytes(), show(duo)
    screen.type("d3<enter>")
    swap(duo.path, older)
    assert "lacks 1 step played here" in poll(screen)
    screen.type("d1<enter>")
    assert (screen["Oda"].health, screen.rows[0].endswith("file replaced ")) == (9, True)


@every_way
def test_a_swap_just_before_quitting_is_told_afterwards(swap, duo, show):
    older, screen = duo.path.read_bytes(), show(duo)
    screen.type("d3<enter>")
    played = steps_in(duo.path)
    swap(duo.path, older)
    assert "was replaced" in screen.app.put_away()
    assert played <= steps_kept(duo.path)


def test_a_swap_from_before_opening_is_told_on_the_first_screen(duo, show):
    older = duo.path.read_bytes()
    duo.play("hit Oda 1", "hit Oda 1")
    backups.keep(duo.path)
    in_place(duo.path, older)
    assert "lacks 2 steps" in show(duo).text


@every_way
def test_a_copy_that_only_has_more_is_followed_quietly(swap, duo, tmp_path):
    swap(duo.path, from_another_laptop(duo, tmp_path, "hit Tam 1"))
    duo.play("hit Tam 1")
    assert (duo["Tam"]["health"], duo.table.watch.standing, backups.of(duo.path)) == (7, "saved", [])


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_from_another_window_is_no_alarm_and_a_swap_after_it_is(damaged, duo, show):
    older = duo.path.read_bytes()
    backups.keep(duo.path)
    screen = show(duo)
    screen.type(":note early<enter>d3<enter>")
    backups.keep(duo.path)
    if damaged:
        flip_text(duo.path, "early")
    restore(duo.path, 2)
    assert "replaced" not in poll(screen)
    screen.type("d1<enter>")
    in_place(duo.path, older)
    assert "lacks 1 step" in poll(screen)


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: in_place(path, b"")], ids=["deleted", "emptied"])
def test_a_file_that_is_gone_is_not_called_saved_and_comes_back_whole(spoil, duo, show):
    screen = show(duo)
    screen.type("d3<enter>")
    whole = export(screen.ui.table.file)
    spoil(duo.path)
    assert "aftermath restore" in poll(screen)
    assert "saved" not in screen.rows[0]
    assert screen.ui.table.watch.standing == "NOT SAVED"
    restore(duo.path)
    poll(screen)
    assert (export(screen.ui.table.file), screen.rows[0].endswith(" saved ")) == (whole, True)


def test_a_copy_that_is_seen_half_written_is_told_as_a_swap_once_it_is_whole(duo):
    older = duo.path.read_bytes()
    duo.play("hit Oda 3")
    in_place(duo.path, older[:9000])
    with pytest.raises(Refusal, match="damaged"):
        duo.table.refresh()
    in_place(duo.path, older)
    assert duo.table.refresh()
    assert "lacks 1 step" in duo.table.watch.take_alarm()
    assert [backup.occasion for backup in backups.of(duo.path)] == [backups.BEFORE_REPLACEMENT]


@every_way
@pytest.mark.parametrize("other", ["praxis", "steel-age", "format 1"])
def test_another_campaign_altogether_loses_no_step(swap, other, duo):
    saved = Path(__file__).parent.parent / "saved" / "format-1" / "steel-age.aftermath"
    played = steps_in(duo.path)
    swap(duo.path, (saved if other == "format 1" else new_campaign("Other", other)).read_bytes())
    with pytest.raises(Refusal, match="was replaced"):
        duo.table.submit("note lost")
    assert played <= steps_kept(duo.path)


def test_steps_that_can_not_be_kept_yet_are_held_until_they_can(duo):
    older = duo.path.read_bytes()
    block_backups()
    duo.play("hit Oda 3")
    played = steps_in(duo.path)
    in_place(duo.path, older)
    assert "only in this window" in duo.refused("hit Oda 1")
    paths.backups_folder().unlink()
    assert duo.table.refresh()
    assert played <= steps_kept(duo.path)


@every_way
def test_an_owed_id_is_not_given_again(swap, duo):
    older = duo.path.read_bytes()
    duo.play("hit Oda 12")
    first = duo.owed[0]["id"]
    swap(duo.path, older)
    duo.table.refresh()
    duo.reopen()
    duo.play("hit Tam 12")
    assert duo.owed[0]["id"] > first


def test_a_rename_from_another_window_leaves_no_deleted_campaign_behind(duo):
    library.rename(open_for_play(duo.path), "The Ford")
    with pytest.raises(Refusal, match=r"is now the-ford\.aftermath"):
        duo.table.submit("hit Oda 1")
    assert library.deleted() == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("junk", "told"), [(False, "file replaced"), (True, "is damaged")])
def test_the_real_app_tells_of_it_and_still_quits(junk, told, duo):
    from tests.terminal import Terminal

    duo.table.close()
    older = duo.path.read_bytes()
    with Terminal() as app:
        app.expect("▸ Oda")
        app.send("d3\r")
        app.expect("7/10")
        in_place(duo.path, b"junk" if junk else older)
        app.send("j")
        app.expect(told)
        app.send("q")
        assert app.wait() == 0
    assert any("Oda takes 3" in summary for _, _, summary in steps_kept(duo.path))
    assert not paths.fault_log().exists()


def test_an_idle_table_still_notices_another_window(duo, monkeypatch):
    monkeypatch.setattr("aftermath.store.backups.watching._SETTLING_SECONDS", -1)
    duo.table.refresh(wait=False)
    assert not duo.table.refresh(wait=False)
    time.sleep(0.02)
    with Table.open(duo.path) as other:
        other.submit("hit Oda 1")
    assert duo.table.refresh(wait=False)
