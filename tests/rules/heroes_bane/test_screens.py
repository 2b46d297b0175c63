import pytest

from aftermath.creation import demo_campaign
from aftermath.engine.declare import cards
from aftermath.engine.declare.pieces import plain
from aftermath.engine.refusal import Refusal
from aftermath.reports import player
from tests.session import Session


def shown(session, method, name="Ada"):
    view = session.table.view
    return getattr(view.rules.display, method)(view, session.character(name))


def test_the_table_shows_both_pools_and_the_worst_first(camp):
    session = camp("injure Ada 2 part=arms type=burn", "injure Ada 8 part=legs type=cutting", "shake Ada 10")
    session.play("complicate Ada fever", 'madness Ada trauma "a secret dread"')
    assert [cell.text for cell in shown(session, "cells")] == ["10/40", "0/40"]
    public = ["NO MORALE", "BLEEDING", "cutting 8", "burn 2", "fever"]
    assert [span.text for span in shown(session, "public_states")] == public
    assert [span.text for span in shown(session, "states")] == [*public, "trauma"]
    assert plain(shown(session, "upcoming")) == "bleeds on"


def test_what_they_need_next(camp):
    session = camp("injure Ada 5 part=arms type=burn")
    assert shown(session, "needs").text == "Stabilize 75%: Bram"
    session.play("tend Ada step=treat", "pass")
    assert shown(session, "needs").text == "rest ~9 days"
    session.play("mend Ada all")
    assert (shown(session, "needs").text, shown(session, "needs", "Bram")) == ("rest: both pools", None)


def test_an_injurys_phase_next_check_and_healing_bar(camp):
    session = camp("injure Ada 5 part=legs type=acid")
    for text in ("Phase I: Stabilize → Treat", "against SDL 5 + 1 legs, Hard (67%)", "Severity +1 each hour"):
        assert text in session.details("Ada")
    session.play("tend Ada step=treat", "pass", "rest long", "pass", "rest short sleep=yes")
    for text in ("Phase III, Heal", "Healing 1/7 days", "Rest Check after 16h", "Bram (Restoration 4) could `attend`"):
        assert text in session.details("Ada")


def test_a_projects_dc_odds_and_progress(camp):
    session = camp("set Ada smithing=4", "craft Ada Axe skill=smithing scale=major quality=fine tools=good every=1d")
    for text in ("DC 12 = 10 + 4 quality (fine) - 2 tools (good)", "need 8 (42%)", "Progress 0/4", "Day 2 08:00"):
        assert text in session.details("Ada")
    view = session.table.view
    assert plain(view.rules.display.banner(view)[0]) == "Projects: Ada"


def test_the_demo_has_a_past_and_ends_in_a_fight(tmp_path):
    session = Session(demo_campaign(tmp_path, "heroes-bane"))
    with session.table:
        assert (session.status["mode"], session.owed[0]["kind"]) == ("combat", "stabilize")
        for text in ("Past injuries", "after scarring", "Morale cap -1"):
            assert text in session.history("Corvin")
        assert "finishes Healing salve" in session.history("Nuala")


def test_a_curable_complication_shows_its_healer_and_odds(healing):
    session = healing(5, "complicate Ada limb", "complicate Ada sepsis")
    assert shown(session, "needs").text == "Cure 67%: Bram"
    assert "Sepsis: a daily check at SDL 8\nTo cure it: Bram 67%" in session.details("Ada")
    session.play("cure Ada", "pass")
    assert "Cured: sepsis" in session.details("Ada")


def test_a_need_names_its_healer_or_project(camp):
    session = camp("add Bartholomew vigor=9 morale=9 field-medicine=5", "injure Ada 2 part=arms type=burn")
    session.play("brew Bram field-surgical-kit every=never", "brew Bartholomew legendary-toxin")
    needs = [shown(session, "needs", name).text for name in ("Ada", "Bram", "Bartholomew")]
    assert needs == ["Treat 100%: Bartholomew", "work on Field surgical kit", "revise a project"]


def test_the_page_gives_a_rest_checks_chance_of_a_complication(healing):
    assert "Chance of a complication: 0%" in healing(5).details("Ada")
    assert "Chance of a complication: 25%" in healing(9, "complicate Ada infection").details("Ada")


def test_a_check_at_the_end_of_a_rest_is_due_now(healing):
    session = healing(5, "rest long")
    assert "Rest Check now:" in session.details("Ada")
    assert session.table.view.campaign.skip.describe(session.table.view) == "Long Rest, ending"


def test_cure_and_attend_are_offered_only_when_useful(healing):
    session = healing(5)
    view = session.table.view
    cure, attend = view.game.commands["cure"], view.game.commands["attend"]
    with pytest.raises(Refusal, match="nothing to cure"):
        cure.check(view, {"who": session.character("Ada")})
    with pytest.raises(Refusal, match="for the injured"):
        attend.check(view, {"who": [session.character("Bram")]})
    assert attend.when(view, session.character("Ada"))
    session.play("attend Ada")
    assert not attend.when(session.table.view, session.character("Ada"))


def test_a_player_reads_their_injuries_work_and_gear_but_none_of_the_gms_words(camp):
    session = camp("npc Spy vigor=5 morale=5 restoration=6 hidden=yes", 'madness Ada permanent "a secret dread"')
    session.play('injure Ada 5 "the traitor" part=legs type=burn', "tend Ada step=treat", "pass", "attend Ada by=Spy")
    session.play("complicate Ada fever", "gear Ada Ring 3/4", "enchant Ada Ring minor", "work Ada now=yes", "9")
    session.play("train Ada riding", "tag Ada unconscious")
    known = player.without_secrets(session.table.view)
    sections = cards.sections(known.rules.display.card(known, known.cast.named("Ada")), "owner")
    text = "\n".join(text for each in sections for text in [each.title, *map(plain, each.lines)])
    for words in (
        "burn 5 (legs)",
        "Fever: -1 Vigor a day",
        # With the hidden Spy's attention, it is 7.
        "about 9 days of rest",
        "Progress 0/3",
        "Riding 0",
        "3/4 Ring",
    ):
        assert words in text
    for words in ("Spy", "dread", "traitor", "cursed", "unconscious", "`"):
        assert words not in text
    assert cards.sections(shown(session, "card"), "everyone") == []


def test_an_injury_is_a_mark_that_mends_when_healed_and_is_erased_when_corrected_away(camp):
    session = camp("injure Ada 5 part=legs type=burn", "injure Ada 2 part=arms type=cold", "complicate Ada scarring")
    session.play("amend Ada injury=1 severity=6", "amend Ada injury=2 erase=yes", "mend Ada all")
    marks = [(mark.what, mark.mended) for mark in session.character("Ada").lasting_marks]
    assert marks == [("burn 6 (legs)", 1), ("Scarring", None)]
