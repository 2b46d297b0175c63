import pytest

from aftermath.engine import limits


def moment(session):
    return session.status["day"], session.status["time"]


def test_a_skip_includes_its_last_minute(duo):
    assert "Blessed ends" in duo.play("tag Oda Blessed 90m", "wait 89m", "wait 1m")


def test_correcting_the_clock_leaves_timers_the_time_they_had(duo):
    duo.play("expose Oda wound-rot", "clock 20:00 day=40")
    assert duo.owed == []
    duo.play("wait 3d")
    assert moment(duo) == (41, "20:00")


def test_the_removed_are_frozen(duo):
    duo.play("set Oda health=2 age=20", "expose Oda wound-rot", "wait 4h", "remove Oda", "days 800", "recall Oda")
    assert (duo["Oda"]["health"], duo["Oda"]["age"]) == (2, 22)
    duo.play("wait 2d")
    assert moment(duo) == (802, "02:00")


@pytest.fixture
def paused(duo):
    duo.play("expose Oda wound-rot", "wait 10d", "kill Oda")
    assert moment(duo) == (2, "08:00")
    return duo


@pytest.mark.parametrize(("line", "day"), [("resume", 11), ("wait 1d", 3), ("stop", 2)])
def test_a_death_pauses_a_skip_until_it_is_resumed_replaced_or_stopped(paused, line, day):
    paused.play(line)
    assert (paused.status["day"], paused.status["skipping"]) == (day, False)


def test_rounds_name_who_holds_the_table(duo):
    duo.play("set Oda health=0")
    assert "Oda is bleeding out" in duo.refused("wait 1h")


@pytest.mark.parametrize("line", ["next", "end", "stop", "resume"])
def test_one_line_too_many_costs_nothing(duo, line):
    assert duo.refused(line)


def test_a_round_tag_ends_at_its_round_or_with_the_rounds(duo):
    duo.play("tag Oda Short 3r", "tag Oda Long 9r", "tag Oda Cursed", "fight", "next 2")
    assert duo["Oda"]["tags"] == ["Short", "Long", "Cursed"]
    duo.play("next")
    assert duo["Oda"]["tags"] == ["Long", "Cursed"]
    duo.play("end")
    assert duo["Oda"]["tags"] == ["Cursed"]
    duo.play("untag Oda cursed")
    assert duo["Oda"]["tags"] == []


def test_dead_npcs_stay_on_screen_until_rounds_end(duo):
    duo.play("npc Rat health=1 toughness=2", "fight", "kill Rat")
    assert len(duo.table.view.cast.on_table) == 3
    duo.play("end")
    assert len(duo.table.view.cast.loaded) == 2


def test_bleeding_npcs_can_be_left_behind(duo):
    duo.play("npc Rat health=0/4 toughness=9", "fight", "end npcs=leave")
    assert (duo.status["mode"], duo["Rat"]["status"]) == ("free", "removed")


def test_endless_ticks_do_not_flood_the_log_or_run_without_bound(duo, monkeypatch):
    monkeypatch.setattr(limits, "TIMERS_AT_ONCE", 1000)
    duo.play("rule party-dice=auto", "expose Oda spoiled-meat cm=20", "wait 3650d sleep=no")
    assert len(duo.log) < 100
    assert "routine lines left out" in "".join(duo.log)
    assert "paused" in duo.log[-1]
