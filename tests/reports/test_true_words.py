"""The news, the TV, a recap and a memorial say only what is so."""

import pytest

from aftermath.reports import players
from tests.reports.test_story import posted
from tests.reports.test_two_evenings import NPCS, SHEETS, each_game, gathered, play, story


def memorial(session):
    return posted(session).partition("MEMORIAL\n")[2]


@pytest.mark.parametrize(
    ("system", "fall", "told"),
    [
        ("srd-5", "hit Ann 10 wolfbite public=yes", "Went down (wolfbite), and died"),
        ("praxis", "hit Ann 10 wolfbite public=yes", "Went down (wolfbite), and died"),
        ("steel-age", "hit Ann 10 wolfbite public=yes; pass", "Collapsed (wolfbite), and died"),
    ],
)
def test_the_cause_of_a_fall_is_not_given_as_the_cause_of_death(start, system, fall, told):
    session = gathered(start, system)
    play(session, f"{fall}; kill Ann secretbite")
    assert told in memorial(session)
    play(session, "cause Ann a second bite public=yes")
    assert "Died that same day (a second bite)." in memorial(session)


def test_a_public_cause_stays_with_its_own_blow(start):
    session = gathered(start, "srd-5")
    play(session, "fight; hit Ann 10 secretbite; hit Ann 1 a spear public=yes; heal Ann 3")
    assert "Ann went down in round 1, was hit while down (a spear) and healed enough to get back up." in posted(session)


def test_one_blow_is_told_once_and_a_whole_band_as_all_of_it(start):
    session = gathered(start, "srd-5")
    play(session, "fight; hit Ann 10 knockout=yes; roll; hit Grell 11; kill goblins1,goblins2,goblins3")
    assert "Ann was knocked out in round 1. Grell died. All three of the Goblins band died." in posted(session)


def test_venom_is_no_illness(duo):
    play(duo, "fight; expose Oda serpent-venom; fail")
    assert story(duo)[-1].endswith("Oda was poisoned.")


@pytest.mark.parametrize(("drink", "told"), [("", True), ("camp Ann water=9d; ", False)])
def test_a_death_by_thirst_says_so(start, drink, told):
    session = gathered(start, "praxis")
    play(session, f"camp Ann water=none; wait 2d; ...; {drink}kill Ann")
    ending = "after going without water"
    assert (ending in story(session)[-1], ending in memorial(session)) == (told, told)


def test_another_pool_counts_in_how_they_are(start):
    session = gathered(start, "cairn")
    session.play("set Ann str=2/10")
    assert "Ann is not at full strength (STR 2/10); Bo and Cy are at full HP." in posted(session)


def test_a_mark_that_has_mended_is_no_lasting_harm(start):
    session = gathered(start, "cairn")
    play(session, "hit Ann 4; 3; evening")
    assert "• Broken Limb" in posted(session)
    play(session, "rest week; ...")
    assert "• Broken Limb" not in posted(session)


def test_the_news_has_an_injury_as_corrected_and_not_once_erased(start):
    session = gathered(start, "heroes-bane")
    play(session, "injure Ann 9 part=head type=blunt; amend Ann severity=1")
    assert players.look(session.table).news[-1] == "Ann takes a Minor injury"
    play(session, "amend Ann erase=yes")
    assert "injury" not in str(players.look(session.table).news)


def test_the_news_says_a_thing_once_and_calls_no_fright_a_hurt(start):
    session = gathered(start, "heroes-bane")
    play(session, "hit Ann 1; hit Ann 2; shake Bo 1")
    assert players.look(session.table).news[-3:] == ["Cy joins the story", "Ann is hurt", "Bo loses some Morale"]


def test_a_hero_shares_no_sentence_with_a_foe(start):
    session = gathered(start, "praxis")
    play(session, "fight; kill Ann; next; kill Bo,Grell")
    assert "Bo and Grell" not in posted(session)


def test_a_patient_sees_an_npc_healers_roll_without_its_odds(start):
    session = gathered(start, "heroes-bane")
    play(session, "rule npc-dice=ask; set Anselm hidden=no; injure Ann 5 part=legs type=cutting; tend Ann by=Anselm")
    assert players.look(session.table).rolls == [("Anselm: Stabilize for Ann.", "", "Ann")]
    session.play("set Anselm hidden=yes")
    assert players.look(session.table).rolls == []


@each_game
def test_a_foe_from_last_week_is_off_the_tv_until_something_befalls_them(start, system):
    session = start(system, f"add Ann {SHEETS[system]}", f"npc Rat {NPCS[system]}")

    def others():
        return [name for name, _ in players.look(session.table).others]

    play(session, f"fight; end; wait 7d; ...; npc Ox {NPCS[system]}; fight")
    assert others() == ["Ox"]
    play(session, "end; fight; hit Rat 1")
    assert others() == ["Rat", "Ox"]


@each_game
def test_the_dead_have_no_numbers(start, system):
    session = start(system, f"add Ann {SHEETS[system]}", "kill Ann")
    assert {cell.text for cell in players.look(session.table).party[0].cells} == {""}


def test_a_question_on_the_tv_has_no_full_stop(start):
    session = start("srd-5", "add Ada health=17/24 hit-dice=3 hit-die=8", "rest short")
    assert players.look(session.table).rolls[0].text.endswith("HP?")


def test_the_unconscious_are_said_to_be_seen(start):
    assert "seen by the players" in gathered(start, "srd-5").play("tag Bo unconscious")


def test_undo_and_last_time_go_by_an_evening_that_was_ended(duo):
    duo.play("hit Oda 1", "evening", "postscript Late.")
    assert duo.table.evening_is_over()
    duo.play("hit Tam 1")
    assert ["earlier evening" in duo.play("undo") for _ in range(4)] == [False, False, True, True]
    duo.play("hit Tam 2")
    assert "earlier evening" not in duo.play("undo")
