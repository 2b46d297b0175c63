"""An export from Fantasy-Calendar."""

from dataclasses import replace

from aftermath.engine import limits
from aftermath.engine.calendars import leaps, vetting
from aftermath.engine.calendars.adoption import Found
from aftermath.engine.calendars.calendar import Calendar, Stretch
from aftermath.engine.calendars.other_tools.nodes import Names, Node
from aftermath.engine.refusal import naming
from aftermath.engine.text import plural

_MOST_ERAS = 500


def read(file: Node, source: str, title: str) -> Found:
    static, present = file["static_data"], file["dynamic_data"]
    clock, saved = static["clock"], static["year_data"]
    # A clock that is switched off keeps whatever hours it last had.
    if clock["enabled"].value is not False:
        clock["hours"].require(24, "a day that is not 24 hours")
        clock["minutes"].require(60, "an hour that is not 60 minutes")
    remarks: list[str] = []
    week = tuple(map(Names(remarks).own, saved["global_week"].items(limits.WEEKDAYS)))
    timespans = _timespans(saved, week, Names(remarks))
    with naming(saved["timespans"].key):
        year = vetting.year_of([stretch for timespan in timespans for stretch in timespan])
    eras = static["eras"].items(_MOST_ERAS)
    calendar = Calendar(file["name"].name(title), year, week, era=_era(eras, present))
    first_year = 0 if static["settings"]["year_zero_exists"] else 1
    if present["year"].whole() < first_year == 1:
        raise present["year"].refuse("It is before year 1, and a calendar that skips year 0 is not built.")
    if week and saved["overflow"]:
        turn = saved["first_day"].whole(1) - 1 - calendar.weekdays_before(first_year)
        calendar = replace(calendar, turn=turn % len(week))
    moons = static["moons"].items(limits.MOONS)
    shown = (each for each in moons if not each["custom_phase"] and not each["hidden"])
    first_day = calendar.new_year(first_year)
    calendar = replace(calendar, moons=tuple(each.moon("cycle", first_day + each["shift"].number(0)) for each in shown))
    seasons = static["seasons"]
    extras = {
        "seasons": seasons["data"],
        "weather": seasons["locations"] or seasons["global_settings"]["enable_weather"],
        "events": file["events"],
        "cycles": static["cycles"]["data"],
        "the other eras": len(eras) > bool(calendar.era),
        "moons with phases set by hand": any(each["custom_phase"] for each in moons),
        "moons hidden from the players": any(each["hidden"] for each in moons),
        "the names of leap days": any(not _stands_apart(each) for each in saved["leap_days"].items(limits.MONTHS)),
    }
    return Found(source, calendar, _today(calendar, timespans, present), extras, remarks)


def _timespans(saved: Node, week: tuple[str, ...], names: Names) -> list[list[Stretch]]:
    """Each of the tool's months, with its leap days where they fall."""
    months = saved["timespans"].items(limits.MONTHS)
    leap_days = saved["leap_days"].items(limits.MONTHS)
    for leap_day in leap_days:
        leap_day["adds_week_day"].forbid("A leap day that adds a weekday")
        leap_day["removes_week_day"].forbid("A leap day that removes a weekday")
        leap_day["removes_day"].forbid("A leap day that removes a day")
    timespans = []
    for at, month in enumerate(months):
        name, days = names.own(month["name"]), month["length"].whole()
        own = [each for each in leap_days if each["timespan"].month(len(months)) == at]
        with naming(month["length"].key):
            vetting.require_days(name, days, days + len(own))
        if month["week"] and tuple(each.name() for each in month["week"].items(limits.WEEKDAYS)) != week:
            raise month["week"].refuse("A month with a week of its own is not built.")
        feast = month["type"].text() == "intercalary"
        whole = Stretch(name, days, _rule(month), feast, None if saved["overflow"] or feast else 0)
        if whole.years and own:
            raise month["interval"].refuse("A leap day in a month that does not come every year is not built.")
        timespans.append(_with_leap_days(whole, own, names))
    return timespans


def _with_leap_days(month: Stretch, leap_days: list[Node], names: Names) -> list[Stretch]:
    """A leap day outside the week follows the day that it names. Any other ends the month."""
    stretches, placed = [], 0
    for each in sorted((each for each in leap_days if each["intercalary"]), key=lambda each: each["day"].whole(0)):
        after = min(max(each["day"].whole(0), 0), month.days)
        name = names.own(each["name"], "Leap Day") if _stands_apart(each) else month.name
        stretches += [month._replace(days=after - placed), Stretch(name, 1, _rule(each), feast=True)]
        placed = after
    stretches.append(month._replace(days=month.days - placed))
    return stretches + [month._replace(days=1, years=_rule(each)) for each in leap_days if not each["intercalary"]]


def _stands_apart(leap_day: Node) -> bool:
    """It has no number in its month, and so goes by its own name."""
    return bool(leap_day["intercalary"] and leap_day["not_numbered"])


def _rule(saved: Node) -> str:
    saved["cyclic_interval"].forbid("A cyclic interval")
    interval, offset = saved["interval"].text().removesuffix(".0") or "1", saved["offset"].whole(0)
    with naming(saved["interval"].key):
        return "" if interval == "1" else leaps.read(interval, offset)


def _era(eras: list[Node], present: Node) -> str:
    """The name of the one that the present day is in."""

    def place(date: Node) -> tuple[int, ...]:
        return tuple(date[part].whole(0) for part in ("year", "timespan", "day"))

    first = [era for era in eras if era["settings"]["starting_era"]]
    later = [era for era in eras if era not in first]
    for era in later:
        era["settings"]["ends_year"].forbid("An era that ends a year")
        era["settings"]["restart"].forbid("An era that restarts the count of years")
    begun = sorted((era for era in later if place(era["date"]) <= place(present)), key=lambda era: place(era["date"]))
    names = [era["name"] for era in first + begun]
    return names[-1].name() if names and names[-1].text() else ""


def _today(calendar: Calendar, timespans: list[list[Stretch]], saved: Node) -> int:
    """The tool's day counts every day of the month, leap days with no number among them."""
    year, month, day = saved["year"].whole(), saved["timespan"].month(len(timespans)), saved["day"].whole()
    lengths = [sum(each.days for each in timespan if leaps.cycle(each.years).holds(year)) for timespan in timespans]
    if not 1 <= day <= lengths[month]:
        name, days = timespans[month][0].name, plural(lengths[month], "day")
        raise saved["day"].refuse(f"There is no {day} {name} in {year}: it has {days}.")
    return calendar.new_year(year) + sum(lengths[:month]) + day - 1
