"""What a calendar costs: a far date against a near one, and keys and steps against those of a campaign with none."""

import time
from statistics import median
from timeit import timeit

from aftermath.engine import limits
from aftermath.engine.calendars.calendar import GREGORIAN
from aftermath.engine.time.clock import Clock, Dating
from aftermath.store import paths
from aftermath.store.campaign import history
from aftermath.table import Table
from benchmarks import campaigns
from benchmarks.figures import report

_VALE = """
[Vale]
months = ["Thaw 30", "Seed 30", "Blossom 30", "Lantern", "Haymonth 30", "Highsun 30", "Reaping 30", "Long Light 1+1",
  "Vintage 30", "Leaffall 30", "Mistmoot", "Slaughter 30", "Frost 30", "Deepdark 30", "Wolfmonth 30", "Yearsend 2"]
feasts = ["Lantern", "Long Light", "Mistmoot", "Yearsend"]
week = ["Emberday", "Wellday", "Marketday", "Fieldday", "Forgeday", "Hearthday", "Restday"]
leap = 4
era = "AR"
moons = ["Pale 29.5", "Red 41"]
today = "14 Thaw 1203"
"""


def far_date() -> None:
    """Each is timed over a year of days, since a late month takes longer to find than an early one."""
    clock = Clock(dating=Dating.of(GREGORIAN, GREGORIAN.new_year(2024) - 1))

    def microseconds(first: int) -> float:
        return timeit(lambda: [clock.dating.date(first + day) for day in range(365)], number=5) / 5 / 365 * 1e6

    turns = [(microseconds(1), microseconds(limits.LAST_DAY - 364)) for _ in range(21)]
    near, far = (median(times) for times in zip(*turns, strict=True))
    report("The date of day 9,999,999", f"{far:.1f} µs: {far / near:.2f}x", "1.2x day 1", far <= 1.2 * near)


def keys_and_steps() -> None:
    folder = paths.prepared_folder("steel-age")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "calendars.toml").write_text(_VALE, encoding="utf-8")
    with Table.open(campaigns.battle("undated", 30)) as bare, Table.open(campaigns.battle("dated", 30)) as dated:
        dated.submit("calendar Vale")
        turns = [(_preview(bare), _preview(dated)) for _ in range(300)]
        without, within = (median(times) for times in zip(*turns, strict=True))
        result = f"{within:.2f} ms: {within / without:.2f}x"
        report("A preview, with a calendar of 16 months", result, "1.05x one with none", within <= 1.05 * without)
        more = _bytes_a_step(dated) - _bytes_a_step(bare)
        report("A step that ends a round, with that calendar", f"{more:.0f} bytes more", "500 bytes", more <= 500)


def _preview(table: Table) -> float:
    began = time.perf_counter()
    table.preview("hit Oda 1")
    return (time.perf_counter() - began) * 1000


def _bytes_a_step(table: Table) -> float:
    table.submit("next")
    return len(history.pack(table.file.history.changes(table.place.head)))
