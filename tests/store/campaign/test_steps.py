import shutil
import sqlite3

import pytest

from aftermath.engine.refusal import Refusal
from aftermath.table import Table
from tests.session import Session


def test_redo_brings_back_the_same_dice_after_a_restart(duo):
    duo.play("npc Rat x20 health=1 toughness=7", "hit npcs 1")
    rolled = duo.records
    duo.play("undo")
    duo.reopen()
    duo.play("redo")
    assert duo.records == rolled


def test_undo_says_what_it_undid_and_is_all_or_nothing(duo):
    assert "Oda takes 3" in duo.play("hit Oda 3", "undo").splitlines()[-1]
    assert "only 2 steps" in duo.refused("undo 3")


def test_listing_the_rules_is_no_step(duo):
    assert "npc-dice=auto" in duo.play("hit Oda 3", "rule")
    duo.play("undo")
    assert duo["Oda"]["health"] == 10


def test_a_script_is_all_or_nothing_with_its_undos(duo):
    duo.play("hit Oda 1", "hit Oda 1", "undo")
    before = duo.records
    with pytest.raises(Refusal, match=r"Line 5 \(hit Nobody 1\)"):
        duo.table.run(["undo 2", "# a comment", "add Wick health=1 toughness=1", "kill Oda", "hit Nobody 1"])
    assert duo.records == before
    duo.reopen()
    duo.play("redo")
    assert duo["Oda"]["health"] == 8


def test_a_copy_taken_while_it_is_open_holds_every_step(duo, tmp_path):
    duo.play(*["hit Oda 1"] * 5)
    copy = Session(shutil.copy(duo.path, tmp_path) and tmp_path / duo.path.name)
    with copy.table:
        assert copy.records == duo.records


def test_commits_are_durable(duo):
    with Table.open(duo.path) as table:
        pragmas = [table.file.db.value(f"PRAGMA {name}") for name in ("journal_mode", "synchronous", "fullfsync")]
    assert pragmas == ["delete", 3, 1]


def test_undo_says_when_it_reaches_an_earlier_evening(duo):
    assert "earlier evening" not in duo.play("hit Oda 1", "undo")
    now = duo.table.now()
    duo.table.now = lambda: now + 6 * 3600 + 1
    assert duo.table.evening_is_over()
    assert "earlier evening" not in duo.play("hit Oda 1", "undo")
    assert "earlier evening" in duo.play("undo")


@pytest.fixture
def other(duo):
    with Table.open(duo.path) as table:
        yield table


def test_two_writers_keep_each_others_steps(duo, other):
    other.submit("hit Oda 1")
    duo.play("hit Oda 2")
    assert other.refresh()
    assert other.view.cast.named("Oda").health == 7


def test_an_answer_to_what_another_writer_has_changed_is_refused(duo, other):
    duo.play("hit Oda 10")
    shown = duo.table.view.campaign.owed[0]
    other.run(["undo", "hit Tam 9"])
    with pytest.raises(Refusal, match="another window"):
        duo.table.submit(f"settle {shown.id} 12", shown)
    assert duo.owed[0]["who"] == "Tam"


def test_an_undo_of_what_was_not_on_screen_is_refused(duo, other):
    other.submit("hit Oda 1")
    with pytest.raises(Refusal, match="Another window"):
        duo.table.submit("undo", on_screen=True)
    assert duo["Oda"]["health"] == 9


def test_a_damaged_record_is_named_as_damage(duo):
    with sqlite3.connect(duo.path) as connection:
        connection.execute("UPDATE records SET record = '{}'")
    connection.close()
    with pytest.raises(Refusal, match="restore"):
        Table.open(duo.path)


def test_the_roll_call_follows_every_way_that_it_can_change(duo):
    def listed():
        return [(each.name, each.status) for each in duo.table.past.members()]

    before = listed()
    duo.play("npc Rat health=2 toughness=2")
    assert listed() == [*before, ("Rat", "active")]
    duo.play("kill Rat")
    assert listed()[-1] == ("Rat", "dead")
    duo.play("undo 2")
    assert listed() == before
    duo.table.rehearse("npc Cat health=2 toughness=2")
    assert listed() == before
    with Table.open(duo.path) as other:
        other.submit("set Oda name=Odile")
    assert listed()[0] == ("Odile", "active")
