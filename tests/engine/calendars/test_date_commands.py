import pytest

from aftermath.reports import players, recap
from tests import calendars
from tests.calendars import VALE, today


@pytest.fixture
def vale(start):
    calendars.write()
    return start("steel-age", "add Oda health=10 toughness=8 age=30", "calendar vale")


def test_a_calendar_brings_its_own_today_and_shows_its_moons(vale):
    assert vale.status["date"] == {"year": 1203, "month": "Thaw", "day": 14, "weekday": "Wellday"}
    step = vale.status["step"]
    page = vale.play("calendar")
    assert "Today is Wellday, 14 Thaw 1203 A.R." in page
    assert "Pale: full. It is next full on 4 Thunder." in page
    assert vale.status["step"] == step


@pytest.mark.parametrize(
    "typed",
    [
        *('"3 High Sun 1204"', "3 HIGH SUN 1204", "the 3rd of high sun, 1204", "High Sun 3, 1204", "“3 hi 1204”"),
        *("1204-03-03", "3 highsun 1204 AR", "3 High Sun 1204a.r.", "3rd day of High Sun in the year 1204"),
    ],
)
def test_a_date_is_read_as_gms_type_it(vale, typed):
    vale.play(f"date {typed}")
    assert (vale.status["day"], today(vale)[:3]) == (1, (1204, "High Sun", 3))


def test_a_feast_needs_no_day_and_does_not_move_the_week_on(vale):
    vale.play("date 30 Thunder 1204 weekday=rest", "wait 1d")
    assert today(vale) == (1204, "Lantern", 1, None)
    vale.play("wait 2d")
    assert today(vale) == (1204, "High Sun", 1, "Emberday")
    vale.play("date lantern")
    assert today(vale)[:2] == (1204, "Lantern")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("date 31 Thaw", "There is no 31 Thaw in 1203: it has 30 days"),
        ("date Thaw 31", "There is no 31 Thaw"),
        ("date 0 Thaw", "There is no 0 Thaw"),
        ("date 29 Frost 1203", "it has 28 days"),
        ("date Long Light", "The year 1203 has no Long Light"),
        ("date 3 Th", "could be Thaw or Thunder"),
        ("date 3 Frots", "Did you mean Frost?"),
        ("date Thaw", "Say which"),
        ("date 3/4/1203", "is not a date"),
        ("date 3 Thaw 18:00", "`clock`"),
        ("date 3 Thaw 99999999", "past the limit"),
        ("date Lantern weekday=Restday", "outside the week"),
        ("date 3 Thaw weekday=Friday", "Choose Emberday"),
        ("until 3 Thaw 1203", "has passed"),
        ("until 14 Thaw 07:00", "has passed"),
        ("until 31 Thaw", "There is no 31 Thaw"),
        ("until 3 Thaw 1403", "past the limit of 7,300 days"),
        ("until Restday 15 Thaw", "and no Restday"),
        ("until 25:00", "00:00 to 23:59"),
        ("calendar Vael", "Did you mean Vale?"),
    ],
)
def test_a_bad_date_is_refused_with_its_cause(vale, line, why):
    assert why in vale.refused(line)


@pytest.mark.parametrize(
    ("typed", "date", "time"),
    [
        ("18:30", (1203, "Thaw", 14), "18:30"),
        ("7:00", (1203, "Thaw", 15), "07:00"),
        ("08:00", (1203, "Thaw", 15), "08:00"),
        ("tomorrow at 6pm", (1203, "Thaw", 15), "18:00"),
        ("3 Thaw", (1204, "Thaw", 3), "08:00"),
        ('"20 Thaw" 18:30', (1203, "Thaw", 20), "18:30"),
        ("noon on Thaw 14", (1203, "Thaw", 14), "12:00"),
        ("long light", (1204, "Long Light", 1), "08:00"),
        ("Frost", (1203, "Frost", 1), "08:00"),
        ("restday", (1203, "Thaw", 17), "08:00"),
        ("day 3", (1203, "Thaw", 16), "08:00"),
    ],
)
def test_until_waits_for_the_next_such_moment(vale, typed, date, time):
    vale.play(f"until {typed}")
    assert (today(vale)[:3], vale.status["time"]) == (date, time)


@pytest.mark.parametrize("option", ["", "sleep=no"])
def test_until_is_a_wait(vale, option):
    vale.play("hit Oda 4")
    told, waited = vale.play(f"wait 3d {option}"), vale.records
    vale.play("undo")
    assert vale.play(f"until 17 Thaw {option}").startswith(told)
    assert vale.records == waited


def test_with_no_calendar_until_takes_a_time_or_a_day(duo):
    duo.play("until day 3 18:30")
    assert (duo.status["day"], duo.status["time"], duo.status["date"]) == (3, "18:30", None)
    assert "no calendar" in duo.refused("until 1 May")
    assert "no calendar" in duo.refused("date 1 May")


def test_each_has_a_key_and_prompts(duo):
    calendars.write()
    duo.press("Oda", "calendar", "1", "3 frost 1190")
    assert today(duo)[:3] == (1190, "Frost", 3)
    duo.press("Oda", "date", "4 frost", "5")
    assert today(duo) == (1190, "Frost", 4, "Restday")
    duo.press("Oda", "until", "7 frost", "")
    assert today(duo) == (1190, "Frost", 7, "Marketday")


def test_an_old_campaign_shows_its_past_by_the_new_calendar(duo):
    calendars.write()
    duo.play("scar Oda mind a long story", "wait 3d", "kill Tam", "wait 2d", "calendar Vale")
    assert "9 Thaw 1203" in duo.history("Oda")
    assert "died on 12 Thaw 1203" in duo.history("Tam")
    for public in (False, True):
        assert "died on 12 thaw 1203" in recap.export(duo.table, "markdown", public).casefold()
    assert players.look(duo.table).moment == "Wellday, 14 Thaw 1203 A.R. 08:00"
    duo.play("calendar none")
    assert "died on day 4" in duo.history("Tam")


