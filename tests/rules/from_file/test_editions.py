"""The campaign keeps its game, and takes an edited one as a step."""

from pathlib import Path

import pytest

from aftermath import rules
from aftermath.engine.refusal import Refusal
from aftermath.rosters import kinds
from aftermath.store.backups.restoring import restore
from aftermath.store.export import reading
from tests.session import Session

FIRST = """[pools.health]
[fields.luck]
[settings.grim]
default = false
[commands.tempt]
do = [{ change = { luck = 2 }, roll = "fate", start = "omen", after = "1h" }]
[rolls.fate]
dice = "1d6"
[timers.omen]
"""
SECOND = '[pools.health]\n[hit]\narmor = 1\n[commands.pray]\ndo = [{ heal = "1" }]\n'


@pytest.fixture
def tempted(start, written):
    path = written(FIRST)
    session = start(path, "add Ada health=9", "rule grim=yes", "hit Ada 2", "tempt Ada")
    Path(path).unlink()
    session.reopen()
    return session


def bring_in(session, path):
    return "\n".join(kinds.other_than_roster(session.table, Path(path), Path(path).read_bytes()).bring_in().lines)


def test_an_edit_says_what_it_strands_and_one_undo_takes_it_back(tempted, written):
    before = tempted.status
    told = bring_in(tempted, written(SECOND))
    for words in ("added commands.pray", "values of luck are kept", "Ada, fate", "timer omen", "grim=yes"):
        assert words in told
    tempted.play("hit Ada 3", "pray Ada")
    assert (tempted["Ada"]["health"], "luck" in tempted["Ada"], tempted.owed) == (6, False, [])
    tempted.reopen()
    tempted.play("undo 3")
    assert tempted.status | {"log": []} == before | {"log": []}
    tempted.play("redo 3")
    bring_in(tempted, written(FIRST))
    assert tempted["Ada"]["luck"] == 2


def test_an_edit_during_a_pause_tells_of_the_pause_once(tempted, written):
    tempted.table.wants_pause = lambda play: True
    tempted.play("4", "wait 3h")
    assert bring_in(tempted, written(FIRST + "[fields.grit]")).count("Time is paused") == 1


def test_a_fix_plays_each_step_by_the_game_of_its_time(tempted, written):
    bring_in(tempted, written(SECOND))
    tempted.play("hit Ada 3", "fix 3 hit Ada 5")
    assert (tempted["Ada"]["health"], "pray" in tempted.table.game.commands) == (2, True)
    tempted.play("omit 5", "4")
    assert (tempted["Ada"]["health"], "tempt" in tempted.table.game.commands) == (1, True)


def test_an_export_holds_each_edition(tempted, written, tmp_path):
    bring_in(tempted, written(SECOND))
    with tempted.table.exported() as pieces:
        (path := tmp_path / "all.json").write_text("".join(pieces), encoding="utf-8")
    with path.open("rb") as file:
        copy = Session(reading.create(file, "all.json", rules.load, lambda draft: None).path)
    with copy.table:
        copy.play("pray Ada", "undo 2", "4")
        assert copy["Ada"]["luck"] == 2


def test_a_later_release_does_not_change_it(start, monkeypatch):
    session = start("cairn", "add Ada health=9 armor=5")
    changed = rules.shipped("cairn").replace("min(armor, 3)", "armor")
    monkeypatch.setattr(rules, "shipped", lambda system: changed)
    session.reopen()
    session.play("hit Ada 5")
    assert session["Ada"]["health"] == 7


def test_a_step_does_not_save_the_game_again(start):
    session = start("srd-5", "fight", "next")
    assert sum(len(each) for pair in session.table.file.history.changes(2).values() for each in pair) < 2_000


def test_what_can_not_be_taken_up_changes_nothing(tempted, duo, written):
    before = tempted.records
    with pytest.raises(Refusal, match="Ada would have no mana"):
        bring_in(tempted, written(SECOND + "[pools.mana]"))
    assert (tempted.records, "tempt" in tempted.table.game.commands) == (before, True)
    with pytest.raises(Refusal, match="this campaign plays Steel Age"):
        bring_in(duo, written(SECOND))


def test_a_renamed_pool_keeps_its_values(tempted, written):
    with pytest.raises(Refusal, match="its old name in its aliases"):
        bring_in(tempted, written("[pools.vigor]"))
    bring_in(tempted, written('[pools.vigor]\naliases = ["health"]'))
    assert (tempted["Ada"]["vigor"], tempted["Ada"]["max_vigor"]) == (7, 9)


@pytest.mark.parametrize(
    ("text", "danger"),
    [
        (FIRST + '[states.cursed]\nwhen = "luck"\nbegins = [{ kill = "luck" }]', "It KILLS Ada at once"),
        (rules.shipped("cairn"), "Cairn is another game than Trial"),
    ],
    ids=["kills", "another"],
)
def test_a_grave_import_waits(tempted, written, show, text, danger):
    with pytest.raises(Refusal, match=f"{danger}.*--replace"):
        bring_in(tempted, written(text))
    screen = show(tempted)
    assert danger in " ".join(screen.type(f":import {written(text)}<enter>").split())
    assert screen.ui.game.text.endswith(FIRST)
    screen.type("<enter>")
    assert screen.ui.game.text.endswith(text)


def test_the_app_shows_an_edit_first_and_its_keys_follow(tempted, written, show):
    screen = show(tempted)
    assert "timer omen" in " ".join(screen.type(f":import {written(SECOND)}<enter>").split())
    assert "tempt" in screen.ui.game.commands
    screen.type("<enter>")
    assert "pray" in screen.type("x")
    assert "tempt" in screen.type("<escape>ux")


@pytest.mark.parametrize("undone", [False, True])
def test_the_journal_alone_brings_back_a_lost_campaign_with_its_game(tempted, written, undone):
    bring_in(tempted, written(SECOND))
    tempted.play("hit Ada 3", *["undo 2"] * undone)
    before = tempted.status["characters"]
    tempted.table.close()
    tempted.path.unlink()
    restore(tempted.path, None)
    tempted.reopen()
    assert (tempted.status["characters"], "pray" in tempted.table.game.commands) == (before, not undone)


def test_the_lobby_begins_a_campaign_from_a_file(show, written):
    screen = show(lambda app: app.choose_campaign())
    assert "A game in a file" in screen.type("1<enter>Mine<enter>")
    path = written('[derived]\na = "x"')
    assert "Nothing is called x" in " ".join(screen.type(f"k<enter>{path}<enter>").split())
    written(FIRST)
    screen.type("<enter>")
    assert (screen.ui.table.name, "tempt" in screen.ui.game.commands) == ("Mine", True)


def test_an_edit_names_each_sheet_that_it_changes(start, written):
    first = '[fields]\ncon = {}\nfear = { kind = "text" }\n[states.cursed]'
    session = start(written(first), "add Ada con=60 fear=spiders", "add Bo con=40", "set Ada cursed=yes")
    told = bring_in(session, written('[fields]\ncon = { most = 50 }\nfear = { choices = ["dark"] }\n[states.hexed]'))
    assert ("Ada: Con 60 → 50, Fear spiders → none, no longer cursed" in told, "Bo" in told) == (True, False)
