import datetime
from itertools import islice

from hypothesis import example, given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from aftermath.engine import limits
from aftermath.engine.calendars import leaps, spelling, typed_dates
from aftermath.engine.calendars.calendar import GREGORIAN, Calendar, Stretch, unpacked
from aftermath.engine.calendars.moons import Moon
from aftermath.engine.time.clock import Clock, Dating

NAMES = ["Thaw", "Thaw End", "Month 1", "Month 12", "The Long Dark", "霜月の祭", "Seed (the Sowing)", "Ice'moot"]
RULES = st.sampled_from(["", "", "4", "3+1", leaps.GREGORIAN, leaps.opposite("4"), "19+2,19+5,19+7"])
STRETCHES = st.builds(
    Stretch, st.sampled_from(NAMES), st.integers(1, 120), RULES, st.booleans(), st.none() | st.integers(0, 3)
)
CALENDARS = st.builds(
    lambda first, rest, week: Calendar("Any", (first._replace(years=""), *rest), tuple("ABCDEFG"[:week]), era="AR"),
    STRETCHES,
    st.lists(STRETCHES, max_size=7),
    st.integers(0, 7),
)
ORDINALS = st.integers(-5_000, 900_000)


@settings(max_examples=200)
@given(CALENDARS, st.integers(-5_000, limits.LAST_DAY))
def test_a_day_turns_into_a_date_and_back(calendar, ordinal):
    assert calendar.ordinal(*calendar.date(ordinal)[:3]) == ordinal
    assert unpacked(calendar.packed()) == calendar


@settings(max_examples=200)
@given(CALENDARS, ORDINALS)
def test_a_date_is_read_as_it_is_shown(calendar, ordinal):
    date = calendar.date(ordinal)
    typed = typed_dates.read(calendar, spelling.in_full(calendar, date))
    assert typed_dates.ordinal_in(calendar, typed, date.year) == ordinal


@given(CALENDARS)
def test_the_arithmetic_agrees_with_counting_day_by_day(calendar):
    def counted():
        running = 0
        for year in range(3_000):
            days, weekdays = dict.fromkeys(NAMES, 0), dict.fromkeys(NAMES, 0)
            for name, length, years, feast, starts_on in calendar.stretches:
                for _ in range(length if leaps.cycle(years).holds(year) else 0):
                    days[name] += 1
                    at = running if starts_on is None else starts_on + weekdays[name]
                    weekday = None if feast or not calendar.week else calendar.week[at % len(calendar.week)]
                    yield year, name, days[name], weekday
                    running += not feast
                    weekdays[name] += not feast

    assert [calendar.date(ordinal) for ordinal in range(2_000)] == list(islice(counted(), 2_000))


@settings(max_examples=300)
@given(st.dates())
@example(datetime.date(1900, 3, 1))
@example(datetime.date(2000, 2, 29))
def test_the_gregorian_calendar_agrees_with_datetime(date):
    months, week = list(GREGORIAN.months), GREGORIAN.week
    expected = date.year, months[date.month - 1], date.day, week[date.weekday()]
    assert GREGORIAN.date(GREGORIAN.new_year(1) + date.toordinal() - 1) == expected


@given(CALENDARS, ORDINALS)
def test_short_dates_and_columns_fit_their_cells(calendar, day):
    clock = Clock(dating=Dating.of(calendar, 0))
    assert cell_len(clock.date(day, short=True)) <= 6
    assert max(map(cell_len, clock.column(day))) <= 3


def test_a_column_with_no_calendar_is_the_days_number():
    assert [Clock().column(day) for day in (7, 1_203)] == [("", "7"), ("1", "203")]


def test_runs_of_days_name_their_months():
    clock = Clock(dating=Dating.of(GREGORIAN, GREGORIAN.new_year(2024) - 1))
    assert clock.dates([(2, 4), (7, 7), (30, 33)]) == "2-4 January, 7 January and 30 January to 2 February"


def test_the_moon_is_within_a_day_of_the_eclipses():
    moon = GREGORIAN.moons[0]
    for *date, phase in ((2017, "August", 21, "new"), (2019, "January", 21, "full"), (1919, "May", 29, "new")):
        assert phase in [moon.phase(GREGORIAN.ordinal(*date) + days) for days in (-1, 0, 1)]


@given(st.floats(4, 400).map(lambda cycle: round(cycle, 2)), st.integers(0, 400), ORDINALS)
def test_the_next_full_moon_is_the_next_day_that_reads_full(cycle, quarters, ordinal):
    moon = Moon("Pale", cycle, quarters / 4)
    assert moon.next_full(ordinal) == next(
        day for day in range(ordinal + 1, ordinal + 500) if moon.phase(day) == "full"
    )
