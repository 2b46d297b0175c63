"""Foundry's Simple Calendar: a preset, or a user's export."""

from dataclasses import replace

from aftermath.engine import limits
from aftermath.engine.calendars import leaps, vetting
from aftermath.engine.calendars.adoption import Found
from aftermath.engine.calendars.calendar import Calendar, Stretch
from aftermath.engine.calendars.moons import Moon
from aftermath.engine.calendars.other_tools.nodes import Names, Node
from aftermath.engine.calendars.typed_dates import TypedDate, ordinal_in
from aftermath.engine.refusal import naming
from aftermath.engine.text import listed, plural

_MOST_CALENDARS = 100


def read(file: Node, source: str, title: str) -> Found:
    saved, *others = file["calendars"].items(_MOST_CALENDARS) or [file["calendar"]]
    saved["time"]["hoursInDay"].require(24, "a day that is not 24 hours")
    saved["time"]["minutesInHour"].require(60, "an hour that is not 60 minutes")
    remarks: list[str] = []
    weekdays = Names(remarks)
    week = tuple(weekdays.own(each["name"]) for each in saved["weekdays"].items(limits.WEEKDAYS))
    rule = _leap_rule(saved["leapYear"])
    months, year = _year(saved["months"], rule, len(week), Names(remarks))
    years = saved["year"]
    era = years["postfix"] if years["postfix"].text() else years["prefix"]
    calendar = Calendar(saved["name"].name(title), year, week, era=era.name() if era.text() else "")
    calendar = _with_first_weekday(calendar, years)
    today = _today(calendar, months, saved["currentDate"])
    moons = saved["moons"].items(limits.MOONS)
    this_year = calendar.date(today).year
    calendar = replace(calendar, moons=tuple(_moon(calendar, months, each, rule, this_year) for each in moons))
    extras = {
        "seasons": saved["seasons"],
        "notes": file["notes"],
        "the names of years": years["yearNames"],
        "the moons' own names for their phases": any(each["phases"] for each in moons),
        "the moons' resets": any(each["firstNewMoon"]["yearReset"].text() not in ("", "none") for each in moons),
    }
    if others:
        names = listed(each["name"].name("one with no name") for each in others)
        remarks.append(f"It is the file's first calendar. Passed over: {plural(len(others), 'other')} ({names}).")
    return Found(source, calendar, today, extras, remarks)


def _leap_rule(saved: Node) -> str:
    rule = saved["rule"].text() or "none"
    if rule not in ("none", "gregorian", "custom"):
        raise saved["rule"].refuse("Only the rules none, gregorian and custom are built.")
    every = saved["customMod"].whole(0) if rule == "custom" else rule == "gregorian" and leaps.GREGORIAN
    offset = saved["startingYear"].whole(0)
    with naming(saved["customMod"].key):
        return leaps.read(str(every), offset) if every else ""


def _year(saved: Node, rule: str, week: int, names: Names) -> tuple[list[str], tuple[Stretch, ...]]:
    """Every month's name, by the tool's numbering, and the year that they make."""
    months, stretches = [], []
    for month in saved.items(limits.MONTHS):
        name = names.own(month["name"])
        common = month["numberOfDays"].whole()
        leap = month["numberOfLeapYearDays"].whole(common) if rule else common
        with naming(month["numberOfDays"].key):
            vetting.require_days(name, common, leap)
        month["numericRepresentationOffset"].require(0, "a month whose days are not numbered from 1")
        feast = bool(month["intercalary"]) and not month["intercalaryInclude"]
        starts_on = None
        if week and month["startingWeekday"].text():
            starts_on = (month["startingWeekday"].whole() - 1) % week
        longer_in = rule if leap >= common else leaps.opposite(rule)
        stretches.append(Stretch(name, min(common, leap), "", feast, starts_on))
        stretches.append(Stretch(name, abs(leap - common), longer_in, feast, starts_on))
        months.append(name)
    with naming(saved.key):
        return months, vetting.year_of(stretches)


def _with_first_weekday(calendar: Calendar, year: Node) -> Calendar:
    """The file gives the weekday on which its year zero begins."""
    if not calendar.week:
        return calendar
    turn = (year["firstWeekday"].whole(0) - calendar.weekdays_before(year["yearZero"].whole(0))) % len(calendar.week)
    # The turn moves every weekday, and those that a month fixes must stay.
    stretches = tuple(
        each if each.starts_on is None else each._replace(starts_on=(each.starts_on - turn) % len(calendar.week))
        for each in calendar.stretches
    )
    return replace(calendar, stretches=stretches, turn=turn)


def _today(calendar: Calendar, months: list[str], saved: Node) -> int:
    year, month, day = saved["year"].whole(), months[saved["month"].month(len(months))], saved["day"].whole() + 1
    with naming(saved["day"].key):
        return ordinal_in(calendar, TypedDate(month, day), year)


def _moon(calendar: Calendar, months: list[str], saved: Node, rule: str, this_year: int) -> Moon:
    """A moon that the tool resets every few years runs on from its last reset."""
    first = saved["firstNewMoon"]
    year, reset = first["year"].whole(0), first["yearReset"].text()
    if reset == "x-years" and (every := first["yearX"].whole(0)) > 0:
        year = this_year - this_year % every
    elif reset == "leap-year" and rule:
        cycle = leaps.cycle(rule)
        year = next(each for each in range(this_year, this_year - cycle.length - 1, -1) if cycle.holds(each))
    earlier = months[: min(max(first["month"].whole(0), 0), len(months) - 1)]
    ordinal = calendar.new_year(year) + sum(calendar.days_in(year, month) for month in earlier) + first["day"].whole(0)
    # The tool's new moon begins its day, where a whole number here is the middle of one.
    return saved.moon("cycleLength", ordinal - saved["cycleDayAdjust"].number(0) + 0.49)
