"""Time does not pass over someone who is bleeding, burning or under water."""

import pytest

PERILS = [("bleed Ila", "bleeding"), ("burn Ila", "fire"), ("submerge Ila", "drowning")]


@pytest.mark.parametrize(("peril", "cause"), PERILS)
def test_a_player_character_at_0_is_rescued_or_dead_before_time_moves(ila, peril, cause):
    session = ila("", peril, "hit Ila 100")
    assert session.owed == []
    session.play("wait 3d")
    assert (session.status["time"], session.owed[0]["choices"]) == ("08:00", ["rescued", "dead"])
    session.play("dead")
    assert (session["Ila"]["status"], session["Ila"]["cause"]) == ("dead", cause)
    session.play("undo", "rescued")
    assert session.status["day"] == 4
    assert not any(session["Ila"][key] for key in ("health", "bleeding", "burning", "submerged"))


def test_going_down_under_water_halts_the_wait_there(ila):
    session = ila("health=2", "submerge Ila", "sicken Ila 3 every=5m", "wait 10m")
    assert (session.status["time"], session.owed[0]["kind"]) == ("08:05", "rescue")


@pytest.mark.parametrize("line", ["stop", "surface Ila", "heal Ila 1"])
def test_the_choice_leaves_when_it_no_longer_applies(ila, line):
    assert ila("health=0/9", "submerge Ila", "wait 5m", line).owed == []


@pytest.mark.parametrize(("word", "status"), [("rescued", "active"), ("dead", "dead")])
def test_one_question_covers_all_the_npcs_who_are_down(ila, word, status):
    session = ila("", "npc Rat x3 health=0/4 fortitude=1", "bleed rat1", "submerge rat2", "wait 3d")
    [asked] = session.owed
    assert asked["text"].startswith("Rat 1 and Rat 2 are down and still Bleeding and under water.")
    session.play(word)
    assert [session[f"Rat {number}"]["status"] for number in (1, 2, 3)] == [status, status, "active"]
    assert (session["Rat 1"]["bleeding"], session["Rat 2"]["submerged"], session.owed) == (False, False, [])


@pytest.mark.parametrize(("sent", "by"), [("Oru", "a stranger"), ("Ila", "a stranger"), ("Ila,Oru", "Oru")])
def test_only_someone_in_the_same_place_is_named_as_the_rescuer(ila, sent, by):
    session = ila("health=0/9", "add Oru health=9 fortitude=3", "bleed Ila", f"send {sent} Hut", "wait 1h")
    assert f"rescued (by {by}" in session.owed[0]["text"]


@pytest.mark.parametrize(("lines", "owed"), [([], []), (["wait 121d"], ["rescue"])])
def test_anyone_left_bleeding_is_settled_when_recalled_later(ila, lines, owed):
    session = ila("", "npc Rat health=4 fortitude=1", "bleed Rat", "remove Rat", *lines, "recall Rat")
    assert [item["kind"] for item in session.owed] == owed


def test_healing_does_not_answer_for_three_days_under_water(ila):
    session = ila("", "hit Ila 100", "submerge Ila", "remove Ila", "wait 3d", "recall Ila", "heal Ila 3")
    assert session.owed[0]["kind"] == "rescue"


@pytest.mark.parametrize(("away", "asked"), [("1m", 0), ("3d", 1)])
def test_nobody_holds_their_breath_for_longer_by_being_out_of_play(ila, away, asked):
    assert len(ila("", "submerge Ila", "remove Ila", f"wait {away}", "recall Ila").owed) == asked


def test_a_poison_by_the_round_does_not_wait_for_a_recall(ila):
    session = ila("", "sicken Ila 5 every=round", "remove Ila", "wait 121d", "recall Ila")
    assert "was left poisoned" in session.owed[0]["text"]
    session.play("rescued")
    assert session.status["mode"] == "free"


def test_a_poison_that_they_would_outlast_has_run_its_course_on_recall(ila):
    session = ila("", "sicken Ila 5 every=round times=4", "remove Ila", "wait 1h", "recall Ila")
    assert (session["Ila"]["health"], session.owed, session.status["mode"]) == (100 - 4 * 3, [], "free")
