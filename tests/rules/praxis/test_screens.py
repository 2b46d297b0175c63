"""What the screens are given, and play by keys and guided prompts."""

import pytest

from aftermath.creation import demo_campaign
from aftermath.engine.declare import cards
from aftermath.engine.declare.pieces import plain
from aftermath.reports import player
from tests.session import Session


def shown(session, method, name="Ila"):
    view = session.table.view
    return [span.text for span in getattr(view.rules.display, method)(view, session.character(name))]


@pytest.mark.parametrize(
    ("before", "answers", "line"),
    [
        ([], ["7"], "hit Ila 7"),
        ([], ["7"], "critical Ila 7"),
        (["hit Ila 9", "acid Ila 2"], ["3"], "heal Ila 3"),
        (["acid Ila 2"], ["3", "y"], "heal Ila 3 critical=yes"),
        ([], ["5", "-1"], "attack Ila weapon=5 spread=-1"),
        ([], ["-2"], "stress Ila -2"),
        ([], [""], "bleed Ila"),
        ([], ["a hook"], 'bleed Ila "a hook"'),
        (["bleed Ila"], [], "bleed Ila"),
        (["bleed Ila"], [""], "bandage Ila by=Oru"),
        ([], ["2"], "burn Ila kind=alchemist"),
        (["burn Ila"], [""], "douse Ila smother=no"),
        (["burn Ila"], ["1"], "douse Ila smother=yes"),
        (["burn Ila kind=alchemist", "hit Ila 100"], ["1"], "douse Ila by=Oru"),
        ([], ["12", "", "yes"], "fall Ila 12 surface=hard prepared=yes"),
        ([], ["12", "soft"], "fall Ila 12 surface=soft"),
        ([], ["4", "", ""], "crush Ila 4"),
        ([], ["4", "a beam", ""], 'crush Ila 4 "a beam"'),
        ([], ["4", "", "15", ""], "crush Ila 4 reaction=15 dodge=15"),
        ([], [""], "submerge Ila"),
        (["submerge Ila"], [], "surface Ila"),
        (["submerge Ila"], [], "exert Ila"),
        ([], ["3"], "acid Ila 3"),
        ([], ["6", ""], "sicken Ila 6"),
        ([], ["6", "1d", "", "grey lung"], 'sicken Ila 6 every=1d name="grey lung"'),
        (["sicken Ila 6 every=1d"], [], "cure Ila"),
        ([], ["lost eye", "-2 Perception"], 'injure Ila "lost eye" penalty="-2 Perception"'),
        (["injure Ila a", "injure Ila b"], ["", "-1", ""], "penalize Ila 2 penalty=-1"),
        (["injure Ila a", "injure Ila b"], ["1"], "mend Ila 1"),
        (["injure Ila a", "injure Ila a"], ["2"], "mend Ila 2"),
        ([], ["-12"], "weather -12"),
        (["weather -5", "wait 1d", "fail", "pass"], [""], "treat Ila by=Oru"),
        ([], ["", "3"], "rations Ila water=yes food=none"),
    ],
)
def test_each_prompt_composes_its_line(ila, before, answers, line):
    assert ila("athletics=1", "add Oru health=9 fortitude=3", *before).press("Ila", line.split()[0], *answers) == line


def test_the_danger_comes_first_and_the_forecast_is_right(ila):
    session = ila("health=5", "burn Ila kind=alchemist", "bleed Ila")
    assert shown(session, "states") == ["BURNING", "BLEEDING", "down in 2r"]
    assert shown(session, "upcoming") == ["bleeds 1", "burns 2, 1d10 Stress"]
    session.play("next", "1")
    assert shown(session, "upcoming")[0] == "goes DOWN"
    session.play("next")
    assert session["Ila"]["down"]


