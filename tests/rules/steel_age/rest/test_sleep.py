import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aftermath.engine.time import forecasts
from aftermath.engine.triggers import CHANGES
from tests.session import Session

CAMPAIGNS = itertools.count()


def mornings(session, name):
    """Each day on which their Health is forecast to rise, with what it will be."""
    health, rises = session[name]["health"], []
    for day, level in forecasts.of(session.table.view, session.character(name)).levels.items():
        rises += [(day, level)] * (level > health)
        health = level
    return rises


@pytest.mark.parametrize(
    ("health", "options", "after"),
    [
        (5, "", 6),
        (6, "", 8),
        (9, "", 10),
        (5, "hardship=Oda", 5),
        (6, "hardship=Oda", 7),
        (5, "comfort=Oda", 7),
        (5, "overseen=Oda", 7),
        (5, "overseen=Oda comfort=Oda", 7),
        (5, "comfort=Oda underfed=Oda", 5),
        (5, "comfort=Oda awake=Oda", 5),
    ],
)
def test_a_nights_healing(camp, health, options, after):
    camp.play(f"set Oda health={health}", f"days 1 {options}")
    assert camp["Oda"]["health"] == after


def test_hardship_and_comfort_together_are_refused(camp):
    assert "both" in camp.refused("days 1 hardship=party comfort=Oda")


def test_starving_lasts_until_cleared(camp):
    assert "days 2-4 (Starving)" in camp.play("set Oda health=3 starving=yes", "days 3")
    camp.play("set Oda starving=no", "days 1")
    assert camp["Oda"]["health"] == 4


@pytest.mark.parametrize(("length", "health", "fatigue"), [("6h", 4, 0), ("359m", 3, 3), ("1h", 3, 5)])
def test_a_sleep_under_six_hours_is_only_its_whole_segments(camp, length, health, fatigue):
    camp.play("set Oda health=3 fatigue=5", f"sleep {length}")
    assert (camp["Oda"]["health"], camp["Oda"]["fatigue"]) == (health, fatigue)


@pytest.mark.parametrize(("first", "health"), [("sleep 6h", 4), ("sleep 6h underfed=Oda", 3), ("sleep 2h", 4)])
def test_a_day_heals_once_or_is_forfeited_whole(camp, first, health):
    camp.play("set Oda health=3", first, "sleep 6h")
    assert camp["Oda"]["health"] == health


@pytest.mark.parametrize(
    ("watch", "healed"),
    [("Oda,Tam,Isa,Wick", [1, 0, 0, 1]), ("Oda,Tam,Isa", [0, 0, 0, 1]), ("Oda,Tam,Isa,Oda", [0, 0, 0, 1])],
)
def test_watches_split_the_night_evenly(camp, watch, healed):
    camp.play("add Wick health=9 toughness=7", "set party health=1", f"days 1 watch={watch}")
    assert [each["health"] - 1 for each in camp.status["characters"]] == healed


@pytest.mark.parametrize(
    ("time", "day", "waking"),
    [("06:00", 2, "06:00"), ("21:59", 2, "06:00"), ("23:30", 2, "07:30"), ("05:00", 1, "13:00")],
)
def test_a_night_begins_at_22_or_at_once(camp, time, day, waking):
    camp.play(f"clock {time}", "days 1")
    assert (camp.status["day"], camp.status["time"]) == (day, waking)


@pytest.mark.parametrize("cut", ["stop", "fight", "set Tam health=0"])
@pytest.mark.parametrize(("onset", "health"), [("7h", 4), ("5h", 3)])
def test_a_sleep_cut_short_counts_for_the_hours_slept(camp, cut, onset, health):
    camp.play("set Oda health=3", f"expose Isa wound-rot onset={onset}", "sleep", cut)
    assert (camp["Oda"]["health"], camp.status["paused"]) == (health, cut != "stop")


def test_one_who_lay_down_at_0_does_not_heal(stabilized):
    stabilized.play("expose Isa wound-rot onset=1h", "sleep", "set Oda health=1", "12")
    assert stabilized["Oda"]["health"] == 1


