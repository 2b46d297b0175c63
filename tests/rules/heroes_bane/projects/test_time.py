import pytest

HOUR, DAY = 60, 1440
CART = "craft Ada Cart skill=woodworking scale="


def minutes(session):
    return session.table.view.clock.now


@pytest.mark.parametrize(
    ("line", "length"),
    [
        (f"{CART}quick", 30),
        (f"{CART}standard", 8 * HOUR),
        (f"{CART}major", 3 * DAY),
        (f"{CART}masterwork", 7 * DAY),
        (f"{CART}great-work", 30 * DAY),
        (f"{CART}quick pace=rushed", 15),
        (f"{CART}major pace=standard", 3 * DAY),
        (f"{CART}major pace=extended", 6 * DAY),
        (f"{CART}major pace=long-term", 12 * DAY),
        (f"{CART}great-work pace=masters", 240 * DAY),
        ("repair Ada Helm field-minor", 30),
        ("repair Ada Helm proper-light", 8 * HOUR),
        ("repair Ada Helm restore-rare", 7 * DAY),
        ("brew Ada weak-toxin", 8 * HOUR),
        ("brew Ada weak-toxin scale=major", 3 * DAY),
        ("tame Ada Mule basic-obedience", 3 * DAY),
        ("enchant Ada Ring minor", 3 * DAY),
    ],
)
@pytest.mark.parametrize("passing", ["work Ada", "wait 300d"])
def test_a_check_takes_the_time_of_its_scale_and_pace(camp, line, length, passing):
    session = camp("set Ada smithing=6 enchanting=6", line, passing)
    assert (minutes(session), [item["kind"] for item in session.owed]) == (length, ["craft"])


def test_work_lets_only_the_time_still_due_pass_and_previews_it(camp):
    session = camp(f"{CART}major", "wait 2d")
    assert "works on Cart for 1d" in session.table.preview("work Ada").lines[0]
    session.play("work Ada", "pass")
    assert (minutes(session), session.owed) == (3 * DAY, [])
    session.play("wait 9d")
    assert minutes(session) == 6 * DAY


def test_slowing_the_pace_at_the_last_moment_costs_its_time(camp):
    assert minutes(camp(f"{CART}major", "wait 2d", "revise Ada pace=masters", "work Ada")) == 24 * DAY


@pytest.mark.parametrize(
    ("lines", "length"),
    [
        ((f"{CART}major", "work Ada now=yes"), 0),
        ((f"{CART}quick", "work Ada for=4h"), 4 * HOUR),
        ((f"{CART}major every=1h", "work Ada"), HOUR),
        ((f"{CART}major every=never", "wait 9d", "work Ada"), 12 * DAY),
        (("rule project-time=no", f"{CART}major", "wait 9d", "work Ada"), 9 * DAY),
    ],
)
def test_the_gm_may_give_a_check_another_time(camp, lines, length):
    session = camp(*lines)
    assert (minutes(session), len(session.owed)) == (length, 1)
    assert "already owed" in session.refused("work Ada")


def test_each_of_several_workers_is_checked_in_their_own_time(camp):
    session = camp(f"{CART}major every=never", "brew Bram weak-toxin every=never", "work Ada,Bram")
    assert (minutes(session), session.owed[0]["who"]) == (8 * HOUR, "Bram")
    session.play("pass", "resume")
    assert (minutes(session), session.owed[0]["who"], session["Ada"]["vigor"]) == (3 * DAY, "Ada", 28)


def test_work_waits_for_someone_unable_and_keeps_the_time_put_in(camp):
    session = camp(f"{CART}major", "wait 2d", "hit Ada 99", "wait 5d sleep=no")
    assert all(text in session.details("Ada") for text in ("Work waits", "Why: Ada is at 0 Vigor"))
    session.play("heal Ada 1", "wait 9d")
    assert minutes(session) == 8 * DAY


def test_a_check_that_lapses_is_owed_again(camp):
    session = camp(f"{CART}major", "wait 3d", "hit Ada 99")
    assert session.owed == []
    session.play("heal Ada 1")
    assert (minutes(session), session.owed[0]["kind"]) == (3 * DAY, "craft")


def test_a_project_out_of_reach_does_not_go_on_by_itself(camp):
    assert camp(f"{CART}quick quality=legendary", "wait 1d").owed == []


@pytest.mark.parametrize("schedule", ["", " every=never"])
def test_a_check_that_lapses_keeps_the_time_put_in(camp, schedule):
    session = camp(f"{CART}great-work{schedule}", "work Ada", "tag Ada unconscious", "untag Ada unconscious")
    if schedule:
        session.play("work Ada")
    assert (minutes(session), session.owed[0]["kind"]) == (30 * DAY, "craft")


def test_a_slower_pace_chosen_at_the_check_still_takes_its_time(camp):
    session = camp(f"{CART}great-work pace=rushed", "work Ada", "revise Ada pace=masters")
    assert session.owed == []
    session.play("work Ada")
    assert minutes(session) == 8 * 30 * DAY


@pytest.mark.parametrize("passing", ["work Ada", "wait 9d"])
@pytest.mark.parametrize(
    ("hour", "terms", "due"),
    [
        ("14:00", "standard", (1, "22:00")),
        ("16:00", "standard", (2, "08:00")),
        ("13:00", "major pace=rushed", (3, "06:00")),
    ],
)
def test_nobody_works_asleep(camp, passing, hour, terms, due):
    session = camp(f"clock {hour}", CART + terms, passing)
    assert (session.status["day"], session.status["time"], session.owed[0]["kind"]) == (*due, "craft")


def test_work_and_training_go_on_through_the_days_of_a_long_rest(camp):
    session = camp(f"{CART}major needed=9", "train Ada riding", "rest full", "pass", "pass")
    assert (session["Ada"]["projects"][0]["progress"], session.owed[0]["kind"]) == (2, "training")


def test_work_waits_for_a_sleep_inside_its_pause(camp):
    session = camp(f"{CART}standard", "camp Bram food=2h", "work Ada", "rest short sleep=yes", "resume")
    assert (session.status["day"], session.status["time"], session.owed[0]["kind"]) == (2, "08:00", "craft")
