import pytest


@pytest.mark.parametrize(("level", "hours"), [("disturbance", 3), ("trauma", 72), ("disorder", 504), ("severe", 2160)])
def test_madness_passes_in_hours_days_weeks_or_months(camp, level, hours):
    session = camp(f"madness Ada {level} voices", f"wait {hours - 1}h")
    assert session["Ada"]["madness"] == [{"level": level, "text": "voices"}]
    assert "recovers with time" in session.play("wait 1h")


def test_permanent_madness_ends_only_with_help(camp):
    session = camp("madness Ada permanent", "wait 3650d")
    assert "no time to take off" in session.refused("ease Ada 1w")
    [mark] = session.character("Ada").lasting_marks
    assert (mark.what, mark.public, mark.mended) == ("Permanent Madness", "", None)
    session.play("ease Ada")
    assert (session["Ada"]["madness"], session.character("Ada").lasting_marks[0].mended) == ([], 3651)
    assert "recovers with help from Permanent Madness" in session.history("Ada")


def test_therapy_shortens_a_madness(camp):
    session = camp("madness Ada disorder for=2w", "ease Ada 1w")
    assert "recovers" in session.play("wait 1w")


def test_decadent_entertainment_removes_one_stress(camp):
    session = camp("madness Ada disorder", "madness Ada trauma", *["rest short entertainment=decadent"] * 2)
    assert [each["level"] for each in session["Ada"]["madness"]] == ["disorder"]


@pytest.mark.parametrize(("tier", "attempts"), enumerate([1, 1, 2, 3, 4]))
def test_trainer_tiers_give_attempts_a_week(camp, tier, attempts):
    session = camp(f"train Ada riding trainer={tier}", "wait 1w", *["fail"] * attempts)
    assert (session.owed, session["Ada"]["training"], session["Ada"]["skills"]) == ([], None, {})


@pytest.mark.parametrize(
    ("intensity", "need", "day"), [("casual", 10, 8), ("focused", 8, 8), ("intensive", 6, 15), ("immersion", 4, 29)]
)
def test_intensity_lowers_the_dc_and_takes_its_time(camp, intensity, need, day):
    session = camp(f"train Ada riding intensity={intensity}", "wait 9w")
    assert (session.owed[0]["kind"], session.owed[0]["need"], session.status["day"]) == ("training", need, day)


def test_a_success_raises_the_skill_spends_marks_and_ends_the_course(camp):
    session = camp("set Ada marks=5 riding=2", "train Ada riding weeks=4 dc=12 cost=30 marks=3", "wait 9w", "9")
    assert "Riding 2 → 3, Marks 5 → 2, after 2 weeks at a cost of 60" in session.play("10")
    assert (session.owed, session["Ada"]["training"]) == ([], None)


def test_training_warns_of_what_the_book_would_not_allow(camp):
    told = camp().play("train Ada riding trainer=amateur attempts=3 intensity=immersion weeks=1 marks=2 dc=40")
    for warning in ("1-2 a week", "4 weeks or more", "0 of the 2 Marks", "OUT OF REACH"):
        assert warning in told


def test_one_course_at_a_time_and_none_past_six(camp):
    session = camp("train Ada riding", "set Bram surgery=6")
    assert "already training" in session.refused("train Ada focus")
    assert "top level" in session.refused("train Bram surgery")
    session.play("wait 1w", "quit-training Ada")
    assert session.owed == []


def test_an_attempt_is_kept_for_someone_who_leaves(camp):
    session = camp("train Ada riding", "wait 1w", "remove Ada", "recall Ada")
    assert [item["kind"] for item in session.owed] == ["training"]


def test_a_legendary_trainer_has_no_limit_of_attempts(camp):
    session = camp("train Ada riding trainer=legendary", "wait 1w", *["fail"] * 25, "pass")
    assert session["Ada"]["skills"] == {"riding": 1}


def test_a_course_that_no_roll_can_pass_ends_with_no_gain(camp):
    session = camp("rule sure-checks=settle", "train Ada riding trainer=legendary dc=13")
    assert "ends with no gain" in session.play("wait 1w")
    assert (session.owed, session["Ada"]["training"]) == ([], None)


def test_a_success_is_held_until_they_have_the_marks(camp):
    session = camp("train Ada riding marks=3 weeks=4", "wait 9w", "pass", "set Ada marks=2")
    assert (session["Ada"]["skills"], session.owed, session["Ada"]["training"]["weeks_done"]) == ({}, [], 1)
    assert "Riding 0 → 1, Marks 4 → 1" in session.play("set Ada marks=4")


def test_training_waits_for_someone_unable_and_keeps_the_days_put_in(camp):
    session = camp("train Ada riding", "wait 5d", "hit Ada 99", "wait 10d sleep=no")
    assert session.owed == []
    session.play("heal Ada 1", "wait 9d")
    assert (session.owed[0]["kind"], session.status["day"]) == ("training", 18)