@pytest.mark.parametrize(
    ("line", "health", "fatigue"),
    [
        ("wait 21h", 3, 2),
        ("wait 22h", 4, 0),
        ("wait 3d sleep=no", 3, 2),
        ("wait 1d", 4, 0),
        ("wait 4d", 8, 0),
        ("wait 13w", 10, 0),
    ],
)
def test_a_wait_has_its_nights(camp, line, health, fatigue):
    camp.play("set Oda health=3 fatigue=2", line)
    assert (camp["Oda"]["health"], camp["Oda"]["fatigue"]) == (health, fatigue)


@pytest.mark.parametrize(
    ("start_at", "length", "ends", "health"),
    [
        ("22:00", "1d", (2, "22:00"), 2),
        ("02:00", "1d", (2, "02:00"), 1),
        ("08:00", "1d19h59m", (3, "03:59"), 2),
        ("08:00", "1d20h", (3, "04:00"), 2),
        ("08:00", "1d22h", (3, "06:00"), 3),
    ],
)
def test_a_wait_ends_on_its_minute_and_a_night_heals_on_waking(camp, start_at, length, ends, health):
    camp.play("set Oda health=1", f"clock {start_at}", f"wait {length}")
    assert (camp.status["day"], camp.status["time"]) == ends
    assert (camp["Oda"]["health"], camp.status["skipping"]) == (health, False)


def test_a_sleep_by_day_runs_on_from_line_to_line_for_eight_hours(camp):
    camp.play("set Oda health=3", "wait 4h sleep=yes", "wait 3h sleep=yes")
    assert camp["Oda"]["health"] == 3
    camp.play("wait 1h")
    assert camp["Oda"]["health"] == 4


def test_the_key_asks_about_sleep_only_for_a_wait_past_22(camp):
    camp.play("set Oda health=3")
    camp.press("Oda", "wait", "2h")
    camp.press("Oda", "wait", "1d", "no")
    assert camp["Oda"]["health"] == 3
    camp.press("Oda", "wait", "1d", "")
    assert camp["Oda"]["health"] == 4


def test_a_long_wait_halted_in_the_night_is_saved_and_goes_on(camp):
    camp.play("set Oda health=3", "expose Isa wound-rot onset=16h", "wait 2d")
    camp.reopen()
    camp.play("pass")
    assert (camp.status["day"], camp.status["time"], camp["Oda"]["health"]) == (3, "08:00", 5)


def test_a_night_heals_one_who_was_hurt_in_it_but_not_one_who_came_late(camp):
    camp.play("add Wick health=2/9 toughness=7", "remove Wick", "expose Isa wound-rot onset=1h", "sleep")
    camp.play("hit Oda 3", "add Senn health=2/9 toughness=7", "recall Wick", "pass")
    assert [camp[name]["health"] for name in ("Oda", "Senn", "Wick")] == [9, 2, 2]


@pytest.mark.parametrize("line", ["days 300", "wait 300d", "rest 300"])
def test_a_long_skip_does_not_look_at_bystanders_at_each_stop(camp, monkeypatch, line):
    camp.play("npc Ox x20 health=5 toughness=6", "set Oda health=1 fatigue=3")
    looks = []
    monkeypatch.setitem(camp.table.game.answers, CHANGES, [lambda play, who: looks.append(who.name)])
    camp.play(line)
    assert 1 <= looks.count("Ox 7") <= 4


@pytest.mark.parametrize(
    "lines",
    [["set Oda health=0 state=stabilized"], ["expose Oda wound-rot onset=now", "fail"] * 3],
    ids=["at 0 Health", "in a Coma"],
)
def test_nobody_helpless_keeps_watch_or_is_offered_for_it(camp, lines):
    camp.play("days 1 watch=Oda,Tam", *lines)
    assert "Helpless" in camp.refused("days 1 watch=Oda,Tam")
    assert "Helpless" in camp.refused("sleep watch=party")
    view = camp.table.view
    watch = next(arg for arg in view.game.commands["days"].args if arg.name == "watch")
    assert watch.offer(view, {}).default == "Tam"


