import pytest

from aftermath.language.guide import Guide
from aftermath.reports import players

DICE = "str=8 agi=8 con=8 lor=8 pre=8"


@pytest.mark.parametrize(
    ("size", "lines"),
    [
        (6, ['hit Wren 25 "a wight"', "fail", "no"]),
        (6, ['hazard Wren "a wight"', "fail", "deed", "done"]),
        (6, ['injure Wren str "a wight"', "no"]),
        (8, ['hit Wren 25 "a wight"', "1 1", "str", "no"]),
    ],
)
def test_the_gms_cause_is_the_deaths_and_the_players_are_not_told(wren, size, lines):
    session = wren(*lines, str=size)
    assert session["Wren"]["cause"] == "a wight"
    assert "died on day 1: a wight" in session.history("Wren")
    told = players.look(session.table).news
    assert "Wren dies" in told
    assert not any("wight" in text for text in told if text)


def test_an_earlier_blows_cause_is_not_the_deaths(wren):
    session = wren('hit Wren 25 "a wight"', "pass", "hit Wren 1", "fail", "no", str=6)
    assert session["Wren"]["cause"] == "an Injury while Wounded"


def test_an_npc_dead_at_zero_keeps_the_cause(wren):
    session = wren("rule npc-at-zero=dead", "npc Rat str=8 agi=8 con=8 lor=8 pre=8", 'hit Rat 16 "a boot"')
    assert session["Rat"]["cause"] == "a boot"


@pytest.mark.parametrize("answered", range(6))
def test_a_cause_named_at_any_step_reaches_the_memorial(wren, answered):
    answers = ["no", "1 1", "str", "blow", "finished"]
    session = wren("hit Wren 25", *answers[:answered], "cause Wren a wight", *answers[answered:], str=8, stamina=1)
    assert (session["Wren"]["status"], session["Wren"]["cause"]) == ("dead", "a wight")


def test_a_cause_named_late_suggests_the_ability_for_its_own_blow_alone(wren):
    session = wren("hit Wren 25", "hit Wren 1", "cause Wren a curse", "fail")
    assert "Suggested" not in session.owed[0]["text"]
    assert "Suggested: LOR" in session.play("str", "fail") + session.owed[0]["text"]


@pytest.mark.parametrize("answers", [[], ["blow"]])
def test_spare_saves_the_dying_who_stay_wounded(wren, answers):
    session = wren("injure Wren str", *answers, "spare Wr", lor=6)
    hero = session["Wren"]
    assert (hero["status"], hero["dying"], hero["wounded"], hero["last_stand"]) == ("active", False, True, None)
    assert session.owed == []
    assert "alive and in play" in session.refused("spare Wren")


def test_spare_offers_the_dying_and_the_dead_and_passes_over_the_living(wren):
    session = wren(f"npc Rat x2 {DICE}", "kill Rat1", "injure Wren str", lor=6)
    view = session.table.view
    assert Guide.start(view, view.game.commands["spare"], []).ask.offer.choices == [("Wren", ""), ("Rat 1", "")]
    assert "alive and in play" in session.refused("spare Wren,Rat2")
    session.play("spare Rat")
    assert session["Rat 1"]["status"] == "active"


def test_an_npc_is_never_asked_about_a_last_stand(wren):
    session = wren(f"npc Ghoul {DICE}", "injure Ghoul str", 'injure Ghoul agi "an axe"')
    assert (session["Ghoul"]["status"], session["Ghoul"]["cause"], session.owed) == ("dead", "an axe", [])


def test_the_comatose_make_their_injury_check_but_no_last_stand(wren):
    session = wren("wither Wren C", "6 6", "3", "5", "hit Wren 25", lor=6)
    assert session.owed[0]["kind"] == "injury-check"
    assert "can't act (Coma), so there is no Last Stand" in session.play("fail")
    assert session["Wren"]["status"] == "dead"


@pytest.mark.parametrize("ending", ["1<enter>", "finished<enter>", ":done<enter>"])
def test_the_damage_key_deals_the_final_blow(wren, show, ending):
    screen = show(wren(f"npc Ghoul {DICE}", "fight", "injure Wren str", "blow", lor=6))
    screen.type("j<pause>d7<enter>")
    assert (screen["Ghoul"].health, screen["Wren"].status) == (9, "active")
    screen.type(ending)
    assert screen["Wren"].status == "dead"
