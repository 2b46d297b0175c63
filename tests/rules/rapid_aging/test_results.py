import pytest

from aftermath.language.guide import Guide
from aftermath.language.recorded import Line

EDDA = "add Edda health=10 toughness=8/9 prowess=7/8 age=30"
ROLLS = {
    "L": [("duration", "1d10", "3")],
    "M": [("years", "1d10", "7"), ("duration", "1d10", "3")],
    "H": [("years", "2d10", "6 6"), ("duration", "1d10", "3")],
    "X": [("years", "2d10", "12"), ("duration", "1d10", "3")],
    "C": [("years", "2d10", "2 10"), ("duration", "1d10", "3"), ("amnesia", "1d10", "5")],
}


@pytest.fixture
def session(start):
    return start("steel-age", EDDA)


def wither(session, letter):
    session.play(f"wither Edda {letter}")
    for kind, dice, answer in ROLLS[letter]:
        assert (session.owed[0]["kind"], session.owed[0]["dice"]) == (kind, dice)
        session.play(answer)


@pytest.mark.parametrize(
    ("letter", "age", "toughness", "prowess", "health", "tag", "white", "stroke"),
    [
        ("L", 31, 7, 7, 10, "Stunned", False, False),
        ("M", 37, 7, 7, 9, "Stunned", False, False),
        ("H", 42, 6, 7, 8, "Unconscious", True, False),
        ("X", 42, 6, 6, 8, "Unconscious", True, True),
        ("C", 42, 5, 5, 7, "Coma", True, True),
    ],
)
def test_each_result_is_complete_in_itself(session, letter, age, toughness, prowess, health, tag, white, stroke):
    wither(session, letter)
    edda, story = session["Edda"], session.history("Edda")
    assert (edda["age"], edda["toughness"], edda["prowess"]) == (age, toughness, prowess)
    assert (edda["health"], edda["max_health"], edda["tags"], edda["helpless"]) == (health, health, [tag], True)
    assert (edda["max_toughness"], edda["max_prowess"], session.owed) == (9, 8, [])
    assert ("hair turns white" in story, "stroke" in story) == (white, stroke)


def test_the_last_result_kills_beyond_revival_and_asks_no_milestone(session):
    session.play("rule aging=on", "wither Edda !")
    assert (session["Edda"]["status"], session["Edda"]["age"], session.owed) == ("dead", 130, [])
    assert "Nothing can revive" in session.refused("spare Edda")
    session.play("undo")
    assert (session["Edda"]["status"], session["Edda"]["age"]) == ("active", 30)


@pytest.mark.parametrize(
    ("letter", "almost", "rest"), [("L", "next 2", "next"), ("H", "wait 2m", "wait 1m"), ("C", "wait 179m", "wait 1m")]
)
def test_each_duration_has_its_own_unit(session, letter, almost, rest):
    session.play(*["fight"] * (letter == "L"))
    wither(session, letter)
    session.play(almost)
    assert session["Edda"]["helpless"]
    session.play(rest)
    assert (session["Edda"]["tags"], session["Edda"]["helpless"]) == ([], False)


@pytest.mark.parametrize(("letter", "almost", "rest"), [("L", "next 5", "next"), ("H", "wait 5m", "wait 1m")])
def test_a_second_shock_adds_to_the_first(session, letter, almost, rest):
    session.play(*["fight"] * (letter == "L"))
    wither(session, letter)
    wither(session, letter)
    session.play(almost)
    assert session["Edda"]["helpless"]
    session.play(rest)
    assert session["Edda"]["tags"] == []


def test_the_point_that_l_takes_is_never_charged_to_the_wound_maximum_later(session):
    wither(session, "L")
    wither(session, "M")
    assert (session["Edda"]["toughness"], session["Edda"]["max_health"]) == (6, 9)


@pytest.mark.parametrize(("each", "maximum"), [(0, 10), (3, 4), (9, 1)])
def test_the_wound_maximum_follows_the_setting_and_stays_above_zero(session, each, maximum):
    session.play(f"rule aging-wounds={each}")
    wither(session, "H")
    assert session["Edda"]["max_health"] == maximum


def test_scores_stop_at_zero_with_an_alert_and_no_death(session):
    session.play("set Edda toughness=2 prowess=1")
    wither(session, "C")
    assert (session["Edda"]["toughness"], session["Edda"]["prowess"], session["Edda"]["status"]) == (0, 0, "active")
    assert "NONE LEFT" in session.history("Edda")


def test_milestones_follow_the_last_roll(session):
    session.play("rule aging=on", "set Edda age=59")
    wither(session, "C")
    assert [item["kind"] for item in session.owed] == ["milestone", "milestone"]


