"""A calendar of the tests' own, as a GM writes it and as other tools save it."""

from aftermath.store import paths

VALE = """
[Vale]
months = ["Thaw 30", "Thunder 30", "Lantern", "Long Light 0+1", "High Sun 30", "Frost 28+1"]
feasts = ["Lantern", "Long Light"]
week = ["Emberday", "Wellday", "Marketday", "Fieldday", "Restday"]
leap = 4
era = "A.R."
moons = ["Pale 20 full 14 Thaw 1203"]
today = "14 Thaw 1203"
weekday = "Wellday"
"""


def write(text=VALE, system="steel-age"):
    folder = paths.prepared_folder(system)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "calendars.toml").write_text(text, encoding="utf-8")


def today(session):
    return tuple(session.status["date"].values())


def simple_calendar():
    def month(name, days, leap_days, feast=False):
        return {"name": name, "numberOfDays": days, "numberOfLeapYearDays": leap_days, "intercalary": feast}

    return {
        "name": "Fen",
        "currentDate": {"year": 8, "month": 0, "day": 9, "seconds": 0},
        "leapYear": {"rule": "custom", "customMod": 4},
        "months": [month("Reed", 10, 10), month("Eel Night", 0, 1, feast=True), month("Mire", 12, 11)],
        "weekdays": [{"name": name} for name in ("Ebb", "Slack", "Flood")],
        "year": {"postfix": " FR", "firstWeekday": 1, "yearZero": 8},
        "time": {"hoursInDay": 24, "minutesInHour": 60},
        "moons": [{"name": "Wisp", "cycleLength": 8, "firstNewMoon": {"year": 8, "month": 0, "day": 5}}],
        "seasons": [{"name": "Wet"}],
    }


def fantasy_calendar():
    return {
        "name": "Crag",
        "dynamic_data": {"year": 3, "timespan": 0, "day": 5},
        "static_data": {
            "year_data": {
                "first_day": 2,
                "overflow": True,
                "global_week": ["Pick", "Sledge", "Cart"],
                "timespans": [
                    {"name": "Flint (the Spark)", "type": "month", "length": 10, "interval": 1, "offset": 0},
                    {"name": "Slate", "type": "month", "length": "11", "interval": 1, "offset": 0},
                    {"name": "Echo", "type": "intercalary", "length": 2, "interval": 2, "offset": 1},
                ],
                "leap_days": [
                    {"name": "Gap", "timespan": 0, "day": 5, "interval": "3", "intercalary": True, "not_numbered": True}
                ],
            },
            "clock": {"enabled": True, "hours": 24, "minutes": 60},
            "moons": [{"name": "Lamp", "cycle": 12, "shift": 0}],
            "eras": [
                {"name": "Delving", "settings": {"ends_year": False}, "date": {"year": 2, "timespan": 0, "day": 1}}
            ],
            "settings": {"year_zero_exists": False},
        },
        "events": [{"name": "A fair"}],
    }
