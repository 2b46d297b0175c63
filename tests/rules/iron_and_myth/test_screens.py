import pytest

from aftermath.creation import demo_campaign
from aftermath.engine.declare import cards
from aftermath.engine.declare.pieces import plain
from aftermath.engine.refusal import Refusal
from tests.session import Session


def test_a_whole_life_by_keys_and_numbers(start):
    session = start("iron-and-myth")
    session.press("Wren", "add", "Wren", "10", "d8", "10", "12", "10", "2", "")
    session.press("Wren", "stamina", "")
    assert session.press("Wren", "hit", "7") == "hit Wren 7"
    assert (
        session.press("Wren", "attack", "16", "", "armor", "0", "harm", "cut", "") == "attack Wren 16 armor=0 harm=cut"
    )
    session.play("1", "2 3 4", "2")
    assert (session["Wren"]["agi"], session["Wren"]["stamina"]) == (6, 0)
    assert session.press("Wren", "mend", "") == "mend Wren agi"
    session.press("Wren", "heal", "6")
    session.press("Wren", "injure", "2", "a snare")
    assert session.press("Wren", "hazard", "", "a flood", "") == 'hazard Wren tn=10 "a flood"'
    session.play("2 3 9", "1", "1")
    assert (session["Wren"]["status"], session["Wren"]["health"]) == ("dead", 6)


def test_the_mend_key_refuses_at_once_for_the_uninjured(wren):
    with pytest.raises(Refusal, match="no Injury"):
        wren().press("Wren", "mend")


def test_the_preview_of_a_blow_gives_the_tn_and_the_danger(wren):
    lines = wren(lor=6).table.preview("hit Wren 24").lines
    assert "overflow 4" in lines[0]
    assert "TN 16" in lines[1]
    assert "another Injury, they die" in lines[1]


@pytest.mark.parametrize(
    ("fields", "condition", "states", "needs"),
    [
        ({}, "unhurt", "", None),
        ({"stamina": "1/3"}, "unhurt", "", "regain 2 Stamina"),
        ({"health": 5}, "hurt", "", "heal 15 HP"),
        ({"str": "8/12"}, "injured", "STR d8", "mend STR"),
        ({"health": 0}, "exposed", "EXPOSED", "heal: Exposed"),
        ({"health": 0, "pre": "6/10"}, "wounded", "WOUNDED EXPOSED PRE d6", "mend PRE: Wounded"),
    ],
)
def test_each_condition_is_put_in_words(wren, fields, condition, states, needs):
    session = wren(**fields)
    view, hero = session.table.view, session.character("Wren")
    display = view.rules.display
    assert display.looks(hero) == condition
    assert " ".join(span.text for span in display.states(view, hero)) == states
    need = display.needs(view, hero)
    assert (need and need.text) == needs


def test_the_wounded_are_flagged_on_every_screen(wren):
    session = wren(pre="6/10")
    view, hero = session.table.view, session.character("Wren")
    display = view.rules.display
    assert "no Critical" in plain(display.upcoming(view, hero))
    assert plain(display.banner(view)[0]) == "One Injury from death: Wren"
    assert [mark.public for mark in hero.lasting_marks] == ["Injury to PRE, d10 → d8", "Injury to PRE, d8 → d6"]


def test_the_infirmary_gives_the_damage_that_brings_each_tn(wren):
    page = wren(health=3, armor=2, stamina=1).details("Wren")
    assert "Hit for 5: TN 10, 64% (85% braced)\nHit for 6-8: TN 14, 28% (53% braced)\nHit for 9+: TN 16, 15%" in page


def test_a_player_reads_their_danger_and_none_of_the_gms_words(wren):
    session = wren('injure Wren con "the poison of Wick"', con=8, stamina=1)
    view = session.table.view
    card = [*view.rules.display.card(view, session.character("Wren"))]
    whole, own = (str(cards.sections(card, reader)) for reader in ("gm", "owner"))
    assert all(words in own for words in ("another Injury, they die", "CON d6 Wounded", "TN 10"))
    assert ("poison" in whole, "poison" in own, "Wick" in own) == (True, False, False)


def test_the_demo_has_a_past_and_stops_in_a_fight(tmp_path):
    session = Session(demo_campaign(tmp_path, "iron-and-myth"))
    with session.table:
        assert (session.status["mode"], session.owed[0]["kind"]) == ("combat", "brace")
        assert "Greater Deed" in session.history("Dunstan")


def test_the_round_pane_promises_nothing_for_the_rounds_end(wren):
    assert wren().table.view.rules.display.upcoming_title == "Reminders"


def test_the_demo_shows_no_setup_line(tmp_path):
    session = Session(demo_campaign(tmp_path, "iron-and-myth"))
    with session.table:
        assert session.table.view.campaign.settings == {}