def test_an_unknown_age_stays_unknown_but_the_years_are_told(session):
    session.play("set Edda age=none")
    wither(session, "M")
    assert session["Edda"]["age"] is None
    assert "ages 7 years" in session.history("Edda")


def test_a_major_stroke_is_one_story_that_looks_back(session):
    session.play("wait 9d")
    wither(session, "C")
    session.play("cause Edda a cursed mirror")
    assert session.timeline("Edda")[1:8] == [
        "#2 Day 10 08:00  Edda suffers Rapid Aging, result C: major stroke, coma (a cursed mirror)",
        "    Edda, for good: Toughness 8 → 5, Prowess 7 → 5, maximum Health 10 → 7",
        "    Edda's hair turns white",
        "    Edda ages 12 years: 30 → 42",
        "    Edda is in a coma for 3 hours, until Day 10 11:00",
        "    A major stroke: Edda has partial amnesia of the last 5 days, back to Day 5 08:00",
        "    Edda may have trouble with speech and muscle control",
    ]


def test_a_minor_stroke_takes_the_last_hour(session):
    wither(session, "X")
    assert "forgets the last hour, back to Day 1 07:00" in session.history("Edda")


@pytest.mark.parametrize(("roll", "number"), [("12", 89), ("1", 100), ("00", 1), ("100", 1)])
def test_the_roll_is_taken_from_101_and_the_letter_is_the_gms(session, roll, number):
    assert f"= {number}" in session.play("wither Edda", roll)
    assert (session.owed[0]["kind"], session.owed[0]["choices"]) == ("aging-result", ["l", "m", "h", "x", "c", "!"])


@pytest.mark.parametrize(("roll", "kind"), [("61", "duration"), ("60", "years"), ("30", "aging-result")])
def test_the_gms_bands_give_the_letter_and_a_gap_is_asked(session, roll, kind):
    session.play("rule aging-bands=L:1-40, M:41-70, !:00", "wither Edda", roll)
    assert session.owed[0]["kind"] == kind


@pytest.mark.parametrize(("bands", "deadly"), [("none", True), ("L:1-99,!:100", True), ("L:1-100", False)])
def test_the_roll_can_kill_unless_the_bands_rule_it_out(session, bands, deadly):
    session.play(f"rule aging-bands={bands}", "wither Edda")
    assert session.owed[0]["deadly"] is deadly


@pytest.mark.parametrize(
    ("bands", "odds"),
    [
        ("none", "."),
        ("L:1-40", "."),
        ("L:1-40,!:96-100", ": death on at least 5%."),
        ("L:1-95,!:96-100", ": death on 5%."),
    ],
)
def test_the_roll_shows_as_much_of_the_odds_as_the_bands_tell(session, bands, odds):
    session.play(f"rule aging-bands={bands}", "wither Edda")
    view = session.table.view
    assert view.campaign.owed[0].question(view).text.endswith(f"the result of Rapid Aging{odds}")


@pytest.mark.parametrize("bands", ["Q:1-5", "L:0-5", "L:9-5", "L:1-101", "L:1-5,M:5-9", "L"])
def test_bad_bands_are_refused(session, bands):
    assert "aging-bands" in session.refused(f"rule aging-bands={bands}")


def test_witnesses_roll_against_fear_unless_hardened_the_right_way(session):
    session.play(*(f"add {name} health=5 toughness=5" for name in ("Ash", "Bo", "Cy", "Dee", "Far")))
    session.play('tag Ash "Hardened vs Violence"', 'tag Bo "hardened vs mystic effects"', 'tag Cy "Hardened vs Cold"')
    session.play("wither Edda ! near=Ash,Bo,Cy,Dee,Edda")
    assert [(item["kind"], item["who"]) for item in session.owed] == [("fear", "Cy"), ("fear", "Dee")]
    session.play("fail", "pass")
    assert "Cy sees Edda die of Rapid Aging. Spirit vs Fear: FAILS" in session.history("Cy")
    assert "Spirit vs Fear: passes" in session.history("Dee")


def test_witnesses_can_be_named_afterward_and_hardened_is_remembered(session):
    assert "If near, Ash must roll" in session.play("add Ash health=5 toughness=5", "wither Edda !")
    assert session.owed == []
    session.play("witness Ash", "hardened", "witness Ash")
    assert session.owed == []


@pytest.mark.parametrize("group", ["party", "all", "*", "crypt"])
@pytest.mark.parametrize("lines", [["wither Edda ! near={}"], ["wither Edda !", "witness {}"]])
def test_a_group_of_witnesses_is_those_who_are_conscious_at_that_place(session, lines, group):
    session.play(*(f"add {name} health=5 toughness=5" for name in ("Ash", "Bo", "Cy", "Dee", "Far")))
    session.play("send Edda,Ash,Bo,Cy,Dee crypt", "tag Bo unconscious 2r", "wither Cy L", "3", "wither Dee H", "2", "3")
    session.play(*(line.format(group) for line in lines))
    assert [item["who"] for item in session.owed] == ["Ash", "Cy"]


