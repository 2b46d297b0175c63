import pytest

from aftermath.rules.heroes_bane.medicine.medical import difficulty_name

BRAM = {"Field Medicine": 1, "Surgery": 2, "Herbalism": 3, "Restoration": 4}


def asked(session):
    """The owed step as (kind, skill, SDL)."""
    item = session.owed[0]
    skill = next(skill for skill in BRAM if f"{BRAM[skill]} {skill}" in item["text"])
    return item["kind"], skill, item["need"] + BRAM[skill]


@pytest.mark.parametrize(
    ("severities", "steps"),
    [
        ((1, 3), ["treat"]),
        ((4, 6), ["stabilize", "treat"]),
        ((7, 9), ["assess", "stabilize", "treat"]),
        ((10, 11), ["assess", "stabilize", "treat", "monitor"]),
        ((12,), ["assess", "stabilize", "treat", "monitor", "surgery"]),
    ],
)
def test_steps_by_severity(camp, severities, steps):
    session = camp(*(f"injure Ada {severity} part=arms type=burn" for severity in severities))
    assert [injury["steps"] for injury in session["Ada"]["injuries"]] == [steps] * len(severities)


def test_each_step_has_its_skill_and_sdl(camp):
    session = camp("injure Ada 12 part=neck type=cutting")
    steps = []
    for _ in range(5):
        session.play("tend Ada")
        steps.append(asked(session))
        session.play("pass")
    assert steps == [
        ("assess", "Field Medicine", 6),
        ("stabilize", "Field Medicine", 15),
        ("treat", "Surgery", 8),
        ("monitor", "Restoration", 6),
        ("surgery", "Surgery", 10),
    ]
    injury = session["Ada"]["injuries"][0]
    assert (injury["severity"], injury["phase"], injury["needed"]) == (11, "heal", 90)
    assert "needs `rest`" in session.refused("tend Ada")


def test_body_parts(camp):
    parts = {"head": 2, "face": 2, "neck": 3, "torso": 2, "back": 1, "groin": 2}
    parts |= {"arm": 0, "hands": 1, "legs": 1, "foot": 2, "wings": 1, "tail": 0}
    session = camp()
    for part, modifier in parts.items():
        session.play(f"injure Ada 5 part={part} type=cutting", "tend Ada")
        assert asked(session)[2] == 5 + modifier, part
        session.play("mend Ada all")


@pytest.mark.parametrize(
    ("wound", "skill", "sdl"),
    [
        ("6 part=arms type=blunt", "Field Medicine", 4),
        ("6 part=ribs type=blunt", "Field Medicine", 7),
        ("7 part=arms type=cutting", "Surgery", 5),
        ("4 part=arms type=piercing", "Field Medicine", 7),
        ("5 part=arms type=fire", "Field Medicine", 8),
        ("6 part=arms type=cold", "Field Medicine", 3),
        ("7 part=arms type=cold", "Surgery", 4),
        ("5 part=arms type=lightning", "Field Medicine", 5),
        ("5 part=arms type=acid", "Field Medicine", 7),
        ("5 part=hands type=radiation", "Field Medicine", 6),
        ("8 part=arms type=poison", "Herbalism", 3),
        ("8 part=arms type=neurotoxin", "Herbalism", 5),
        ("8 part=arms type=poison toxin=hemotoxin", "Field Medicine", 5),
        ("8 part=arms type=cytotoxin", "Herbalism", 6),
        ("2 part=arms type=cardiotoxin", "Surgery", 6),
        ("8 part=arms type=myotoxin", "Herbalism", 3),
        ("8 part=arms type=nephrotoxin", "Herbalism", 3),
    ],
)
def test_treat_by_damage_type(camp, wound, skill, sdl):
    assert asked(camp(f"injure Ada {wound}", "tend Ada step=treat")) == ("treat", skill, sdl)


def test_difficulty_names():
    assert [difficulty_name(sdl) for sdl in range(1, 12)] == [
        *("Easy", "Easy", "Routine", "Routine", "Hard", "Hard", "Critical", "Critical", "Extreme"),
        *("Nearly Impossible", "Nearly Impossible"),
    ]


