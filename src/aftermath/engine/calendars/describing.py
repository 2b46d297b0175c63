"""A calendar in words, for `calendar` and `prepared`."""

from aftermath.engine.calendars.calendar import Calendar
from aftermath.engine.calendars.spelling import plain_name
from aftermath.engine.text import listed, plural
from aftermath.engine.time.clock import Clock


def summary(calendar: Calendar) -> str:
    parts = [plural(len(calendar.months) - len(calendar.feasts), "month")]
    if calendar.feasts:
        parts.append(plural(len(calendar.feasts), "feast"))
    parts.append(f"{round(calendar.mean_year, 4):.10g} days a year")
    if calendar.week:
        parts.append(f"a week of {len(calendar.week)}")
    if calendar.moons:
        parts.append(plural(len(calendar.moons), "moon"))
    return ", ".join(parts)


def page(clock: Clock) -> list[str]:
    """Today with its moons, and then this year's months and the week."""
    if clock.dating is None:
        return [f"It is {clock.date(clock.day)}. The campaign has no calendar."]
    calendar, shift = clock.dating.calendar, clock.dating.shift
    today = clock.day + shift
    year = calendar.date(today).year
    lines = [f"Today is {clock.in_full(clock.day)}, day {clock.day:,} of the campaign."]
    for moon in calendar.moons:
        lines.append(
            f"{moon.name}: {moon.phase(today)}. It is next full on {clock.date(moon.next_full(today) - shift)}."
        )
    lines.append(f"{calendar.name}: {summary(calendar)}.")
    months = (f"{plain_name(month)} {days}" for month in calendar.months if (days := calendar.days_in(year, month)))
    lines.append(f"In {year}: {', '.join(months)}")
    if calendar.week:
        lines.append(f"The week: {', '.join(calendar.week)}")
    if calendar.week and calendar.feasts:
        feasts = [plain_name(month) for month in calendar.months if month in calendar.feasts]
        lines.append(f"Outside the week: {listed(feasts, most=len(feasts))}")
    return lines
