"""After a fix, words reach the players only if the GM made those very words public."""

import pytest

from aftermath.reports import players, recap
from tests.reports.test_story import SHEETS

each_game = pytest.mark.parametrize("system", SHEETS)


@pytest.fixture
def party(start):
    """Its first line is step 3."""
    return lambda system, *lines: start(system, f"add Oda {SHEETS[system]}", f"add Tam {SHEETS[system]}", *lines)


def read(session):
    return "\n".join([*players.look(session.table).news, recap.export(session.table, "json", True)])


@each_game
@pytest.mark.parametrize(
    ("lines", "fix"),
    [
        (['kill Oda "a goblin"'], 'fix 3 kill Oda "the duke"'),
        (["kill Oda", "cause Oda a goblin"], "fix 4 cause Oda the duke"),
        (['kill Oda "the duke"', "cause Oda a goblin"], "omit 4"),
        (['kill Oda "a goblin"', "note Later."], "fix 4 cause Oda the duke"),
    ],
)
def test_a_cause_that_a_fix_changes_is_private_again(system, lines, fix, party):
    session = party(system, *lines, "cause Oda public=yes")
    assert 'Oda\'s cause has changed, so the players no longer read "a goblin".' in session.play(fix)
    assert "duke" not in read(session)
    assert "goblin" not in read(session)
    session.play("undo")
    assert "a goblin" in read(session)


def test_so_is_the_cause_of_a_blow(party):
    session = party("steel-age", 'hit Oda 12 "a goblin"', "cause Oda public=yes")
    session.play('fix 3 hit Oda 12 "the duke"')
    assert "duke" not in read(session)


def test_so_is_the_name_of_a_harm(party):
    session = party("praxis", "injure Oda limp", "cause Oda public=yes entry=3")
    assert "no longer read" in session.play("fix 3 injure Oda the duke's brand")
    assert "duke" not in read(session)


def test_the_cause_of_an_earlier_fall_does_not_take_its_place(party):
    session = party("steel-age", 'hit Oda 11 "the duke"', "pass", "stabilize Oda by=Tam", "next", "pass")
    session.play("heal Oda 5", "pass", 'kill Oda "a goblin"', "cause Oda public=yes")
    assert "no longer read" in session.play("omit 10")
    assert "duke" not in read(session)


@each_game
def test_words_that_were_typed_for_the_players_stay(system, party):
    session = party(system, 'kill Oda "a rat"', "cause Oda a goblin public=yes")
    assert "no longer" not in session.play('fix 3 kill Oda "the duke"')
    assert "a goblin" in read(session)


def test_only_the_changed_cause_is_held_back_and_a_second_fix_does_not_tell_it(party):
    session = party("steel-age", 'kill Oda "a goblin"', 'kill Tam "a fall"', "cause Oda,Tam public=yes")
    session.play('fix 3 kill Oda "the duke"')
    assert "no longer" not in session.play("fix 1 add Oda health=11 toughness=8")
    assert "a fall" in read(session)
    assert "duke" not in read(session)


def test_a_cause_stays_told_when_its_character_has_another_id_or_an_alias(party):
    rats = "npc Rat x{} health=2 toughness=2"
    session = party(
        "steel-age", rats.format(2), "add Wick health=9 toughness=9", 'kill Wick "a goblin"', "cause Wick public=yes"
    )
    session.play(f"fix 3 {rats.format(3)}", "fix 4 add Wick health=9 toughness=9 alias=Stranger")
    assert "What befell Stranger: a goblin" in read(session)


def test_a_cause_is_not_told_of_one_whom_a_fix_hides(party):
    session = party("steel-age", "note Soon.", 'kill Oda "a goblin"', "cause Oda public=yes")
    session.play("fix 3 set Oda hidden=yes", "set Oda hidden=no")
    assert "goblin" not in read(session)
