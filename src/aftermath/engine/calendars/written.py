"""A calendar as the GM writes it in calendars.toml."""

import re
from dataclasses import replace

from aftermath.engine import limits
from aftermath.engine.calendars import leaps, typed_dates, vetting
from aftermath.engine.calendars.adoption import Offered
from aftermath.engine.calendars.calendar import Calendar, Stretch
from aftermath.engine.calendars.moons import Moon
from aftermath.engine.declare.values import YES_NO, Number
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.refusal import Refusal, naming
from aftermath.engine.text import did_you_mean, excerpt, listed, slug

CALENDARS = "calendars"
BUILT_IN = ("gregorian", "none")
_KEYS = ("months", "feasts", "week", "week-restarts", "leap", "leap-year", "era", "moons", "today", "weekday")
_ALIASES = {"weekdays": "week", "moon": "moons", "feast": "feasts", "date": "today"}
_MONTH = r"(.+?)[ :=]+(-?[0-9]{1,9})(?: ?\+ ?([0-9]{1,9}))?(?: days?)?"
_MOON = r"(?i)(.+?)[ :=]+(-?[0-9]{1,9}(?:\.[0-9]{1,20})?)(?: days?)?(?:,? (new|full) (.+))?"
_LONGEST_ITEM = 200


def read(entry: Prepared) -> Offered:
    with entry.reading():
        if key_of(entry.name) in BUILT_IN:
            raise Refusal(f"{entry.name} is a word that calendar already takes.", "Give it another name.")
        keys = _keys(entry)
        calendar = Calendar(vetting.name(entry.name), _year(keys))
        with naming("week"):
            week = _items(keys, "week", limits.WEEKDAYS)
            if len(week) == 1:
                raise Refusal('Name each day of it, as in week = ["Sunday", "Moonday", "Marketday"].')
            vetting.require_different(week)
            calendar = replace(calendar, week=tuple(map(vetting.name, week)))
        if week and calendar.stretches[0].starts_on is None:
            # Unless the file says otherwise, year 1 begins the week.
            calendar = replace(calendar, turn=-calendar.weekdays_before(1) % len(week))
        with naming("era"):
            era = "" if keys.get("era") == "none" else keys.get("era", "")
            # A list or a table is read with these between its parts.
            if re.search(r",\S|=", era) or "era" in (slug(part.name) for part in entry.parts):
                raise Refusal('A list of eras is not built. Give the present one, as in era = "AR".')
            calendar = replace(calendar, era=era and vetting.name(era))
        with naming("today"):
            typed = typed_dates.read(calendar, keys["today"]) if keys.get("today") else None
            today = typed_dates.ordinal_in(calendar, typed, 1) if typed else None
        first_day = calendar.new_year(1) if today is None else today
        with naming("weekday"):
            if weekday := keys.get("weekday") or (typed and typed.weekday):
                calendar = typed_dates.with_weekday(calendar, first_day, weekday)
        with naming("moons"):
            moons = tuple(_moon(calendar, text, first_day) for text in _items(keys, "moons", limits.MOONS))
        return Offered(replace(calendar, moons=moons), today, bool(weekday) or "week-restarts" in keys)


def _keys(entry: Prepared) -> dict[str, str]:
    """A table such as `[Vale.months]` reads as the list of its keys, each with its value."""
    written = list(entry.values.items())
    for part in entry.parts:
        if part.parts:
            raise Refusal(f'{excerpt(part.name)}: It is nested too deeply. Write a list, as in ["Thaw 30", "Seed 31"].')
        written.append((part.name, ",".join(f"{name} {text}" for name, text in part.values.items())))
    keys = {}
    for name, text in written:
        key = _ALIASES.get(slug(name), slug(name))
        if key not in _KEYS:
            hint = did_you_mean(key, _KEYS) or f" It takes {listed(_KEYS)}."
            raise Refusal(f"{excerpt(name)}: A calendar has no such feature.{hint}")
        if key in keys:
            raise Refusal(f"{key}: It is given twice.", "Keep one.")
        keys[key] = text
    return keys


def _items(keys: dict[str, str], key: str, most: int) -> list[str]:
    text = keys.get(key, "none")
    # The comma of `Pale 29.5, full 3 Thaw` or of `Thaw 3, 1203` ends no item.
    parts = re.split(r"(?i),(?! ?(?:new|full) \d| ?\d+(?:,|$))" if key == "moons" else ",", text)
    items = [] if text == "none" else [part.strip()[:_LONGEST_ITEM] for part in parts if part.strip()]
    vetting.require_few(items, most)
    return items


def _year(keys: dict[str, str]) -> tuple[Stretch, ...]:
    with naming("leap-year"):
        offset = Number(None, limits.LAST_YEAR).read(keys.get("leap-year", "0"))
    with naming("leap"):
        text = keys.get("leap", "none")
        rule = "" if text == "none" else leaps.read(leaps.GREGORIAN if slug(text) == "gregorian" else text, offset)
    with naming("week-restarts"):
        starts_on = 0 if YES_NO.read(keys.get("week-restarts", "no")) else None
    with naming("feasts"):
        feasts = _items(keys, "feasts", limits.MONTHS)
    with naming("months"):
        months = [_month(text, feasts) for text in _items(keys, "months", limits.MONTHS)]
        if not months:
            raise Refusal('There are none. List them with their days, as in months = ["Thaw 30", "Seed 31"].')
        vetting.require_different([name for name, _, _ in months])
        stretches = []
        for name, days, more in months:
            if more and not rule:
                raise Refusal(f"{name} has leap days, and no year is a leap year.", "Add a line such as leap = 4.")
            feast = bool(typed_dates.named(feasts, name, whole=True))
            stretches += [Stretch(name, days, "", feast, starts_on), Stretch(name, more, rule, feast, starts_on)]
        year = vetting.year_of(stretches)
    if rule and not any(more for _, _, more in months):
        raise Refusal('leap: No month gains a day in a leap year. Mark one among the months, as in "Frost 30+1".')
    for each in feasts:
        if not any(typed_dates.named([each], name, whole=True) for name, _, _ in months):
            raise Refusal(f"feasts: {excerpt(each)} is not among the months.", "Put it there too, where it falls.")
    return year


def _month(text: str, feasts: list[str]) -> tuple[str, int, int]:
    """Its name, its days, and how many more it has in a leap year."""
    if typed_dates.named(feasts, text, whole=True):
        return vetting.name(text), 1, 0
    found = re.fullmatch(_MONTH, text)
    if not found or "=" in found[1]:
        raise Refusal(f'{excerpt(text)} won\'t do. Write each month as its name and its days, as in "Thaw 30".')
    name, days, more = vetting.name(found[1]), int(found[2]), int(found[3] or 0)
    vetting.require_days(name, days, days + more)
    return name, days, more


def _moon(calendar: Calendar, text: str, first_day: int) -> Moon:
    found = re.fullmatch(_MOON, text)
    if not found or "=" in found[1]:
        raise Refusal(f'{excerpt(text)} won\'t do. Write a name and a cycle, as in "Pale 29.5 full 3 Thaw 1203".')
    cycle, new = float(found[2]), float(calendar.new_year(1))
    if found[3]:
        new = typed_dates.ordinal_in(calendar, typed_dates.read(calendar, found[4]), calendar.date(first_day).year)
        new -= cycle / 2 if found[3].casefold() == "full" else 0
    return vetting.moon(vetting.name(found[1]), cycle, new)