def test_piercing_needs_both_skills_and_keeps_the_one_passed(camp):
    session = camp("injure Ada 3 part=arms type=piercing", "tend Ada", "pass")
    assert asked(session) == ("treat", "Surgery", 6)
    session.play("fail", "tend Ada")
    assert asked(session) == ("treat", "Surgery", 6)
    session.play("pass")
    assert session["Ada"]["injuries"][0]["phase"] == "heal"


@pytest.mark.parametrize(("reading", "sdl"), [("raw", 9), ("halved", 5), ("band", 3)])
def test_severity_tier_is_a_setting(camp, reading, sdl):
    session = camp(f"rule severity-tier={reading}", "injure Ada 9 part=arms type=burn", "tend Ada step=stabilize")
    assert asked(session)[2] == sdl


def test_only_failing_by_four_brings_a_complication(camp):
    session = camp("injure Ada 6 part=arms type=burn", "tend Ada", "2")
    assert session.owed == []
    session.play("tend Ada", "1")
    assert (session.owed[0]["kind"], session.owed[0]["who"]) == ("complication", "Ada")


def test_a_natural_one_can_pass_a_medical_check(camp):
    session = camp("injure Ada 1 part=arms type=poison", "tend Ada", "1")
    assert session["Ada"]["injuries"][0]["phase"] == "heal"


def test_tending_again_replaces_the_owed_check(camp):
    session = camp("injure Ada 5 part=arms type=burn", "tend Ada", "tend Ada skill=herbalism sdl=9")
    assert (len(session.owed), asked(session)) == (1, ("stabilize", "Herbalism", 9))


def test_the_most_urgent_injury_is_tended_first(camp):
    session = camp("injure Ada 9 part=arms type=burn", "injure Ada 4 part=legs type=acid")
    session.play("tend Ada")
    assert "acid 4" in session.owed[0]["text"]
    session.play("tend Ada injury=burn")
    assert "burn 9" in session.owed[0]["text"]
    assert "1 burn 9 (arms) or 2 acid 4 (legs)" in session.refused("tend Ada injury=3")


def test_tending_takes_time_only_when_told_to(camp):
    session = camp("injure Ada 4 part=arms type=acid", "tend Ada for=90m", "resume")
    assert (session.status["time"], asked(session)) == ("09:30", ("stabilize", "Field Medicine", 5))


def test_an_sdl_out_of_reach_says_so(camp):
    assert "OUT OF REACH" in camp("injure Ada 11 part=neck type=burn").play("tend Ada step=treat")


@pytest.mark.parametrize(("die", "bleeds"), [(2, True), (3, False)])
def test_blunt_bleeds_on_one_or_two(camp, die, bleeds):
    assert camp("injure Ada 4 part=back type=blunt", str(die))["Ada"]["injuries"][0]["bleeding"] is bleeds


def test_a_cut_bleeds_until_stabilized(camp):
    session = camp("injure Ada 4 part=back type=cutting")
    assert session["Ada"]["injuries"][0]["bleeding"]
    session.play("tend Ada", "pass")
    assert not session["Ada"]["injuries"][0]["bleeding"]


def test_frostbite_failed_by_four_offers_amputation(camp):
    session = camp("injure Ada 6 part=feet type=cold", "tend Ada", "1", "8")
    assert session.owed[0]["choices"] == ["keep", "amputate"]
    session.play("keep", "tend Ada", "1", "1", "amputate")
    ada, view = session.character("Ada"), session.table.view
    assert (session.owed, session["Ada"]["amputations"], ada.injuries, ada.timers, ada.tags) == (
        [],
        ["feet"],
        [],
        [],
        [],
    )
    assert [span.text for span in view.rules.display.states(view, ada)] == ["amputee (feet)"]
    assert "Scars\n    Amputation: feet" in session.history("Ada")