@pytest.mark.parametrize(("onset", "health"), [("1h", 2), ("2h", 2), ("3h", 1)])
def test_a_watcher_who_falls_into_a_coma_sleeps_from_then_on(camp, onset, health):
    camp.play("set party health=1", "expose Oda wound-rot onset=now", "fail", "expose Oda wound-rot onset=now", "fail")
    camp.play(f"expose Oda wound-rot onset={onset}", "sleep watch=Oda,Tam")
    assert "nobody keeps that watch" in camp.play("fail")
    assert (camp["Oda"]["health"], camp["Tam"]["health"]) == (health, 1)


def test_a_watcher_takes_their_turn_again_once_they_can(camp):
    camp.play("set Oda health=1", *["expose Oda wound-rot onset=now", "fail"] * 2, "expose Oda wound-rot onset=1h")
    camp.play("days 2 watch=Oda,Tam", "fail")
    assert "day 3 (awake on watch)" in camp.play("cure Oda")
    assert camp["Oda"]["health"] == 2


@pytest.mark.parametrize("line", ["sleep", "sleep 3h", "sleep underfed=Oda", "sleep comfort=Oda"])
def test_the_forecast_knows_what_the_sleep_under_way_will_give(camp, line):
    camp.play("set Oda health=3", "expose Isa wound-rot onset=1h", line)
    foretold = mornings(camp, "Oda")
    camp.play("pass")
    assert camp["Oda"]["health"] == dict(foretold).get(1, 3)
    assert mornings(camp, "Oda") == [each for each in foretold if each[0] > 1]


def test_sleep_asks_for_each_rate_once_and_goes_on(start):
    camp = start("steel-age", "add Oda health=9 toughness=8 fatigue=5 lingering=3", "days 3")
    assert [item["kind"] for item in camp.owed] == ["setting", "setting"]
    camp.refused("lots")
    camp.play("all", "rule sleep-clears-lingering=1")
    assert (camp["Oda"]["fatigue"], camp["Oda"]["lingering"], camp.status["day"]) == (0, 0, 4)


def test_ten_years_are_one_step_and_a_short_log(camp):
    camp.play("set party health=1", "days 3650 underfed=Isa")
    assert len(camp.log) < 10
    assert "days 2-3651 (Underfed)" in "".join(camp.log)
    camp.play("undo")
    assert camp.status["day"] == 1


def test_a_skip_past_the_limit_is_refused_with_it(camp):
    assert "7,300" in camp.refused("days 999999999")
    assert "7,300" in camp.refused("wait 999999999d")


@given(
    st.integers(1, 30),
    st.integers(1, 30),
    st.integers(0, 23),
    st.sampled_from(["wait 1m", "sleep 6h", "sleep 1h awake=Oda"]),
)
def test_fit_on_day_n_is_what_sleeping_gives(health, missing, hour, earlier):
    camp = Session.new(f"Forecast {next(CAMPAIGNS)}")
    with camp.table:
        camp.play(f"add Oda health={health}/{health + missing} toughness=8", f"clock {hour}:30", earlier)
        for day, foretold in mornings(camp, "Oda"):
            assert camp["Oda"]["health"] < health + missing
            while camp["Oda"]["health"] < foretold:
                camp.play("days 1")
            assert (camp.status["day"], camp["Oda"]["health"]) == (day, foretold)
        assert camp["Oda"]["health"] == health + missing


@pytest.mark.parametrize("lines", [["expose Oda wound-rot"], ["expose Oda wound-rot onset=now", "fail"]])
def test_no_day_is_promised_to_someone_who_may_die_first(camp, lines):
    camp.play("set Oda health=3", *lines)
    view, oda = camp.table.view, camp.character("Oda")
    display = view.rules.display
    assert "to die" in camp.details("Oda")
    assert "fit" not in f"{camp.details('Oda')} {display.needs(view, oda).text} {display.prospects(view, oda)}"
    assert not display.road(view, oda, 14).marks


@pytest.mark.parametrize("time", ["06:00", "12:00", "22:00"])
def test_a_long_wait_cut_into_days_gives_the_same_nights(camp, time):
    camp.play("set Oda health=1/20 lingering=9", f"clock {time}", "wait 3d")
    assert (camp["Oda"]["health"], camp["Oda"]["lingering"], "no healing" in "".join(camp.log)) == (4, 6, False)
    camp.play("undo", "wait 1d", "wait 1d", "wait 1d")
    assert (camp["Oda"]["health"], camp["Oda"]["lingering"]) == (4, 6)
