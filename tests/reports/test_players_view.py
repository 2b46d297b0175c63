"""Each part of the players' view: what is in it, and what is kept out."""

import pytest

from aftermath.reports import players

SHEET = "health=8 toughness=9"


def look(session):
    return players.look(session.table)


def rolls(session):
    return [roll.text for roll in look(session).rolls]


@pytest.mark.parametrize("unseen", ["hidden=yes", ""], ids=["hidden", "not seen yet"])
def test_a_healers_roll_for_an_unseen_patient_is_not_shown(duo, unseen):
    duo.play(f"npc Spy health=0/5 toughness=30 {unseen}", "stabilize Spy by=Tam", "next")
    assert [(item["kind"], item["who"]) for item in duo.owed] == [("stabilize", "Tam")]
    assert rolls(duo) == []
    duo.play("set Spy hidden=no alias=Stranger")
    assert [text.split(",")[0] for text in rolls(duo)] == ["Tam: Healing Check for Stranger"]


def test_a_roll_kept_from_the_players_does_not_hide_the_next(duo):
    duo.play("rule npc-dice=ask", f"npc Ogre {SHEET} hidden=no", "hit Oda 10", "hit Ogre 8")
    assert [item["who"] for item in duo.owed] == ["Ogre", "Oda"]
    assert [(roll.text.split(",")[0], bool(roll.risk)) for roll in look(duo).rolls] == [("Oda: Trauma Check", True)]


def test_the_text_warns_only_of_the_roll_that_can_kill(duo):
    duo.play("expose Tam serpent-venom", "hit Oda 10")
    lines = [line for line in players.as_text(look(duo)) if line.startswith("Roll now")]
    assert [("Oda" in line, "It can kill" in line) for line in lines] == [(True, True), (False, False)]


def test_the_text_holds_the_party_and_the_news(duo):
    duo.play("hit Oda 3", "kill Tam")
    lines = players.as_text(look(duo))
    assert any(line.startswith("Oda") and "7/10" in line for line in lines)
    assert any(line.startswith("Tam") and line.endswith("DEAD") for line in lines)
    assert lines[-1].strip() == "Tam dies"


def test_what_befell_the_hidden_stays_secret_once_they_are_revealed(duo):
    duo.play(f"npc Spy {SHEET} hidden=yes", "kill Spy", "spare Spy", "set Spy hidden=no")
    assert [name for name, _ in look(duo).others] == ["Spy"]
    assert "Spy" not in " ".join(look(duo).news)


def test_someone_hidden_again_stays_in_the_news_as_they_were_known(duo):
    duo.play(f"npc Spy {SHEET} hidden=no", "kill Spy", "spare Spy")
    before = look(duo).news
    assert "Spy dies" in before
    duo.play("set Spy hidden=yes", "set Spy name=Duke", "kill Duke")
    assert look(duo).news == before


def test_a_struck_entry_leaves_the_news(duo):
    duo.play("kill Oda", "spare Oda")
    assert "Oda dies" in look(duo).news
    duo.play(f"strike {duo.character('Oda').last_fall}")
    assert look(duo).news == ["Oda joins the story", "Tam joins the story"]


def test_a_healer_is_named_by_their_alias_even_once_they_are_hidden(duo):
    duo.play("set Tam alias=Doc", "set Oda health=0", "stabilize Oda by=Tam", "next", "pass")
    assert look(duo).news[-1] == "Oda is stabilized by Doc"
    duo.play("set Tam hidden=yes alias=none")
    assert look(duo).news[-1] == "Oda is stabilized by Doc"


def test_the_news_is_the_last_twelve_events_in_order(duo):
    duo.play(f"npc Rat x15 {SHEET}", "fight", "kill npcs")
    assert look(duo).news == [f"Rat {number} dies" for number in range(4, 16)]


def test_any_number_of_secret_events_push_out_no_news(duo):
    duo.play("kill Tam", f"npc Rat x100 {SHEET} hidden=yes", "kill npcs", "fight", "end")
    assert look(duo).news[1:] == ["Tam joins the story", "Tam dies", "A fight begins", "The fight ends"]


def test_a_dead_npc_is_listed_until_the_rounds_that_the_players_see_are_over(duo):
    duo.play(f"npc Rat {SHEET}", "npc Spy health=0/5 toughness=30 hidden=yes", "fight", "kill Rat")
    assert look(duo).others == [("Rat", "dead")]
    duo.play("set Oda health=0", "end")
    assert look(duo).others == [("Rat", "dead")]
    duo.play("set Oda health=5")
    assert (duo.status["mode"], look(duo).round, look(duo).others) == ("medical", "", [])


def test_a_fight_shows_its_round_and_free_time_shows_none(duo):
    assert look(duo).round == ""
    duo.play("fight", "next 2")
    assert look(duo).round.endswith("Round 3")


def test_medical_rounds_start_at_one(duo):
    duo.play("set Oda health=0")
    assert look(duo).round == "Medical Round 1"


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_the_players_first_round_is_one_however_many_the_hidden_held(duo, rounds):
    duo.play("npc Spy health=0/4 toughness=30 hidden=yes", f"next {rounds}", "set Oda health=0")
    assert look(duo).round == "Medical Round 1"


def test_eight_npcs_are_named_and_nine_are_counted(duo):
    duo.play(f"npc Rat x8 {SHEET}", "fight")
    assert len(look(duo).others) == 8
    duo.play(f"npc Rat {SHEET}")
    assert look(duo).others == [("Rat x9", "unhurt")]


def test_in_a_crowd_two_alike_are_named_three_are_counted_and_the_dead_come_last(duo):
    duo.play(f"npc Rat x10 {SHEET}", "fight", "kill rat1", "hit rat2,rat3,rat4 1", "hit rat5,rat6 5")
    assert look(duo).others == [
        ("Rat 5", "wounded"),
        ("Rat 6", "wounded"),
        ("Rat x3", "hurt"),
        ("Rat x4", "unhurt"),
        ("Rat 1", "dead"),
    ]