def test_an_antidote_lowers_severity_only_on_a_success(camp):
    session = camp("injure Ada 6 part=arms type=cytotoxin", "antidote Ada 4")
    assert asked(session) == ("antidote", "Herbalism", 6)
    session.play("2", "antidote Ada 4", "3")
    assert session["Ada"]["injuries"][0]["severity"] == 2
    session.play("antidote Ada 2", "pass", "injure Ada 2 part=arms type=burn")
    assert "is healed of cytotoxin" in session.history("Ada")
    assert "no injury from poison" in session.refused("antidote Ada 1")


def test_magic_lowers_severity_and_the_clock_follows(healing):
    session = healing(9, "amend Ada healed=8", "mend Ada 2")
    assert session["Ada"]["injuries"][0]["needed"] == 10
    session.play("mend Ada 2")
    assert session["Ada"]["injuries"] == []


def test_an_erased_injury_takes_its_rolls_and_timers_along(camp):
    session = camp("injure Ada 8 part=arms type=acid filthy=yes", "amend Ada erase=yes")
    assert (session.owed, session.character("Ada").timers) == ([], [])


def test_the_failed_step_that_brings_a_complication_is_chronicled(camp):
    history = camp("injure Ada 6 part=arms type=burn", "tend Ada", "2", "tend Ada", "1", "1").history("Ada")
    assert history.count("Fails") == 1
    assert "1 + 1 = 2 against 6. Fails" in history
    assert "Stabilize failed by 4, complication 1: Fever" in history


def test_the_preview_names_the_step_once(camp):
    told = " ".join(camp("injure Ada 5 part=arms type=burn").table.preview("tend Ada").lines)
    assert (told.count("Stabilize"), told.count("75%"), told.count("SDL 5")) == (1, 1, 1)


@pytest.mark.parametrize(("severity", "warned"), [(9, False), (10, True)])
def test_only_a_critical_cut_threatens_the_nerves(camp, severity, warned):
    assert ("nerves" in camp().play(f"injure Ada {severity} part=arms type=cutting")) is warned


def test_a_healer_at_no_vigor_is_passed_over(camp):
    session = camp("add Cael vigor=0/9 morale=9 field-medicine=6", "injure Ada 5 part=arms type=burn", "tend Ada")
    assert session.owed[0]["who"] == "Bram"
    assert "Cael is at 0 Vigor" in session.refused("tend Ada by=Cael")


def test_the_default_healer_has_the_best_odds_and_may_be_the_patient(camp):
    session = camp("set Ada field-medicine=3", "injure Ada 6 part=arms type=burn", "tend Ada")
    assert session.owed[0]["who"] == "Ada"
    session.play("set Bram field-medicine=3", "injure Bram 2 part=arms type=burn", "complicate Bram nerve", "tend Ada")
    assert session.owed[0]["who"] == "Ada"


def test_an_npc_is_the_default_healer_only_of_someone_they_attend(camp):
    session = camp("npc Leech vigor=5 morale=5 field-medicine=5", "injure Ada 6 part=neck type=burn", "tend Ada")
    assert session.owed[0]["who"] == "Bram"
    session.play("rule npc-dice=ask", "attend Ada by=Leech", "tend Ada")
    assert session.owed[0]["who"] == "Leech"


def test_with_nobody_able_nobody_is_tended(camp):
    session = camp("injure Ada 6 part=arms type=burn", "tend Ada", "hit Ada,Bram 99")
    assert session.owed == []
    assert "Nobody in the party is able" in session.refused("tend Ada")
    assert "Nobody in the party is able" in session.details("Ada")


def test_monitor_waits_until_a_fight_at_that_place_is_over(camp):
    session = camp("injure Ada 10 part=arms type=burn", "fight", *["tend Ada", "pass"] * 3)
    assert "can't be done in a fight" in session.refused("tend Ada")
    session.play("send Ada Mill", "tend Ada")
    assert session.owed[0]["kind"] == "monitor"


def test_a_healer_is_up_for_as_long_as_they_tend(camp):
    session = camp("set Bram vigor=1/20", "injure Ada 5 part=arms type=burn", "wait 15h", "tend Ada for=7h", "pass")
    assert (session["Ada"]["vigor"], session["Bram"]["vigor"]) == (16, 4)