@pytest.mark.parametrize(("near", "owing"), [("party", []), ("Ash", ["Ash"]), ("Far", [])])
def test_a_sleeper_is_a_witness_only_by_name_and_nobody_is_from_elsewhere(session, near, owing):
    session.play("add Ash health=5 toughness=5", "add Far health=5 toughness=5", "send Far Mill", "wait 16h")
    session.play(f"wither Edda ! near={near}")
    assert [item["who"] for item in session.owed] == owing


def test_every_step_that_can_kill_says_so(session):
    for line, deadly in (("wither Edda", True), ("50", True), ("M", False)):
        session.play(line)
        assert session.owed[0]["deadly"] is deadly


def test_nobody_witnesses_a_lesser_result(session):
    session.play("add Ash health=5 toughness=5", "wither Edda L near=Ash", "3")
    assert session.owed == []


@pytest.mark.parametrize(
    ("answers", "line"),
    [
        (["", ""], "wither Edda roll"),
        (["x", "a ghost"], 'wither Edda x "a ghost"'),
        (["6", "", "1"], "wither Edda ! near=Ash"),
    ],
)
def test_the_key_asks_for_witnesses_only_of_a_death(session, answers, line):
    session.play("add Ash health=5 toughness=5")
    view = session.table.view
    guide = Guide.start(view, view.game.commands["wither"], [session.character("Edda")])
    for answer in answers:
        guide = guide.answered(view, answer)
    assert (guide.line, guide.ask) == (line, None)
    session.play(guide.line)
    assert session.owed


def test_the_witness_command_is_in_the_hint_and_names_the_latest_victim(session):
    session.play("add Ash health=5 toughness=5", "add Bo health=5 toughness=5", "wither Bo !")
    assert "Name them with `witness`" in session.play("wither Edda", "1", "!")
    session.reopen()
    assert session.press("Ash", "witness") == "witness Ash"
    assert "Ash sees Edda die" in session.play("pass")


def test_each_letters_meaning_opens_with_its_capital(session):
    session.play("wither Edda", "50")
    assert "1 l (L: 1 year, stunned), 2 m (M: 1d10 years, stunned)" in session.owed[0]["text"]


def test_the_preview_does_not_repeat_itself(session):
    assert session.table.preview("wither Edda").lines == [
        "Edda faces Rapid Aging",
        "Then Edda rolls on the Action Table.",
    ]


def test_a_score_that_praxis_was_never_given_raises_no_alarm(start):
    log = start("praxis", "add Edda health=10 fortitude=8").play("wither Edda C")
    assert "Fortitude 8 → 5, Grace stays 0 (the sheet has none to lose), maximum" in log


def test_giving_a_faint_another_length_wakes_nobody(duo):
    duo.play("wither Oda h", "5", "9", "tag Oda unconscious 1h")
    assert duo["Oda"]["helpless"]


@pytest.mark.parametrize(("lines", "age"), [(["wither Edda L"], 31), (["wither Edda C", "6 6"], 42)])
def test_a_death_keeps_the_years_already_rolled(session, lines, age):
    session.play(*lines, "kill Edda")
    assert (session["Edda"]["age"], session.owed) == (age, [])


@pytest.mark.parametrize(("letter", "answers"), [("H", ["3"]), ("C", ["3", "5"])])
def test_years_that_an_old_campaign_had_yet_to_add_are_added_once(session, letter, answers):
    session.play(f"wither Edda {letter}", "6 6", "set Edda age=30")
    session.table.act(
        "As it was saved", lambda play: setattr(play.campaign.owed[0].withering, "years", 12), Line(do="import")
    )
    session.play(*answers)
    assert (session["Edda"]["age"], session.owed) == (42, [])


def test_a_stun_keeps_its_count_from_one_fight_to_the_next(session):
    session.play("fight", "tag Edda winded 5r")
    wither(session, "L")
    session.play("next", "tag Edda stunned 1r", "end")
    assert session["Edda"]["tags"] == ["stunned"]
    session.play("fight", "next")
    assert session["Edda"]["helpless"]
    session.play("next")
    assert session["Edda"]["tags"] == []


def test_a_stun_ends_when_the_clock_moves(session):
    wither(session, "L")
    session.play("wait 1m")
    assert session["Edda"]["tags"] == []


def test_a_stun_ends_when_a_halted_skip_goes_on(session):
    session.play("rule aging=on", "set Edda age=59", "wait 400d")
    session.play("wither Edda L", "3")
    assert session["Edda"]["tags"] == ["Stunned"]
    session.play("none")
    assert (session["Edda"]["tags"], session.status["day"]) == ([], 401)