def test_the_campaign_keeps_its_calendar_until_it_is_chosen_again(vale):
    vale.play("until 20 Thaw")
    calendars.write(VALE.replace("Thaw 30", "Thaw 20"))
    vale.reopen()
    assert "Thaw 30" in vale.play("calendar")
    vale.play("calendar Vale", "wait 1d")
    assert today(vale)[:3] == (1203, "Thunder", 1)


def test_a_birthday_keeps_its_date_through_a_leap_year(vale):
    vale.play("until 14 Thaw 1204", "until 13 Thaw 1205")
    assert vale["Oda"]["age"] == 31
    vale.play("wait 1d")
    assert vale["Oda"]["age"] == 32


def test_a_change_of_calendar_ages_nobody_even_those_away(start):
    calendars.write()
    names = "Oda", "Tam", "Ulf"
    session = start("steel-age", *(f"add {name} health=10 toughness=8 age=20" for name in names))
    session.play("remove Tam", "retire Ulf legacy=contact", "wait 665d")
    for line in ("calendar Vale", "date 1 Frost 1204", "clock 09:00 day=9", "calendar gregorian", "calendar none"):
        session.play(line)
        assert [session[name]["age"] for name in names] == [21, 21, 21]
    # 65 days were left of 365, which is 21 of the Vale's 119.
    session.play("calendar Vale", "wait 19d", "recall Tam")
    assert [session[name]["age"] for name in names] == [21, 21, 21]
    session.play("wait 4d")
    assert [session[name]["age"] for name in names] == [22, 22, 22]


@pytest.mark.parametrize("line", ["wait 2y", "days 2 years", "wait 1d2+1 years"])
def test_a_year_lasts_as_long_as_the_calendars(vale, line):
    vale.play(line)
    year, month, day, _ = today(vale)
    assert (month, day) == ("Thaw", 14)
    assert year in (1205, 1206)


def test_two_lines_make_a_calendar_and_months_may_be_a_table(duo):
    calendars.write("[Plain]\nmonths = { Wet = 100, Dry = 200 }")
    duo.play("calendar plain", "wait 100d")
    assert today(duo) == (1, "Dry", 1, None)
    assert "Plain: 2 months, 300 days a year" in duo.play("prepared")


def test_a_week_can_restart_with_each_month(duo):
    calendars.write('[Plain]\nmonths = "Wet 4, Dry 4"\nweek = "A, B, C"\nweek-restarts = true')
    duo.play("calendar plain", "until 2 Dry")
    assert today(duo) == (1, "Dry", 2, "B")


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ('era = "AR"', "months: There are none"),
        ('months = ["Thaw 30"]\nera = ["BR", "AR"]', "era: A list of eras"),
        ('months = ["Thaw 30"]\nera = [{ name = "AR", from = 1 }]', "era: A list of eras"),
        ('months = ["Thaw 30"]\nera = { AR = 1 }', "era: A list of eras"),
        ("months = []", "months: There are none"),
        ('months = ["Thaw 0"]', "months: Thaw has 0 days"),
        ('months = ["Thaw -3"]', "months: Thaw has -3 days"),
        ('months = ["Thaw"]', "months: Thaw won't do"),
        ('months = [{name = "Thaw", days = 30}]', "months: name=Thaw days=30 won't do"),
        ('months = ["Thaw 5000"]', "months: Thaw is past the limit"),
        ('months = ["Thaw 3", "thaw 4"]', "months: thaw is there twice"),
        ('months = ["Thaw 30+1"]', "months: Thaw has leap days"),
        ('months = ["Thaw 0+1"]\nleap = 4', "months: Some years would have no days"),
        ('months = ["Thaw 30"]\nleap = 4', "leap: No month gains a day"),
        ('months = ["Thaw 30+1"]\nleap = 0', "leap: Give the years"),
        ('months = ["Thaw 30"]\ntoday = "31 Thaw 5"', "today: There is no 31 Thaw"),
        ('months = ["Thaw 30"]\nfeasts = ["Lantern"]', "feasts: Lantern is not among the months"),
        ('months = ["Thaw 30"]\nweek = 7', "week: Name each day"),
        ('months = ["Thaw 30"]\nmoons = ["Pale 0"]', "moons: Pale needs a cycle"),
        ('months = ["Thaw 30"]\nhours = 30', "hours: A calendar has no such feature"),
    ],
)
def test_a_bad_calendar_is_refused_with_its_file_and_key(duo, lines, why):
    calendars.write(f"[Bad]\n{lines}")
    assert f"calendars.toml, [Bad]: {why}" in duo.refused("calendar bad")
    assert f"MISTAKE: {why}" in duo.play("prepared")


@pytest.mark.parametrize(
    ("today", "length", "then"),
    [
        ("31 January 1348", "1 month", (1348, "February", 29)),
        ("31 January 1349", "a month", (1349, "February", 28)),
        ("31 January 1348", "2 months", (1348, "March", 31)),
        ("30 November 1348", "3 months 2d", (1349, "March", 2)),
        ("29 February 1348", "1 year", (1349, "February", 28)),
        ("29 February 1348", "1 year and 1 month", (1349, "March", 29)),
    ],
)
def test_months_and_years_go_by_the_calendar(duo, today, length, then):
    duo.play("calendar gregorian", f'date "{today}"', f"wait {length}")
    assert tuple(duo.status["date"].values())[:3] == then


def test_with_no_calendar_a_month_is_thirty_days(duo):
    duo.play("wait 3 months")
    assert duo.status["day"] == 91