def test_the_infirmary_shows_penalties_supplies_and_what_falls_due(ila):
    session = ila("health=10 water=no food=none starvation=1", "rule check-dice=2d10", "wait 2d", "fail", "weather -15")
    assert session.details("Ila").splitlines() == [
        "Penalties: -6 to all activities",
        "-3 thirst, until Day 4 08:00",
        "-3 starvation",
        "Water and food",
        "Water: none for 2 days. Check on Day 4 08:00 at 17 (+1, 15%).",
        "Food: none. Starving: Phase 1.",
        "Day 8 08:00: declines to Phase 2.",
        "Weather",
        "2 damage a day (no garb, shelter 0).",
        "Frostbite check on Day 4 08:00 at 17 (+1, 15%).",
    ]
    view = session.table.view
    assert view.rules.display.road(view, session.character("Ila"), 9).levels[6].text == "0"
    assert list(map(plain, view.rules.display.banner(view))) == [
        "-15°C, cold: 2 damage a day without garb, frostbite at Fortitude 17."
    ]


def test_the_players_see_none_of_the_gms_words(ila):
    session = ila("", "injure Ila SECRET penalty=-1", "sicken Ila 3 every=1d name=SECRET")
    assert shown(session, "public_states") == ["sick", "injured"]
    assert [mark.public for mark in session.character("Ila").lasting_marks] == ["a lasting injury"]


def their_own(session):
    view = session.table.view
    card = list(view.rules.display.card(view, session.character("Ila")))
    sections = [*cards.sections(card, "owner"), *cards.sections(card, "owner", record=True)]
    return [text for section in sections for text in (section.title, *map(plain, section.lines))]


def test_their_player_reads_their_injuries_states_supplies_and_weather(ila):
    session = ila("health=50", "fall Ila 30", "1", 'penalize Ila 1 penalty="-2 Grace"', "camp Ila food=2d", "bleed Ila")
    session.play('injure Ila SECRET penalty="-1 SECRET"', "sicken Ila 3 every=1d name=SECRET", "weather -5")
    assert {
        "Bleeding: 1 damage a round.",
        "Food: enough until Day 3 08:00.",
        "1 damage a day (no garb, shelter 0).",
    } <= set(their_own(session))
    scars = player.look(session.table, session.character("Ila"), player.without_secrets(session.table.view)).scars
    assert [scar.what for scar in scars] == ["A broken bone, -2 to Grace", "A lasting injury, a penalty of -1"]
    session.play("send Ila SECRET")
    assert "SECRET" not in str(their_own(session))


@pytest.mark.parametrize("secret", [["sicken Ila 2 every=1h"], ["condition rot damage=9 every=1d", "tag Ila rot"]])
def test_their_player_reads_nothing_of_what_they_have_not_felt(ila, secret):
    assert their_own(ila("water=no", *secret)) == their_own(ila("water=no"))


def test_the_demo_has_a_past_and_ends_in_a_fight(tmp_path):
    session = Session(demo_campaign(tmp_path, "praxis"))
    with session.table:
        assert (session.status["mode"], session.owed[0]["kind"]) == ("combat", "bandage")
        assert session["Sefa"]["injuries"] == ["broken left wrist", "gangrenous left foot toes"]
        assert session.table.view.campaign.settings == {}


def test_a_long_skip_floods_neither_the_log_nor_the_sheet(start):
    session = start("praxis", "rule check-dice=2d10", "npc Mule health=20 fortitude=4 water=no", "weather -40")
    session.play("wait 3650d")
    assert session.status["day"] == 3651
    assert len(session.log) < 120
    assert len(session.history("Mule").splitlines()) < 50
    assert max(map(len, session.records)) < 3000


@pytest.mark.parametrize(
    ("line", "words"),
    [("weather -12", "No damage (garb, shelter 0)."), ("sicken Ila 2 every=1d", "no damage at Fortitude 4, until")],
)
def test_the_infirmary_gives_no_interval_for_no_damage(ila, line, words):
    assert words in ila("garb=yes", line).details("Ila")


def test_the_key_for_a_fire_offers_whoever_has_better_odds(ila, show):
    screen = show(ila("", "add Cy health=9 fortitude=4 grace=5 survival=3", "burn Ila kind=alchemist"))
    assert "1 Cy" in screen.type("zd")


def test_the_question_about_npcs_who_are_down_is_answered_by_its_number(ila, show):
    screen = show(ila("", "npc Rat x2 health=0/4 fortitude=1", "bleed rat1,rat2", "wait 1h"))
    assert "Rescued, or dead?" in screen.type("")
    assert "Rescued, or dead?" not in screen.type("1<enter>")
