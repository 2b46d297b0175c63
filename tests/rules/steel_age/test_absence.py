import pytest


@pytest.fixture
def left(camp):
    """Orlo was left bleeding on day 1, and 121 days have passed."""
    camp.play("npc Orlo health=6 toughness=8", "fight", "hit Orlo 6", "pass", "end npcs=leave", "wait 121d")
    return camp


def test_one_left_bleeding_died_on_the_day_they_were_left(left):
    left.play("recall Orlo")
    assert "left bleeding out, 121d ago" in left.owed[0]["text"]
    left.play("dead")
    assert (left["Orlo"]["cause"], left.character("Orlo").death.day, left.status["mode"]) == ("bled out", 1, "free")


def test_or_was_stabilized(left):
    left.play("recall Orlo", "stabilized")
    assert (left["Orlo"]["state"], left["Orlo"]["health"], left.status["mode"]) == ("stabilized", 0, "free")


def test_the_question_lapses_if_they_are_healed_first(left):
    left.play("recall Orlo", "heal Orlo 2")
    assert [item["kind"] for item in left.owed] == ["scars-test"]


def test_one_recalled_before_the_clock_moves_is_still_bleeding(fallen):
    fallen.play("remove Oda", "recall Oda")
    assert (fallen["Oda"]["state"], fallen.owed) == ("bleeding", [])


@pytest.mark.parametrize("answer", ["dead", "stabilized"])
def test_the_answer_settles_a_trauma_check_that_was_still_owed(camp, answer):
    camp.play("hit Oda 10", "remove Oda", "wait 1h", "recall Oda")
    assert [item["kind"] for item in camp.owed] == ["left-dying", "trauma"]
    camp.play(answer)
    assert (camp["Oda"]["state"], camp.owed) == (answer, [])


@pytest.mark.parametrize(("answer", "cause"), [("dead", "Serpent Venom"), ("recovered", None)])
def test_a_deadly_venom_has_run_its_course_too(camp, answer, cause):
    camp.play("expose Oda serpent-venom", "fail", "next", "remove Oda", "wait 1h", "recall Oda", answer)
    assert (camp["Oda"]["cause"], camp["Oda"]["poisons"], camp.owed, camp.status["mode"]) == (cause, {}, [], "free")


def test_a_venom_that_cannot_kill_is_simply_over(camp):
    camp.play("expose Oda spoiled-meat onset=now tick=round", "fail", "remove Oda", "wait 1h", "recall Oda")
    assert (camp["Oda"]["poisons"], camp.owed, camp.status["mode"]) == ({}, [], "free")
