import json
from copy import deepcopy
from pathlib import Path

import pytest

from aftermath.engine.refusal import Refusal
from aftermath.rosters.rule_files import import_calendar
from aftermath.store.userfiles import calendar_files
from tests.calendars import fantasy_calendar, simple_calendar, today

FILES = {"simple": {"exportVersion": 2, "calendars": [simple_calendar()]}, "fantasy": fantasy_calendar()}


def bring(session, saved):
    found = calendar_files.read(Path("world.json"), json.dumps(saved).encode())
    return "\n".join(import_calendar(session.table, found).lines)


def changed(saved, path, value):
    saved = inner = deepcopy(saved)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return saved


def paths_in(saved):
    for key in saved if isinstance(saved, dict) else range(len(saved)) if isinstance(saved, list) else ():
        yield (key,)
        yield from ((key, *rest) for rest in paths_in(saved[key]))


def days_ahead(session, *counts):
    clock = session.table.view.clock
    return [tuple(clock.dating.date(clock.day + count)) for count in counts]


@pytest.mark.parametrize("saved", [{"calendar": simple_calendar()}, FILES["simple"]])
def test_simple_calendar_comes_with_its_present_date(duo, saved):
    told = bring(duo, saved)
    assert "Today is Slack, 10 Reed 8 FR" in told
    assert "Dropped: seasons" in told
    assert days_ahead(duo, 1, 2, 13, 34) == [
        (8, "Eel Night", 1, None),
        (8, "Mire", 1, "Flood"),
        (9, "Reed", 1, "Slack"),
        (9, "Mire", 12, "Slack"),
    ]
    assert "Wisp: full" in duo.play("calendar")


def test_a_month_that_fixes_its_first_weekday_keeps_it(duo):
    bring(duo, changed({"calendar": simple_calendar()}, ("calendar", "months", 2, "startingWeekday"), 1))
    assert days_ahead(duo, 2, 23) == [(8, "Mire", 1, "Ebb"), (9, "Mire", 1, "Ebb")]


def test_fantasy_calendar_keeps_leap_days_and_leap_months_where_they_fall(duo):
    assert "Dropped: events" in bring(duo, FILES["fantasy"])
    assert days_ahead(duo, 0, 1, 2, 18, 20, 41) == [
        (3, "Flint (the Spark)", 5, "Cart"),
        (3, "Gap", 1, None),
        (3, "Flint (the Spark)", 6, "Pick"),
        (3, "Echo", 1, None),
        (4, "Flint (the Spark)", 1, "Sledge"),
        (5, "Flint (the Spark)", 1, "Sledge"),
    ]


def test_an_import_is_one_step_that_undo_takes_back_and_a_fix_plays_again(duo):
    duo.play("hit Oda 2")
    assert "5 Flint 3 Delving" in bring(duo, FILES["fantasy"])
    duo.play("undo")
    assert duo.status["date"] is None
    duo.play("redo", "until Gap", "fix 3 hit Oda 3")
    assert today(duo) == (3, "Gap", 1, None)


@pytest.mark.parametrize(
    ("tool", "path", "value", "why"),
    [
        ("simple", ("calendars", 0, "months"), [], "months: There are no months"),
        ("simple", ("calendars", 0, "months", 1, "numberOfLeapYearDays"), 0, "numberOfDays: Eel Night has 0 days"),
        ("simple", ("calendars", 0, "currentDate", "day"), 10, "currentDate.day: There is no 11 Reed"),
        ("simple", ("calendars", 0, "time", "hoursInDay"), 30, "hoursInDay: It is 30, and a day that is not 24 hours"),
        ("fantasy", ("static_data", "clock", "hours"), 20, "clock.hours: It is 20"),
        ("fantasy", ("static_data", "year_data", "leap_days", 0, "cyclic_interval"), True, "cyclic_interval: A cyclic"),
        ("fantasy", ("static_data", "year_data", "timespans", 2, "cyclic_interval"), True, "cyclic_interval: A cyclic"),
        ("fantasy", ("static_data", "eras", 0, "settings", "ends_year"), True, "ends_year: An era that ends a year"),
        ("fantasy", ("static_data", "year_data", "timespans", 0, "week"), ["X"], "week: A month with a week"),
        ("fantasy", ("static_data", "year_data", "leap_days", 0, "interval"), "9973,9967", "interval: It is past"),
        ("fantasy", ("dynamic_data", "day"), 12, "dynamic_data.day: There is no 12 Flint"),
    ],
)
def test_what_is_bad_or_not_built_is_refused_with_its_file_and_key(duo, tool, path, value, why):
    with pytest.raises(Refusal, match=rf"^world\.json, .*{why}"):
        bring(duo, changed(FILES[tool], path, value))
    assert duo.status["date"] is None


@pytest.mark.parametrize("saved", FILES.values(), ids=FILES)
def test_any_value_in_any_place_is_read_or_refused(saved):
    for path in paths_in(saved):
        for value in (None, "", "x\x1b", -1, 0, 1.5, 1e300, True, [], [1], {"a": 1}):
            try:
                found = calendar_files.read(Path("world.json"), json.dumps(changed(saved, path, value)).encode())
            except Refusal as refusal:
                told = str(refusal)
            else:
                told = f"world.json {found.calendar.date(found.today)}"
            assert told.startswith("world.json")
            assert told.isprintable()


@pytest.mark.parametrize(("rule", "starting", "year"), [("custom", 0, 12), ("custom", 1, 9), ("gregorian", "3", 11)])
def test_simple_calendars_leap_rule_counts_from_its_starting_year(duo, rule, starting, year):
    leap_year = {"rule": rule, "customMod": 4, "startingYear": starting}
    bring(duo, changed({"calendar": simple_calendar()}, ("calendar", "leapYear"), leap_year))
    dates = days_ahead(duo, *range(14, 100))
    assert [date[0] for date in dates if date[1] == "Eel Night"] == [year]
